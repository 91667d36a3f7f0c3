package sim

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// account puts a fault into words.
type account struct {
	run *engine.Run
	*engine.Fault
}

// tell returns what happened, what a real card might do, and the cure.
func (a account) tell() (message, onACard, cure string) {
	switch {
	case a.Kind == engine.Refused:
		return a.Text, "", ""
	case a.Kind == engine.Panic && !a.run.Lockstep:
		return fmt.Sprintf("%s panicked, which ended the launch: %s", a.subject(), prose.Clip(a.Text, 500)),
			"A real card has no such check: it would carry on with a wrong value, or stop with an error at the next copy.",
			"Work through the kernel by hand with that thread's indices."
	case a.Kind == engine.EndlessLoop && a.Text == "":
		return fmt.Sprintf("%s was still running when its block had taken %d steps, so the launch was stopped.", a.subject(), a.run.StepLimit),
			"A real card would hang, until the driver's time limit if it has one.",
			"Check that each loop moves towards its end, with a stride above 0, and that none waits for another thread. If the loop is only long, use more blocks or less data."
	case a.Kind == engine.BadBarrier && a.Other != nil:
		return a.barrier()
	case a.Track == nil:
		message, rest, _ := strings.Cut(a.Text, "\n") // a front end words all three parts
		onACard, cure, _ = strings.Cut(rest, "\n")
		return a.subject() + " " + message + a.others("did the same"), onACard, cure
	case a.Kind == engine.OutOfBounds:
		return a.outOfBounds()
	case a.Kind == engine.Uninitialized:
		return a.uninitialized()
	case a.Kind == engine.Race:
		return a.race()
	}
	return fmt.Sprintf("%s %s, but %s was freed before the launch.%s", a.subject(), action(a.Track, a.First), a.Track.Name, a.others("did the same")),
		"A real card may find the old values still there, or another buffer's, or stop with an illegal address.",
		"Free a buffer only after the last launch and copy that use it."
}

// spelt returns the Go or the CUDA C way to write something.
func (a account) spelt(inGo, inC string) string {
	if a.run.Lockstep {
		return "`" + inC + "`"
	}
	return "`" + inGo + "`"
}

func (a account) syncThreads() string { return a.spelt("t.SyncThreads()", "__syncthreads()") }

func (a account) subject() string { return prose.Capital(a.run.Thread(a.First.ThreadID).String()) }

func (a account) others(did string) string {
	if a.Threads < 2 {
		return ""
	}
	return fmt.Sprintf("\nIn all, %d threads %s.", a.Threads, did)
}

func action(track *engine.Track, t engine.Touch) string {
	verb := [...]string{"read", "wrote", "atomically updated"}[t.Op]
	return fmt.Sprintf("%s `%s[%d]`", verb, track.Name, indexOf(track, t.Offset, t.Size))
}

func where(site *Site) string {
	if site == nil {
		return ""
	}
	return fmt.Sprintf(" (%s, line %d)", site.Source, site.Line)
}

func (a account) outOfBounds() (message, onACard, cure string) {
	track, first := a.Track, a.First
	length := track.Size / elementSize(track, first.Size)
	has := prose.Count(length, "element")
	if a.run.Lockstep {
		has = fmt.Sprintf("%s, room for %s", prose.Count(track.Size, "byte"), has)
	}
	if length > 1 {
		has += fmt.Sprintf(", numbered 0 to %d", length-1)
	}
	lowest, highest := indexOf(track, a.Lowest, first.Size), indexOf(track, a.Highest, first.Size)
	message = fmt.Sprintf("%s %s, but %s has %s.", a.subject(), action(track, first), track.Name, has)
	if lowest == highest {
		message += a.others("did the same")
	} else {
		message += fmt.Sprintf("\nIn all, %s went outside it, at indices from %d to %d.", prose.Count(a.Threads, "thread"), lowest, highest)
	}
	if len(a.Also) > 0 {
		var also []string
		for _, f := range a.Also {
			also = append(also, action(f.Track, f.First))
		}
		message += fmt.Sprintf("\nThat thread also %s, out of bounds too.", prose.Join(also, "and"))
	}
	onACard = "A real card does not check: it may read garbage, overwrite another array, stop with an illegal address, or work by luck."
	return message, onACard, a.boundsCure(length, lowest, highest)
}

