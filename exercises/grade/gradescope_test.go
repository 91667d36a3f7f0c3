package grade_test

import (
	"bytes"
	"context"
	"debug/elf"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
	"time"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/testenv"
)

type gradescopeResults struct {
	Output string
	Score  float64
	Tests  []struct {
		Name, Output, Visibility string
		Score                    float64
	}
}

// beforeDeadline returns all that a student sees at once.
func (r gradescopeResults) beforeDeadline() string {
	shown := r.Output
	for _, test := range r.Tests {
		if test.Visibility == "visible" {
			shown += fmt.Sprintln("\n", test.Name, test.Score, test.Output)
		}
	}
	return shown
}

// readGradescope returns no tests if there is no file yet.
func readGradescope(t *testing.T, root string) (results gradescopeResults) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, "results", "results.json"))
	if err != nil {
		return results
	}
	if err := json.Unmarshal(data, &results); err != nil {
		t.Fatal(err)
	}
	return results
}

func runGradescope(t *testing.T, g grade.Grader, assignment, work, visibility string) gradescopeResults {
	t.Helper()
	root := writeFolder(t, files{"submission/work.go": work})
	path := writeFile(t, "lab.toml", "version = 1\n"+assignment)
	if err := g.RunGradescope(t.Context(), path, root, visibility); err != nil {
		t.Fatal(err)
	}
	return readGradescope(t, root)
}

func TestGradescopeHasTheMarksSoFar(t *testing.T) {
	const slowCount = `func blockCount(n, size int) int { for { n += len(strings.Repeat("x", 20<<20)) } }`
	root := writeFolder(t, files{"submission/work.go": "import \"strings\"\n" + rightIndex + slowCount})
	assignment := writeFile(t, "lab.toml", "version = 1\n"+twoExercises)
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	ended := make(chan error, 1)
	go func() { ended <- grader.RunGradescope(ctx, assignment, root, "visible") }()
	for readGradescope(t, root).Score == 0 && len(ended) == 0 {
		time.Sleep(10 * time.Millisecond)
	}
	kill()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("grading ended with %v", err)
	}
	results := readGradescope(t, root)
	testenv.Says(t, fmt.Sprint(results), "stopped after 1 of 2", "index-1d: right", "Not graded")
	if results.Score != 2 {
		t.Errorf("the score is %v", results.Score)
	}
}

func TestGradescopeGradingEndsByItself(t *testing.T) {
	neverAnswers := []string{testenv.Program(t, "sh"), "-c", "echo {}; while read request; do :; done"}
	g := grade.Grader{Worker: neverAnswers, GradescopeTimeout: time.Second}
	results := runGradescope(t, g, twoExercises, rightIndex, "visible")
	testenv.Says(t, results.Output, "Status: graded")
	for _, test := range results.Tests {
		testenv.Says(t, test.Output, "Gradescope's time ran out")
	}
}

func TestAHungryAnswerLosesOnlyItsExercise(t *testing.T) {
	const doubling = `func globalIndex(t gpumodel.Thread) int { s := "x"; for { s += s } }` + "\n"
	results := runGradescope(t, grader, twoExercises, doubling+rightCount, "visible")
	testenv.Says(t, fmt.Sprint(results.Tests), "out-of-memory", "block-count: right")
}

func TestGradescopeKeepsKeysFromThoseWhoCanHandInAgain(t *testing.T) {
	cases := []struct{ setting, visibility, want string }{
		{"", "after_published", "66.75"},
		{"", "visible", "That is not the answer"},
		{"show_keys = false", "after_published", "That is not the answer"},
	}
	for _, c := range cases {
		results := runGradescope(t, grader, c.setting+ownExercises, "var percent = 1", c.visibility)
		testenv.Says(t, results.Tests[1].Output, c.want)
		if c.want != "66.75" {
			requireAbsent(t, fmt.Sprint(results), "66.75", "two thirds")
		}
	}
}

func TestGradescopeShowsAKeyOnlyAfterTheDeadline(t *testing.T) {
	results := runGradescope(t, grader, "show_keys = true"+ownExercises, "var percent = 1", "visible")
	requireAbsent(t, results.beforeDeadline(), "66.75", "two thirds")
	last := results.Tests[len(results.Tests)-1]
	testenv.Says(t, last.Visibility+last.Output, "after_due_date", "66.75")
}

func TestOnlyABinaryThatStartsOnGradescopeIsPackaged(t *testing.T) {
	if runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
		t.Skip("the programs are made by changing one for Linux on amd64")
	}
	compile := func(source string, flags ...string) []byte {
		path := writeFile(t, "main.cpp", source)
		command := exec.Command(testenv.Program(t, "g++"), append(flags, path, "-o", path+".out")...)
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return []byte(testenv.Read(t, path+".out"))
	}
	static := compile(`extern "C" void _start() {}`, "-static", "-nostdlib")
	dynamic := compile("int main() {}", "-Wl,--as-needed")
	withByte := func(offset int, value byte) []byte {
		changed := bytes.Clone(static)
		changed[offset] = value
		return changed
	}
	const machineOffset = 18

	cases := []struct {
		program []byte
		refusal string
	}{
		{static, ""},
		{dynamic, ""},
		{[]byte("MZ\x90\x00"), "not a program for Linux"},
		{[]byte("\xcf\xfa\xed\xfe"), "not a program for Linux"},
		{static[:len(static)/2], "cut short"},
		{withByte(machineOffset, byte(elf.EM_AARCH64)), "another processor"},
		{withByte(elf.EI_OSABI, byte(elf.ELFOSABI_FREEBSD)), "another operating system"},
		{bytes.ReplaceAll(dynamic, []byte("/lib64/"), []byte("/nix/s/")), "needs the loader"},
		{regexp.MustCompile(`GLIBC_2\.[\d.]{2}`).ReplaceAll(dynamic, []byte("GLIBC_2.38")), "needs GLIBC_2.38"},
		{compile("int main() { delete new int; }"), `needs the library "libstdc++.so.6"`},
	}
	assignment := writeFile(t, "lab.toml", "version = 1\n"+twoExercises)
	for i, c := range cases {
		_, err := grader.GradescopeZip(t.Context(), assignment, writeFile(t, "warpbook", string(c.program)), "hidden")
		if c.refusal != "" {
			testenv.Says(t, fmt.Sprint(err), c.refusal, "--binary", "CGO_ENABLED=0 GOOS=linux GOARCH=amd64")
		} else if err != nil {
			t.Errorf("program %d: %v", i, err)
		}
	}
}
