package sim

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// A race has many cures, and the wrong one mends nothing. The choice goes from the most particular
// to the least: a fence or a lock that fell short, an atomic beside a plain access, two writers,
// two blocks, and last a missing barrier.

// A raceAdvice is why nothing orders the two accesses, and the cure. Either may be empty.
type raceAdvice struct{ reason, cure string }

func (a account) race() wording {
	describe := func(touch engine.Touch) string {
		return action(a.Track, touch) + where(touch.Site)
	}
	advice := a.adviseOnRace()
	switch {
	case advice.reason != "":
	case a.First.Block != a.Other.Block:
		advice.reason = "Blocks run in any order, so either may come first."
	default:
		advice.reason = "No barrier comes between them, so either may come first."
	}
	w := wording{
		message: fmt.Sprintf("%s %s, and %s %s. %s%s",
			prose.Capital(a.thread(*a.Other)), describe(*a.Other),
			a.thread(a.First), describe(a.First),
			advice.reason, a.racers()),
		onACard: "On a real card the result can change from run to run, and may be right whenever you test it.",
		cure:    advice.cure,
	}
	if a.inC() && !a.AcrossWarps && !a.BetweenTwoWrites {
		w.onACard = "These threads share a warp, but since Volta a warp's lanes need not run in step."
		if a.run.LanesInStep {
			w.onACard = "These threads share a warp, whose lanes run in step on this card. " +
				"So this may work there if the memory is `volatile`, but from compute capability 7.0 they need not."
		}
	}
	return w
}

func (a account) adviseOnRace() raceAdvice {
	if advice := a.adviseOnSignal(); advice.cure != "" {
		return advice
	}
	turnsOverlap := a.Cause.Gap == engine.NextTurn || a.Cause.Gap == engine.NoBarrierInLoop
	switch {
	case a.First.Op == engine.Atomic || a.Other.Op == engine.Atomic:
		return a.adviseBesideAtomic()
	case a.BetweenTwoWrites && (a.onOneLine() || a.AcrossBlocks || a.WriteMeetsItself && !turnsOverlap):
		return raceAdvice{cure: a.cureForTwoWriters()}
	case a.AcrossBlocks:
		return raceAdvice{cure: "A barrier only joins the threads of one block. " +
			"Write to a separate buffer, or do the second step in a second launch."}
	case turnsOverlap:
		return a.adviseOnLoop()
	case a.First.Op == engine.Store && a.Other.Op == engine.Store:
		return raceAdvice{cure: fmt.Sprintf("If one write is meant to replace the other, put %s between them. "+
			"If not, give each element one writer.", a.syncThreads())}
	}
	return a.adviseOnBarrier()
}

// onOneLine reports whether the two accesses are known to be on the same line.
func (a account) onOneLine() bool {
	return a.First.Site != nil && a.Other.Site != nil && a.First.Site.Line == a.Other.Site.Line
}

// causeLine names the line of the fence, atomic, barrier or loop that fell short.
func (a account) causeLine() string { return fmt.Sprintf("line %d", a.Cause.Site.Line) }

