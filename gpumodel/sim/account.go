package sim

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file puts the engine's faults into words, for Go and for CUDA C kernels alike. Each kind
// of fault has a method, which picks the cure that fits the numbers that the engine kept.

// A wording is the three parts of a finding's text.
type wording struct {
	message string // what happened
	onACard string // what real hardware might do
	cure    string // the way out
}

// An account is a fault, with the launch in which it occurred.
type account struct {
	*engine.Fault
	run *engine.Run
}

func (a account) wording() wording {
	switch {
	case a.Kind == engine.Refused:
		return wording{message: a.Text}
	case a.Kind == engine.Panic && !a.inC():
		return a.goPanic()
	case a.Kind == engine.EndlessLoop && a.Text == "":
		return a.endlessLoop()
	case a.Kind == engine.BadBarrier && a.Other != nil:
		return a.barrier()
	case a.Track == nil:
		return a.fromFrontEnd()
	case a.Kind == engine.OutOfBounds:
		return a.outOfBounds()
	case a.Kind == engine.Uninitialized:
		return a.uninitialized()
	case a.Kind == engine.Race:
		return a.race()
	default:
		return a.useAfterFree()
	}
}

func (a account) inC() bool { return a.run.Lockstep }

// code returns the Go or the CUDA C way to write something.
func (a account) code(inGo, inC string) string {
	if a.inC() {
		return "`" + inC + "`"
	}
	return "`" + inGo + "`"
}

func (a account) syncThreads() string { return a.code("t.SyncThreads()", "__syncthreads()") }

// thread names the thread of an access, as in "thread 3 of block 1".
func (a account) thread(touch engine.Touch) string { return a.run.Thread(touch.ThreadID).String() }

// subject names the first thread that committed the fault, to begin a sentence.
func (a account) subject() string { return prose.Capital(a.thread(a.First)) }

// others returns a line that says how many threads did something, if there were several.
func (a account) others(did string) string {
	if a.Threads < 2 {
		return ""
	}
	return fmt.Sprintf("\nIn all, %d threads %s.", a.Threads, did)
}

// action says what an access did, as in "read `a[10]`".
func action(track *engine.Track, touch engine.Touch) string {
	return fmt.Sprintf("%s `%s[%d]`", touch.Op.Verb(), track.Name, track.IndexOf(touch.Offset, touch.Size))
}

// where gives a site in parentheses, if it is known.
func where(site *Site) string {
	if site == nil {
		return ""
	}
	return fmt.Sprintf(" (%s, line %d)", site.Source, site.Line)
}

func (a account) goPanic() wording {
	return wording{
		message: fmt.Sprintf("%s panicked, which ended the launch: %s", a.subject(), prose.Clip(a.Text, 500)),
		onACard: "A real card has no such check: it would carry on with a wrong value, " +
			"or stop with an error at the next copy.",
		cure: "Work through the kernel by hand with that thread's indices.",
	}
}

func (a account) endlessLoop() wording {
	return wording{
		message: fmt.Sprintf("%s was still running when its block had taken %d steps, so the launch was stopped.",
			a.subject(), a.run.StepLimit),
		onACard: "A real card would hang, until the driver's time limit if it has one.",
		cure: "Check that each loop moves towards its end, with a stride above 0, and that none waits for " +
			"another thread. If the loop is only long, use more blocks or less data.",
	}
}

// fromFrontEnd words a fault whose text already has all three parts, a line each.
func (a account) fromFrontEnd() wording {
	did, rest, _ := strings.Cut(a.Text, "\n")
	onACard, cure, _ := strings.Cut(rest, "\n")
	return wording{
		message: a.subject() + " " + did + a.others("did the same"),
		onACard: onACard,
		cure:    cure,
	}
}

func (a account) useAfterFree() wording {
	return wording{
		message: fmt.Sprintf("%s %s, but %s was freed before the launch.%s",
			a.subject(), action(a.Track, a.First), a.Track.Name, a.others("did the same")),
		onACard: "A real card may find the old values still there, or another buffer's, " +
			"or stop with an illegal address.",
		cure: "Free a buffer only after the last launch and copy that use it.",
	}
}

func (a account) outOfBounds() wording {
	track := a.Track
	length := track.Size / track.ElementSize(a.First.Size)
	lowest := track.IndexOf(a.Lowest, a.First.Size)
	highest := track.IndexOf(a.Highest, a.First.Size)

	message := fmt.Sprintf("%s %s, but %s has %s.", a.subject(), action(track, a.First), track.Name, a.extent(length))
	if lowest == highest {
		message += a.others("did the same")
	} else {
		message += fmt.Sprintf("\nIn all, %s went outside it, at indices from %d to %d.",
			prose.Count(a.Threads, "thread"), lowest, highest)
	}
	if len(a.Also) > 0 {
		var also []string
		for _, f := range a.Also {
			also = append(also, action(f.Track, f.First))
		}
		message += fmt.Sprintf("\nThat thread also %s, out of bounds too.", prose.Join(also, "and"))
	}
	return wording{
		message: message,
		onACard: "A real card does not check: it may read garbage, overwrite another array, " +
			"stop with an illegal address, or work by luck.",
		cure: a.boundsCure(length, lowest, highest),
	}
}

