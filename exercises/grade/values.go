package grade

// An instructor's kernel with no "values" is tried on fractions and negative numbers, for
// which its reference may never have been meant. The reference is the key, so a right
// answer would then fail. The instructor is told before the work is set, and again of
// each answer whose mark depends on it.

import (
	"context"
	"fmt"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

// flagIfRightOnDigits gives a kernel that ran, and failed, a second try. That changes no mark.
func (s *student) flagIfRightOnDigits(
	ctx context.Context, worker *trial.Remote, task assignment.Task, cells []trial.Cell, first judgement,
) error {
	if task.OnDigits == nil || !first.ranAndWasWrong() {
		return nil
	}
	judged, err := judgeCells(ctx, worker, task.OnDigits, cells)
	if err != nil {
		return err
	}
	if judged.Passed {
		s.flag(fmt.Sprintf("The answer to %s agrees with your reference on whole numbers from 0 to 9, and fails "+
			"only on negative numbers or fractions. If the reference or the prompt is not meant for those, "+
			`give the exercise values = "digits" and grade again.`, task.ID))
	}
	return nil
}

func (j judgement) ranAndWasWrong() bool {
	_, gaveNoResult := course.Failures[j.Mistake]
	return !j.Passed && !gaveNoResult && j.Mistake != judge.Inefficient && j.Mistake != judge.Pending
}
