package exercises

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/charts"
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
	// Counterexample is the smallest case that goes wrong. If there is a Figure, that shows the same one.
	Counterexample string `json:"counterexample,omitempty"`
	// Credit is from 0 to 1. For a wrong function it is the share that it gets
	// right of the cases beyond those that the best constant gets right. For a
	// program, or a kernel with criteria, it is the share of the points earned.
	Credit float64 `json:"credit"`
	// Figure shows the answer's mapping beside the right one. It may be nil.
	Figure *charts.Figure `json:"-"`
	// InCUDA says that the answer was in CUDA C, so that the hints under the verdict are in its words.
	InCUDA bool `json:"-"`
}

func (v Verdict) String() string { return v.explain().String() }

// Markdown explains the verdict, without its figure.
func (v Verdict) Markdown() string { return v.explain().Markdown() }

// SimpleRender returns the verdict for a notebook, with its figure after its words, and then the
// exercise's hints, folded away.
func (v Verdict) SimpleRender() map[string]any {
	markdown := v.Markdown() + v.figureMarkdown()
	if !v.Passed {
		markdown += foldedHints(v.Exercise, v.InCUDA)
	}
	return map[string]any{"text/plain": v.String(), "text/markdown": markdown}
}

// figureMarkdown returns a paragraph that holds the figure, or "" if there is none
// or it cannot be drawn. The verdict's words stand without it.
func (v Verdict) figureMarkdown() string {
	if v.Figure == nil {
		return ""
	}
	png, err := v.Figure.Size(800, 450).Bytes("png")
	if err != nil {
		return ""
	}
	alt := prose.Escape(v.Figure.Alt())
	return fmt.Sprintf("\n\n![%s](data:image/png;base64,%s)", alt, base64.StdEncoding.EncodeToString(png))
}

func isPrediction(id string) bool {
	e, err := find(id)
	return err == nil && e.IsPrediction()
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
	case v.Mistake == judge.Pending:
		doc.Lead("○ %s: not graded.", v.Exercise)
	case v.Mistake == judge.Inefficient:
		doc.Lead("◐ %s: right, but it misses a target.", v.Exercise)
	case v.Mistake == judge.WrongAnswer && isPrediction(v.Exercise):
		doc.Lead("◇ %s: a fair guess, but it turns out otherwise.", v.Exercise)
	case v.Mistake == judge.Other:
		doc.Lead("✗ %s: not right.", v.Exercise)
	default:
		doc.Lead("✗ %s: not right (%s).", v.Exercise, v.Mistake)
	}
	for paragraph := range strings.SplitSeq(v.Message, "\n") {
		doc.Lines(paragraph)
	}
	// A compiler indents the code that it quotes.
	needsLayout := v.Mistake == string(trial.DoesNotCompile) || strings.Contains(v.Counterexample, "\n ")
	if needsLayout {
		doc.Code(v.Counterexample)
	} else {
		doc.Lines(strings.Split(v.Counterexample, "\n")...)
	}
	return &doc
}
