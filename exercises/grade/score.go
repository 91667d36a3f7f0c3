package grade

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// floatSlack keeps a product such as 3 × 0.7 ÷ 3 from being rounded down, where floating point leaves it just short.
const floatSlack = 1e-9

// score turns judgements, of which there are none for work that was not read, into
// the student's result. The instructor's overrides apply before the marks are added up.
func (s *student) score(a *assignment.Assignment, judgements []judgement) {
	for i, task := range a.Tasks {
		mark := Mark{Exercise: task.ID}
		switch {
		case task.IsWritten():
			mark = s.writtenMark(task, s.answerAt(i))
		case judgements == nil:
		case judgements[i].Mistake == judge.Pending:
			mark.Pending = true
		default:
			mark.Passed = judgements[i].Passed
			mark.Mistake = judgements[i].Mistake
			mark.Points = pointsEarned(judgements[i].verdict(), task, a.PartialCredit)
		}
		s.result.Marks = append(s.result.Marks, mark)
	}
	s.applyOverrides()
	s.workOutLateness(a.Deadline)

	if s.result.isTotalSet {
		s.note("The instructor set the total.")
	} else {
		s.addUpMarks(a.Deadline)
	}
	s.flagExcess(a)
	if pending := s.result.pending(); pending != nil {
		s.remarks = append(s.remarks, fmt.Sprintf("Pending: the score leaves out %s.", prose.Join(pending, "and")))
	}
	if s.result.Excused {
		s.remarks = append(s.remarks, "Excused.")
	}
}

// answerAt returns the answer to the task of an index, or nil.
func (s *student) answerAt(index int) *trial.Answer {
	if index < len(s.answers) {
		return s.answers[index]
	}
	return nil
}

func pointsEarned(verdict exercises.Verdict, task assignment.Task, partialCredit float64) float64 {
	if verdict.Passed {
		return task.Points
	}
	if task.HasParts() {
		return roundToHundredths(task.Points * verdict.Credit)
	}
	// Rounding down keeps a wrong answer short of full marks.
	return math.Floor(task.Points*partialCredit*verdict.Credit*100+floatSlack) / 100
}

func roundToHundredths(points float64) float64 {
	return math.Round(points*100) / 100
}

// addUpMarks sets the score to the sum of the marks, less any penalty for lateness.
func (s *student) addUpMarks(deadline assignment.Deadline) {
	sum := 0.0
	for _, mark := range s.result.Marks {
		sum += mark.Points
	}
	if penalty := deadline.Penalty(s.result.DaysLate); penalty > 0 {
		s.noteLateness(fmt.Sprintf("%s late: %s of %s points taken off.",
			prose.Count(s.result.DaysLate, "day"), prose.Percent(penalty), gradebook.Points(sum)))
		sum *= 1 - penalty
	}
	s.result.Score = roundToHundredths(sum)
}

// flagExcess tells of overrides above the maximum. They stand, since they may be extra credit.
func (s *student) flagExcess(a *assignment.Assignment) {
	const advice = "It stands; if it is not extra credit, correct it in " + overridesFile + "."
	for i, mark := range s.result.Marks {
		if maximum := a.Tasks[i].Points; mark.Overridden && mark.Points > maximum {
			s.flag(fmt.Sprintf("The override of %s points for %s is above its maximum of %s. %s",
				gradebook.Points(mark.Points), mark.Exercise, gradebook.Points(maximum), advice))
		}
	}
	if s.result.isTotalSet && s.result.Score > roundToHundredths(a.MaxScore()) {
		s.flag(fmt.Sprintf("The override of %s points for the total is above the maximum of %s. %s",
			gradebook.Points(s.result.Score), gradebook.Points(a.MaxScore()), advice))
	}
}

// applyOverrides changes the result as the instructor asks. Comments add up; of two numbers, the later counts.
func (s *student) applyOverrides() {
	for _, o := range s.overrides {
		if o.Exercise != "" {
			s.overrideMark(o)
			continue
		}
		if o.DaysLate != nil {
			s.result.DaysLate = *o.DaysLate
		}
		if o.Points != nil {
			s.result.Score = roundToHundredths(*o.Points)
			s.result.isTotalSet = true
		}
		if o.Excused {
			s.result.Excused = true
		}
		s.result.Comment = joinComments(s.result.Comment, o.Comment)
	}
}

func (s *student) overrideMark(o override) {
	i := slices.IndexFunc(s.result.Marks, func(m Mark) bool { return m.Exercise == o.Exercise })
	mark := &s.result.Marks[i]
	mark.Comment = joinComments(mark.Comment, o.Comment)
	if o.Points != nil {
		mark.Points = *o.Points
		mark.Overridden = true
		mark.Pending = false
	}
}

func joinComments(first, second string) string {
	return strings.TrimSpace(first + " " + second)
}
