package gpumodel

import (
	"container/heap"
	"errors"
	"fmt"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
)

// MaxTimelineBlocks is the largest grid that [Device.Timeline] places.
const MaxTimelineBlocks = 1 << 20

// BlockRun is where and when one block runs.
type BlockRun struct {
	Block int     `json:"block"` // counted along x first
	SM    int     `json:"sm"`
	Slot  int     `json:"slot"` // among the blocks that its SM holds at once
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	After int     `json:"after"` // the block whose slot it waited for, or -1
}

// Timeline is one possible order for a grid's blocks: each in turn takes the
// slot that is free first. It illustrates; CUDA promises no order.
type Timeline struct {
	Check LaunchCheck `json:"-"`
	Runs  []BlockRun  `json:"runs"` // by block
	End   float64     `json:"end"`  // when the last block finishes
}

// Timeline places every block of a launch. Block b takes durations[b], with the
// list repeated as needed; with no list, each takes 1.
func (d Device) Timeline(l Launch, durations ...float64) (Timeline, error) {
	check := d.Check(l)
	if err := timelineError(check, durations); err != nil {
		return Timeline{}, err
	}
	if len(durations) == 0 {
		durations = []float64{1}
	}
	t := Timeline{Check: check, Runs: make([]BlockRun, check.Blocks)}
	var running runQueue
	for block := range t.Runs {
		halt.Poll()
		run := &t.Runs[block]
		run.Block = block
		if block < check.BlocksPerWave {
			// The first wave is dealt out to the SMs in turn.
			run.SM = block % d.SMs
			run.Slot = block / d.SMs
			run.After = -1
		} else {
			finished := heap.Pop(&running).(*BlockRun)
			run.SM = finished.SM
			run.Slot = finished.Slot
			run.Start = finished.End
			run.After = finished.Block
		}
		run.End = run.Start + durations[block%len(durations)]
		t.End = max(t.End, run.End)
		heap.Push(&running, run)
	}
	return t, nil
}

// timelineError says why a launch has no timeline, if it has none.
func timelineError(check LaunchCheck, durations []float64) error {
	for _, duration := range durations {
		inRange := duration > 0 && duration <= 1e12 // false for NaN too
		if !inRange {
			return fmt.Errorf("a block cannot take %v; a duration must be above 0 and at most 1e12", duration)
		}
	}
	switch {
	case !check.OK:
		return check.Err()
	case check.Device.SMs == 0:
		return fmt.Errorf("a timeline needs the SM count, which %s does not fix; "+
			"name a card, or give the count (--sms or WithSMs)", check.Device.inSentence())
	case check.Launch.Grid.Count() > MaxTimelineBlocks:
		return fmt.Errorf("a timeline places at most %d blocks, and this grid is %s; "+
			"Check summarises a grid of any size", MaxTimelineBlocks, check.Launch.Grid.Shape())
	case check.Waves == 0: // None of a made-up card's limits applies.
		return errors.New(check.Occupancy.Problems[0].String())
	}
	return nil
}

// runQueue is a heap of running blocks, the first to finish on top.
type runQueue []*BlockRun

func (q runQueue) Len() int { return len(q) }

func (q runQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }

func (q runQueue) Less(i, j int) bool {
	if q[i].End != q[j].End {
		return q[i].End < q[j].End
	}
	return q[i].Block < q[j].Block
}

func (q *runQueue) Push(run any) { *q = append(*q, run.(*BlockRun)) }

func (q *runQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

func (t Timeline) String() string { return t.explain().String() }

// Markdown prints the timeline for a notebook.
func (t Timeline) Markdown() string { return t.explain().Markdown() }

func (t Timeline) explain() *prose.Doc {
	const shown = 12 // of the blocks that start at once, and of those that wait
	var doc prose.Doc
	doc.Lead("One possible order for `%s` on %s: the last block ends at time %.6g.",
		t.Check.Launch.CUDA(), t.Check.Device.inSentence(), t.End)
	rows := [][]string{{"Block", "SM", "Slot", "Starts", "Ends", "Waits for"}}
	for block, run := range t.Runs {
		place := block // within its group: those that start at once, or those that wait
		waitsFor := ""
		if run.After >= 0 {
			place = block - t.Check.BlocksPerWave
			waitsFor = fmt.Sprint("block ", run.After)
		}
		isLast := block == len(t.Runs)-1
		switch {
		case place < shown || isLast:
			start := fmt.Sprintf("%.6g", run.Start)
			end := fmt.Sprintf("%.6g", run.End)
			rows = append(rows, prose.Row(block, run.SM, run.Slot, start, end, waitsFor))
		case place == shown:
			rows = append(rows, prose.Row("…", "", "", "", "", ""))
		}
	}
	doc.Table(rows)
	doc.Say("This is an illustration, not a measurement. " +
		"CUDA promises no placement or order, only that a block stays on one SM.")
	return &doc
}
