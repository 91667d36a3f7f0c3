package kernel_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// An installation is a built warpbook, and a Jupyter data folder of its own.
type installation struct{ program, prefix string }

func (in installation) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), "JUPYTER_DATA_DIR="+filepath.Join(in.prefix, "share", "jupyter"), "JUPYTER_CONFIG_DIR="+filepath.Join(in.prefix, "config"), "JUPYTER_PATH=")
	return command
}

// run requires the given exit status, and returns all that was printed.
func (in installation) run(t *testing.T, status int, name string, args ...string) string {
	t.Helper()
	command := in.command(name, args...)
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
	return string(output)
}

func TestTheInstalledProgram(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "café and spaces")
	in := installation{filepath.Join(folder, "warpbook.exe"), folder}
	in.run(t, 0, testenv.Program(t, "go"), "build", "-ldflags=-s -w", "-o", in.program, "../cmd/warpbook")
	testenv.Says(t, in.run(t, 1, in.program, "doctor"), "FAIL  kernel spec", "warpbook install")
	in.run(t, 0, in.program, "install", "--prefix", in.prefix)

	t.Run("protocol", func(t *testing.T) {
		in.run(t, 0, testenv.Python(t, "jupyter_kernel_test"), "testdata/protocol_test.py")
	})
	t.Run("lessons", in.testLessons)
	t.Run("run", in.testRun)
	t.Run("lab", in.testLab)
	t.Run("doctor", func(t *testing.T) {
		testenv.Program(t, "jupyter-lab")
		testenv.Says(t, in.run(t, 0, in.program, "doctor"), "ok    round trip")
	})
	testenv.Says(t, in.run(t, 0, in.program, "uninstall", "--prefix", in.prefix), "Removed")
	testenv.Says(t, in.run(t, 0, in.program, "uninstall", "--prefix", in.prefix), "Nothing")
}

func (in installation) testRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "failing.ipynb")
	if err := notebookOf("6 * 7", "missing", `"after"`).WriteFile(path); err != nil {
		t.Fatal(err)
	}
	testenv.Says(t, in.run(t, 1, in.program, "run", path), "42", "undefined: missing")
	testenv.Says(t, in.run(t, 0, in.program, "run", path, "--allow-errors"), "after")
	testenv.Says(t, in.run(t, 2, in.program, "run", path, "-o", "x.pdf"), ".ipynb or .html")
	in.run(t, 1, in.program, "run", path, "-o", path)
	in.run(t, 0, testenv.Python(t, "nbformat"), "-W", "error", "-c", "import nbformat, sys; nbformat.validate(nbformat.read(sys.argv[1], 4))", path)

	outside := in.command(in.program, "install", "--gophernotes")
	outside.Dir = t.TempDir()
	output, _ := outside.CombinedOutput()
	testenv.Says(t, string(output), "needs a clone")
}

// testLessons requires each lesson to give the same outputs with Jupyter as
// without, and as many pictures on gophernotes.
func (in installation) testLessons(t *testing.T) {
	jupyter := testenv.Program(t, "jupyter-nbconvert")
	in.run(t, 0, in.program, "install", "--gophernotes")
	lessons, _ := filepath.Glob("../notebooks/*.ipynb")
	headless, portable := map[string]*ipynb.Notebook{}, []string{}
	read := func(path string) *ipynb.Notebook {
		notebook, err := ipynb.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return notebook
	}
	for _, lesson := range lessons {
		path := filepath.Join(t.TempDir(), "out.ipynb")
		in.run(t, 0, in.program, "run", lesson, "-o", path)
		headless[lesson] = read(path)
		if !slices.ContainsFunc(headless[lesson].Cells, func(c ipynb.Cell) bool { return strings.HasPrefix(c.Source, "%%cuda") }) {
			portable = append(portable, lesson)
		}
	}
	for spec, lessons := range map[string][]string{kernel.SpecName: lessons, kernel.GophernotesSpecName: portable} {
		folder := t.TempDir()
		in.run(t, 0, jupyter, append([]string{"--to=notebook", "--execute", "--allow-errors", "--ExecutePreprocessor.kernel_name=" + spec, "--output-dir=" + folder}, lessons...)...)
		for _, lesson := range lessons {
			for i, cell := range read(filepath.Join(folder, filepath.Base(lesson))).Cells {
				if got, want := essence(cell, spec), essence(headless[lesson].Cells[i], spec); got != want {
					t.Errorf("%s on %s:\n%s\n got %q\nwant %q", lesson, spec, cell.Source, got, want)
				}
			}
		}
	}
}

// essence is what a cell must show alike on a kernel and headless.
func essence(cell ipynb.Cell, spec string) string {
	var printed, shown string
	for _, out := range cell.Outputs {
		printed += out.Text + out.ErrorValue
		if out.Data["image/png"] != nil {
			shown += "[picture]"
		}
		if spec == kernel.SpecName {
			shown += out.Data.Text("text/plain")
		}
	}
	return printed + shown
}
