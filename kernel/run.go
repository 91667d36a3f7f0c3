package kernel

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/warpbook/warpbook/kernel/internal/page"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// RunOptions adjust [Run]. The zero value stops at the first cell that fails.
type RunOptions struct {
	AllowErrors bool   // carry on after a cell that fails
	Folder      string // the working folder of the cells, if not the current one

	// These, if set, receive the outputs as text while the cells run. The failure
	// that stops the notebook is left to the caller.
	Stdout, Stderr io.Writer
}

func (o RunOptions) print(out ipynb.Output) {
	to, text := o.Stdout, out.Text
	if out.Name == "stderr" || out.Type == ipynb.Error {
		to = o.Stderr
	}
	if out.Type != ipynb.Stream {
		text = strings.TrimSuffix(out.Data.Text("text/plain")+strings.Join(out.Traceback, "\n"), "\n") + "\n"
	}
	if to != nil {
		fmt.Fprint(to, text)
	}
}

// A CellError is the failure of a cell, which its outputs also hold.
type CellError struct {
	Index  int // in the notebook's Cells
	Report string
}

func (e *CellError) Error() string { return e.Report }

// Run executes a notebook's code cells in order, without Jupyter, and replaces
// their outputs. The error is a [*CellError] if a cell stopped it.
//
// While it runs it has the process's standard output and working folder, so
// calls take turns.
func Run(ctx context.Context, notebook *ipynb.Notebook, options RunOptions) error {
	if language := notebook.Language(); language != "" && language != "go" {
		return fmt.Errorf("the notebook's language is %s, and warpbook runs Go; in Jupyter, change its kernel to Go (warpbook)", language)
	}
	s, err := newSession(nil)
	if err != nil {
		return err
	}
	defer s.close()
	defer s.outbox.open(0, func(ipynb.Output) {}) // a goroutine may still be printing
	if before, err := os.Getwd(); err == nil {
		defer func() { _ = os.Chdir(before) }()
	}
	if options.Folder != "" {
		if err := os.Chdir(options.Folder); err != nil {
			return err
		}
	}
	for i := range notebook.Cells {
		notebook.Cells[i].Outputs, notebook.Cells[i].ExecutionCount = nil, 0
	}
	for i := range notebook.Cells {
		cell := &notebook.Cells[i]
		if cell.Type != ipynb.Code || strings.TrimSpace(cell.Source) == "" || cell.HasTag("skip-execution") {
			continue
		}
		s.count++
		cell.ExecutionCount = s.count
		emit := func(out ipynb.Output) {
			options.print(out)
			if last := len(cell.Outputs) - 1; last >= 0 && out.Type == ipynb.Stream && cell.Outputs[last].Name == out.Name {
				cell.Outputs[last].Text += out.Text
			} else {
				cell.Outputs = append(cell.Outputs, out)
			}
		}
		if failure := s.execute(ctx, cell.Source, emit); failure != nil {
			s.outbox.open(0, func(ipynb.Output) {})
			cell.Outputs = append(cell.Outputs, *failure)
			if ctx.Err() != nil || !options.AllowErrors && !cell.HasTag("raises-exception") {
				return &CellError{i, strings.Join(failure.Traceback, "\n")}
			}
			options.print(*failure)
		}
	}
	return nil
}

// HTML returns a notebook with its outputs as one page that needs no other file and no network.
func HTML(notebook *ipynb.Notebook) ([]byte, error) { return page.Render(notebook) }
