package gpumodel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/internal/prose"
)

// ProblemKind is the rule that a launch breaks.
type ProblemKind string

// The rules.
const (
	ProblemNotPositive   ProblemKind = "not-positive"         // an axis below 1, or a negative need
	ProblemBlockAxis     ProblemKind = "block-axis"           // one axis of the block
	ProblemBlockThreads  ProblemKind = "block-threads"        // the product of the block's axes
	ProblemGridAxis      ProblemKind = "grid-axis"            // one axis of the grid
	ProblemRegsPerThread ProblemKind = "registers-per-thread" // more than a compiler would use
	ProblemRegsPerBlock  ProblemKind = "registers-per-block"
	ProblemSharedMem     ProblemKind = "shared-memory"
	ProblemDevice        ProblemKind = "device" // a made-up card that makes no sense
)

// The errors that CUDA gives for a refused launch. Toolkits before 13.0 name a
// bad shape cudaErrorInvalidConfiguration.
const (
	invalidValue   = "cudaErrorInvalidValue"
	outOfResources = "cudaErrorLaunchOutOfResources"
)

// Problem is one reason why a launch is refused.
type Problem struct {
	Kind    ProblemKind `json:"kind"`
	Message string      `json:"message"` // what happened, and the rule
	Fix     string      `json:"fix"`     // the way out
	// Try is a launch near the refused one that breaks no rule.
	Try Launch `json:"try"`
	// CUDAError is what cudaGetLastError gives under CUDA 13. It is empty for
	// a fault that no compiled program can have.
	CUDAError string `json:"cuda_error"`
}

func (p Problem) String() string { return p.Message + "\n" + p.Fix }

// fault says what is wrong with the device itself, if anything.
func (d Device) fault() string {
	if min(d.MaxThreadsPerSM, d.MaxBlocksPerSM, d.RegsPerSM, d.SharedMemPerSM, d.MaxThreadsPerBlock, d.SMs) < 0 {
		return "One of this card's limits is negative."
	}
	if d.Name == "" {
		return "This Device is empty."
	}
	if !d.IsMadeUp() && min(d.MaxWarpsPerSM(), d.RegUnit, d.WarpGranularity, d.SharedMemUnit) < 1 {
		return "This card has a compute capability, but not all of its limits."
	}
	return ""
}

// problems returns every rule that l breaks, each with the way out.
func (d Device) problems(l Launch) []Problem {
	if fault := d.fault(); fault != "" {
		return []Problem{{Kind: ProblemDevice, Message: fault,
			Fix: "Take a real card from gpumodel.MustDevice, or give gpumodel.MadeUp limits of 1 or more."}}
	}
	problems := slices.Concat(signProblems(l), d.blockProblems(l.Block), d.gridProblems(l.Grid), d.registerProblems(l), d.sharedMemProblems(l))
	if len(problems) > 0 {
		try := d.repair(l)
		for i := range problems {
			problems[i].Try, problems[i].Fix = try, describeRepair(l, try)
		}
	}
	return problems
}

func signProblems(l Launch) (problems []Problem) {
	for _, part := range []struct {
		name string
		size Dim3
	}{{"grid", l.Grid}, {"block", l.Block}} {
		for axis, n := range part.size.axes() {
			if n >= 1 {
				continue
			}
			why := "An axis that you do not use must be 1, not 0."
			switch {
			case n < 0:
				why = "CUDA's sizes are unsigned, so a negative one turns into a huge one."
			case part.name == "grid" && axis == 0:
				why = "A block count of 0 usually comes from a division that rounds down."
			case axis == 0:
				why = "A block needs a thread."
			}
			problems = append(problems, Problem{Kind: ProblemNotPositive, CUDAError: invalidValue,
				Message: fmt.Sprintf("The %s's size along %s is %d; every axis must be at least 1.\n%s", part.name, axisNames[axis], n, why)})
		}
	}
	if l.Regs < 0 {
		problems = append(problems, Problem{Kind: ProblemNotPositive, Message: fmt.Sprintf("A thread cannot use %d registers; give 0 if the count is not known.", l.Regs)})
	}
	if l.SharedMem < 0 {
		problems = append(problems, Problem{Kind: ProblemNotPositive, CUDAError: invalidValue,
			Message: fmt.Sprintf("A block cannot use %d bytes of shared memory; the least is 0.", l.SharedMem)})
	}
	return problems
}

// maxBlockThreads also covers a made-up card that only limits its SM.
func (d Device) maxBlockThreads() int {
	return capped(cmp.Or(d.MaxThreadsPerBlock, d.MaxThreadsPerSM), d.MaxThreadsPerSM)
}

