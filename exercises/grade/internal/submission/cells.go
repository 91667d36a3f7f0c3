package submission

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/usertext"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// maxCodeBytes is the most code in one file.
const maxCodeBytes = 2 << 20

// cellNamePrefix and a number name a notebook's cell in messages.
const cellNamePrefix = "cell "

// Cells returns the cells of a notebook, or a Go file or a CUDA C file as one cell.
// Outputs and metadata are never looked at.
func Cells(name string, data []byte) ([]trial.Cell, error) {
	cells, err := parseFile(path.Base(name), data)
	if err != nil {
		return nil, err
	}
	size := 0
	for i, cell := range cells {
		cells[i].File = path.Base(name)
		if cell.Unread == "" {
			size += len(cell.Source)
		}
	}
	if size > maxCodeBytes {
		return nil, fmt.Errorf("it has over %d MiB of code, the most that is read; "+
			"remove what the answers do not need", maxCodeBytes>>20)
	}
	return cells, nil
}

func parseFile(name string, data []byte) ([]trial.Cell, error) {
	extension := ""
	if match := codeExtension.FindStringSubmatch(name); match != nil {
		extension = strings.ToLower(match[1])
	}
	text := usertext.Decode(data)
	switch {
	case extension == "ipynb" || looksLikeNotebook(text):
		return notebookCells(data)
	case looksLikeDocument(text):
		return nil, errors.New("it is not a plain text file; hand in the notebook or the source file itself")
	case strings.TrimSpace(text) == "":
		return nil, errors.New("the file is empty")
	case extension == "cu" || dialect.IsHeader(name):
		return []trial.Cell{{Name: name, Source: text, CUDA: true, SavedAs: name}}, nil
	default:
		return []trial.Cell{{Name: name, Source: text}}, nil
	}
}

// looksLikeNotebook recognises a notebook that was given another extension.
func looksLikeNotebook(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && strings.Contains(text, `"cells"`)
}

// looksLikeDocument recognises binary files, PDF and rich text.
func looksLikeDocument(text string) bool {
	return strings.ContainsRune(text, 0) || strings.HasPrefix(text, "%PDF") || strings.HasPrefix(text, `{\rtf`)
}

func notebookCells(data []byte) ([]trial.Cell, error) {
	data, err := withoutOutputs(data)
	if err != nil {
		return nil, err
	}
	notebook, err := ipynb.Parse(data)
	if err != nil {
		return nil, err
	}
	var cells []trial.Cell
	for i, cell := range notebook.Cells {
		name := fmt.Sprint(cellNamePrefix, i+1)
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
	return cells, nil
}

// codeCell never runs a cell's commands. Blank lines take their place, so that line numbers stay right.
func codeCell(name, source string) trial.Cell {
	read := dialect.Read(source)
	blankLines := strings.Repeat("\n", strings.Count(read.Commands, "\n"))
	cell := trial.Cell{Name: name, Source: blankLines + read.Code}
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
