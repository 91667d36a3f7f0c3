package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/kernel/worker"
)

func workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "worker",
		Short:   "Run answers for check and grade, which start it themselves",
		Example: "  warpbook worker",
		Hidden:  true,
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return worker.Serve(os.Stdin, os.Stdout) },
	}
}

// workerProcess returns the command line that starts a worker.
func workerProcess() ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot find this program's own file, to run answers with: %w", err)
	}
	return []string{self, "worker"}, nil
}
