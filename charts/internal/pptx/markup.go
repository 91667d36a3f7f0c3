package pptx

import (
	"fmt"
	"html"
	"os"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

// markup is XML that is ready to write. A plain string is text, and is escaped wherever it is put.
type markup string

// values gives what goes in each ${name} of a template.
type values map[string]any

// expand returns a template's XML with its holes filled.
func expand(template string, holes values) markup {
	return markup(os.Expand(withoutLayout(template), func(name string) string {
		value, ok := holes[name]
		if !ok {
			panic("a pptx template has no value for " + name)
		}
		return string(toMarkup(value))
	}))
}

// withoutLayout drops the line breaks and indentation that make a template readable.
// A start tag may go on to the next line after an attribute's closing quote.
func withoutLayout(template string) string {
	if !strings.Contains(template, "\n") {
		return template
	}
	var compact strings.Builder
	compact.Grow(len(template))
	for line := range strings.Lines(template) {
		compact.WriteString(strings.TrimSpace(line))
		if strings.HasSuffix(line, "\"\n") {
			compact.WriteByte(' ')
		}
	}
	return compact.String()
}

// toMarkup keeps markup as it is, writes a bool as 0 or 1, and escapes anything else.
func toMarkup(value any) markup {
	switch value := value.(type) {
	case markup:
		return value
	case []markup:
		return join(value)
	case int:
		return markup(strconv.Itoa(value))
	case bool:
		if value {
			return "1"
		}
		return "0"
	}
	return markup(html.EscapeString(scene.Clean(fmt.Sprint(value))))
}

func join(parts []markup) markup {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = string(part)
	}
	return markup(strings.Join(texts, ""))
}

// attribute returns an attribute with the space before it, for one that a tag may lack.
func attribute(name markup, value any) markup {
	return " " + name + `="` + toMarkup(value) + `"`
}

// when returns m if the condition holds, and otherwise nothing.
func when(condition bool, m markup) markup {
	if condition {
		return m
	}
	return ""
}
