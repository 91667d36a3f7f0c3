package wholeblock

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A counter holds the block's runs of a statement, until they are committed.
type counter struct {
	tally.Statement
	line  *line
	total *tally.Statement
}

// effortState is what a block counts for the estimate of its launch's time.
type effortState struct {
	counters     []*counter
	commonLength int64                                    // of what every warp has run
	ownLengths   [engine.MaxBlockThreads / warpSize]int64 // of the rest, by warp
}

// counter returns nil for a statement of the library.
func (c *compiler) counter(s *ir.Stmt) *counter {
	total := c.plan.Statement(s)
	if total == nil {
		return nil
	}
	made := &counter{Statement: tally.Statement{Length: total.Length}, line: c.line(s.Pos), total: total}
	c.counters = append(c.counters, made)
	return made
}

// countRun counts a statement, unless it is the library's.
func (b *block) countRun(statement *counter) {
	if statement == nil {
		return
	}
	statement.Runs += b.active.warps
	statement.line.Lanes += b.active.threads
	if b.active.warps == b.warps {
		b.commonLength += statement.Length
		return
	}
	for warp, lanes := range b.active.set[:b.warps] {
		b.ownLengths[warp] += statement.Length * int64(min(lanes, 1))
	}
}

func (b *block) clearEfforts() {
	for _, c := range b.counters {
		c.Runs = 0
	}
	b.commonLength = 0
	clear(b.ownLengths[:b.warps])
}

func (b *block) commitEfforts() {
	for _, c := range b.counters {
		c.total.Runs += c.Runs
		c.line.total.Runs += c.Runs
	}
	lengths := b.ownLengths[:b.warps]
	for warp := range lengths {
		lengths[warp] += b.commonLength
	}
	b.Run.Lengths.AddBlock(lengths)
}
