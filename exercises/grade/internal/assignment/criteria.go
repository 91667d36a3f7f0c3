package assignment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/prose"
)

// criterion is one [[exercise.criterion]].
type criterion struct {
	Metric cudalab.Metric `toml:"metric"`
	AtMost float64        `toml:"at_most"`
	Points float64        `toml:"points"`
}

// criteria reads those of a task whose solution has been run.
func (r entryReader) criteria(task Task) (criteria []judge.Criterion, err error) {
	const roundingError, largestFactor = 1e-9, 1e6
	if k := kindOf(task); k != kernelKind && k != programKind {
		return nil, r.errorf("criterion",
			"only a kernel or a program of your own can have a criterion, and this is %s", k)
	}
	left := task.Points
	for i, c := range r.Criteria {
		key := fmt.Sprint("criterion.", i)
		left -= c.Points
		if problem := r.whyNotCounted(c.Metric, task); problem != "" {
			return nil, r.errorf(key+".metric", "%s", problem)
		}
		switch {
		case c.AtMost == 0 || !within(c.AtMost, 0, largestFactor):
			return nil, r.errorf(key+".at_most", "at_most is how many times the solution's count an answer may have, "+
				"such as at_most = 1.5")
		case c.Points == 0 || !within(c.Points, 0, MaxPoints):
			return nil, r.errorf(key+".points", "a criterion needs points above 0, which it takes from the exercise's")
		case left < -roundingError:
			return nil, r.errorf(key+".points", "the criteria take more than the exercise's %s points; "+
				"its points are the total", gradebook.Points(task.Points))
		}
		r.doubtCriterion(key, c, task.SolutionCosts().Total(c.Metric))
		criteria = append(criteria, judge.Criterion{Metric: c.Metric, AtMost: c.AtMost, Share: c.Points / task.Points})
	}
	if left < roundingError {
		r.doubt("points", "the criteria take all the points, so an answer that is only right earns none")
	}
	return criteria, nil
}

// whyNotCounted returns "" if a task's answers can be counted in a metric.
func (r entryReader) whyNotCounted(metric cudalab.Metric, task Task) string {
	switch {
	case !slices.Contains(cudalab.Metrics(), metric):
		var names []string
		for _, known := range cudalab.Metrics() {
			names = append(names, string(known))
		}
		return fmt.Sprintf("the metric is %s, not %q", prose.Join(names, "or"), metric)
	case !task.IsProgram() && (metric == cudalab.Launches || metric == cudalab.BytesCopied):
		return fmt.Sprintf("%s is for a program, since a kernel's case sets its one launch and its buffers", metric)
	case metric == cudalab.DivergentBranches && task.SolutionCosts().InGo:
		return "a Go kernel's branches are not counted; write the reference in CUDA C"
	}
	return ""
}

func (r entryReader) doubtCriterion(key string, c criterion, solutions float64) {
	switch {
	case solutions == 0:
		r.doubt(key+".at_most",
			"your solution has no %s, so at_most has no effect: an answer must have none too", c.Metric)
	case c.Metric == cudalab.SharedWavefronts && len(r.Criteria) == 1:
		r.doubt(key+".metric", "an answer that uses no shared memory meets this; add a criterion on global_sectors")
	case c.AtMost < 1:
		r.doubt(key+".at_most", "your own solution misses this criterion, since at_most is below 1")
	}
}

// describeCriteria returns Markdown to follow the prompt.
func (r entryReader) describeCriteria() string {
	var text strings.Builder
	text.WriteString("\n\nAn answer that is right on every case can earn some of the points for efficiency. " +
		"Each count is summed over the cases, and compared with that of your instructor's solution.\n")
	for _, c := range r.Criteria {
		limit := fmt.Sprintf("at most %v times", c.AtMost)
		if c.AtMost == 1 {
			limit = "no more than"
		}
		fmt.Fprintf(&text, "\n- %s: %s the solution's, for %s.",
			judge.Criterion{Metric: c.Metric}.Name(), limit, PointsInWords(c.Points))
	}
	return text.String()
}

// PointsInWords returns "1 point" or "2.5 points".
func PointsInWords(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return gradebook.Points(points) + " points"
}
