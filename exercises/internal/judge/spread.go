package judge

// A program can print the right output with a loop on the host, or in one thread. Counting the host's work would not
// show that, since a good answer may convert its data there, or check its results. So these ask other questions:
//
//   - Did launches with about one thread at work go through the data?
//   - Did the answer's own kernels do next to nothing, beside the solution's?
//   - Did they only hand back what the host had given them?
//   - Is the output still right when the launches with many threads are left out?
//
// Each is asked only where the solution would be cleared by it. A case may be odd, as one whose input is its output
// is, so one case alone decides only if the kernels hardly touched its data.

import (
	"cmp"
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
)

// whyNotShared says how an answer has kept the work from the threads, or returns "".
func (r *Program) whyNotShared(attempts []attempt, try Try) (string, error) {
	if !r.ShareWork {
		return "", nil
	}
	const oneThread = "One thread does the work that the solution spreads over many."
	if allOfThose(attempts, attempt.wentThroughData, attempt.wasSerial) {
		return oneThread, nil
	}

	tellsNothing := func(a attempt) bool { return a.mistake != "" || !a.NeedsThreads }
	right := slices.DeleteFunc(slices.Clone(attempts), tellsNothing)
	if len(right) == 0 {
		return "", nil
	}
	slices.SortStableFunc(right, func(a, b attempt) int { return cmp.Compare(b.Work.Statements, a.Work.Statements) })
	largest := right[0]
	if allOfThose(right, attempt.copiedBack, attempt.copiedBackNothingNew) {
		return "The kernels give back only what the host had sent them, so the host does the work.", nil
	}
	if largest.didNextToNothing() {
		return "The program's own kernels do next to nothing: the host or a library does the work.", nil
	}
	if largest.hardlyTouchedData() {
		right = right[:1]
	}
	for _, a := range right {
		if needsThreads, err := r.NeedsThreads(a.ProgramCase, a.output, try); needsThreads || err != nil {
			return "", err
		}
	}
	if len(largest.output.Run.Work.SerialLaunches) > 0 {
		return "The output needs no launch in which many threads work: the host or one thread does the work.", nil
	}
	return "The output is the same when no kernel runs, so the host does the work.", nil
}

// allOfThose reports whether some attempts are of a kind, and all of those have a property.
func allOfThose(attempts []attempt, isOfKind, has func(attempt) bool) bool {
	lacks := func(a attempt) bool { return isOfKind(a) && !has(a) }
	return slices.ContainsFunc(attempts, isOfKind) && !slices.ContainsFunc(attempts, lacks)
}

// enoughToTell is how many words or bytes make a case large enough for its counts to mean something.
const enoughToTell = 256

func (a attempt) wentThroughData() bool {
	return a.Work.Words >= enoughToTell && a.output.Run.Work.Accesses >= a.Work.Words/2
}

func (a attempt) wasSerial() bool {
	work := a.output.Run.Work
	isMuch := work.SerialAccesses >= a.Work.Words/2 && work.SerialAccesses >= work.Accesses/3
	return isMuch && work.SerialAccesses > slack*a.Work.SerialAccesses
}

func (a attempt) copiedBack() bool {
	return a.Work.NewBytesBack > 0 && a.output.Run.Work.BytesBack >= enoughToTell
}

func (a attempt) copiedBackNothingNew() bool { return a.output.Run.Work.NewBytesBack == 0 }

func (a attempt) didNextToNothing() bool {
	const fewerStatements, fewerAccesses = 100, 16
	work := a.output.Run.Work
	return work.Statements*fewerStatements < a.Work.Statements && work.Accesses*fewerAccesses <= a.Work.Words
}

func (a attempt) hardlyTouchedData() bool { return a.output.Run.Work.Accesses*slack < a.Work.Words }

// NeedsThreads runs a case again, after a run that was right, with only that run's serial launches. It reports whether
// the case is then wrong.
func (r *Program) NeedsThreads(c ProgramCase, first trial.Output, try Try) (bool, error) {
	const spareSteps = 1_000_000
	if first.Run.Work.ParallelLaunches == 0 {
		return false, nil
	}
	request := r.Request(c)
	request.Program.Idle = true
	request.Program.Keeps = first.Run.Work.SerialLaunches
	// The host may now wait for ever for a result, as it does when it launches until nothing changes.
	request.Program.Steps = min(request.Program.Steps, 2*first.Run.Steps+spareSteps)
	result, err := try(request)
	return r.judgeCase(c, result).mistake != "", err
}
