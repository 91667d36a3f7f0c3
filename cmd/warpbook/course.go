package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/internal/language"
	"github.com/warpbook/warpbook/kernel/lab"
	"github.com/warpbook/warpbook/notebooks"
)

const (
	courseFolder = "warpbook-course"
	usualFolder  = "Without DIR, it is the course that you are in, or else " + courseFolder + "."
)

func courseCommand() *cobra.Command {
	var chosen languageFlag
	cmd := &cobra.Command{
		Use:     "course [DIR]",
		Short:   "Put the course in a folder, for JupyterHub, VS Code or slides",
		Long:    "Put the course in DIR. A notebook that you have changed is never overwritten.\n" + usualFolder,
		Example: "  warpbook course ~/gpu-course\n  warpbook course --language cuda",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder := chosenFolder(args)
			course, err := chosen.courseFor(folder)
			if err != nil {
				return err
			}
			names, err := lab.CopyCourse(course, folder, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "The course's %d notebooks are in %s.\n", len(names), folder)
			return nil
		},
	}
	chosen.register(cmd)
	return cmd
}

// chosenFolder reads the optional argument DIR.
func chosenFolder(args []string) string {
	if len(args) > 0 {
		return args[0]
	}
	return cmp.Or(lab.EnclosingCourse("."), courseFolder)
}

// languageFlag is --language.
type languageFlag struct{ name string }

func (f *languageFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.name, "language", "",
		"the `LANGUAGE` of the exercises, go or cuda (default: the one that the folder has, or else go)")
	names := []string{string(language.Go), string(language.CUDA)}
	_ = cmd.RegisterFlagCompletionFunc("language", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// courseFor returns the notebooks that are to go in a folder.
func (f languageFlag) courseFor(folder string) (fs.FS, error) {
	switch language.Language(strings.ToLower(cmp.Or(f.name, lab.LanguageOf(folder)))) {
	case "", language.Go:
		return notebooks.FS, nil
	case language.CUDA:
		return notebooks.CUDA(), nil
	}
	return nil, fmt.Errorf("--language is go or cuda, not %q", f.name)
}
