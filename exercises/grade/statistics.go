package grade

// Statistics are about what the class has understood. So they leave out work that was
// excused, missing or unreadable, and take late work at what it earned before its penalty.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/internal/prose"
)

// counts reports whether a result is part of the statistics.
func (r StudentResult) counts() bool { return r.Status == Graded && !r.Excused }

// beforePenalty returns the score that the work would have had on time.
func (r StudentResult) beforePenalty() float64 {
	if r.DaysLate == 0 || r.isTotalSet {
		return r.Score
	}
	sum := 0.0
	for _, mark := range r.Marks {
		sum += mark.Points
	}
	return roundToHundredths(sum)
}

func (r StudentResult) wasPenalised() bool { return r.Score < r.beforePenalty() }

// counted returns the students whose results are part of the statistics.
func (r *Results) counted() []StudentResult {
	return slices.DeleteFunc(slices.Clone(r.Students), func(s StudentResult) bool { return !s.counts() })
}

// headline says how many were graded, and how well they did.
func (r *Results) headline() string {
	count := map[Status]int{}
	for _, s := range r.Students {
		count[s.Status]++
	}
	line := fmt.Sprintf("%d graded, %d unreadable, %d missing.", count[Graded], count[Unreadable], count[Missing])
	counted := r.counted()
	if len(counted) == 0 {
		return line
	}

	sum := 0.0
	for _, s := range counted {
		sum += s.beforePenalty()
	}
	line += fmt.Sprintf(" The graded have a mean of %s out of %s",
		gradebook.Points(sum/float64(len(counted))), gradebook.Points(r.MaxScore))
	if slices.ContainsFunc(counted, StudentResult.wasPenalised) {
		line += " before late penalties"
	}
	if excused := count[Graded] - len(counted); excused > 0 {
		line += fmt.Sprintf(", without the %d who %s excused", excused, prose.Agree(excused, "is", "are"))
	}
	waiting := slices.DeleteFunc(counted, func(s StudentResult) bool { return s.pending() == nil })
	if len(waiting) > 0 {
		line += fmt.Sprintf(" so far, with marks pending for %s", prose.Count(len(waiting), "student"))
	}
	return line + "."
}

// scoreFigure counts the students in each tenth of the scale. Full marks have a bar of their own.
func scoreFigure(students []StudentResult, maxScore float64) *charts.Figure {
	const tenths = 10
	var labels []string
	for tenth := range tenths {
		labels = append(labels, fmt.Sprintf("%d–%d", tenth*10, tenth*10+9))
	}
	labels = append(labels, "100")

	counts := make([]float64, len(labels))
	for _, s := range students {
		share := s.beforePenalty() / cmp.Or(maxScore, 1)
		bar := int(min(share*tenths+floatSlack, tenths))
		counts[bar]++
	}
	title := "Scores, in percent"
	if slices.ContainsFunc(students, StudentResult.wasPenalised) {
		title = "Scores before late penalties, in percent"
	}
	return charts.Bars(labels, counts, "students").Title(title)
}

// passFigures count each exercise's right answers, in as many charts as their names need.
func passFigures(topics []topic, students int) []*charts.Figure {
	const mostBars = 16
	topics = slices.DeleteFunc(slices.Clone(topics), func(t topic) bool { return t.IsWritten() })
	var figures []*charts.Figure
	for some := range slices.Chunk(topics, mostBars) {
		var ids []string
		var passes []float64
		for _, t := range some {
			ids = append(ids, t.ID)
			passes = append(passes, float64(t.Right))
		}
		title := fmt.Sprintf("Right answers, of %d", students)
		figures = append(figures, charts.Bars(ids, passes, "students").Title(title))
	}
	return figures
}
