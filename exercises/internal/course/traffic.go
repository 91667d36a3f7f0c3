package course

// This file has the limits that several exercises set on a kernel's use of memory. Those on global memory count all of
// it, so a kernel cannot pass by keeping its tiles or its partial sums in an array of its own there.

import (
	"fmt"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

const (
	notTiled       = "not-tiled"
	tooManyAtomics = "too-many-atomics"
)

// elementsLoaded counts a launch's reads of global memory, which include its atomics.
func elementsLoaded(out trial.Output) int {
	return (out.Global.Loads.Bytes + out.Global.Atomics.Bytes) / floatSize
}

// A loadLimit is for a kernel whose blocks may load each element only once.
type loadLimit struct {
	enough  int    // the elements that such a kernel needs
	allowed int    // and that it may load, if its tiles overhang the data
	wayOut  string // for one that loads more, though no element twice
}

func (l loadLimit) problem(loaded int, reread *trial.Reread) (name, problem string) {
	switch {
	case reread != nil:
		return notTiled, fmt.Sprintf("But one block loads `%s[%d]` more than once. The kernel loads %d elements "+
			"from global memory, and %d are enough. Let the threads of a block share what they load, "+
			"and load nothing for a tile's places outside the data.",
			prose.Clip(reread.Buffer, 20), reread.Index, loaded, l.enough)
	case loaded > l.allowed:
		return notTiled, fmt.Sprintf("But the kernel loads %d elements from global memory, and %d are enough. %s",
			loaded, l.enough, l.wayOut)
	}
	return "", ""
}

// atomicsProblem fails a kernel that makes more atomics on global memory than the prompt allows.
func atomicsProblem(out trial.Output, allowed int, wayOut string) (name, problem string) {
	made := out.Global.Atomics.Bytes / floatSize
	if made <= allowed {
		return "", ""
	}
	return tooManyAtomics, fmt.Sprintf("But the kernel makes %d atomics on global memory, and may make %d. %s",
		made, allowed, wayOut)
}

// turnsProblem fails a kernel in which the threads of a large block use shared memory one after another. Each then
// does only its share, and yet nothing happens at the same time.
func turnsProblem(in trial.Input, out trial.Output) (name, problem string) {
	const largeBlock = 256
	threads := in.Launch.Block.Count()
	if threads < largeBlock || out.Work.LoneRequests < threads*3/4 {
		return "", ""
	}
	return judge.WorkNotShared, fmt.Sprintf("But in a block of %d, shared memory is used %d times by one thread "+
		"alone, while the others wait. In each round, let many threads work at once.", threads, out.Work.LoneRequests)
}