// adviseOnSignal is for threads that were meant to be ordered by a fence and an atomic, as only CUDA C's can be.
func (a account) adviseOnSignal() raceAdvice {
	switch a.Cause.Gap {
	case engine.NarrowAtomic:
		return raceAdvice{
			reason: "They are in different blocks, and the atomic on " + a.causeLine() + " holds only within one.",
			cure: "Drop `_block` from the name of every atomic on memory that several blocks use. " +
				"For a `cuda::atomic`, the scope is `thread_scope_device`.",
		}
	case engine.NarrowFence:
		return raceAdvice{
			reason: "They are in different blocks, and the fence on " + a.causeLine() + " holds only within one.",
			cure:   "Use `__threadfence()` in place of `__threadfence_block()`.",
		}
	case engine.NoFenceBefore:
		return raceAdvice{
			reason: "The second has seen what the first wrote on " + a.causeLine() + ", but with no fence before " +
				"that, the first's other accesses may still arrive later.",
			cure: "Call `__threadfence()` just before the write on " + a.causeLine() + ".",
		}
	case engine.NoFenceBeforeUnlock:
		advice := raceAdvice{
			reason: "The first gave back the lock on " + a.causeLine() + " with no fence before that, " +
				"so what it did while it held the lock may arrive later.",
			cure: "Call `__threadfence()` just before the write on " + a.causeLine() + ".",
		}
		if !a.run.FencesLocks {
			advice.cure += " Call it just after taking the lock too."
		}
		return advice
	case engine.NoFenceAfter:
		return raceAdvice{
			reason: "The lock is taken on " + a.causeLine() + " with no fence after it, " +
				"so its last holder's accesses may not have arrived.",
			cure: "Call `__threadfence()` as soon as the lock is taken, as the kernel does elsewhere.",
		}
	case engine.NoBarrierBefore:
		return raceAdvice{
			reason: "Another thread of the first's block gives the signal on " + a.causeLine() +
				", and does not wait for the rest of its block.",
			cure: "Have every thread call `__threadfence()` and then `__syncthreads()`, before one gives the signal.",
		}
	case engine.NoBarrierAfter:
		return raceAdvice{
			reason: "Only some threads of a block wait on " + a.causeLine() + ", and the others go ahead of them.",
			cure:   "Have every thread call `__syncthreads()` after that wait, outside the `if` that it is in.",
		}
	case engine.AfterSignal:
		return raceAdvice{
			reason: "The first did so after its signal on " + a.causeLine() +
				", which orders only what came before it.",
			cure: "Move that access up, to before the fence and the signal or unlock on " + a.causeLine() + ".",
		}
	case engine.TestThenSet:
		return raceAdvice{
			reason: "Each waits for a lock and then sets it, on " + a.causeLine() + ". " +
				"Those are two steps, so both can find it free.",
			cure: "Take it in one step, with `while (atomicCAS(&lock, 0, 1) != 0) {}`. " +
				"Call `__threadfence()` after that, and again before giving it back.",
		}
	case engine.OutsideLock:
		return raceAdvice{
			reason: "Only one of them held the lock that is taken on " + a.causeLine() + ", so either may come first.",
			cure:   "Take that lock for every access to " + a.Track.Name + ", also those that only read.",
		}
	case engine.OtherLock:
		return raceAdvice{
			reason: "They held different locks, so either may come first.",
			cure: "Guard each element by one lock, whichever thread uses it: " +
				"choose the lock from the element's index.",
		}
	case engine.NotVolatile:
		return raceAdvice{
			reason: "Threads wait on that element, and a plain access to it may be moved or left out.",
			cure: "Make the access on " + a.causeLine() + " an atomic, such as `atomicExch` for a write " +
				"and `atomicAdd(…, 0)` for a read, or make the variable `volatile`.",
		}
	}
	return raceAdvice{}
}

// adviseBesideAtomic is for an atomic and a plain access.
func (a account) adviseBesideAtomic() raceAdvice {
	writes := a.First.Op == engine.Store || a.Other.Op == engine.Store
	switch {
	case !writes && a.readsJustBeforeAtomic():
		return raceAdvice{cure: a.cureForReadBeforeAtomic()}
	case !a.AcrossBlocks && writes:
		return raceAdvice{cure: fmt.Sprintf("An atomic is safe only beside other atomics. "+
			"Put %s between the plain write and the atomics, or make that write atomic too.", a.syncThreads())}
	case !a.AcrossBlocks:
		return raceAdvice{cure: fmt.Sprintf("An atomic is safe only beside other atomics. "+
			"Put %s between the atomics and the plain read, or use the value that the atomic returns.",
			a.syncThreads())}
	case writes:
		return raceAdvice{cure: fmt.Sprintf("An atomic is safe only beside other atomics, and no barrier joins two "+
			"blocks. Set a first value before the launch, with %s, and make every write in the kernel atomic.",
			a.code(a.Track.Name+".Fill", "cudaMemset"))}
	}
	return raceAdvice{cure: "An atomic is safe only beside other atomics, and no barrier joins two blocks. " +
		"Read the total after the launch. If a thread needs the value so far, use the one that the atomic returns."}
}

// readsJustBeforeAtomic reports whether the read of a race with an atomic stands on that one's line, or just above.
func (a account) readsJustBeforeAtomic() bool {
	const nearLines = 2
	read, atomic := a.First, *a.Other
	if read.Op == engine.Atomic {
		read, atomic = atomic, read
	}
	if read.Site == nil || atomic.Site == nil || a.Cause.Gap == engine.NextTurn {
		return false
	}
	distance := atomic.Site.Line - read.Site.Line
	return 0 <= distance && distance <= nearLines
}

func (a account) cureForReadBeforeAtomic() string {
	cure := fmt.Sprintf("Another thread can change the element between the read and the atomic, so do both in one "+
		"step. Drop the read: use the value that the atomic returns, or, for a maximum or a minimum, "+
		"call %s or %s with no test before it.", a.code("AtomicMax", "atomicMax"), a.code("AtomicMin", "atomicMin"))
	if !a.AcrossBlocks {
		cure += fmt.Sprintf(" If every thread is meant to read the old value, put %s between the two.", a.syncThreads())
	}
	return cure
}

