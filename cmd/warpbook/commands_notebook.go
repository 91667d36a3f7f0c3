package main

import "github.com/spf13/cobra"

func notebookCommands() []*cobra.Command {
	return []*cobra.Command{}
}
