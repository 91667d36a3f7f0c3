package gpumodel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/internal/prose"
)

// usualBlockSize is the size that breaks a tie: a common starting point.
const usualBlockSize = 256

// Choice is the launches worth timing for a job, best first.
type Choice struct {
	Elements   int        `json:"elements"`
	Candidates Comparison `json:"candidates"`
}

// ChooseLaunch ranks launches of whole warps that give each of n elements a
// thread: first by the SMs that they reach, then by the threads that run at
// once, then by nearness to 256 threads a block.
func (d Device) ChooseLaunch(n, regs, sharedMem int) (Choice, error) {
	if n < 1 {
		return Choice{}, fmt.Errorf("there must be at least 1 element to launch for, not %d", n)
	}
	candidates, err := d.candidateLaunches(n, regs, sharedMem)
	if err != nil {
		return Choice{}, err
	}
	runningAtOnce := func(c LaunchCheck) int {
		sms := cmp.Or(d.SMs, 1)
		return min(n, times(c.Occupancy.ThreadsPerSM, sms))
	}
	slices.SortStableFunc(candidates, func(a, b LaunchCheck) int {
		return cmp.Or(
			cmp.Compare(b.SMsUsed, a.SMsUsed),
			cmp.Compare(runningAtOnce(b), runningAtOnce(a)),
			cmp.Compare(distanceFromUsual(a.Launch.Block.X), distanceFromUsual(b.Launch.Block.X)),
		)
	})
	const shown = 4
	return Choice{Elements: n, Candidates: candidates[:min(len(candidates), shown)]}, nil
}

// candidateLaunches returns each launch of whole warps that covers n elements and
// runs. If none runs, the error gives the refusal of an ordinary block size.
func (d Device) candidateLaunches(n, regs, sharedMem int) (Comparison, error) {
	var candidates Comparison
	var refusal error
	for _, size := range d.blockSizes() {
		launch := Cover(Dim(n), Dim(size)).WithRegs(regs).WithSharedMem(sharedMem)
		launch.OptIn = exceeds(sharedMem, d.MaxSharedMem)
		check := d.Check(launch)
		everyWarpHasWork := size < plus(n, WarpSize)
		if check.OK && everyWarpHasWork {
			candidates = append(candidates, check)
		}
		if !check.OK && size <= usualBlockSize {
			refusal = check.Err()
		}
	}
	if len(candidates) == 0 {
		return nil, fmt.Errorf("no block size gives %s a thread each: %w", prose.Count(n, "element"), refusal)
	}
	return candidates, nil
}

// distanceFromUsual is the ratio of a block size to the usual one, in sixteenths
// and with the larger on top, so that half the size is as far as double.
func distanceFromUsual(size int) int {
	return 16 * max(size, usualBlockSize) / min(size, usualBlockSize)
}

func (c Choice) String() string { return c.explain().String() }

// Markdown explains the choice for a notebook.
func (c Choice) Markdown() string { return c.explain().Markdown() }

func (c Choice) explain() *prose.Doc {
	var doc prose.Doc
	if len(c.Candidates) == 0 {
		return &doc
	}
	best := c.Candidates[0]
	size := best.Launch.Block.X
	warps := prose.Count(size/WarpSize, "warp")
	blocks := prose.Count(best.Launch.Grid.X, "block")
	spareThreads := prose.Count((size-c.Elements%size)%size, "thread")
	doc.Lead("For %s on %s, start from `%s`.",
		prose.Count(c.Elements, "element"), best.Device.inSentence(), best.Launch.CUDA())
	doc.List(
		fmt.Sprintf("Take whole warps: a block of %d threads is %s, with no idle lane.", size, warps),
		fmt.Sprintf("Round the block count up: %d ÷ %d needs %s.", c.Elements, size, blocks),
		fmt.Sprintf("Guard with `if (i < n)`: this launch has %s past the end.", spareThreads))
	doc.Table(c.Candidates.rows())
	doc.Lines(
		"They are ranked by the SMs that they reach, then by occupancy, then by nearness to the usual 256 threads.",
		notAlwaysFaster)
	return &doc
}
