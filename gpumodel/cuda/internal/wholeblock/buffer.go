package wholeblock

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// memoryState is what a kernel knows of its accesses.
type memoryState struct {
	accesses     []*access
	patternCount int
	hazards      hazards
	costing      engine.Costing
	launchState
}

// launchState is the part of that which lasts for one launch.
type launchState struct {
	mayWrite func(*memory.Block) bool
	buffers  map[*memory.Block]*buffer
	journal
	aheadState
}

// A buffer is an allocation, as one launch uses it.
type buffer struct {
	source *memory.Block // to which the addresses lead
	memory *memory.Block // that holds the data; the same, but for the shared memory of a block that runs ahead
	space  engine.Space
	// isWritable says that the launch may write it, so that its accesses can race.
	isWritable bool
	cellSize   int     // in the engine; it is looked up when the buffer has a new use
	phase      []sweep // since the last barrier, if it is writable
	waiting    span    // covers the writes that a block which runs ahead has yet to make
	// latestForEngine is where each operation's latest access is in that list, if it is of this phase.
	latestForEngine [engine.Atomic + 1]int
}

// bufferOf returns the buffer for an allocation that the engine checks.
func (b *block) bufferOf(target *memory.Block) *buffer {
	if buf := b.buffers[target]; buf != nil {
		return buf
	}
	buf := &buffer{source: target, memory: target, space: target.Checked.Space}
	switch buf.space {
	case engine.Shared:
		buf.isWritable = true
		if b.runsAhead() {
			buf.memory = b.ownCopyOf(target)
		}
	case engine.Global:
		buf.isWritable = b.mayWrite(target) || target.Checked.HasBeenWritten()
	}
	b.buffers[target] = buf
	return buf
}
