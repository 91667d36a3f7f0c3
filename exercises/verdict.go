package exercises

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// Verdict is the judgement on one answer.
type Verdict struct {
	Exercise string `json:"exercise"`
	Passed   bool   `json:"passed"`
	// Mistake names what is wrong, such as "block-ignored". It is "other" if no
	// known mistake fits, and empty if the answer passed.
	Mistake string `json:"mistake"`
	// Message explains the misunderstanding, without giving the answer away.
	Message string `json:"message"`
	// Counterexample is the smallest case that goes wrong.
	Counterexample string `json:"counterexample,omitempty"`
	// Credit is from 0 to 1. For a wrong function it is the share that it gets
	// right of the cases beyond those that the best constant gets right.
	Credit float64 `json:"credit"`
	// Figure shows the answer's mapping beside the right one. It may be nil.
	Figure *charts.Figure `json:"-"`
}

func (v Verdict) String() string { return v.explain().String() }

// Markdown explains the verdict, without its figure.
func (v Verdict) Markdown() string { return v.explain().Markdown() }

// SimpleRender returns the verdict for a notebook, with its figure before it.
func (v Verdict) SimpleRender() map[string]any {
	markdown := v.Markdown()
	if v.Figure != nil {
		if png, err := v.Figure.Size(800, 450).Bytes("png"); err == nil {
			markdown = fmt.Sprintf("![%s](data:image/png;base64,%s)\n\n%s", prose.Escape(v.Figure.Alt()), base64.StdEncoding.EncodeToString(png), markdown)
		}
	}
	if e, err := course.Find(v.Exercise); err == nil && !v.Passed && len(e.Hints) > 0 {
		markdown += fmt.Sprintf("\n\nFor a nudge, run `exercises.Hint(%q, 1)` in a new cell.", e.ID)
	}
	return map[string]any{"text/plain": v.String(), "text/markdown": markdown}
}

func (v Verdict) explain() *prose.Doc {
	var doc prose.Doc
	switch {
	case v.Passed:
		doc.Lead("✓ %s: right.", v.Exercise)
	case v.Mistake == judge.Unanswered:
		doc.Lead("○ %s: not answered yet.", v.Exercise)
	case v.Mistake == judge.Unmarked:
		doc.Lead("○ %s: answered.", v.Exercise)
	case v.Mistake == judge.Other:
		doc.Lead("✗ %s: not right.", v.Exercise)
	default:
		doc.Lead("✗ %s: not right (%s).", v.Exercise, v.Mistake)
	}
	doc.Lines(v.Message)
	if v.Mistake == string(trial.DoesNotCompile) || strings.Contains(v.Counterexample, "\n") {
		doc.Code(v.Counterexample)
	} else {
		doc.Lines(v.Counterexample)
	}
	return &doc
}
