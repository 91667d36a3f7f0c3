package main

import "github.com/spf13/cobra"

func figureCommands() []*cobra.Command {
	return []*cobra.Command{chartCommand(), slidesCommand()}
}
