package main

import (
	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/kernel/lab"
	"github.com/warpbook/warpbook/notebooks"
)

func labCommand() *cobra.Command {
	options := lab.Options{Course: notebooks.FS}
	cmd := &cobra.Command{
		Use:   "lab [DIR]",
		Short: "Put the course in a folder and open JupyterLab on it",
		Long: "Put the course in DIR (by default " + courseFolder + ") and open JupyterLab on it, " +
			"installing that if need be.\nA notebook that you have changed is never overwritten.",
		Example: "  warpbook lab\n  warpbook lab ~/gpu-course --no-browser --port 8890",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := untilStopped(cmd)
			defer stop()
			options.Folder = chosenFolder(args)
			options.Log = cmd.ErrOrStderr()
			return lab.Start(ctx, options)
		},
	}
	cmd.Flags().IntVar(&options.Port, "port", 0,
		"listen on this `PORT` of loopback, and not the first free one from 8888")
	cmd.Flags().BoolVar(&options.NoBrowser, "no-browser", false, "print the address, and open no browser")
	return cmd
}
