package tomlfile

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/warpbook/warpbook/internal/near"
)

// explain rewords an error from decoding into target, for somebody who knows no Go.
func (f *File) explain(err error, target any) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		return f.unknownSetting(&unknown.Errors[0], target)
	}

	message := explainType(strings.TrimPrefix(err.Error(), "toml: "))
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %s", f.Path, message)
	}
	line, _ := located.Position()
	if f.hasCurlyQuotes(line) {
		message += "; a word processor has curled the quotes, so type them again in a plain editor"
	}
	return f.ErrorAt(line, "%s", message)
}

func (f *File) unknownSetting(err *toml.DecodeError, target any) error {
	key := err.Key()
	name := key[len(key)-1]
	nearest := near.Ranked(name, settingsOf(reflect.TypeOf(target)), 1)[0]
	line, _ := err.Position()
	return f.ErrorAt(line, "there is no setting %s here; did you mean %s, or does it belong under another heading?",
		name, nearest)
}

// settingsOf lists the TOML names of a struct's fields, and of those in the structs within it.
func settingsOf(t reflect.Type) []string {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var names []string
	for field := range t.Fields() {
		if name := field.Tag.Get("toml"); name != "" {
			names = append(names, name)
			names = append(names, settingsOf(field.Type)...)
		}
	}
	return names
}

// wrongType captures the TOML type and the Go type from the library's messages,
// such as "cannot decode TOML string into struct field file.Seed of type int64".
var wrongType = regexp.MustCompile(`cannot (?:decode|store) (?:TOML |a )?(\w+).* (?:of type|into|in a) (\S+)$`)

// explainType rewords a message about a value of the wrong type, and leaves any other as it is.
func explainType(message string) string {
	match := wrongType.FindStringSubmatch(message)
	if match == nil {
		return message
	}
	return fmt.Sprintf("this value is a TOML %s, but it must be %s", match[1], describeGoType(match[2]))
}

func describeGoType(name string) string {
	name = strings.TrimPrefix(name, "*")
	switch {
	case name == "string":
		return "text in double quotes"
	case name == "bool":
		return "true or false"
	case name == "float64":
		return "a number, with no quotes"
	case strings.HasPrefix(name, "int"):
		return "a whole number, with no quotes"
	default:
		return "a table under a [heading], or a list"
	}
}

func (f *File) hasCurlyQuotes(line int) bool {
	lines := strings.Split(f.Text, "\n")
	return line <= len(lines) && strings.ContainsAny(lines[line-1], "“”‘’")
}
