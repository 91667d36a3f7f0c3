package ipynb

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/warpbook/warpbook/internal/usertext"
)

// ReadFile reads the notebook at path.
func ReadFile(path string) (*Notebook, error) {
	data, err := usertext.ReadBytes(path, MaxSize)
	if err != nil {
		return nil, err
	}
	notebook, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return notebook, nil
}

// Parse reads a notebook in any usual text encoding. Fields that editors drop,
// such as metadata and outputs, may be missing.
func Parse(data []byte) (*Notebook, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the notebook is over the limit of %d MiB; clear its outputs and save it again", MaxSize>>20)
	}
	root, err := decode(usertext.Decode(data))
	if err != nil {
		return nil, err
	}
	if major := root.number("nbformat"); major != 0 && major != 4 {
		return nil, fmt.Errorf("the notebook has format %d, and only format 4 is read; convert it with `jupyter nbconvert --to notebook`", major)
	}
	cells, ok := root.take("cells").([]any)
	if !ok {
		return nil, errors.New("the file is JSON but not a notebook: it has no list of cells")
	}
	notebook := &Notebook{Metadata: root.object("metadata"), minor: root.number("nbformat_minor"), extra: root}
	for i, value := range cells {
		cell, err := readCell(value)
		if err != nil {
			return nil, fmt.Errorf("cell %d is damaged: %w; open the notebook in Jupyter and save it again", i+1, err)
		}
		notebook.Cells = append(notebook.Cells, cell)
	}
	return notebook, nil
}

func decode(text string) (object, error) {
	switch trimmed := strings.TrimSpace(text); {
	case trimmed == "":
		return nil, errors.New("the file is empty; save the notebook again")
	case strings.HasPrefix(trimmed, "%PDF"), trimmed[0] == '<':
		return nil, errors.New("the file is a PDF or a web page, not a notebook; in JupyterLab, File > Download gives the .ipynb")
	case strings.HasPrefix(trimmed, "PK\x03\x04"):
		return nil, errors.New("the file is a zip archive, not a notebook; unpack it first")
	case trimmed[0] != '{':
		return nil, errors.New("the file is not a notebook, which is JSON and starts with `{`")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var root object
	err := decoder.Decode(&root)
	var syntax *json.SyntaxError
	switch {
	case err == nil && strings.Trim(text[decoder.InputOffset():], " \t\n\x00") != "":
		return nil, errors.New("more text follows the end of the notebook; keep one notebook in a file")
	case err == nil:
		return root, nil
	case strings.Contains(text, "\n<<<<<<< "):
		return nil, errors.New("the notebook holds the marks of a merge conflict (<<<<<<<); resolve the conflict first")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the notebook is cut short; save or download it again")
	case errors.As(err, &syntax):
		line := 1 + strings.Count(text[:syntax.Offset], "\n")
		return nil, fmt.Errorf("the notebook's JSON is damaged at line %d (%w); save it again from Jupyter", line, err)
	}
	return nil, fmt.Errorf("the notebook's JSON is damaged: %w", err)
}

func readCell(value any) (Cell, error) {
	fields, ok := value.(map[string]any)
	if !ok {
		return Cell{}, errors.New("it is not a JSON object")
	}
	o := object(fields)
	source, ok := joinLines(o.take("source"))
	if !ok {
		return Cell{}, errors.New("its source is not text")
	}
	cell := Cell{
		Type:           strings.ToLower(o.text("cell_type")),
		ID:             o.text("id"),
		Source:         strings.ReplaceAll(source, "\r\n", "\n"),
		Metadata:       o.object("metadata"),
		ExecutionCount: o.number("execution_count"),
		extra:          o,
	}
	if cell.Type == "" {
		return Cell{}, errors.New("it has no cell_type")
	}
	if attachments := o.object("attachments"); attachments != nil {
		cell.Attachments = map[string]Bundle{}
		for name, value := range attachments {
			cell.Attachments[name] = readBundle(value)
		}
	}
	outputs, _ := o.take("outputs").([]any)
	for _, value := range outputs {
		if fields, ok := value.(map[string]any); ok {
			cell.Outputs = append(cell.Outputs, readOutput(fields))
		}
	}
	return cell, nil
}

func readOutput(o object) Output {
	out := Output{Type: o.text("output_type"), extra: o}
	switch out.Type {
	case Stream:
		out.Name, out.Text = o.text("name"), o.text("text")
	case ExecuteResult:
		out.ExecutionCount = o.number("execution_count")
		fallthrough
	case DisplayData:
		out.Data, out.Metadata = readBundle(o.take("data")), o.object("metadata")
	case Error:
		out.ErrorName, out.ErrorValue = o.text("ename"), o.text("evalue")
		lines, _ := o.take("traceback").([]any)
		for _, line := range lines {
			out.Traceback = append(out.Traceback, fmt.Sprint(line))
		}
	}
	return out
}

func readBundle(value any) Bundle {
	bundle, _ := value.(map[string]any)
	for mime, form := range bundle {
		if text, ok := joinLines(form); ok && !isJSON(mime) {
			bundle[mime] = text
		}
	}
	return bundle
}

// joinLines reads text that is stored as a string or as a list of lines.
func joinLines(value any) (string, bool) {
	switch value := value.(type) {
	case nil:
		return "", true
	case string:
		return value, true
	case []any:
		var text strings.Builder
		for _, line := range value {
			s, ok := line.(string)
			if !ok {
				return "", false
			}
			text.WriteString(s)
		}
		return text.String(), true
	}
	return "", false
}

// An object gives up each field that is read, so what remains is unknown to us.
type object map[string]any

func (o object) take(key string) any {
	value := o[key]
	delete(o, key)
	return value
}

func (o object) text(key string) string {
	text, _ := joinLines(o.take(key))
	return text
}

func (o object) number(key string) int {
	number, _ := o.take(key).(json.Number)
	value, _ := number.Float64()
	return int(value)
}

func (o object) object(key string) map[string]any {
	fields, _ := o.take(key).(map[string]any)
	return fields
}
