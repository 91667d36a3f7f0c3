package grade

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/prose"
)

func hundredths(points float64) float64 { return math.Round(points*100) / 100 }

// score turns verdicts, of which there are none for work that was not read, into
// the student's result.
func (s *student) score(a *assignment.Assignment, verdicts []exercises.Verdict) {
	r := &s.result
	for i, task := range a.Tasks {
		mark := Mark{Exercise: task.ID}
		if i < len(verdicts) {
			mark.Passed, mark.Mistake = verdicts[i].Passed, verdicts[i].Mistake
			s.diagnoses = append(s.diagnoses, prose.Clip(verdicts[i].Message, 400))
			// Rounding down keeps a wrong answer short of full marks.
			if mark.Points = math.Floor(task.Points*a.PartialCredit*verdicts[i].Credit*100) / 100; mark.Passed {
				mark.Points = task.Points
			}
		}
		r.Marks = append(r.Marks, mark)
	}
	s.workOutLateness(a.Deadline)
	var total *float64
	for _, o := range s.overrides {
		if o.Exercise != "" {
			r.Marks[slices.Index(exerciseIDs(a), o.Exercise)].apply(o)
			continue
		}
		if o.DaysLate != nil {
			r.DaysLate, s.timeNotKnown = *o.DaysLate, false
		}
		if o.Points != nil {
			total = o.Points
		}
		r.Excused, r.Comment = r.Excused || o.Excused, strings.TrimSpace(r.Comment+" "+o.Comment)
	}
	for _, mark := range r.Marks {
		r.Score += mark.Points
	}
	switch penalty := a.Deadline.Penalty(r.DaysLate); {
	case total != nil:
		r.Score, r.Notes = *total, append(r.Notes, "The instructor set the total.")
	case penalty > 0:
		r.Notes = append(r.Notes, fmt.Sprintf("%s late: %s of %s points taken off.", prose.Count(r.DaysLate, "day"), prose.Percent(penalty), gradebook.Points(r.Score)))
		r.Score *= 1 - penalty
	}
	if r.Score = hundredths(r.Score); r.Excused {
		r.Notes = append(r.Notes, "Excused.")
	}
}

func exerciseIDs(a *assignment.Assignment) (ids []string) {
	for _, task := range a.Tasks {
		ids = append(ids, task.ID)
	}
	return ids
}

func (m *Mark) apply(o override) {
	if m.Comment = strings.TrimSpace(m.Comment + " " + o.Comment); o.Points != nil {
		m.Points, m.Overridden = *o.Points, true
	}
}

func (s *student) workOutLateness(deadline assignment.Deadline) {
	if deadline.Due.IsZero() || s.work == nil {
		return
	}
	due, handedIn := deadline.Due, s.work.HandedIn
	if !s.extension.IsZero() {
		due = s.extension
	}
	if handedIn.IsZero() && s.person != nil {
		handedIn = s.person.Time(deadline.Zone)
	}
	switch {
	case !handedIn.IsZero():
		s.result.DaysLate = deadline.DaysLate(due, handedIn)
	case s.work.MarkedLate && s.extension.IsZero():
		s.result.DaysLate, s.timeNotKnown = 1, true
		s.result.Notes = append(s.result.Notes, "Canvas marks this late and gives no time, so it counts as one day late.")
	default:
		s.timeNotKnown = s.work.MarkedLate || s.work.Layout != submission.Canvas
	}
}