func (d Device) blockProblems(block Dim3) (problems []Problem) {
	most := d.maxBlockThreads()
	tooLarge := over(block.Count(), most)
	if tooLarge && block.rank() == 1 {
		return []Problem{{Kind: ProblemBlockThreads, CUDAError: invalidValue,
			Message: fmt.Sprintf("A block has %d threads; %s allows %d in a block.\nA block is never run in pieces: it must fit on one SM whole.", block.X, d.the(), most)}}
	}
	for axis, n := range block.axes() {
		if limit := d.MaxBlockDim.axes()[axis]; over(n, limit) {
			problems = append(problems, Problem{Kind: ProblemBlockAxis, CUDAError: invalidValue,
				Message: fmt.Sprintf("The block has %d threads along %s; %s allows %d along that axis.", n, axisNames[axis], d.the(), limit)})
		}
	}
	if tooLarge {
		message := fmt.Sprintf("%s %s block has %s threads; %s allows %d in a block.", prose.Capital(article(block.X)),
			block.Shape(), exactProduct(block.X, block.Y, block.Z), d.the(), most)
		if len(problems) == 0 && !d.IsMadeUp() {
			message += fmt.Sprintf("\nEach axis is within its own limit %v, but the limit on their product holds too.", d.MaxBlockDim)
		}
		message += "\nA block is never run in pieces: it must fit on one SM whole."
		problems = append(problems, Problem{Kind: ProblemBlockThreads, CUDAError: invalidValue, Message: message})
	}
	return problems
}

func (d Device) gridProblems(grid Dim3) (problems []Problem) {
	for axis, n := range grid.axes() {
		if limit := d.MaxGridDim.axes()[axis]; over(n, limit) {
			problems = append(problems, Problem{Kind: ProblemGridAxis, CUDAError: invalidValue,
				Message: fmt.Sprintf("The grid has %d blocks along %s; %s allows %d along that axis.", n, axisNames[axis], d.the(), limit)})
		}
	}
	return problems
}

func (d Device) maxBlockRegs() int { return cmp.Or(d.MaxRegsPerBlock, d.RegsPerSM) }

func (d Device) registerProblems(l Launch) (problems []Problem) {
	if over(l.Regs, d.MaxRegsPerThread) {
		problems = append(problems, Problem{Kind: ProblemRegsPerThread,
			Message: fmt.Sprintf("A thread uses %d registers; %s allows %d for a thread, however many the SM has free.\nNo launch gets as far as an error: the compiler keeps to the cap, and spills the rest to slow local memory.",
				l.Regs, d.the(), d.MaxRegsPerThread)})
	}
	threads := l.Block.Count()
	needed := d.regsToLaunch(threads, l.Regs)
	if !over(needed, d.maxBlockRegs()) {
		return problems
	}
	asked := exactProduct(l.Block.X, l.Block.Y, l.Block.Z, l.Regs)
	message := fmt.Sprintf("%s of %d registers need %s", NewLaunch(Dim(1), l.Block).threadCount(), l.Regs, asked)
	if needed < tooMany && needed != times(threads, l.Regs) {
		message += fmt.Sprintf(", which the card rounds up to %d (whole units, for whole groups of %d warps)", needed, d.launchGranularity())
	}
	return append(problems, Problem{Kind: ProblemRegsPerBlock, CUDAError: outOfResources,
		Message: fmt.Sprintf("%s; %s allows %d for a block.", message, d.the(), d.maxBlockRegs())})
}

func (d Device) maxBlockSharedMem() int { return cmp.Or(d.MaxSharedMemOptIn, d.SharedMemPerSM) }

func (d Device) sharedMemProblems(l Launch) []Problem {
	var rule string
	switch most := d.maxBlockSharedMem(); {
	case over(l.SharedMem, most) && over(most, d.MaxSharedMem):
		rule = fmt.Sprintf("%s by default, and %s after opting in", prose.Bytes(d.MaxSharedMem), prose.Bytes(most))
	case over(l.SharedMem, most):
		rule = prose.Bytes(most)
	case over(l.SharedMem, d.MaxSharedMem) && !l.OptIn:
		rule = prose.Bytes(d.MaxSharedMem) + " unless the kernel opts in to more"
	default:
		return nil
	}
	return []Problem{{Kind: ProblemSharedMem, CUDAError: invalidValue,
		Message: fmt.Sprintf("A block asks for %d bytes of shared memory; %s allows %s.", l.SharedMem, d.the(), rule)}}
}

// explainProblems gives each problem with its error, then their common way out.
func explainProblems(doc *prose.Doc, problems []Problem) {
	var items []string
	for _, p := range problems {
		switch {
		case p.CUDAError == outOfResources:
			p.Message += "\nCUDA's error is cudaErrorLaunchOutOfResources (\"too many resources requested for launch\")."
		case p.CUDAError == invalidValue && p.Kind == ProblemSharedMem:
			p.Message += "\nCUDA's error is cudaErrorInvalidValue (\"invalid argument\")."
		case p.CUDAError == invalidValue:
			p.Message += "\nCUDA's error is cudaErrorInvalidValue, or cudaErrorInvalidConfiguration before CUDA 13."
		}
		items = append(items, p.Message)
	}
	doc.List(items...)
	doc.Lines(problems[0].Fix)
}