// extent says how large the fault's buffer is, given its length in elements.
func (a account) extent(length int) string {
	text := prose.Count(length, "element")
	if a.inC() {
		text = fmt.Sprintf("%s, room for %s", prose.Count(a.Track.Size, "byte"), text)
	}
	if length > 1 {
		text += fmt.Sprintf(", numbered 0 to %d", length-1)
	}
	return text
}

// boundsCure guesses the cause from the buffer's length and the extreme indices outside it.
func (a account) boundsCure(length, lowest, highest int) string {
	threads := a.run.Launch.Threads()
	forgotSizeof := a.inC() && a.First.Size > 1 && highest == a.Track.Size-1
	// One spare thread also goes one past the end, but then it is the guard that is missing.
	offByOne := highest == length && threads != length+1
	switch {
	case lowest < 0:
		return "An index went below 0. Guard the edge: the first element has no neighbour before it."
	case a.Track.Space == engine.Shared:
		return "A shared array belongs to one block. Index it by the thread's place in the block, " +
			"not by the global index, and size it for the whole block and any halo."
	case forgotSizeof:
		return "The allocation has as many bytes as the kernel uses elements. " +
			"Multiply the count by `sizeof` the element."
	case offByOne:
		return "The index is exactly one past the end. " +
			"Look for `<=` where `<` is meant, or a neighbour `i+1` of the last element."
	case threads > length:
		return fmt.Sprintf("The launch has %d threads for %s. Guard the access, so that the spare ones do nothing: %s.",
			threads, prose.Count(length, "element"), a.code("if i < n { … }", "if (i < n) { … }"))
	default:
		return "Check the index against the buffer's size: the row length, the stride, and a guard on each axis."
	}
}

func (a account) uninitialized() wording {
	name := a.Track.Name
	w := wording{
		message: fmt.Sprintf("%s %s, which nothing had written.%s",
			a.subject(), action(a.Track, a.First), a.others("read such elements of "+name)),
		onACard: "A real card gives whatever was left in that memory: garbage, or zeros by luck.",
	}
	switch {
	case a.Track.Space == engine.Shared:
		w.cure = fmt.Sprintf("Shared memory starts undefined in every block. "+
			"Write each element that is read, those past the data's end too, then call %s.", a.syncThreads())
	case a.Untouched:
		copyIn := a.code(name+".CopyIn(host)", "cudaMemcpy(…, cudaMemcpyHostToDevice)")
		fill := a.code(name+".Fill(0)", "cudaMemset")
		w.cure = fmt.Sprintf("Nothing was ever copied to %s. Before the launch, call %s, or %s to start from zero.",
			name, copyIn, fill)
	default:
		w.cure = fmt.Sprintf("Only part of %s has been written. "+
			"Check the size of the copy, or the guard of the kernel that fills it.", name)
	}
	return w
}

func (a account) race() wording {
	describe := func(touch engine.Touch) string {
		return action(a.Track, touch) + where(touch.Site)
	}
	reason := "No barrier comes between them"
	if a.First.Block != a.Other.Block {
		reason = "Blocks run in any order"
	}
	w := wording{
		message: fmt.Sprintf("%s %s, and %s %s. %s, so either may come first.%s",
			prose.Capital(a.thread(*a.Other)), describe(*a.Other),
			a.thread(a.First), describe(a.First),
			reason, a.others("raced on "+a.Track.Name)),
		onACard: "On a real card the result can change from run to run, and may be right whenever you test it.",
	}
	switch {
	case a.BetweenTwoWrites:
		w.cure = fmt.Sprintf("Give each element one writer. Where threads must add to the same element, use %s.",
			a.code("AtomicAdd", "atomicAdd"))
	case a.AcrossBlocks:
		w.cure = "A barrier only joins the threads of one block. " +
			"Write to a separate buffer, or do the second step in a second launch."
	case a.inC() && !a.AcrossWarps:
		w.onACard = "These threads share a warp, but since Volta a warp's lanes need not run in step."
		w.cure = "Put `__syncwarp()` or `__syncthreads()` between the write and the read, " +
			"and again before the next write."
	default:
		w.cure = fmt.Sprintf("Put %s between the write and the read, and again before the next write.", a.syncThreads())
	}
	return w
}

func (a account) barrier() wording {
	absence := "finished without reaching it"
	if a.OtherWaits {
		absence = "waits at another barrier" + where(a.Other.Site)
	}
	return wording{
		message: fmt.Sprintf("Only %d of the block's %d threads reached this barrier. %s waits at it, but %s %s.",
			a.Arrived, a.run.Launch.Block.Count(), a.subject(), a.thread(*a.Other), absence),
		onACard: "CUDA leaves this undefined: a real card may hang, or let threads through too early.",
		cure: fmt.Sprintf("Every thread of a block must reach the same %s. "+
			"Move it out of the `if`, and guard the work in place of returning early.", a.syncThreads()),
	}
}
