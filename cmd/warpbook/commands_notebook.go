package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func notebookCommands() []*cobra.Command {
	return []*cobra.Command{labCommand(), courseCommand(), runCommand(), installCommand(), uninstallCommand(), doctorCommand(), kernelCommand()}
}

// untilStopped returns a context that Ctrl-C, a closed terminal or a request to terminate ends.
func untilStopped(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func addPrefixFlag(cmd *cobra.Command, prefix *string) {
	cmd.Flags().StringVar(prefix, "prefix", "", "use the kernel specs in `DIR`/share/jupyter/kernels, not your own")
}
