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

// reportData is what the template "report" shows.
type reportData struct {
	Title    string
	Headline string
	Results  *Results
	Exhibits []exhibit
}

// exhibit is a figure of the report, with what its labels mean.
type exhibit struct {
	Figure   *charts.Figure
	Meanings []string
}

// classReport returns the report as a page, and its figures as a deck.
func classReport(c *class, results *Results) (html, pptx []byte, err error) {
	report := reportData{
		Title:    results.Title,
		Headline: results.headline(),
		Results:  results,
		Exhibits: reportExhibits(c.students, results),
	}
	pptx, err = reportDeck(report)
	if err != nil {
		return nil, nil, err
	}
	return renderPage("report", report), pptx, nil
}

func reportDeck(report reportData) ([]byte, error) {
	var deck slides.Deck
	if err := deck.AddTitle(report.Title, report.Headline); err != nil {
		return nil, err
	}
	for _, e := range report.Exhibits {
		if err := deck.AddFigure(e.Figure); err != nil {
			return nil, err
		}
	}
	return deck.Bytes("pptx")
}

// reportExhibits draws the work that was graded.
func reportExhibits(students []*student, results *Results) []exhibit {
	var graded []*student
	for _, s := range students {
		if s.result.Status == Graded {
			graded = append(graded, s)
		}
	}
	exhibits := []exhibit{
		{Figure: scoreFigure(graded, results.MaxScore)},
		{Figure: passFigure(graded, results.Exercises)},
	}
	for i, id := range results.Exercises {
		exhibits = append(exhibits, commonestMistakes(graded, i, id))
	}
	// An exercise that everyone got right has nothing to draw.
	return slices.DeleteFunc(exhibits, func(e exhibit) bool { return e.Figure.Err() != nil })
}

// scoreFigure counts the students in each tenth of the scale. Full marks have a bar of their own.
func scoreFigure(students []*student, maxScore float64) *charts.Figure {
	const (
		tenths = 10
		// slack keeps a score of exactly 70% from falling just under it in floating point.
		slack = 1e-9
	)
	var labels []string
	for tenth := range tenths {
		labels = append(labels, fmt.Sprintf("%d–%d", tenth*10, tenth*10+9))
	}
	labels = append(labels, "100")

	counts := make([]float64, len(labels))
	for _, s := range students {
		share := s.result.Score / cmp.Or(maxScore, 1)
		bar := int(min(share*tenths+slack, tenths))
		counts[bar]++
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

// commonestMistakes ranks the mistakes in the exercise at a position in the assignment.
func commonestMistakes(students []*student, position int, id string) exhibit {
	const shown = 6
	timesMade := map[string]float64{}
	diagnosis := map[string]string{} // one student's serves to explain each mistake
	for _, s := range students {
		if mark := s.result.Marks[position]; !mark.Passed {
			timesMade[mark.Mistake]++
			diagnosis[mark.Mistake] = s.diagnoses[position]
		}
	}

	commonestFirst := func(a, b string) int {
		return cmp.Or(cmp.Compare(timesMade[b], timesMade[a]), cmp.Compare(a, b))
	}
	mistakes := slices.SortedFunc(maps.Keys(timesMade), commonestFirst)
	mistakes = mistakes[:min(len(mistakes), shown)]

	var counts []float64
	var meanings []string
	for _, mistake := range mistakes {
		counts = append(counts, timesMade[mistake])
		if mistake != judge.Other && mistake != judge.Unanswered {
			meanings = append(meanings, fmt.Sprintf("`%s` %s", mistake, diagnosis[mistake]))
		}
	}
	figure := charts.Bars(mistakes, counts, "students").Title("Commonest mistakes: " + id)
	return exhibit{Figure: figure, Meanings: meanings}
}
