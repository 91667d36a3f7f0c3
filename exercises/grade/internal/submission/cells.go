package submission

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/saved"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/usertext"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// maxCodeBytes is the most code in one file.
const maxCodeBytes = 2 << 20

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
	return saved.Cells(notebook), nil
}