func (a account) cureForTwoWriters() string {
	atomicAdd := a.code("AtomicAdd", "atomicAdd")
	mine := a.run.Thread(a.First.ThreadID)
	theirs := a.run.Thread(a.Other.ThreadID)
	updates := a.First.Op == engine.Load || a.Other.Op == engine.Load
	orAtomic := ""
	if updates {
		orAtomic = fmt.Sprintf(" If they are meant to add to the same element, use %s.", atomicAdd)
	}

	sameX := mine.ThreadIdx.X == theirs.ThreadIdx.X && mine.BlockIdx.X == theirs.BlockIdx.X
	// A race is counted at its later access, so those of the first block may not be.
	allRaced := a.Threads >= a.run.Launch.Threads()-mine.BlockDim.Count()
	switch {
	case sameX:
		return "These threads differ only in y or z, and the index does not tell them apart. " +
			"Use those axes in the index, or launch along x alone." + orAtomic
	case !a.WithinBlock && a.First.Thread == a.Other.Thread && allRaced:
		return fmt.Sprintf("Every block uses the same elements. To give each its own, put the block's number "+
			"in the index, as in %s.%s",
			a.code("t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X", "blockIdx.x * blockDim.x + threadIdx.x"), orAtomic)
	case updates && a.onOneLine():
		return fmt.Sprintf("Give each element one writer. Where threads must add to the same element, use %s, "+
			"which reads and writes in one step.", atomicAdd)
	}
	return fmt.Sprintf("Give each element one writer: make the index differ from thread to thread, "+
		"or, if they all do the same work, let only one do it. "+
		"Where threads must add to the same element, use %s.", atomicAdd)
}

// adviseOnLoop is for threads of one block that can be in different turns of a loop.
func (a account) adviseOnLoop() raceAdvice {
	if a.Cause.Gap == engine.NextTurn {
		return raceAdvice{
			reason: "They are in different turns of one loop. No barrier comes between the one on " + a.causeLine() +
				" and the next turn, so a quick thread begins that while a slow one is still in this.",
			cure: fmt.Sprintf("Add another %s at the end of the loop's body.", a.syncThreads()),
		}
	}
	loop := "a loop"
	if a.Cause.Site != nil {
		loop = "the loop on " + a.causeLine()
	}
	advice := raceAdvice{
		reason: "Both are in " + loop + ", which has no barrier, so one thread can be a turn ahead of another.",
		cure: fmt.Sprintf("End each turn with %s, outside any `if`. If a turn writes what another thread reads "+
			"in that same turn, put a second one between the two.", a.syncThreads()),
	}
	if a.BetweenTwoWrites {
		advice.cure += fmt.Sprintf(" Where threads add to the same element, use %s.", a.code("AtomicAdd", "atomicAdd"))
	}
	return advice
}

// adviseOnBarrier is for a read and a write by threads of one block.
func (a account) adviseOnBarrier() raceAdvice {
	barrier := a.syncThreads()
	if a.inC() && !a.AcrossWarps {
		barrier = "`__syncwarp()` or " + barrier
	}
	// A warp's lanes all read before any writes, so a read that came second is from a later run of the line.
	readsLater := a.inC() && !a.AcrossWarps && a.First.Op == engine.Load
	switch {
	case a.Cause.Gap == engine.WarpSyncOnly && a.AcrossWarps:
		return raceAdvice{
			reason: "A `__syncwarp` joins only the lanes of one warp, so either may come first.",
			cure:   fmt.Sprintf("Put %s between the write and the read.", barrier),
		}
	case a.onOneLine() && !readsLater:
		return raceAdvice{cure: fmt.Sprintf("This line reads an element that another thread's run of it writes. "+
			"Split it: read into a variable, have every thread call %s, and then write.", barrier)}
	case a.Cause.Gap == engine.WarpSyncOnly:
		return raceAdvice{
			reason: "No `__syncwarp` between them has both their lanes in its mask, so either may come first.",
			cure:   "Put one between the write and the read that the whole warp calls, with the full mask.",
		}
	}
	return raceAdvice{cure: "Put " + barrier + " between the write and the read, and again before the next write."}
}

// raceNotes says where a launch's check for races was more lenient than CUDA's memory model.
func raceNotes(run *engine.Run) (notes []string) {
	if lock := run.UnfencedLock; lock != nil {
		notes = append(notes, fmt.Sprintf("The lock that is taken on line %d has no fence after it. Many programs "+
			"leave that out, so it is no finding, but a card may then read a stale value from its cache. "+
			"Call `__threadfence()` as soon as the lock is taken.", lock.Line))
	}
	if memory := run.Unchecked; memory != nil {
		notes = append(notes, fmt.Sprintf("So many threads read `%s` that the simulator could not remember them all, "+
			"and it may have missed a race with one. Try the kernel on less data too.", memory.Name))
	}
	if site := run.UnfollowedHeap; site != nil {
		notes = append(notes, fmt.Sprintf("The kernel uses so many allocations from its own `malloc` or `new` that "+
			"the simulator did not check them all for races, and threads share one of those on line %d. "+
			"Try the kernel with fewer blocks too.", site.Line))
	}
	return notes
}

// racers gives a lower limit, since only the thread that makes the later access of a pair is counted.
func (a account) racers() string {
	if a.Threads < 2 {
		return ""
	}
	return fmt.Sprintf("\nIn all, at least %d threads raced on %s.", a.Threads, a.Track.Name)
}
