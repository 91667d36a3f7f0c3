// Package ipynb reads and writes Jupyter notebooks of format 4. Fields that it
// does not know are kept, so reading a notebook and writing it loses nothing.
package ipynb

import (
	"cmp"
	"slices"
	"strings"
)

// MaxSize is the size in bytes of the largest notebook that is read.
const MaxSize = 128 << 20

// A Notebook is a list of cells.
type Notebook struct {
	Cells    []Cell
	Metadata map[string]any // numbers are json.Number, here and in all other metadata

	minor int    // the format's minor version, as in 4.5
	extra object // the fields that this package does not know
}

// The values of [Cell.Type].
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// A Cell is code with its outputs, or prose.
type Cell struct {
	Type           string
	ID             string // given on writing, if the format needs one
	Source         string // with "\n" line endings
	Metadata       map[string]any
	Attachments    map[string]Bundle // the pictures of a prose cell, by name
	ExecutionCount int               // 0 if the cell has not run
	Outputs        []Output

	extra object // the fields that this package does not know
}

// The values of [Output.Type].
const (
	Stream        = "stream"
	DisplayData   = "display_data"
	ExecuteResult = "execute_result"
	Error         = "error"
)

// An Output is one thing that a code cell showed.
type Output struct {
	Type string

	Name string // of a Stream: "stdout" or "stderr"
	Text string // of a Stream

	Data           Bundle         // of DisplayData and an ExecuteResult
	Metadata       map[string]any // of DisplayData and an ExecuteResult
	ExecutionCount int            // of an ExecuteResult

	ErrorName  string   // of an Error
	ErrorValue string   // of an Error
	Traceback  []string // of an Error

	extra object // the fields that this package does not know
}

// New returns a notebook of format 4.5 that opens on warpbook's kernel.
func New(cells ...Cell) *Notebook {
	metadata := map[string]any{
		"kernelspec":    map[string]any{"name": "warpbook", "display_name": "Go (warpbook)", "language": "go"},
		"language_info": map[string]any{"name": "go"},
	}
	return &Notebook{Cells: cells, Metadata: metadata, minor: firstMinorWithIDs}
}

// Language returns the notebook's language in lower case, or "" if it names none.
func (n *Notebook) Language() string {
	language := cmp.Or(n.metadataText("kernelspec", "language"), n.metadataText("language_info", "name"))
	return strings.ToLower(language)
}

func (n *Notebook) metadataText(section, key string) string {
	fields, _ := n.Metadata[section].(map[string]any)
	text, _ := fields[key].(string)
	return text
}

// HasOutputs reports whether any cell has an output.
func (n *Notebook) HasOutputs() bool {
	for _, cell := range n.Cells {
		if len(cell.Outputs) > 0 {
			return true
		}
	}
	return false
}

// HasTag reports whether the cell's metadata lists tag.
func (c Cell) HasTag(tag string) bool {
	switch tags := c.Metadata["tags"].(type) {
	case []any: // as it was read from a file
		return slices.Contains(tags, any(tag))
	case []string: // as a program may have set it
		return slices.Contains(tags, tag)
	}
	return false
}
