package main

import (
	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/kernel/lab"
)

func labCommand() *cobra.Command {
	var options lab.Options
	var chosen languageFlag
	cmd := &cobra.Command{
		Use:   "lab [DIR]",
		Short: "Put the course in a folder and open JupyterLab on it",
		Long: "Put the course in DIR and open JupyterLab on it, installing that if need be. It opens the lesson that " +
			"you saved last, or at first the index.\nA notebook that you have changed is never overwritten.\n" +
			usualFolder,
		Example: "  warpbook lab\n  warpbook lab --language cuda\n  warpbook lab ~/gpu-course --no-browser --port 8890",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx, stop := untilStopped(cmd)
			defer stop()
			options.Folder = chosenFolder(args)
			if options.Course, err = chosen.courseFor(options.Folder); err != nil {
				return err
			}
			options.Log = cmd.ErrOrStderr()
			return lab.Start(ctx, options)
		},
	}
	cmd.Flags().IntVar(&options.Port, "port", 0,
		"listen on this `PORT` of loopback, and not the first free one from 8888")
	cmd.Flags().BoolVar(&options.NoBrowser, "no-browser", false, "print the address, and open no browser")
	chosen.register(cmd)
	return cmd
}