func (a account) boundsCure(length, lowest, highest int) string {
	launch := a.run.Launch
	switch size := a.First.Size; {
	case lowest < 0:
		return "An index went below 0. Guard the edge: the first element has no neighbour before it."
	case a.Track.Space == engine.Shared:
		return "A shared array belongs to one block. Index it by the thread's place in the block, not by the global index, and size it for the whole block and any halo."
	case a.run.Lockstep && size > 1 && highest == a.Track.Size-1:
		return "The allocation has as many bytes as the kernel uses elements. Multiply the count by `sizeof` the element."
	case highest == length && launch.Threads() != length+1:
		return "The index is exactly one past the end. Look for `<=` where `<` is meant, or a neighbour `i+1` of the last element."
	case launch.Threads() > length:
		return fmt.Sprintf("The launch has %d threads for %s. Guard the access, so that the spare ones do nothing: %s.",
			launch.Threads(), prose.Count(length, "element"), a.spelt("if i < n { … }", "if (i < n) { … }"))
	}
	return "Check the index against the buffer's size: the row length, the stride, and a guard on each axis."
}

func (a account) uninitialized() (message, onACard, cure string) {
	track := a.Track
	message = fmt.Sprintf("%s %s, which nothing had written.%s", a.subject(), action(track, a.First), a.others("read such elements of "+track.Name))
	onACard = "A real card gives whatever was left in that memory: garbage, or zeros by luck."
	switch {
	case track.Space == engine.Shared:
		cure = fmt.Sprintf("Shared memory starts undefined in every block. Write each element that is read, those past the data's end too, then call %s.", a.syncThreads())
	case a.Untouched:
		cure = fmt.Sprintf("Nothing was ever copied to %s. Before the launch, call %s, or %s to start from zero.", track.Name,
			a.spelt(track.Name+".CopyIn(host)", "cudaMemcpy(…, cudaMemcpyHostToDevice)"), a.spelt(track.Name+".Fill(0)", "cudaMemset"))
	default:
		cure = fmt.Sprintf("Only part of %s has been written. Check the size of the copy, or the guard of the kernel that fills it.", track.Name)
	}
	return message, onACard, cure
}

func (a account) race() (message, onACard, cure string) {
	between := "No barrier comes between them"
	if a.First.Block != a.Other.Block {
		between = "Blocks run in any order"
	}
	message = fmt.Sprintf("%s %s%s, and %s %s%s. %s, so either may come first.%s",
		prose.Capital(a.run.Thread(a.Other.ThreadID).String()), action(a.Track, *a.Other), where(a.Other.Site),
		a.run.Thread(a.First.ThreadID), action(a.Track, a.First), where(a.First.Site), between, a.others("raced on "+a.Track.Name))
	onACard = "On a real card the result can change from run to run, and may be right whenever you test it."
	switch {
	case a.BetweenTwoWrites:
		cure = fmt.Sprintf("Give each element one writer. Where threads must add to the same element, use %s.", a.spelt("AtomicAdd", "atomicAdd"))
	case a.AcrossBlocks:
		cure = "A barrier only joins the threads of one block. Write to a separate buffer, or do the second step in a second launch."
	case a.run.Lockstep && !a.AcrossWarps:
		onACard = "These threads share a warp, but since Volta a warp's lanes need not run in step."
		cure = "Put `__syncwarp()` or `__syncthreads()` between the write and the read, and again before the next write."
	default:
		cure = fmt.Sprintf("Put %s between the write and the read, and again before the next write.", a.syncThreads())
	}
	return message, onACard, cure
}

func (a account) barrier() (message, onACard, cure string) {
	absence := "finished without reaching it"
	if a.OtherWaits {
		absence = "waits at another barrier" + where(a.Other.Site)
	}
	return fmt.Sprintf("Only %d of the block's %d threads reached this barrier. %s waits at it, but %s %s.",
			a.Arrived, a.run.Launch.Block.Count(), a.subject(), a.run.Thread(a.Other.ThreadID), absence),
		"CUDA leaves this undefined: a real card may hang, or let threads through too early.",
		fmt.Sprintf("Every thread of a block must reach the same %s. Move it out of the `if`, and guard the work in place of returning early.", a.syncThreads())
}
