package grade

// Each exercise is a test in Gradescope's results, and so is each case of a program and each criterion. The tests of
// visible cases are shown at once, and the others when the instructor has said. Whatever is shown before the deadline
// has no key and nothing of a hidden case's results, since a student could then hand in again.

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/atomicfile"
)

const (
	shownAtOnce        = "visible"
	shownAfterDeadline = "after_due_date"
)

// gradescopeResults is results.json as Gradescope reads it.
type gradescopeResults struct {
	Output string           `json:"output"` // shown above the tests, at once
	Score  float64          `json:"score"`
	Tests  []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"` // "passed" or "failed"
	Output     string  `json:"output"`
	Visibility string  `json:"visibility"`
}

func statusOf(passed bool) string {
	if passed {
		return "passed"
	}
	return "failed"
}

// write replaces results.json with the marks so far.
func (r *gradescopeRun) write() error {
	results := gradescopeResults{Output: r.summary(), Tests: r.tests()}
	for _, test := range results.Tests {
		results.Score += test.Score
	}
	results.Score = roundToHundredths(results.Score)
	data, err := json.MarshalIndent(results, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(r.root, "results", "results.json"), data, 0o644)
}

func (r *gradescopeRun) summary() string {
	result := r.student.result
	status := fmt.Sprintf("Status: %s.", result.Status)
	if done, all := len(r.judgements), len(r.assignment.Tasks); result.Status != Unreadable && done < all {
		status = fmt.Sprintf("Status: unfinished. Grading was stopped after %d of %d exercises; "+
			"tell your instructor.", done, all)
	}
	if r.assignment.Varies() && !r.student.variant.isKnown() && result.Status == Graded {
		status = "Status: incomplete. The exercises that vary were not graded, since your variant is not known; " +
			"tell your instructor."
	}
	summary := strings.Join(append([]string{status}, result.Notes...), " ")
	if r.student.variant.isAnothers {
		summary += " This is not the variant that was released to you, and it was graded on yours."
	}
	if len(r.checks) > 0 {
		summary += "\n\nOn the cases that you were given:\n\n" + strings.Join(r.checks, "\n\n")
	}
	return summary
}

func (r *gradescopeRun) tests() []gradescopeTest {
	a := r.assignment
	isEarly := r.visibility == shownAtOnce
	judgements := r.judgements
	if isEarly || !showsKeys(a) {
		judgements = withoutKeys(a, judgements)
	}

	tests := []gradescopeTest{}
	var extras []gradescopeTest // which have no points
	for i, task := range a.Tasks {
		test := gradescopeTest{Name: task.ID, MaxScore: task.Points, Status: statusOf(false), Visibility: r.visibility}
		switch {
		case task.IsWritten():
			continue
		case i >= len(judgements):
			test.Output = "Not graded."
		case len(judgements[i].Parts) > 0 && task.IsProgram():
			tests = append(tests, r.testsOfParts(task, judgements[i].Parts)...)
			continue
		default:
			verdict := judgements[i].verdict()
			if isEarly && hasExamples(task) && !verdict.Passed && verdict.Mistake != judge.Inefficient {
				// These may be of a hidden case. The summary has the verdict on the visible ones.
				verdict.Message, verdict.Counterexample = "", ""
			}
			test.Score = pointsEarned(verdict, task, a.PartialCredit)
			test.Status = statusOf(verdict.Passed)
			test.Output = verdict.String()
		}
		tests = append(tests, test)

		if isEarly && a.ShowKeys != nil && *a.ShowKeys && task.IsQuestion() && i < len(judgements) {
			key := r.judgements[i].verdict().String()
			extras = append(extras, gradescopeTest{
				Name: task.ID + ": key", Status: test.Status, Output: key, Visibility: shownAfterDeadline,
			})
		}
	}
	if r.student.variant.isAnothers || r.student.variant.isStale {
		extras = append(extras, gradescopeTest{
			Name: "variant", Status: statusOf(false), Output: strings.Join(r.student.flags, " "), Visibility: "hidden",
		})
	}
	return slices.Concat(tests, extras)
}

func (r *gradescopeRun) testsOfParts(task assignment.Task, parts []judge.Part) (tests []gradescopeTest) {
	mayQuoteHidden := r.visibility != shownAtOnce && showsKeys(r.assignment)
	for _, part := range parts {
		test := gradescopeTest{
			Name:       task.ID + ": " + part.Name,
			MaxScore:   task.Points * part.Share,
			Status:     statusOf(part.Earned),
			Output:     part.Outcome,
			Visibility: r.visibility,
		}
		if part.Earned {
			test.Score = test.MaxScore
		}
		if part.Visible {
			test.Visibility = shownAtOnce
		}
		if part.Visible || mayQuoteHidden {
			test.Output = strings.TrimSpace(test.Output + "\n" + part.Detail)
		}
		tests = append(tests, test)
	}
	return tests
}
