// Package tomlfile reads our versioned TOML files, and reports a mistake in one
// with its line.
package tomlfile

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/warpbook/warpbook/internal/near"
	"github.com/warpbook/warpbook/internal/usertext"
)

const maxBytes = 4 << 20

// File is a file that has been read.
type File struct {
	Path, Text string
	lines      map[string]int // by key, such as "exercise.2.points"
}

// Read decodes the file into target. It must say "version = N", with N from 1 to newest.
func Read(path string, newest int, target any) (*File, error) {
	text, err := usertext.ReadFile(path, maxBytes)
	if err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "\u00a0", " ") // as copying from a web page leaves them
	f := &File{Path: path, Text: text, lines: keyLines(text)}
	var header struct{ Version int }
	switch err := toml.Unmarshal([]byte(text), &header); {
	case err != nil:
		return nil, f.explain(err, target)
	case header.Version > newest:
		return nil, f.Errorf("version", "this is version %d, and this warpbook reads up to version %d; upgrade it", header.Version, newest)
	case header.Version < 1:
		return nil, f.Errorf("version", "the file must begin with version = %d", newest)
	}
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(target); err != nil {
		return nil, f.explain(err, target)
	}
	return f, nil
}

// Errorf returns an error at a key's line or, if the key is absent, at its table's.
func (f *File) Errorf(key, format string, args ...any) error {
	key = strings.ToLower(key)
	for f.lines[key] == 0 && strings.Contains(key, ".") {
		key = key[:strings.LastIndex(key, ".")]
	}
	return fmt.Errorf("%s, line %d: %s", f.Path, max(f.lines[key], 1), fmt.Sprintf(format, args...))
}

var wrongType = regexp.MustCompile(`cannot (?:decode|store) (?:TOML |a )?(\w+).* (?:of type|into|in a) (\S+)$`)

func (f *File) explain(err error, target any) error {
	var unknown *toml.StrictMissingError
	var invalid *toml.DecodeError
	if errors.As(err, &unknown) {
		key := unknown.Errors[0].Key()
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("%s, line %d: there is no setting %s here; did you mean %s, or does it belong under another heading?",
			f.Path, line, key[len(key)-1], near.Ranked(key[len(key)-1], keysOf(reflect.TypeOf(target)), 1)[0])
	}
	message := strings.TrimPrefix(err.Error(), "toml: ")
	if match := wrongType.FindStringSubmatch(message); match != nil {
		wanted := "a table under a [heading], or a list"
		switch kind := strings.TrimPrefix(match[2], "*"); {
		case kind == "string":
			wanted = "text in double quotes"
		case kind == "bool":
			wanted = "true or false"
		case kind == "float64":
			wanted = "a number, with no quotes"
		case strings.HasPrefix(kind, "int"):
			wanted = "a whole number, with no quotes"
		}
		message = fmt.Sprintf("this value is a TOML %s, but it must be %s", match[1], wanted)
	}
	if !errors.As(err, &invalid) {
		return fmt.Errorf("%s: %s", f.Path, message)
	}
	line, _ := invalid.Position()
	if lines := strings.Split(f.Text, "\n"); line <= len(lines) && strings.ContainsAny(lines[line-1], "“”‘’") {
		message += "; a word processor has curled the quotes, so type them again in a plain editor"
	}
	return fmt.Errorf("%s, line %d: %s", f.Path, line, message)
}

// keysOf lists the keys of a struct and of those within it.
func keysOf(t reflect.Type) (keys []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if key := t.Field(i).Tag.Get("toml"); key != "" {
			keys = append(append(keys, key), keysOf(t.Field(i).Type)...)
		}
	}
	return keys
}

func keyLines(text string) map[string]int {
	lines, entries := map[string]int{}, map[string]int{}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table, line, counted := "", 1, 0
	for parser.NextExpression() {
		node, key := parser.Expression(), ""
		if node.Kind == unstable.KeyValue {
			key = table
		}
		for parts := node.Key(); parts.Next(); {
			offset := int(parts.Node().Raw.Offset)
			line, counted = line+strings.Count(text[counted:max(offset, counted)], "\n"), max(offset, counted)
			key = strings.TrimPrefix(key+"."+strings.ToLower(string(parts.Node().Data)), ".")
			if node.Kind == unstable.ArrayTable && parts.IsLast() {
				entries[key]++
			}
			if count := entries[key]; count > 0 {
				key += fmt.Sprint(".", count-1)
			}
		}
		if lines[key] = line; node.Kind != unstable.KeyValue {
			table = key
		}
	}
	return lines
}
