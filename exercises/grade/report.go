package grade

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/slides"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
)

// classReport returns the report as a page, and its figures as a deck.
func classReport(a *assignment.Assignment, results *Results) (html, pptx []byte, err error) {
	graded := slices.DeleteFunc(slices.Clone(results.Students), func(s StudentResult) bool { return s.Status != Graded })
	figures := []*charts.Figure{scoreFigure(graded, results.MaxScore), passFigure(graded, results.Exercises)}
	for i, id := range results.Exercises {
		figures = append(figures, mistakeFigure(graded, i).Title("Commonest mistakes: "+id))
	}
	// An exercise that everyone got right has nothing to draw.
	figures = slices.DeleteFunc(figures, func(f *charts.Figure) bool { return f.Err() != nil })
	var deck slides.Deck
	if err := deck.AddTitle(a.Title, results.headline()); err != nil {
		return nil, nil, err
	}
	for _, figure := range figures {
		if err := deck.AddFigure(figure); err != nil {
			return nil, nil, err
		}
	}
	pptx, err = deck.Bytes("pptx")
	return page("report", map[string]any{"Title": a.Title, "Headline": results.headline(), "Results": results, "Figures": figures}), pptx, err
}

func scoreFigure(students []StudentResult, maxScore float64) *charts.Figure {
	const bins = 10
	labels, counts := make([]string, bins+1), make([]float64, bins+1)
	for bin := range bins {
		labels[bin] = fmt.Sprintf("%d–%d", bin*10, bin*10+9)
	}
	labels[bins] = "100"
	for _, s := range students {
		counts[int(min(s.Score/cmp.Or(maxScore, 1)*bins+1e-9, bins))]++
	}
	return charts.Bars(labels, counts, "students").Title("Scores, in percent")
}

func passFigure(students []StudentResult, ids []string) *charts.Figure {
	passes := make([]float64, len(ids))
	for _, s := range students {
		for i, mark := range s.Marks {
			if mark.Passed {
				passes[i]++
			}
		}
	}
	return charts.Bars(ids, passes, "students").Title(fmt.Sprintf("Right answers, of %d", len(students)))
}

func mistakeFigure(students []StudentResult, exercise int) *charts.Figure {
	const shown = 6
	made := map[string]float64{}
	for _, s := range students {
		if mark := s.Marks[exercise]; !mark.Passed {
			made[mark.Mistake]++
		}
	}
	names := slices.SortedFunc(maps.Keys(made), func(a, b string) int { return cmp.Or(cmp.Compare(made[b], made[a]), cmp.Compare(a, b)) })
	var counts []float64
	for _, name := range names[:min(len(names), shown)] {
		counts = append(counts, made[name])
	}
	return charts.Bars(names[:len(counts)], counts, "students")
}
