package grade

// A student's page is made from their own result and answers, the prompts, and the
// verdicts. A solution is in none of these. A question's key is in its verdict, and
// only if they gave an answer; [withoutKeys] takes it out where it is not released.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

// sheet is what the template "feedback" shows.
type sheet struct {
	*assignment.Assignment
	Name     string // of the student or the group
	IsGroup  bool   // the page is for all the members
	Result   StudentResult
	Scored   bool   // the work was graded, or the instructor gave it points
	LateRule string // empty unless lateness cost points
	Sections []section
}

// section is one exercise on a feedback page.
type section struct {
	Task    assignment.Task
	Mark    Mark
	Graded  bool // if not, the rest is zero
	Answer  *trial.Answer
	Verdict exercises.Verdict

	partialCredit float64 // the assignment's
}

func newSheet(a *assignment.Assignment, s *student, judgements []judgement) sheet {
	sections := make([]section, len(a.Tasks))
	for i, task := range a.Tasks {
		sections[i] = section{Task: task, Mark: s.result.Marks[i], partialCredit: a.PartialCredit}
	}
	for i, judged := range judgements {
		sections[i].Graded = true
		sections[i].Answer = judged.Answer
		sections[i].Verdict = judged.verdict()
	}
	return sheet{
		Assignment: a,
		Name:       cmp.Or(s.result.Name, s.result.Student),
		Result:     s.result,
		Scored:     s.result.isScored(),
		LateRule:   s.lateRule(a.Deadline),
		Sections:   sections,
	}
}

func (s sheet) page() []byte { return renderPage("feedback", s) }

// lateRule returns the rule by which lateness cost the student points, or "" if it cost none.
func (s *student) lateRule(deadline assignment.Deadline) string {
	if !s.latenessCounts() || !s.result.wasPenalised() {
		return ""
	}
	return deadline.Rule(s.result.DaysLate)
}

// IsPending reports whether the score waits for a mark.
func (s sheet) IsPending() bool { return s.Result.pending() != nil }

// State is that of the mark.
func (s section) State() string { return s.Mark.state() }

// HasPoints reports whether there are points to show.
func (s section) HasPoints() bool {
	return !s.Mark.Pending && (s.Graded || s.Mark.Overridden || s.Mark.isByMarker)
}

// state is "right", "partly", "wrong", "empty" or "pending".
func (m Mark) state() string {
	switch {
	case m.Pending:
		return "pending"
	case m.Passed:
		return "right"
	case m.Mistake == judge.Inefficient || m.isByMarker && m.Points > 0:
		return "partly"
	case m.isByMarker:
		return "wrong"
	case m.Mistake == "" || m.Mistake == judge.Unanswered:
		return "empty"
	}
	return "wrong"
}

// NamesMistake reports whether the mistake has a name that tells the student something.
func (s section) NamesMistake() bool {
	return s.State() == "wrong" && !slices.Contains([]string{judge.Other, judge.WrongAnswer}, s.Verdict.Mistake)
}

// CreditRule explains partial credit, or returns "" if the points are not partial credit.
func (s section) CreditRule() string {
	if s.Mark.Passed || s.Mark.Overridden || s.Mark.Points == 0 || s.Task.HasParts() || s.Task.IsWritten() {
		return ""
	}
	return fmt.Sprintf("A partly right answer can earn up to %s here, by the share of the test cases that it "+
		"gets right. What it could get by always returning the same value does not count. Yours earns %s.",
		assignment.PointsInWords(s.Task.Points*s.partialCredit), gradebook.Points(s.Mark.Points))
}

// showsKeys reports whether pages and slides give questions' keys.
func showsKeys(a *assignment.Assignment) bool {
	return a.ShowKeys == nil || *a.ShowKeys
}

// withoutKeys returns judgements that tell of a question only whether its answer was right, and of a program's hidden
// cases only which were.
func withoutKeys(a *assignment.Assignment, judgements []judgement) []judgement {
	judgements = slices.Clone(judgements)
	for i := range judgements {
		judged := &judgements[i]
		switch {
		case judged.QuotesHidden:
			judged.Counterexample = ""
		case !a.Tasks[i].IsQuestion():
		case judged.Passed:
			judged.Message = ""
		case judged.Mistake == judge.WrongAnswer:
			judged.Message = "That is not the answer."
		}
	}
	return judgements
}
