// Package replay records what the warps of a launch do, step by step, and makes the page that plays it back.
//
// A front end tells a [Recorder] of each [Step], and of the lanes that wait at a barrier or end. Every step holds all
// that the page shows of it, so any steps can be left out. That is how a long launch is cut to [MaxSteps], around its
// findings. The files follow that order:
//
//	step.go       what is recorded
//	recorder.go   the steps of the blocks, and the states of their warps
//	moment.go     the steps at which a fault happened
//	cut.go        which steps are kept
//	data.go       those steps in words, for the script
//	stepper.go    the page, with stepper.html, stepper.css and stepper.js
package replay

import (
	"strconv"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

const warpSize = gpumodel.WarpSize

// Limits of one step.
const (
	MaxVariables = 24
	maxAccesses  = 8
)

// A Step is one statement that some lanes of a warp run together. A call or a wait parts a statement into several.
type Step struct {
	Block, Warp int
	Lanes       uint32       // those that are active
	Site        *engine.Site // nil if it is not known
	Action      Action
	Holds       uint32     // for Tests: the lanes in which the condition holds
	Variables   []Variable // as the step leaves them
	// Faults are those that first happened in this step. Only a front end that adds its steps late need give them.
	Faults []*engine.Fault

	accesses     []*Access
	moreAccesses int // that there was no room for

	number       int         // among the steps of its block
	numberInWarp int         // and of its warp
	phase        int         // the barriers that its block had passed
	warps        []warpState // of its block, as the step leaves them
	opensBarrier bool        // no other thread of the block had anything left to do before the barrier
}

// An Action is what a step does.
type Action string

// The actions.
const (
	Runs    Action = "runs"    // a statement, or its first part
	Resumes Action = "resumes" // the rest of a statement, after a call or a wait
	Tests   Action = "tests"   // the condition of an if or a loop
	Waits   Action = "waits"   // at a barrier
)

// A Variable is a scalar of the running function, or a member or element of a small object.
type Variable struct {
	Name   string
	Values *Values
}

// Values holds a scalar for some of a warp's lanes.
type Values struct {
	Lanes    uint32 // those that have one
	Unset    uint32 // those in which it was never given a value
	Bits     [warpSize]uint64
	Notation Notation
}

// A Notation writes the values of one type. It must be comparable.
type Notation interface {
	Text(bits uint64) string
}

// FloatText writes a float of 32 or 64 bits. A double is rounded, since all its digits would not fit in a column.
func FloatText(x float64, bitSize int) string {
	if bitSize == 32 {
		return strconv.FormatFloat(x, 'g', -1, bitSize)
	}
	return strconv.FormatFloat(x, 'g', 10, bitSize)
}

// An Access is a load, a store or an atomic of some lanes.
type Access struct {
	Op      engine.Op
	Site    *engine.Site // nil if it is not known
	Memory  [warpSize]*engine.Allocation
	Lanes   uint32
	Outside uint32 // the lanes that missed the allocation
	Offsets engine.Offsets
	Size    int // in bytes
	// Values are those that were read, or that were left in memory. A copy of an object has none.
	Values Values
	// Element returns what the program would call a lane's element, such as "tile[2][5]".
	Element func(lane int) string
}

// AddAccess adds an access to the step, or only counts it if there are many.
func (s *Step) AddAccess(a *Access) {
	if len(s.accesses) == maxAccesses {
		s.moreAccesses++
		return
	}
	s.accesses = append(s.accesses, a)
}

// LatestAccess returns the one that was added last, or nil if there is none or it was only counted.
func (s *Step) LatestAccess() *Access {
	if len(s.accesses) == 0 || s.moreAccesses > 0 {
		return nil
	}
	return s.accesses[len(s.accesses)-1]
}

func hasLane(lanes uint32, lane int) bool { return lanes>>lane&1 != 0 }

// A warpState says which lanes of a warp cannot run.
type warpState struct {
	ended uint32
	waits []wait
}

// A wait is some lanes at a barrier.
type wait struct {
	lanes uint32
	site  *engine.Site // nil if it is not known
}
