package testenv

import (
	"io"
	"os"
	"testing"
)

// WorkerCommand starts this test binary as a worker, given [Main].
func WorkerCommand() []string {
	self, _ := os.Executable() // starting it will report any fault
	return []string{self, "worker"}
}

// Main runs a package's tests or, when started by [WorkerCommand], serve.
func Main(m *testing.M, serve func(requests io.Reader, replies io.Writer) error) {
	if len(os.Args) != 2 || os.Args[1] != "worker" {
		os.Exit(m.Run())
	}
	if serve(os.Stdin, os.Stdout) != nil {
		os.Exit(1)
	}
}

// Read returns a file of test data.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
