// Package ipynb reads and writes Jupyter notebooks of format 4. Fields that it
// does not know are kept, so reading a notebook and writing it loses nothing.
package ipynb

import (
	"encoding/base64"
	"encoding/json"
	"strings"
)

// MaxSize is the size in bytes of the largest notebook that is read.
const MaxSize = 128 << 20

// A Notebook is a list of cells.
type Notebook struct {
	Cells    []Cell
	Metadata map[string]any // numbers are json.Number, here and in all other metadata

	minor int
	extra object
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

	extra object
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

	extra object
}

// A Bundle holds one value in several forms, by MIME type. Text is a string, a
// binary picture is a base64 string, and a JSON type holds any JSON value.
type Bundle map[string]any

// Text returns the form with the given MIME type as text, or "" if there is none.
func (b Bundle) Text(mime string) string { return string(b.Bytes(mime)) }

// Bytes returns the form with the given MIME type as a file would hold it, or
// nil if there is none or it is damaged.
func (b Bundle) Bytes(mime string) []byte {
	value, ok := b[mime]
	if !ok {
		return nil
	}
	text, isText := value.(string)
	var data []byte
	var err error
	switch {
	case !isText:
		data, err = json.Marshal(value)
	case isBinary(mime):
		data, err = base64.StdEncoding.DecodeString(text)
	default:
		data = []byte(text)
	}
	if err != nil {
		return nil
	}
	return data
}

func isJSON(mime string) bool {
	return mime == "application/json" || strings.HasSuffix(mime, "+json")
}

func isBinary(mime string) bool {
	return mime == "application/pdf" || strings.HasPrefix(mime, "image/") && mime != "image/svg+xml"
}

// New returns a notebook of format 4.5 that opens on warpbook's kernel.
func New(cells ...Cell) *Notebook {
	return &Notebook{Cells: cells, minor: firstMinorWithIDs, Metadata: map[string]any{
		"kernelspec":    map[string]any{"name": "warpbook", "display_name": "Go (warpbook)", "language": "go"},
		"language_info": map[string]any{"name": "go"},
	}}
}

// Language returns the notebook's language in lower case, or "" if it names none.
func (n *Notebook) Language() string {
	for _, path := range [][2]string{{"kernelspec", "language"}, {"language_info", "name"}} {
		section, _ := n.Metadata[path[0]].(map[string]any)
		if name, _ := section[path[1]].(string); name != "" {
			return strings.ToLower(name)
		}
	}
	return ""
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
	case []any:
		for _, t := range tags {
			if t == tag {
				return true
			}
		}
	case []string:
		for _, t := range tags {
			if t == tag {
				return true
			}
		}
	}
	return false
}
