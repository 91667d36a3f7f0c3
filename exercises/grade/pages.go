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

// pages is parsed on first use, so that other commands start no slower for it.
var pages = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"points":  gradebook.Points,
		"join":    strings.Join,
		"text":    textWithCode,
		"picture": pictureURL,
	}
	return template.Must(template.New("").Funcs(functions).Parse(pagesHTML))
})

var codeSpan = regexp.MustCompile("`([^`\n]+)`")

// textWithCode shows s as text, with what is in `backticks` as code.
func textWithCode(s string) template.HTML {
	escaped := template.HTMLEscapeString(s)
	return template.HTML(codeSpan.ReplaceAllString(escaped, "<code>$1</code>"))
}

// pictureURL holds the whole figure, so that a page is one file that can be mailed.
func pictureURL(figure *charts.Figure) template.URL {
	svg, _ := figure.Bytes("svg") // without it the page still has the figure's alt text
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
}

// renderPage fills in one of the templates of pages.html.
func renderPage(name string, data any) []byte {
	var out bytes.Buffer
	if err := pages().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates are ours, and a buffer cannot fail
	}
	return out.Bytes()
}

// feedbackData is what the template "feedback" shows.
type feedbackData struct {
	Title      string
	Assignment *assignment.Assignment
	Result     StudentResult
	Sections   []section
}

// section is one exercise on a feedback page.
type section struct {
	Task    assignment.Task
	Mark    Mark
	Verdict exercises.Verdict // zero if the work was not graded
}

func feedbackPage(a *assignment.Assignment, result StudentResult, verdicts []exercises.Verdict) []byte {
	sections := make([]section, len(a.Tasks))
	for i, task := range a.Tasks {
		sections[i] = section{Task: task, Mark: result.Marks[i]}
	}
	for i, verdict := range verdicts {
		sections[i].Verdict = verdict
	}
	return renderPage("feedback", feedbackData{
		Title:      a.Title,
		Assignment: a,
		Result:     result,
		Sections:   sections,
	})
}
