package main

import "github.com/spf13/cobra"

func cudaCommands() []*cobra.Command { return []*cobra.Command{cudaCommand()} }
