package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/kernel"
)

func installCommand() *cobra.Command {
	var prefix string
	var gophernotes bool
	cmd := &cobra.Command{
		Use:     "install",
		Short:   "Make the kernel known to Jupyter and VS Code",
		Example: "  warpbook install\n  warpbook install --prefix /opt/jupyterhub\n  warpbook install --gophernotes",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := untilStopped(cmd)
			defer stop()
			var folder string
			var err error
			if gophernotes {
				folder, err = kernel.InstallGophernotes(ctx, prefix, cmd.ErrOrStderr())
			} else {
				folder, err = kernel.Install(prefix)
			}
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), "Installed the kernel in", folder)
			return nil
		},
	}
	addPrefixFlag(cmd, &prefix)
	cmd.Flags().BoolVar(&gophernotes, "gophernotes", false,
		"build and install upstream gophernotes with warpbook's packages (needs Go and a clone)")
	return cmd
}

func addPrefixFlag(cmd *cobra.Command, prefix *string) {
	cmd.Flags().StringVar(prefix, "prefix", "", "use the kernel specs in `DIR`/share/jupyter/kernels, not your own")
}
