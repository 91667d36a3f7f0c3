package gpumodel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/internal/prose"
)

// This file holds the rules by which a card refuses a launch. Each group of rules
// has a function that returns the problems it finds, worded in the launch's own
// numbers. Device.problems gathers them all, and gives them one common fix: a
// nearby launch that the card accepts, which repair.go works out.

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
	leastLimit := min(d.MaxThreadsPerSM, d.MaxBlocksPerSM, d.RegsPerSM, d.SharedMemPerSM, d.MaxThreadsPerBlock, d.SMs)
	// The sums for a real card divide by each of these.
	leastDivisor := min(d.MaxWarpsPerSM(), d.RegUnit, d.WarpGranularity, d.SharedMemUnit)
	switch {
	case leastLimit < 0:
		return "One of this card's limits is negative."
	case d.Name == "":
		return "This Device is empty."
	case !d.IsMadeUp() && leastDivisor < 1:
		return "This card has a compute capability, but not all of its limits."
	}
	return ""
}

// problems returns every rule that l breaks, each with the way out.
func (d Device) problems(l Launch) []Problem {
	if fault := d.fault(); fault != "" {
		return []Problem{{
			Kind:    ProblemDevice,
			Message: fault,
			Fix:     "Take a real card from gpumodel.MustDevice, or give gpumodel.MadeUp limits of 1 or more.",
		}}
	}
	problems := slices.Concat(
		emptyAxisProblems("grid", l.Grid),
		emptyAxisProblems("block", l.Block),
		negativeNeedProblems(l),
		d.blockProblems(l.Block),
		d.gridProblems(l.Grid),
		d.registerProblems(l),
		d.sharedMemProblems(l),
	)
	if len(problems) == 0 {
		return nil
	}
	repaired := d.repair(l)
	fix := describeRepair(l, repaired)
	for i := range problems {
		problems[i].Try = repaired
		problems[i].Fix = fix
	}
	return problems
}

// emptyAxisProblems finds the axes below 1 in the size of part, which is "grid" or "block".
func emptyAxisProblems(part string, size Dim3) []Problem {
	var problems []Problem
	for axis, n := range size.axes() {
		var why string
		switch {
		case n >= 1:
			continue
		case n < 0:
			why = "CUDA's sizes are unsigned, so a negative one turns into a huge one."
		case axis != axisX:
			why = "An axis that you do not use must be 1, not 0."
		case part == "grid":
			why = "A block count of 0 usually comes from a division that rounds down."
		default:
			why = "A block needs a thread."
		}
		problems = append(problems, Problem{
			Kind:      ProblemNotPositive,
			CUDAError: invalidValue,
			Message: fmt.Sprintf("The %s's size along %s is %d; every axis must be at least 1.\n%s",
				part, axisNames[axis], n, why),
		})
	}
	return problems
}

func negativeNeedProblems(l Launch) []Problem {
	var problems []Problem
	if l.Regs < 0 {
		problems = append(problems, Problem{
			Kind:    ProblemNotPositive,
			Message: fmt.Sprintf("A thread cannot use %d registers; give 0 if the count is not known.", l.Regs),
		})
	}
	if l.SharedMem < 0 {
		problems = append(problems, Problem{
			Kind:      ProblemNotPositive,
			CUDAError: invalidValue,
			Message:   fmt.Sprintf("A block cannot use %d bytes of shared memory; the least is 0.", l.SharedMem),
		})
	}
	return problems
}

// maxBlockThreads returns the most threads in a block, or 0 for no limit. A
// made-up card may limit only its SM, which a block must fit on too.
func (d Device) maxBlockThreads() int {
	return capped(cmp.Or(d.MaxThreadsPerBlock, d.MaxThreadsPerSM), d.MaxThreadsPerSM)
}

func (d Device) blockProblems(block Dim3) []Problem {
	const neverInPieces = "\nA block is never run in pieces: it must fit on one SM whole."
	most := d.maxBlockThreads()
	tooLarge := exceeds(block.Count(), most)
	if tooLarge && block.rank() == 1 {
		// In one dimension, the limit on the axis would only say the same again.
		message := fmt.Sprintf("A block has %d threads; %s allows %d in a block.", block.X, d.inSentence(), most)
		return []Problem{{Kind: ProblemBlockThreads, CUDAError: invalidValue, Message: message + neverInPieces}}
	}
	problems := d.blockAxisProblems(block)
	if !tooLarge {
		return problems
	}
	threads := exactProduct(block.X, block.Y, block.Z)
	message := fmt.Sprintf("%s %s block has %s threads; %s allows %d in a block.",
		prose.Capital(article(block.X)), block.Shape(), threads, d.inSentence(), most)
	if len(problems) == 0 && !d.IsMadeUp() {
		message += fmt.Sprintf("\nEach axis is within its own limit %v, but the limit on their product holds too.",
			d.MaxBlockDim)
	}
	message += neverInPieces
	return append(problems, Problem{Kind: ProblemBlockThreads, CUDAError: invalidValue, Message: message})
}

