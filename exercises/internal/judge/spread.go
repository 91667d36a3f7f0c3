package judge

// A program can print the right output with a loop on the host, or in one thread. Counting the host's work would not
// show that, since a good answer may convert its data there, or check its results. So these ask other questions:
//
//   - Did launches with about one thread at work go through the data?
//   - Did the answer's own kernels do next to nothing, beside the solution's?
//   - Is the output still right without them, but for the chores: those that are serial, or only copy an array?
//
// Each is asked only where the solution would be cleared by it. Any large case can decide, since cases may exercise
// different functions. A small one cannot, since a good answer may leave that to the host. And a case may be odd, as
// one whose input is its output is. So where real kernels went through the data, the output must do without them on
// every case.

import (
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudalab"
)

// whyNotShared says how an answer has kept the work from the threads, or returns "".
func (r *Program) whyNotShared(attempts []attempt, try Try) (string, error) {
	if !r.ShareWork {
		return "", nil
	}
	if slices.ContainsFunc(largeAmong(attempts), attempt.wasSerial) {
		return "One thread does the work that the solution spreads over many.", nil
	}

	if slices.ContainsFunc(attempts, attempt.leftSomeToTheHost) {
		return "The kernels do not go through all the data, so the host does some or all of the work.", nil
	}

	for _, a := range attempts {
		if problem := a.copyingProblem(); problem != "" {
			return problem, nil
		}
	}

	tellsNothing := func(a attempt) bool { return a.mistake != "" || !a.NeedsThreads }
	right := slices.DeleteFunc(slices.Clone(attempts), tellsNothing)
	if len(right) == 0 {
		return "", nil
	}
	for _, a := range largeAmong(right) {
		if a.didNextToNothing() {
			return "The program's own kernels do next to nothing: the host or a library does the work.", nil
		}
		if a.output.Run.Work.RealLaunches > 0 && !a.hardlyTouchedData() {
			continue
		}
		if needsThreads, err := r.NeedsThreads(a.ProgramCase, a.output, try); !needsThreads || err != nil {
			return a.describeIdleKernels(), err
		}
	}
	for _, a := range right {
		if needsThreads, err := r.NeedsThreads(a.ProgramCase, a.output, try); needsThreads || err != nil {
			return "", err
		}
	}
	return right[0].describeIdleKernels(), nil
}

// largeAmong returns the attempts whose cases are large, either in words of memory or beside the largest.
func largeAmong(attempts []attempt) []attempt {
	const manyWords = 4096
	most := 0
	for _, a := range attempts {
		most = max(most, a.Work.Statements)
	}
	return slices.DeleteFunc(slices.Clone(attempts), func(a attempt) bool {
		return a.Work.Words < manyWords && a.Work.Statements*slack < most
	})
}

func (a attempt) describeIdleKernels() string {
	if len(a.output.Run.Work.Chores) > 0 {
		return "The output needs only kernels that copy an array, or in which one thread works. " +
			"So that thread, the host or a library does the work."
	}
	return "The output is the same without the program's own kernels, so the host or a library does the work."
}

func (a attempt) wasSerial() bool {
	const enoughToTell = 256
	work := a.output.Run.Work
	isMuch := work.SerialAccesses >= max(a.Work.Words/2, enoughToTell) && work.SerialAccesses >= work.Accesses/3
	return isMuch && work.SerialAccesses > slack*a.Work.SerialAccesses
}

func (a attempt) leftSomeToTheHost() bool {
	return a.mistake == "" && a.output.Costs.Total(cudalab.GlobalSectors) < float64(a.LeastSectors)
}

func (a attempt) copyingProblem() string {
	if a.mistake != "" {
		return ""
	}
	switch copied := int(a.output.Costs.Total(cudalab.BytesCopied)); {
	case a.MostCopied > 0 && copied > a.MostCopied:
		return "The answer copies data to or from the host, and must leave the work on it to the kernels."
	case copied < a.LeastCopied:
		return "The data is not copied to the card and back with `cudaMemcpy`, so it may stay within the host's reach."
	}
	return ""
}

// didNextToNothing lets a better algorithm take far fewer statements, so long as it goes through the data itself.
func (a attempt) didNextToNothing() bool {
	const fewerStatements, fewerAccesses = 100, 16
	work := a.output.Run.Work
	if work.UsedBLAS && !a.Work.UsedBLAS { // Nothing counts that library's work.
		return work.Statements*slack < a.Work.Statements
	}
	return work.Statements*fewerStatements < a.Work.Statements && work.Accesses*fewerAccesses <= a.Work.Words
}

func (a attempt) hardlyTouchedData() bool { return a.output.Run.Work.Accesses*slack < a.Work.Words }

// NeedsThreads runs a case again, after a run that was right, with only that run's chores. It reports whether
// the case is then wrong.
func (r *Program) NeedsThreads(c ProgramCase, first trial.Output, try Try) (bool, error) {
	const spareSteps = 1_000_000
	if first.Run.Work.RealLaunches == 0 {
		return false, nil
	}
	request := r.Request(c)
	request.Program.Idle = true
	request.Program.Keeps = first.Run.Work.Chores
	// The host may now wait for ever for a result, as it does when it launches until nothing changes.
	request.Program.Steps = min(request.Program.Steps, 2*first.Run.Steps+spareSteps)
	result, err := try(request)
	return r.judgeCase(c, result).mistake != "", err
}
