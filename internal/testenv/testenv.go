// Package testenv gives tests what they need from outside: programs to drive, a
// worker process, and files of test data. A missing program skips the test on a
// developer's machine and fails it in CI. Missing data always fails it.
package testenv

import (
	"os"
	"os/exec"
	"strings"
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

// Says fails the test unless text holds every phrase.
func Says(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}
