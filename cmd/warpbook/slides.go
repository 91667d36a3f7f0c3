package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/charts/slides"
	"github.com/warpbook/warpbook/internal/explore"
	"github.com/warpbook/warpbook/internal/offline"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

type slidesFlags struct {
	outputs     []string
	deck        slides.Deck
	alwaysRun   bool // even a notebook that has saved outputs
	allowErrors bool
}

func slidesCommand() *cobra.Command {
	var f slidesFlags
	cmd := &cobra.Command{
		Use:   "slides NOTEBOOK... -o FILE",
		Short: "Turn notebooks into a pptx, HTML or PDF deck",
		Long: `Turn notebooks into a pptx, HTML or PDF deck.

Slides follow Jupyter's slide types, or else the headings. A notebook with no
saved outputs is run first; the file itself is not changed, and what its
%%writefile cells and CUDA programs write stays in memory.`,
		Example: `  warpbook slides 01-threads.ipynb -o lecture1.pptx
  warpbook slides 05-*.ipynb 06-*.ipynb --hide-code -o week3.html -o week3.pdf`,
		RunE: f.convert,
	}
	addOutputsFlag(cmd, &f.outputs)
	flags := cmd.Flags()
	flags.BoolVar(&f.deck.HideCode, "hide-code", false, "leave out the source of code cells, and keep their outputs")
	flags.BoolVar(&f.alwaysRun, "run", false, "run the notebooks even if they have saved outputs")
	flags.BoolVar(&f.allowErrors, "allow-errors", false,
		"carry on after a cell that fails, and show its error on the slide")
	return cmd
}

func (f *slidesFlags) convert(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 || len(f.outputs) == 0 {
		return errors.New("name the notebooks and the deck, as in `warpbook slides lesson.ipynb -o lesson.pptx`")
	}
	for _, output := range f.outputs {
		if err := slides.CheckPath(output); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if err := f.addNotebook(cmd, path); err != nil {
			return err
		}
	}
	for _, output := range f.outputs {
		if err := f.deck.Save(output); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s: %s\n", output, prose.Count(f.deck.Len(), "slide"))
	}
	for _, warning := range f.deck.Warnings() {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
	}
	return nil
}

func (f *slidesFlags) addNotebook(cmd *cobra.Command, path string) error {
	notebook, err := ipynb.ReadFile(path)
	if err != nil {
		return err
	}
	if err := f.runIfNeeded(cmd, notebook, path); err != nil {
		return err
	}
	return f.deck.AddNotebook(notebook, path)
}

func (f *slidesFlags) runIfNeeded(cmd *cobra.Command, notebook *ipynb.Notebook, path string) error {
	if f.alwaysRun {
		return f.runNotebook(cmd, notebook, path)
	}
	hasCode := slices.ContainsFunc(notebook.Cells, func(cell ipynb.Cell) bool { return cell.Type == ipynb.Code })
	// A saved explorer has only its last picture. For a web page, its frames have to be drawn.
	needsFrames := hasWidgets(notebook) && slices.ContainsFunc(f.outputs, isWebPage) &&
		kernel.CheckLanguage(notebook) == nil
	if notebook.HasOutputs() && !needsFrames || !hasCode {
		return nil
	}
	if kernel.CheckLanguage(notebook) != nil {
		language := cmp.Or(notebook.Language(), "python") // which Colab used not to record
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: %s is in %s, which warpbook does not run; "+
			"for its outputs, run and save it in Jupyter. If it also has CUDA C, give its other cells the tag "+
			"skip-execution\n", path, language)
		return nil
	}
	return f.runNotebook(cmd, notebook, path)
}

func (f *slidesFlags) runNotebook(cmd *cobra.Command, notebook *ipynb.Notebook, path string) error {
	fmt.Fprintln(cmd.ErrOrStderr(), "Running", path)
	options := kernel.RunOptions{AllowErrors: f.allowErrors, Folder: filepath.Dir(path), FilesInMemory: true}
	options.Frames = slices.ContainsFunc(f.outputs, isWebPage)
	err := kernel.Run(cmd.Context(), notebook, options)
	if failure, cellFailed := errors.AsType[*kernel.CellError](err); cellFailed {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s, cell %d failed:\n%v\n", path, failure.Index+1, failure)
		fmt.Fprintln(cmd.ErrOrStderr(), "No deck was written. With --allow-errors, the error goes on the slide.")
		return errNegative
	}
	return err
}

func isWebPage(path string) bool { return offline.CheckPath(path) == nil }

func hasWidgets(notebook *ipynb.Notebook) bool {
	isWidget := func(out ipynb.Output) bool { return out.Data[explore.WidgetView] != nil }
	return slices.ContainsFunc(notebook.Cells, func(cell ipynb.Cell) bool {
		return slices.ContainsFunc(cell.Outputs, isWidget)
	})
}
