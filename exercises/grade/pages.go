package grade

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
)

//go:embed pages.html
var pagesHTML string

var pages = sync.OnceValue(func() *template.Template {
	codeSpan := regexp.MustCompile("`([^`\n]+)`")
	return template.Must(template.New("").Funcs(template.FuncMap{
		"points": gradebook.Points,
		"join":   strings.Join,
		"text": func(s string) template.HTML {
			return template.HTML(codeSpan.ReplaceAllString(template.HTMLEscapeString(s), "<code>$1</code>"))
		},
		"picture": func(f *charts.Figure) template.URL {
			svg, _ := f.Bytes("svg") // without it the page still has the figure's alt text
			return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
		},
	}).Parse(pagesHTML))
})

func page(name string, data map[string]any) []byte {
	var out bytes.Buffer
	if err := pages().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates are ours, and a buffer cannot fail
	}
	return out.Bytes()
}

// section is one exercise on a feedback page.
type section struct {
	Task    assignment.Task
	Mark    Mark
	Verdict exercises.Verdict
}

func feedbackPage(a *assignment.Assignment, result StudentResult, verdicts []exercises.Verdict) []byte {
	sections := make([]section, len(a.Tasks))
	for i, task := range a.Tasks {
		if sections[i] = (section{Task: task, Mark: result.Marks[i]}); i < len(verdicts) {
			sections[i].Verdict = verdicts[i]
		}
	}
	return page("feedback", map[string]any{"Title": a.Title, "Assignment": a, "Result": result, "Sections": sections})
}
