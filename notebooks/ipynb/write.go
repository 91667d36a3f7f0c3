package ipynb

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/atomicfile"
)

// firstMinorWithIDs is the version, 4.5, from which every cell must have an id.
const firstMinorWithIDs = 5

// WriteFile replaces the file at path with the notebook, atomically.
func (n *Notebook) WriteFile(path string) error {
	data, err := n.Marshal()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}

// Marshal returns the notebook laid out as Jupyter saves it. Where the format
// needs cell ids, missing and repeated ones are replaced.
func (n *Notebook) Marshal() ([]byte, error) {
	minor := n.minor
	if slices.ContainsFunc(n.Cells, func(c Cell) bool { return c.ID != "" }) {
		minor = max(minor, firstMinorWithIDs)
	}
	ids := n.uniqueIDs()
	cells := make([]any, len(n.Cells))
	for i, cell := range n.Cells {
		fields := cell.fields()
		if minor >= firstMinorWithIDs {
			fields["id"] = ids[i]
		}
		cells[i] = fields
	}
	root := n.extra.with(object{
		"cells":          cells,
		"metadata":       orEmpty(n.Metadata),
		"nbformat":       4,
		"nbformat_minor": minor,
	})
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(root); err != nil {
		return nil, fmt.Errorf("cannot write the notebook: %w", err)
	}
	return out.Bytes(), nil
}

// uniqueIDs returns an id for each cell. A cell keeps its own if that is valid and
// no earlier cell has it. Any other is named by its position, or by the next free number.
func (n *Notebook) uniqueIDs() []string {
	valid := regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	ids := make([]string, len(n.Cells))
	taken := map[string]bool{}
	for i, cell := range n.Cells {
		if valid.MatchString(cell.ID) && !taken[cell.ID] {
			ids[i] = cell.ID
			taken[cell.ID] = true
		}
	}
	number := 0 // the last that was tried, so that none is given twice
	for i := range ids {
		number = max(number, i)
		for ids[i] == "" {
			number++
			if id := fmt.Sprintf("cell-%d", number); !taken[id] {
				ids[i] = id
			}
		}
	}
	return ids
}

func (c Cell) fields() object {
	o := c.extra.with(object{
		"cell_type": c.Type,
		"metadata":  orEmpty(c.Metadata),
		"source":    splitLines(c.Source),
	})
	if c.Attachments != nil {
		attachments := object{}
		for name, bundle := range c.Attachments {
			attachments[name] = bundle.fields()
		}
		o["attachments"] = attachments
	}
	if c.Type == Code {
		outputs := make([]any, len(c.Outputs))
		for i, out := range c.Outputs {
			outputs[i] = out.fields()
		}
		o["outputs"] = outputs
		o["execution_count"] = countOrNull(c.ExecutionCount)
	}
	return o
}

func (out Output) fields() object {
	o := out.extra.with(object{"output_type": out.Type})
	switch out.Type {
	case Stream:
		o["name"] = out.Name
		o["text"] = splitLines(out.Text)
	case DisplayData, ExecuteResult:
		o["data"] = out.Data.fields()
		o["metadata"] = orEmpty(out.Metadata)
		if out.Type == ExecuteResult {
			o["execution_count"] = countOrNull(out.ExecutionCount)
		}
	case Error:
		o["ename"] = out.ErrorName
		o["evalue"] = out.ErrorValue
		o["traceback"] = append([]string{}, out.Traceback...) // a list, never null
	}
	return o
}

func (b Bundle) fields() object {
	o := object{}
	for mime, form := range b {
		o[mime] = form
		if text, ok := form.(string); ok && isStoredAsLines(mime) {
			o[mime] = splitLines(text)
		}
	}
	return o
}

// with returns a copy of o that also has the known fields.
func (o object) with(known object) object {
	all := object{}
	maps.Copy(all, o)
	maps.Copy(all, known)
	return all
}

// splitLines keeps each line's ending, and never returns nil, which would be written as null.
func splitLines(text string) []string {
	return slices.AppendSeq([]string{}, strings.Lines(text))
}

func orEmpty(m map[string]any) map[string]any {
	if m == nil {
		return map[string]any{}
	}
	return m
}

func countOrNull(count int) any {
	if count == 0 {
		return nil
	}
	return count
}
