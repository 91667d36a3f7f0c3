// Package timing estimates how long a launch would take on a card, from what the simulator counted.
//
// A launch needs several things that a card does side by side: it must issue its instructions, move its bytes, and so
// on. Each of them alone takes some time, which is a bound: the launch cannot be quicker. The estimate is the largest
// bound, plus a quarter of the others, since they never overlap wholly, plus the time that any launch takes.
//
// The card's figures are in card.go, the counts in counts.go, caches.go and spread.go, and the bounds in bounds.go.
// Package sim has the words.
package timing

import "github.com/warpbook/warpbook/gpumodel/internal/engine"

// A Kind is one thing that a launch needs.
type Kind uint8

// The kinds.
const (
	Launching    Kind = iota // what any launch takes, which is no bound but is added
	Blocks                   // starting them
	Instructions             // issuing them, on the busiest SM
	Bandwidth                // of global memory
	Sectors                  // passing them through the caches
	Banks                    // shared memory's wavefronts, on the busiest SM
	Atomics                  // taking turns at the same addresses
	Waiting                  // waves of blocks, each as long as if its warps ran alone
	LongestWarp

	KindCount = iota
)

// A Bound is the time that one need alone would take.
type Bound struct {
	Nanoseconds float64
	// Count is how much is needed: blocks, instructions, bytes, cycles or turns.
	Count float64
	// Line is the one that needs the most of it, or nil.
	Line *Line
}

// An Estimate is the time of one launch.
type Estimate struct {
	Nanoseconds float64
	Binding     Kind
	Bounds      [KindCount]Bound

	Card
	Spread
	*Counts
}

// shareOfOthers is how much of the bounds that do not bind is added.
const shareOfOthers = 0.25

// Of estimates a finished run.
func Of(run *engine.Run) *Estimate {
	e := &Estimate{Card: CardOf(run.Device)}
	e.Spread = spreadOf(run, e.Card)
	e.Counts = countsOf(run, e.Card, e.Spread)
	e.setBounds(run.Lengths)

	// The last two measure the same time, so only one counts. The longest warp is named only where it stands out.
	const standsOut = 1.2
	skipped := LongestWarp
	if e.Bounds[LongestWarp].Nanoseconds > standsOut*e.Bounds[Waiting].Nanoseconds {
		skipped = Waiting
	}
	var sum, largest float64
	for kind := Blocks; kind < KindCount; kind++ {
		time := e.Bounds[kind].Nanoseconds
		if kind == skipped {
			continue
		}
		sum += time
		if time > largest {
			largest = time
			e.Binding = kind
		}
	}
	e.Nanoseconds = launchNanoseconds + largest + shareOfOthers*(sum-largest)
	if largest < launchNanoseconds {
		e.Binding = Launching
	}
	return e
}
