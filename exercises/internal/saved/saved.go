// Package saved reads a saved notebook's cells as the judge takes them.
package saved

import (
	"fmt"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// CellNamePrefix and a number name a notebook's cell in messages.
const CellNamePrefix = "cell "

// Cells returns them all, in order. Outputs and metadata are never looked at.
func Cells(notebook *ipynb.Notebook) []trial.Cell {
	var cells []trial.Cell
	for i, cell := range notebook.Cells {
		name := fmt.Sprint(CellNamePrefix, i+1)
		if cell.Type == ipynb.Code {
			cells = append(cells, codeCell(name, cell.Source))
			continue
		}
		why := "it is a raw cell, not a code cell"
		if cell.Type == ipynb.Markdown {
			why = "it is a Markdown cell, not a code cell"
		}
		cells = append(cells, trial.Cell{Name: name, Source: cell.Source, Unread: why})
	}
	return cells
}

// codeCell never runs a cell's commands.
func codeCell(name, source string) trial.Cell {
	read := dialect.Read(source)
	cell := trial.Cell{Name: name, Source: read.CodeInPlace()}
	switch read.Language {
	case dialect.CUDA:
		cell.CUDA = true
		cell.SavedAs = read.SavedAs
		cell.Checks = read.Checks
	case dialect.Shell:
		cell.Unread = "it holds shell commands, which the grader never runs"
	default:
		cell.Source = dialect.WithoutMain(cell.Source)
	}
	return cell
}
