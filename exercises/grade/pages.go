package grade

import (
	"bytes"
	"embed"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/internal/markdown"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/tex"
)

//go:embed templates
var templateFiles embed.FS

// pages is parsed on first use, so that other commands start no slower for it.
var pages = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"points":        gradebook.Points,
		"pointsInWords": assignment.PointsInWords,
		"count":         prose.Count[int],
		"join":          strings.Join,
		"lines":         codeLines,
		"text":          textWithCode,
		"passages":      passages,
		"markdown":      markdownToHTML,
		"picture":       picture,
		"smallPicture":  smallPicture,
	}
	return template.Must(template.New("").Funcs(functions).ParseFS(templateFiles, "templates/*"))
})

// renderPage fills in one of the templates.
func renderPage(name string, data any) []byte {
	var out bytes.Buffer
	if err := pages().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates are ours, and a buffer cannot fail
	}
	return out.Bytes()
}

func markdownToHTML(source string) template.HTML {
	return tex.SpellInHTML(markdown.HTML(source, nil))
}

var codeSpan = regexp.MustCompile("`([^`\n]+)`")

// textWithCode shows s as text, with what is in `backticks` as code.
func textWithCode(s string) template.HTML {
	escaped := template.HTMLEscapeString(s)
	return template.HTML(codeSpan.ReplaceAllString(escaped, "<code>$1</code>"))
}
