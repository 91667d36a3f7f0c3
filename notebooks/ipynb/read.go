package ipynb

// A notebook is decoded into maps, and not into structs, so that nothing is lost.
// Each field that this package knows is taken out of its map. What is left stays
// with the notebook, cell or output, and is written back beside the known fields.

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
		return nil, fmt.Errorf("the notebook is over the limit of %d MiB; "+
			"clear its outputs and save it again", MaxSize>>20)
	}
	root, err := decode(usertext.Decode(data))
	if err != nil {
		return nil, err
	}
	major := root.takeNumber("nbformat")
	if major != 0 && major != 4 {
		return nil, fmt.Errorf("the notebook has format %d, and only format 4 is read; "+
			"convert it with `jupyter nbconvert --to notebook`", major)
	}
	cells, ok := root.take("cells").([]any)
	if !ok {
		return nil, errors.New("the file is JSON but not a notebook: it has no list of cells")
	}
	notebook := &Notebook{
		Metadata: root.takeObject("metadata"),
		minor:    root.takeNumber("nbformat_minor"),
		extra:    root,
	}
	for i, value := range cells {
		cell, err := readCell(value)
		if err != nil {
			return nil, fmt.Errorf("cell %d is damaged: %w; open the notebook in Jupyter and save it again", i+1, err)
		}
		notebook.Cells = append(notebook.Cells, cell)
	}
	return notebook, nil
}

// decode reads the notebook's JSON.
func decode(text string) (object, error) {
	if err := refuseOtherFiles(strings.TrimSpace(text)); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // so that numbers are written back as they were
	var root object
	if err := decoder.Decode(&root); err != nil {
		return nil, explainDamage(text, err)
	}
	if rest := text[decoder.InputOffset():]; strings.Trim(rest, " \t\n\x00") != "" {
		return nil, errors.New("more text follows the end of the notebook; keep one notebook in a file")
	}
	return root, nil
}

// refuseOtherFiles names the files that get handed in by mistake for a notebook.
func refuseOtherFiles(text string) error {
	switch {
	case text == "":
		return errors.New("the file is empty; save the notebook again")
	case strings.HasPrefix(text, "%PDF"), strings.HasPrefix(text, "<"):
		return errors.New("the file is a PDF or a web page, not a notebook; " +
			"in JupyterLab, File > Download gives the .ipynb")
	case strings.HasPrefix(text, "PK\x03\x04"):
		return errors.New("the file is a zip archive, not a notebook; unpack it first")
	case !strings.HasPrefix(text, "{"):
		return errors.New("the file is not a notebook, which is JSON and starts with `{`")
	}
	return nil
}

// explainDamage turns an error of the JSON decoder into its likely cause and cure.
func explainDamage(text string, err error) error {
	if strings.Contains(text, "\n<<<<<<< ") {
		return errors.New("the notebook holds the marks of a merge conflict (<<<<<<<); resolve the conflict first")
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the notebook is cut short; save or download it again")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(text[:syntax.Offset], "\n")
		return fmt.Errorf("the notebook's JSON is damaged at line %d (%w); save it again from Jupyter", line, err)
	}
	return fmt.Errorf("the notebook's JSON is damaged: %w", err)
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
		Type:           strings.ToLower(o.takeText("cell_type")),
		ID:             o.takeText("id"),
		Source:         strings.ReplaceAll(source, "\r\n", "\n"),
		Metadata:       o.takeObject("metadata"),
		ExecutionCount: o.takeNumber("execution_count"),
		extra:          o,
	}
	if cell.Type == "" {
		return Cell{}, errors.New("it has no cell_type")
	}
	attachments := o.takeObject("attachments")
	if attachments != nil {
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
	out := Output{Type: o.takeText("output_type"), extra: o}
	switch out.Type {
	case Stream:
		out.Name = o.takeText("name")
		out.Text = o.takeText("text")
	case DisplayData, ExecuteResult:
		out.Data = readBundle(o.take("data"))
		out.Metadata = o.takeObject("metadata")
		if out.Type == ExecuteResult {
			out.ExecutionCount = o.takeNumber("execution_count")
		}
	case Error:
		out.ErrorName = o.takeText("ename")
		out.ErrorValue = o.takeText("evalue")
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

// An object is a JSON object. Its take methods remove a field and return it, or
// return the zero value if the field is missing or of another type.
type object map[string]any

func (o object) take(key string) any {
	value := o[key]
	delete(o, key)
	return value
}

func (o object) takeText(key string) string {
	text, _ := joinLines(o.take(key))
	return text
}

func (o object) takeNumber(key string) int {
	number, _ := o.take(key).(json.Number)
	value, _ := number.Float64()
	return int(value)
}

func (o object) takeObject(key string) map[string]any {
	fields, _ := o.take(key).(map[string]any)
	return fields
}
