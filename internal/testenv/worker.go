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
	isWorker := len(os.Args) == 2 && os.Args[1] == "worker"
	if !isWorker {
		os.Exit(m.Run())
	}
	if err := serve(os.Stdin, os.Stdout); err != nil {
		os.Exit(1)
	}
}
