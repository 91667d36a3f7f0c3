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
	root := n.extra.with(object{"cells": cells, "metadata": orEmpty(n.Metadata), "nbformat": 4, "nbformat_minor": minor})
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(root); err != nil {
		return nil, fmt.Errorf("cannot write the notebook: %w", err)
	}
	return out.Bytes(), nil
}

func (n *Notebook) uniqueIDs() []string {
	valid := regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	ids := make([]string, len(n.Cells))
	taken := map[string]bool{}
	for i, cell := range n.Cells {
		if valid.MatchString(cell.ID) && !taken[cell.ID] {
			ids[i], taken[cell.ID] = cell.ID, true
		}
	}
	next := 0
	for i := range ids {
		for ids[i] == "" {
			next = max(next, i) + 1
			if id := fmt.Sprintf("cell-%d", next); !taken[id] {
				ids[i] = id
			}
		}
	}
	return ids
}

func (c Cell) fields() object {
	o := c.extra.with(object{"cell_type": c.Type, "metadata": orEmpty(c.Metadata), "source": splitLines(c.Source)})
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
		o["outputs"], o["execution_count"] = outputs, countOrNull(c.ExecutionCount)
	}
	return o
}

func (out Output) fields() object {
	o := out.extra.with(object{"output_type": out.Type})
	switch out.Type {
	case Stream:
		o["name"], o["text"] = out.Name, splitLines(out.Text)
	case ExecuteResult:
		o["execution_count"] = countOrNull(out.ExecutionCount)
		fallthrough
	case DisplayData:
		o["data"], o["metadata"] = out.Data.fields(), orEmpty(out.Metadata)
	case Error:
		o["ename"], o["evalue"], o["traceback"] = out.ErrorName, out.ErrorValue, append([]string{}, out.Traceback...)
	}
	return o
}

func (b Bundle) fields() object {
	o := object{}
	for mime, form := range b {
		o[mime] = form
		inLines := strings.HasPrefix(mime, "text/") || mime == "image/svg+xml" || mime == "application/javascript"
		if text, ok := form.(string); ok && inLines {
			o[mime] = splitLines(text)
		}
	}
	return o
}

func (o object) with(known object) object {
	all := object{}
	maps.Copy(all, o)
	maps.Copy(all, known)
	return all
}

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
