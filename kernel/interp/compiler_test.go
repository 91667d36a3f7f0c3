package interp_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/interp/internal/randomgo"
)

var (
	programCount = flag.Uint64("programs", 60, "how many random programs to compare with the compiler")
	firstSeed    = flag.Uint64("seed", 0, "the seed of the first random program")
)

// compiled returns what the Go compiler's build of source prints.
func compiled(t *testing.T, source string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	printed, err := exec.Command(testenv.Program(t, "go"), "run", "-gcflags=-N -l", file).CombinedOutput()
	if err != nil {
		t.Fatalf("go run: %v\n%s", err, printed)
	}
	return string(printed)
}

func interpreted(t *testing.T, cells ...string) string {
	t.Helper()
	in, out := newInterp()
	for _, source := range cells {
		if err := in.Eval(t.Context(), "cell", source); err != nil {
			return out.take() + err.Error()
		}
	}
	return out.take()
}

func requireSameLines(t *testing.T, name, got, want string) {
	t.Helper()
	gotLines := strings.Split(got, "\n")
	for i, line := range strings.Split(want, "\n") {
		if i >= len(gotLines) {
			t.Errorf("%s: the output ends early:\n%s", name, got[max(0, len(got)-400):])
			return
		}
		if gotLines[i] != line {
			t.Errorf("%s, line %d:\n got %s\nwant %s", name, i+1, gotLines[i], line)
		}
	}
}

func TestWholeProgramsPrintWhatTheCompilerMakesThemPrint(t *testing.T) {
	for _, path := range testenv.Glob(t, "testdata/programs/*.go") {
		source := testenv.Read(t, path)
		want := compiled(t, source)
		requireSameLines(t, path, interpreted(t, source+"main()"), want)
		decls, body, _ := strings.Cut(source, "func main() {")
		requireSameLines(t, path+" at the top level", interpreted(t, decls, strings.TrimSuffix(body, "}\n")), want)
	}
}

func TestRandomProgramsPrintWhatTheCompilerMakesThemPrint(t *testing.T) {
	const batch = 200 // programs that one run of the compiler takes
	end := *firstSeed + *programCount
	for first := *firstSeed; first < end; first += batch {
		var programs []randomgo.Program
		for seed := first; seed < min(first+batch, end); seed++ {
			programs = append(programs, randomgo.New(seed))
		}
		printed := compiledTogether(t, programs)
		for i, program := range programs {
			name := fmt.Sprint("seed ", first+uint64(i))
			atTopLevel := interpreted(t, `import "fmt"`, program.Decls, program.Body)
			requireSameLines(t, name+" at the top level", atTopLevel, printed[i])
			inFunction := interpreted(t, `import "fmt"`, program.Decls+"func run() {\n"+program.Body+"}\nrun()")
			requireSameLines(t, name+" in a function", inFunction, printed[i])
		}
	}
}

// compiledTogether builds programs as one, and returns what each prints.
func compiledTogether(t *testing.T, programs []randomgo.Program) []string {
	t.Helper()
	const separator = "----\n"
	var functions, calls strings.Builder
	for i, program := range programs {
		fmt.Fprintf(&functions, "%sfunc run%d() {\n%s}\n", program.Decls, i, program.Body)
		fmt.Fprintf(&calls, "run%d()\nfmt.Print(%q)\n", i, separator)
	}
	source := fmt.Sprintf("package main\nimport \"fmt\"\n%sfunc main() {\n%s}", &functions, &calls)
	return strings.Split(compiled(t, source), separator)
}
