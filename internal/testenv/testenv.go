// Package testenv finds the outside programs that tests drive. A missing one
// skips the test on a developer's machine and fails it in CI.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing ends a test that cannot run without what.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is missing, and CI must have it", what)
	}
	t.Skipf("%s is missing; .ci/run installs it", what)
}

// Program returns the path of the first of names that is on PATH.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0])
	return ""
}

// Python returns a Python that can import module.
func Python(t testing.TB, module string) string {
	t.Helper()
	python := Program(t, "python3", "python")
	if exec.Command(python, "-c", "import "+module).Run() != nil {
		Missing(t, "the Python module "+module)
	}
	return python
}

// Glob returns the files that match pattern. It fails the test if none does,
// since a loop over nothing would pass.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return paths
}
