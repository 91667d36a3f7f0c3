package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
)

// addCompletion adds cobra's completion command, and teaches it our names.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(warpbook completion bash)"
	for _, shell := range completion.Commands() {
		shell.Example = "  warpbook completion " + shell.Name()
	}
	eachCommand(root, func(cmd *cobra.Command) {
		if cmd.Flags().Lookup("device") != nil {
			_ = cmd.RegisterFlagCompletionFunc("device", completeDevice) // it fails only for an unknown flag
		}
	})
}

// completeDevice offers names without spaces, which need no quoting.
func completeDevice(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	shorten := strings.NewReplacer("GeForce ", "", "Tesla ", "", " ", "-", "(", "", ")", "")
	var names []cobra.Completion
	for _, d := range gpumodel.Devices() {
		names = append(names, cobra.CompletionWithDesc(shorten.Replace(d.Name), d.Name))
	}
	return names, cobra.ShellCompDirectiveDefault
}

// completeExercise offers ids for the first argument, and files for any after it.
func completeExercise(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var ids []cobra.Completion
	for _, e := range exercises.List() {
		ids = append(ids, cobra.CompletionWithDesc(e.ID, e.Title))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
