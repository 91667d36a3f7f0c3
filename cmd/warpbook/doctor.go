package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/kernel/lab"
)

func doctorCommand() *cobra.Command {
	var prefix string
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Check Jupyter and the kernel, and say how to mend them",
		Example: "  warpbook doctor",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := untilStopped(cmd)
			defer stop()
			healthy := true
			for _, check := range lab.Doctor(ctx, prefix) {
				fmt.Fprintln(cmd.OutOrStdout(), check)
				healthy = healthy && check.OK
			}
			if !healthy {
				return errNegative
			}
			return nil
		},
	}
	addPrefixFlag(cmd, &prefix)
	return cmd
}
