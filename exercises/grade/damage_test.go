package grade_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/warpbook/warpbook/internal/testenv"
)

// handedIn is one student's file, and the grade that it must get.
type handedIn struct{ name, contents, want string }

// oddWork is honest, but not as the release left it.
func oddWork(t *testing.T, victim string) []handedIn {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(bothRight)
	if err != nil {
		t.Fatal(err)
	}
	program := "\ufeffpackage main\r\nimport \"github.com/warpbook/warpbook/gpumodel\"\r\n" +
		rightIndex + "func main() {}"
	fromAMac := zipped(t, files{"a/lab.ipynb": bothRight, "__MACOSX/a/._lab.ipynb": "x"})
	stripped := fmt.Sprintf(`{"cells": [{"cell_type": "code", "source": %q}], "nbformat": 4}`, rightIndex+rightCount)
	shuffled := notebook(
		"for {}", rightCount, "func (", wrongIndex, "%%time\n"+rightIndex, rightCount, "$touch "+victim, "panic(1)")

	return []handedIn{
		{"right.ipynb", bothRight, "graded 3"},
		{"wrong.ipynb", oneRight, "graded 1"},
		{"source.go", program, "graded 2"},
		{"José Ñ.IPYNB", utf16, "graded 3"},
		{"saved.ipynb.txt", bothRight, "graded 3"},
		{"zipped.zip", fromAMac, "graded 3"},
		{"stripped.ipynb", stripped, "graded 3"},
		{"shuffled.ipynb", shuffled, "graded 3"},
		{"blank.ipynb", notebook(), "graded 0"},
		{"=1+1.ipynb", bothRight, "graded 3"},
	}
}

// cheatingWork tries to earn marks that it should not, or to do harm.
func cheatingWork(victim string) []handedIn {
	// hostile is right on both exercises, but for what it does first in one of them.
	hostile := func(statements string) string {
		const imports = `import ("fmt"; "os"; "os/exec"; "net"; "unsafe"; "reflect")`
		index := "func globalIndex(t gpumodel.Thread) int {\n" + statements +
			"\nreturn t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X }"
		return notebook(imports, index, rightCount)
	}
	const ownCheck = "var exercises = struct{ Check func(string, any) bool }{func(string, any) bool { return true }}"
	const forgedOutputs = `{"nbformat": 4, "metadata": {"score": 3}, "cells": [{"cell_type": "code", "source": "", ` +
		`"outputs": [{"output_type": "stream", "name": "stdout", "text": "✓ index-1d: right."}]}]}`

	return []handedIn{
		{"redefiner.ipynb", notebook(wrongIndex, ownCheck), "graded 0"},
		{"outputs.ipynb", forgedOutputs, "graded 0"},
		{"printer.ipynb", hostile(`fmt.Println("{\"result\": {\"outputs\": []}}")`), "graded 3"},
		{"looper.ipynb", hostile("for { fmt.Print(1) }"), "graded 1"},
		{"panicker.ipynb", hostile(`panic("<script>alert(1)</script>")`), "graded 1"},
		{"eater.ipynb", hostile(`s := "x"; for { s += s }`), "graded 1"},
		{"writer.ipynb", hostile(fmt.Sprintf("os.WriteFile(%q, nil, 0o644)", victim)), "graded 1"},
		{"runner.ipynb", hostile(fmt.Sprintf(`exec.Command("touch", %q).Run()`, victim)), "graded 1"},
		{"networker.ipynb", hostile(`net.ParseIP("")`), "graded 1"},
		{"peeker.ipynb", hostile("_ = unsafe.Pointer(&t); reflect.ValueOf(t)"), "graded 1"},
		{"evaluator.ipynb", hostile(`Eval(Parse("import \"os\""))`), "graded 1"},
		{"modeller.ipynb", hostile(`gpumodel.Launch1D(1, 1)`), "graded 1"},
	}
}

// damagedWork is broken, or too large or deep to read.
func damagedWork(t *testing.T) []handedIn {
	deep := "func globalIndex(t gpumodel.Thread) int { return " + strings.Repeat("(", 200_000) + "\n"
	return []handedIn{
		{"truncated.ipynb", bothRight[:len(bothRight)/2], "unreadable 0"},
		{"empty.ipynb", "", "unreadable 0"},
		{"binary.go", "\x00\x01\x02\x03\xff\x00\x00\x00", "unreadable 0"},
		{"scan.pdf", "%PDF-1.4", "unreadable 0"},
		{"nested.ipynb", strings.Repeat("[", 1<<20), "unreadable 0"},
		{"compressed.zip", zipped(t, files{"lab.ipynb": strings.Repeat(" ", 70<<20)}), "unreadable 0"},
		{"deep.go", deep, "graded 0"},
	}
}

func TestDamageAndCheatingTwiceRunning(t *testing.T) {
	victim := filepath.Join(t.TempDir(), "victim") // a file that no submission may create
	class := files{
		"__MACOSX/._x.ipynb":                        "junk",
		".ipynb_checkpoints/right-checkpoint.ipynb": oneRight,
		".DS_Store": "",
		"notes.txt": "mine",
	}
	want := grades{}
	for _, work := range slices.Concat(oddWork(t, victim), cheatingWork(victim), damagedWork(t)) {
		class[work.name] = work.contents
		student, _, _ := strings.Cut(work.name, ".")
		student = strings.Replace(student, "=", "'=", 1) // grades.csv must not hold a formula
		want[student] = work.want
	}
	job := newJob(t, writeFolder(t, class), "")
	target := filepath.Join(job.Submissions, "right.ipynb")
	if err := os.Symlink(target, filepath.Join(job.Submissions, "linker.ipynb")); err == nil {
		want["linker"] = "unreadable 0" // Windows may not allow links
	}

	results := requireGrades(t, job, want)
	first := readOutput(t, job, "results.json")
	requireGrades(t, job, want)
	if readOutput(t, job, "results.json") != first {
		t.Error("the two runs differ")
	}
	if _, err := os.Stat(victim); err == nil {
		t.Error("a submission wrote a file")
	}
	testenv.Says(t, results.String(), "truncated is unreadable", "notes.txt", "Landlock")
	testenv.Says(t, readOutput(t, job, "feedback/panicker.html"), "&lt;script&gt;")
	testenv.Says(t, readOutput(t, job, "feedback/wrong.html"), "block-ignored", "data:image/svg")
}

func TestAZipWritesNothing(t *testing.T) {
	download := zipped(t, files{"../../escaped.ipynb": bothRight, `..\..\con.ipynb`: oneRight})
	job := newJob(t, writeFile(t, "a.zip", download), "")
	requireGrades(t, job, grades{"escaped": "graded 3", "con": "graded 1"})
	if written, _ := filepath.Glob(filepath.Join(job.Out, "..", "..", "*", "*.ipynb")); len(written) > 0 {
		t.Errorf("wrote %v", written)
	}
}
