package kernel

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/kernel/internal/page"
	"github.com/warpbook/warpbook/kernel/internal/session"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// RunOptions adjust [Run]. The zero value stops at the first cell that fails.
type RunOptions struct {
	AllowErrors bool   // carry on after a cell that fails
	Folder      string // the working folder of the cells, if not the current one
	// FilesInMemory keeps off the disk what %%writefile, ! commands and CUDA programs write. It has no
	// effect on a notebook with Go cells, which may want to open those files.
	FilesInMemory bool
	// Frames draws each explorer beforehand at many positions, so that it works in a web page or an HTML deck.
	Frames bool

	// These, if set, receive the outputs as text while the cells run. The failure
	// that stops the notebook is left to the caller.
	Stdout, Stderr io.Writer
}

// A CellError is the failure of a cell, which its outputs also hold.
type CellError struct {
	Index  int    // in the notebook's Cells
	Report string // what a student would be shown
}

func (e *CellError) Error() string { return e.Report }

// Run executes a notebook's code cells in order, without Jupyter, and replaces
// their outputs. The error is a [*CellError] if a cell stopped it.
//
// While it runs it has the process's standard output and working folder, so
// calls take turns.
func Run(ctx context.Context, notebook *ipynb.Notebook, options RunOptions) error {
	// A notebook from Colab runs up to its first cell of Python.
	if err := CheckLanguage(notebook); err != nil && !canStart(notebook) {
		return err
	}
	s, err := session.New()
	if err != nil {
		return err
	}
	defer s.Close()

	// The folder is put back even if the options name none, since a cell may change it.
	if before, err := os.Getwd(); err == nil {
		defer func() { _ = os.Chdir(before) }()
	}
	if options.Folder != "" {
		if err := os.Chdir(options.Folder); err != nil {
			return err
		}
	}
	isPython := languageOf(notebook) == python
	s.Configure(session.Setup{
		Metadata:      func() map[string]any { return notebook.Metadata },
		IsPython:      isPython,
		Frames:        options.Frames,
		FilesInMemory: options.FilesInMemory && (isPython || !slices.ContainsFunc(notebook.Cells, holdsGo)),
	})
	return runCells(ctx, s, notebook.Cells, options)
}

func runCells(ctx context.Context, s *session.Session, cells []ipynb.Cell, options RunOptions) error {
	for i := range cells {
		cells[i].Outputs = nil
		cells[i].ExecutionCount = 0
	}
	for i := range cells {
		cell := &cells[i]
		if !isRunnable(cell) {
			continue
		}
		count, failure := s.RunCell(ctx, cell.Source, func(out ipynb.Output) {
			options.print(out)
			addOutput(cell, out)
		})
		cell.ExecutionCount = count
		if failure == nil {
			continue
		}

		s.DropOutput() // a goroutine of the cell may still be printing
		addOutput(cell, *failure)
		interrupted := ctx.Err() != nil
		allowed := options.AllowErrors || cell.HasTag("raises-exception")
		if interrupted || !allowed {
			return &CellError{Index: i, Report: strings.Join(failure.Traceback, "\n")}
		}
		options.print(*failure)
	}
	return nil
}

func isRunnable(cell *ipynb.Cell) bool {
	return cell.Type == ipynb.Code && strings.TrimSpace(cell.Source) != "" && !cell.HasTag("skip-execution")
}

// addOutput appends an output. As in Jupyter, text joins the text just before it on the same stream.
func addOutput(cell *ipynb.Cell, out ipynb.Output) {
	if out.Type == ipynb.Stream && len(cell.Outputs) > 0 {
		last := &cell.Outputs[len(cell.Outputs)-1]
		if last.Name == out.Name {
			last.Text += out.Text
			return
		}
	}
	cell.Outputs = append(cell.Outputs, out)
}

// print writes an output as text, if the options have a writer for it.
func (o RunOptions) print(out ipynb.Output) {
	to := o.Stdout
	if session.IsAside(out) {
		to = o.Stderr
	}
	if to == nil {
		return
	}
	switch out.Type {
	case ipynb.Stream:
		fmt.Fprint(to, out.Text)
	case ipynb.Error:
		printLines(to, strings.Join(out.Traceback, "\n"))
	default:
		printLines(to, out.Data.Text("text/plain"))
	}
}

// printLines writes text, and ends its last line if it does not do so itself.
func printLines(to io.Writer, text string) {
	fmt.Fprintln(to, strings.TrimSuffix(text, "\n"))
}

// HTML returns a notebook with its outputs as one page that needs no other file and no network.
func HTML(notebook *ipynb.Notebook) ([]byte, error) { return page.Render(notebook) }
