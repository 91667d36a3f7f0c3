package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/prose"
)

// HarnessJudge describes a harness that tests an answer's results itself. Its verdict is what its main returns, which
// the answer cannot change. If that is not 0, it has printed a line "MISTAKE: what is wrong". The answer may print what
// it likes.
type HarnessJudge struct {
	Calls string   // the function of the answer's that it calls
	Sizes []string // the names of a case's arguments
	// IfFound explains some kinds of finding, whose own advice would be on lines of the harness.
	IfFound map[string]string
}

// The mistakes that such a harness can name, besides WrongOutput.
const (
	Leak       = "leak"
	WrongError = "wrong-error"
	WrongCalls = "wrong-calls"
	NoOverlap  = "no-overlap"
)

// read returns the harness's verdict on a run, or nothing if all is right.
func (*HarnessJudge) read(run *cudalab.Run) (mistake, detail string) {
	if !run.Returned {
		return WrongOutput, "The program ended before the check could look at its results. " +
			"Return, and do not call `exit`."
	}
	if run.MainResult == 0 {
		return "", ""
	}
	for _, line := range slices.Backward(strings.Split(run.Output, "\n")) {
		mistake, detail, _ := strings.Cut(line, ": ")
		if slices.Contains([]string{WrongOutput, Leak, WrongError, WrongCalls, NoOverlap}, mistake) {
			return mistake, prose.Clip(detail, maxFindingText)
		}
	}
	return WrongOutput, "The results are wrong, and the check's own words on that were lost."
}

// explainFault returns the words for a run that had a finding, or was stopped. The judge may be nil.
func (h *HarnessJudge) explainFault(mistake, detail string) string {
	if h != nil && h.IfFound[mistake] != "" {
		return h.IfFound[mistake]
	}
	return detail
}

// describe returns a case's arguments, as in "with n = 50 and steps = 0".
func (h *HarnessJudge) describe(c ProgramCase) string {
	var values []string
	for i, name := range h.Sizes {
		values = append(values, fmt.Sprintf("%s = %s", name, c.Args[i]))
	}
	return "with " + prose.Join(values, "and")
}
