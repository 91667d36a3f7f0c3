package warp

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/effort"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// This file counts what the estimate of a launch's time needs: how often each statement runs, and how long each warp
// is.

// A counter counts the runs of one statement of the program's own.
type counter struct {
	tally.Statement
	line     *Line
	effort   effort.Statement
	waitLine *Line
}

// counter returns nil for a statement of the library.
func (c *compiler) counter(s *ir.Stmt, line *Line) *counter {
	if line == nil {
		return nil
	}
	d := c.device
	if d.counters[s] == nil {
		reckoned := d.reckoner.Of(s)
		d.counters[s] = &counter{
			Statement: tally.Statement{Length: reckoned.Length()},
			line:      line,
			effort:    reckoned,
			waitLine:  d.line(reckoned.WaitsAt),
		}
		c.counters = append(c.counters, d.counters[s])
	}
	return d.counters[s]
}

// takeEfforts returns the efforts of what a kernel has run, and clears its counters for the next launch.
func (f *function) takeEfforts() (efforts []engine.LineEffort) {
	for _, reached := range f.withCallees() {
		for _, c := range reached.counters {
			if c.Runs == 0 {
				continue
			}
			own := engine.LineEffort{Site: &c.line.Site}
			own.AddTimes(c.effort.Effort, float64(c.Runs))
			if c.waitLine != nil && c.waitLine != c.line {
				waits := engine.Effort{Waits: own.Waits}
				efforts = append(efforts, engine.LineEffort{Site: &c.waitLine.Site, Effort: waits})
				own.Waits = 0
			}
			efforts = append(efforts, own)
			c.Runs = 0
		}
	}
	return efforts
}

// countLengths is for a block that has ended.
func (l *launch) countLengths() {
	var lengths [engine.MaxBlockThreads / warpSize]int64
	for i, w := range l.warps {
		lengths[i] = w.length
		w.length = 0
	}
	l.Run.Lengths.AddBlock(lengths[:len(l.warps)])
}
