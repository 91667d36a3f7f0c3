package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/prose"
)

// HarnessJudge describes a harness that tests an answer's results itself. It gives its verdict in its last line, which
// is either allRight or "MISTAKE: what is wrong". So the answer may print what it likes before that.
type HarnessJudge struct {
	Calls string // the function of the answer's that it calls
	// IfRace, if set, explains a race in place of the finding, which would name lines of the harness.
	IfRace string
}

const allRight = "All is right."

// The mistakes that such a harness can name, besides WrongOutput. The line comes from the student's process.
const (
	Leak       = "leak"
	WrongError = "wrong-error"
	WrongCalls = "wrong-calls"
	NoOverlap  = "no-overlap"
)

// read returns the harness's verdict on a run, or nothing if all is right.
func (*HarnessJudge) read(run *cudalab.Run) (mistake, detail string) {
	if !run.Returned {
		return WrongOutput, "The program ended before the check could look at its results. Return, and do not call `exit`."
	}
	printed := strings.TrimSpace(run.Output)
	verdict := printed[strings.LastIndexByte(printed, '\n')+1:]
	if verdict == allRight {
		return "", ""
	}
	mistake, detail, _ = strings.Cut(verdict, ": ")
	if !slices.Contains([]string{Leak, WrongError, WrongCalls, NoOverlap}, mistake) {
		mistake = WrongOutput
	}
	return mistake, cmp.Or(prose.Clip(detail, maxFindingText), "The check's own output was lost.")
}

// explainFault returns the words for a run that had a finding, or was stopped. The judge may be nil.
func (h *HarnessJudge) explainFault(mistake, detail string) string {
	if h != nil && h.IfRace != "" && mistake == string(sim.Race) {
		return h.IfRace
	}
	return detail
}