func (d Device) blockAxisProblems(block Dim3) []Problem {
	var problems []Problem
	for axis, n := range block.axes() {
		if limit := d.MaxBlockDim.axes()[axis]; exceeds(n, limit) {
			problems = append(problems, Problem{
				Kind:      ProblemBlockAxis,
				CUDAError: invalidValue,
				Message: fmt.Sprintf("The block has %d threads along %s; %s allows %d along that axis.",
					n, axisNames[axis], d.inSentence(), limit),
			})
		}
	}
	return problems
}

func (d Device) gridProblems(grid Dim3) []Problem {
	var problems []Problem
	for axis, n := range grid.axes() {
		if limit := d.MaxGridDim.axes()[axis]; exceeds(n, limit) {
			problems = append(problems, Problem{
				Kind:      ProblemGridAxis,
				CUDAError: invalidValue,
				Message: fmt.Sprintf("The grid has %d blocks along %s; %s allows %d along that axis.",
					n, axisNames[axis], d.inSentence(), limit),
			})
		}
	}
	return problems
}

// maxBlockRegs returns the most registers for a block: on a made-up card, all of the SM's.
func (d Device) maxBlockRegs() int { return cmp.Or(d.MaxRegsPerBlock, d.RegsPerSM) }

func (d Device) registerProblems(l Launch) []Problem {
	var problems []Problem
	if exceeds(l.Regs, d.MaxRegsPerThread) {
		problems = append(problems, Problem{
			Kind: ProblemRegsPerThread,
			Message: fmt.Sprintf("A thread uses %d registers; "+
				"%s allows %d for a thread, however many the SM has free.\n"+
				"No launch gets as far as an error: "+
				"the compiler keeps to the cap, and spills the rest to slow local memory.",
				l.Regs, d.inSentence(), d.MaxRegsPerThread),
		})
	}
	if exceeds(d.regsToLaunch(l.Block.Count(), l.Regs), d.maxBlockRegs()) {
		need := d.describeBlockRegs(l.Block, l.Regs)
		problems = append(problems, Problem{
			Kind:      ProblemRegsPerBlock,
			CUDAError: outOfResources,
			Message:   fmt.Sprintf("%s; %s allows %d for a block.", need, d.inSentence(), d.maxBlockRegs()),
		})
	}
	return problems
}

// describeBlockRegs says how many registers a block needs, before and after the card's rounding.
func (d Device) describeBlockRegs(block Dim3, regs int) string {
	threads := NewLaunch(Dim(1), block).threadsInWords()
	asked := exactProduct(block.X, block.Y, block.Z, regs)
	text := fmt.Sprintf("%s of %d registers need %s", threads, regs, asked)
	rounded := d.regsToLaunch(block.Count(), regs)
	if rounded < tooMany && rounded != times(block.Count(), regs) {
		text += fmt.Sprintf(", which the card rounds up to %d (whole units, for whole groups of %d warps)",
			rounded, d.launchGranularity())
	}
	return text
}

// maxBlockSharedMem returns the most bytes for a block that opts in: on a made-up card, all of the SM's.
func (d Device) maxBlockSharedMem() int { return cmp.Or(d.MaxSharedMemOptIn, d.SharedMemPerSM) }

func (d Device) sharedMemProblems(l Launch) []Problem {
	most := d.maxBlockSharedMem()
	canOptIn := exceeds(most, d.MaxSharedMem)
	var allowed string
	switch {
	case exceeds(l.SharedMem, most) && canOptIn:
		allowed = fmt.Sprintf("%s by default, and %s after opting in", prose.Bytes(d.MaxSharedMem), prose.Bytes(most))
	case exceeds(l.SharedMem, most):
		allowed = prose.Bytes(most)
	case exceeds(l.SharedMem, d.MaxSharedMem) && !l.OptIn:
		allowed = prose.Bytes(d.MaxSharedMem) + " unless the kernel opts in to more"
	default:
		return nil
	}
	return []Problem{{
		Kind:      ProblemSharedMem,
		CUDAError: invalidValue,
		Message: fmt.Sprintf("A block asks for %d bytes of shared memory; %s allows %s.",
			l.SharedMem, d.inSentence(), allowed),
	}}
}

// explainProblems gives each problem with its error, then their common way out.
func explainProblems(doc *prose.Doc, problems []Problem) {
	var items []string
	for _, p := range problems {
		item := p.Message
		if cudaError := p.describeCUDAError(); cudaError != "" {
			item += "\nCUDA's error is " + cudaError + "."
		}
		items = append(items, item)
	}
	doc.List(items...)
	doc.Lines(problems[0].Fix)
}

func (p Problem) describeCUDAError() string {
	switch {
	case p.CUDAError == outOfResources:
		return outOfResources + ` ("too many resources requested for launch")`
	case p.CUDAError == invalidValue && p.Kind == ProblemSharedMem:
		return invalidValue + ` ("invalid argument")`
	case p.CUDAError == invalidValue:
		return invalidValue + ", or cudaErrorInvalidConfiguration before CUDA 13"
	}
	return ""
}
