package exercises

import (
	"fmt"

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
	// CUDAStarter is the starter in CUDA C. A question has none.
	CUDAStarter string   `json:"cuda_starter,omitempty"`
	Allowed     []string `json:"allowed"` // the names of warpbook's that an answer may use
}

func describe(e *judge.Exercise) Exercise {
	signature := e.Signature()
	if e.IsProgram() {
		return Exercise{ID: e.ID, CUDAStarter: e.Starter}
	}
	return Exercise{
		ID:          e.ID,
		Lesson:      e.Lesson,
		Title:       e.Title,
		Prompt:      e.FullPrompt(),
		Name:        signature.Name,
		Starter:     signature.Starter(),
		CUDAStarter: signature.CUDAStarter(),
		Allowed:     e.Allowed(),
	}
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
	return fmt.Sprintf("%s (%s)\n\n%s\n\n%s", e.Title, e.ID, e.Prompt, e.Starter)
}

// Markdown prints the prompt and the starter for a notebook.
func (e Exercise) Markdown() string {
	return fmt.Sprintf("**%s** (`%s`)\n\n%s\n\n```go\n%s\n```", e.Title, e.ID, e.Prompt, e.Starter)
}

// Catalog is several exercises, printed as a table.
type Catalog []Exercise

// List returns the built-in exercises, by lesson.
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
