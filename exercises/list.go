package exercises

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/prose"
)

// Exercise describes a built-in exercise.
type Exercise struct {
	ID      string `json:"id"`
	Lesson  int    `json:"lesson"`
	Title   string `json:"title"`
	Prompt  string `json:"prompt"`  // in Markdown
	Name    string `json:"name"`    // of the function or variable that the student declares
	Starter string `json:"starter"` // in Go
	// CUDAStarter is the starter in CUDA C. A question has none, and an exercise in host code has no other.
	CUDAStarter string   `json:"cuda_starter,omitempty"`
	Allowed     []string `json:"allowed"` // the names of warpbook's that an answer may use
	// CUDAPrompt is the prompt in the words of CUDA C.
	CUDAPrompt string `json:"cuda_prompt,omitempty"`
}

func describe(e *judge.Exercise) Exercise {
	described := Exercise{
		ID:         e.ID,
		Lesson:     e.Lesson,
		Title:      e.Title,
		Prompt:     e.FullPrompt(),
		CUDAPrompt: e.ForCUDA().FullPrompt(),
		Allowed:    []string{},
	}
	if program, isProgram := e.Rules.(*judge.Program); isProgram {
		if program.Judge != nil {
			described.Name = program.Judge.Calls
		}
		described.CUDAStarter = strings.TrimSpace(e.Starter)
		return described
	}
	signature := e.Signature()
	described.Name = signature.Name
	described.Starter = signature.Starter()
	described.CUDAStarter = signature.CUDAStarter()
	described.Allowed = e.Allowed()
	return described
}

// Find returns the exercise with that id, or an error with the nearest ids. Of an instructor's own,
// which [LoadChecks] tells of, it knows only the name and the starters.
func Find(id string) (Exercise, error) {
	e, err := find(id)
	if err != nil {
		return Exercise{}, err
	}
	return describe(e), nil
}

func (e Exercise) String() string {
	starter, fence := e.usualStarter()
	if fence == "go" && e.CUDAStarter != "" {
		starter += "\n\nOr, in CUDA C:\n\n" + e.CUDAStarter
	}
	return fmt.Sprintf("%s (%s)\n\n%s\n\n%s", e.Title, e.ID, e.Prompt, starter)
}

// Markdown prints the prompt and the starter for a notebook.
func (e Exercise) Markdown() string {
	starter, fence := e.usualStarter()
	return fmt.Sprintf("**%s** (`%s`)\n\n%s\n\n```%s\n%s\n```", e.Title, e.ID, e.Prompt, fence, starter)
}

// usualStarter returns the one in Go, unless the exercise is taught in CUDA C. It also names its language.
func (e Exercise) usualStarter() (starter, fence string) {
	builtIn, err := course.Find(e.ID)
	if e.Starter == "" || err == nil && builtIn.TaughtInCUDA && e.CUDAStarter != "" {
		return e.CUDAStarter, "cpp"
	}
	return e.Starter, "go"
}

// Catalog is several exercises, printed as a table.
type Catalog []Exercise

// List returns the built-in exercises, in the order of the lessons.
func List() Catalog {
	var all Catalog
	for _, e := range course.All() {
		all = append(all, describe(e))
	}
	return all
}

func (c Catalog) String() string { return c.explain().String() }

// Markdown prints the table for a notebook.
func (c Catalog) Markdown() string { return c.explain().Markdown() }

func (c Catalog) explain() *prose.Doc {
	rows := [][]string{{"Lesson", "Exercise", "Title", "You declare"}}
	for _, e := range c {
		rows = append(rows, prose.Row(e.Lesson, e.ID, e.Title, e.Name))
	}
	var doc prose.Doc
	doc.Table(rows)
	return &doc
}
