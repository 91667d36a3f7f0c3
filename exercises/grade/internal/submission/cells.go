package submission

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/usertext"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// Limits of one student's work.
const (
	MaxFileBytes = 64 << 20
	maxCodeBytes = 2 << 20
	maxFiles     = 20
)

var (
	// A browser may add .txt or .json to a notebook that it saves.
	codeExtension = regexp.MustCompile(`(?i)\.(ipynb|go|cu)(?:\.txt|\.json)?$`)
	// A notebook's magics and shell commands are never run.
	commandLine = regexp.MustCompile(`\A(?:[ \t]*(?:[%$!].*)?(?:\n|\z))*`)
	cudaMagic   = regexp.MustCompile(`(?m)^[ \t]*%%cuda\b`)
)

func isCode(name string) bool { return codeExtension.MatchString(name) }

// Cells returns the code of a notebook, a Go file or a CUDA C file. Outputs and
// metadata are never looked at.
func Cells(name string, data []byte) ([]trial.Cell, error) {
	name = path.Base(name)
	text, extension := usertext.Decode(data), ""
	if match := codeExtension.FindStringSubmatch(name); match != nil {
		extension = strings.ToLower(match[1])
	}
	cells := []trial.Cell{{Name: name, Source: text, CUDA: extension == "cu"}}
	switch trimmed := strings.TrimSpace(text); {
	case extension == "ipynb" || strings.HasPrefix(trimmed, "{") && strings.Contains(text, `"cells"`):
		notebook, err := ipynb.Parse(data)
		if err != nil {
			return nil, err
		}
		cells = notebookCells(notebook)
	case strings.ContainsRune(text, 0) || strings.HasPrefix(text, "%PDF") || strings.HasPrefix(text, `{\rtf`):
		return nil, errors.New("it is not a plain text file; hand in the notebook or the source file itself")
	case trimmed == "":
		return nil, errors.New("the file is empty")
	}
	size := 0
	for _, cell := range cells {
		size += len(cell.Source)
	}
	if size > maxCodeBytes {
		return nil, fmt.Errorf("it has over %d MiB of code, the most that is read; remove what the answers do not need", maxCodeBytes>>20)
	}
	return cells, nil
}

func notebookCells(notebook *ipynb.Notebook) (cells []trial.Cell) {
	for i, cell := range notebook.Cells {
		if cell.Type == ipynb.Code {
			commands := commandLine.FindString(cell.Source)
			cells = append(cells, trial.Cell{Name: fmt.Sprint("cell ", i+1), CUDA: cudaMagic.MatchString(commands),
				Source: strings.Repeat("\n", strings.Count(commands, "\n")) + cell.Source[len(commands):]})
		}
	}
	return cells
}
