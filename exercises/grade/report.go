package grade

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/slides"
	"github.com/warpbook/warpbook/exercises/internal/judge"
)

// exhibit is a figure of the report, with what its labels mean.
type exhibit struct {
	Figure   *charts.Figure
	Meanings []string
}

// classReport returns the report as a page, and its figures as a deck.
func classReport(c *class, results *Results) (html, pptx []byte, err error) {
	graded := slices.DeleteFunc(slices.Clone(c.students), func(s *student) bool { return s.result.Status != Graded })
	exhibits := []exhibit{{Figure: scoreFigure(graded, results.MaxScore)}, {Figure: passFigure(graded, results.Exercises)}}
	for i, id := range results.Exercises {
		exhibits = append(exhibits, commonestMistakes(graded, i, id))
	}
	// An exercise that everyone got right has nothing to draw.
	exhibits = slices.DeleteFunc(exhibits, func(e exhibit) bool { return e.Figure.Err() != nil })
	var deck slides.Deck
	if err := deck.AddTitle(results.Title, results.headline()); err != nil {
		return nil, nil, err
	}
	for _, e := range exhibits {
		if err := deck.AddFigure(e.Figure); err != nil {
			return nil, nil, err
		}
	}
	pptx, err = deck.Bytes("pptx")
	return page("report", map[string]any{"Title": results.Title, "Headline": results.headline(), "Results": results, "Exhibits": exhibits}), pptx, err
}

func scoreFigure(students []*student, maxScore float64) *charts.Figure {
	const bins = 10
	labels, counts := make([]string, bins+1), make([]float64, bins+1)
	for bin := range bins {
		labels[bin] = fmt.Sprintf("%d–%d", bin*10, bin*10+9)
	}
	labels[bins] = "100"
	for _, s := range students {
		counts[int(min(s.result.Score/cmp.Or(maxScore, 1)*bins+1e-9, bins))]++
	}
	return charts.Bars(labels, counts, "students").Title("Scores, in percent")
}

func passFigure(students []*student, ids []string) *charts.Figure {
	passes := make([]float64, len(ids))
	for _, s := range students {
		for i, mark := range s.result.Marks {
			if mark.Passed {
				passes[i]++
			}
		}
	}
	return charts.Bars(ids, passes, "students").Title(fmt.Sprintf("Right answers, of %d", len(students)))
}

func commonestMistakes(students []*student, exercise int, id string) (e exhibit) {
	const shown = 6
	made, example := map[string]float64{}, map[string]string{}
	for _, s := range students {
		if mark := s.result.Marks[exercise]; !mark.Passed {
			made[mark.Mistake]++
			example[mark.Mistake] = s.diagnoses[exercise]
		}
	}
	names := slices.SortedFunc(maps.Keys(made), func(a, b string) int { return cmp.Or(cmp.Compare(made[b], made[a]), cmp.Compare(a, b)) })
	var counts []float64
	for _, name := range names[:min(len(names), shown)] {
		if counts = append(counts, made[name]); name != judge.Other && name != judge.Unanswered {
			e.Meanings = append(e.Meanings, fmt.Sprintf("`%s` %s", name, example[name]))
		}
	}
	e.Figure = charts.Bars(names[:len(counts)], counts, "students").Title("Commonest mistakes: " + id)
	return e
}
