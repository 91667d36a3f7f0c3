package kernel_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

// goForWasm runs the go command with js/wasm as its target, and returns what it printed.
func goForWasm(t *testing.T, args ...string) string {
	t.Helper()
	var problems strings.Builder
	command := exec.Command(testenv.Program(t, "go"), args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	command.Stderr = &problems
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %q for js/wasm: %v\n%s", args, err, &problems)
	}
	return strings.TrimSpace(string(output))
}

func TestTheKernelBuildsForWasm(t *testing.T) {
	goForWasm(t, "build", ".", "./internal/session")
}

func TestASessionKnowsNoTransport(t *testing.T) {
	dependencies := goForWasm(t, "list", "-deps", "./internal/session")
	testenv.Says(t, dependencies, "warpbook/kernel/interp")
	for _, transport := range []string{"go-zeromq", "warpbook/kernel/wire", "warpbook/internal/earlyports"} {
		if strings.Contains(dependencies, transport) {
			t.Errorf("the session depends on %s", transport)
		}
	}
}

// This runs the tests of package session, which send it Go and CUDA C cells, as WebAssembly.
func TestASessionRunsUnderNode(t *testing.T) {
	testenv.Program(t, "node")
	if runtime.GOOS == "windows" {
		t.Skip("Go starts Node by a shell script")
	}
	tests := filepath.Join(t.TempDir(), "session.wasm")
	goForWasm(t, "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", tests, "./internal/session")

	runner := filepath.Join(goForWasm(t, "env", "GOROOT"), "lib", "wasm", "go_js_wasm_exec")
	command := exec.Command("bash", runner, tests, "-test.v")
	command.Env = []string{"PATH=" + os.Getenv("PATH")} // js/wasm has room for only a few variables
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	testenv.Says(t, string(output),
		"--- PASS: TestAGoCellGivesItsMessagesInOrder",
		"--- PASS: TestEveryWayOfPrintingReachesTheNotebookInOrder",
		"--- PASS: TestACUDACellPrintsAndGetsItsFindings")
}
