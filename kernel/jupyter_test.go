package kernel_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

// An installation is a built warpbook, and a Jupyter data folder of its own.
type installation struct{ program, prefix string }

func (in installation) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(),
		"JUPYTER_DATA_DIR="+filepath.Join(in.prefix, "share", "jupyter"),
		"JUPYTER_CONFIG_DIR="+filepath.Join(in.prefix, "config"),
		"JUPYTER_PATH=")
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
	in := installation{program: filepath.Join(folder, "warpbook.exe"), prefix: folder}
	in.run(t, 0, testenv.Program(t, "go"), "build", "-ldflags=-s -w", "-o", in.program, "../cmd/warpbook")
	testenv.Says(t, in.run(t, 1, in.program, "doctor"), "FAIL  kernel spec", "warpbook install")
	in.run(t, 0, in.program, "install", "--prefix", in.prefix)

	t.Run("protocol", func(t *testing.T) {
		in.run(t, 0, testenv.Python(t, "jupyter_kernel_test"), "testdata/protocol_test.py")
	})
	t.Run("lessons", in.testLessons)
	t.Run("colab", in.testColab)
	t.Run("run", in.testRun)
	t.Run("jupyter run", in.testJupyterRun)
	t.Run("lab", in.testLab)
	t.Run("doctor", func(t *testing.T) {
		testenv.Program(t, "jupyter-lab")
		testenv.Says(t, in.run(t, 0, in.program, "doctor"), "ok    round trip", "  widgets: jupyterlab_widgets is")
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
	const validate = "import nbformat, sys; nbformat.validate(nbformat.read(sys.argv[1], 4))"
	in.run(t, 0, testenv.Python(t, "nbformat"), "-W", "error", "-c", validate, path)

	reading := notebookOf(`import ("fmt"; "os"); var a, b int; fmt.Scan(&a)`,
		`os.WriteFile("b.txt", []byte("7"), 0o644); os.Stdin, _ = os.Open("b.txt"); fmt.Scan(&b); a * b`)
	if err := reading.WriteFile(path); err != nil {
		t.Fatal(err)
	}
	piped := in.command(in.program, "run", path)
	piped.Stdin = strings.NewReader("6")
	product, _ := piped.CombinedOutput()
	testenv.Says(t, string(product), "42")

	outside := in.command(in.program, "install", "--gophernotes")
	outside.Dir = t.TempDir()
	output, _ := outside.CombinedOutput()
	testenv.Says(t, string(output), "needs a clone")
}

// testJupyterRun has Jupyter add the names of the files to the kernel's command.
func (in installation) testJupyterRun(t *testing.T) {
	jupyter := testenv.Program(t, "jupyter")
	folder := t.TempDir()
	files := map[string]string{"first.go": "x := 6", "-second.go": `println("product", x*7)`}
	for name, source := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	command := in.command(jupyter, "run", "--kernel=warpbook", "first.go", "--", "-second.go")
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Error(err)
	}
	testenv.Says(t, string(output), "product 42")
}
