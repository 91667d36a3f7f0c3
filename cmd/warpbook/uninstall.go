package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/kernel/lab"
)

func uninstallCommand() *cobra.Command {
	var prefix string
	cmd := &cobra.Command{
		Use:     "uninstall",
		Short:   "Remove the kernels and any JupyterLab that warpbook installed; notebooks stay",
		Example: "  warpbook uninstall",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			removed, err := lab.Uninstall(prefix)
			for _, folder := range removed {
				fmt.Fprintln(cmd.OutOrStdout(), "Removed", folder)
			}
			if err == nil && len(removed) == 0 {
				fmt.Fprintln(cmd.OutOrStdout(), "Nothing was installed.")
			}
			return err
		},
	}
	addPrefixFlag(cmd, &prefix)
	return cmd
}
