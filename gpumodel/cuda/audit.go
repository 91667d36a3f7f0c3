package cuda

// The grader must know whether a program's work was shared among threads, or done by the host or by one thread. An
// audit gathers the counts for that, and passes no judgement.

import (
	"bytes"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/host"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/cudalab"
)

// An audit follows one run of an answer.
type audit struct {
	job      cudalab.Job
	costs    *cudalab.Costs
	launched func(*Launch)

	space   *memory.Space   // of the run
	run     cudalab.Run     // its Work, and what [audit.finish] sets
	summed  int             // launches, of which the first are in the checksum
	isChore map[string]bool // by the name of each launch so far
}

func newAudit(job cudalab.Job, costs *cudalab.Costs, launched func(*Launch)) *audit {
	return &audit{job: job, costs: costs, launched: launched, isChore: map[string]bool{}}
}

func lineAt(at token.Pos) cudalab.Line {
	if at.File == nil {
		return cudalab.Line{}
	}
	return cudalab.Line{Source: at.File.Name, Number: int(at.Line)}
}

func launchName(kernel *ir.Func, shape gpumodel.Launch) string { return kernel.Name + shape.CUDA() }

// Admits is a part of [host.Auditor].
func (a *audit) Admits(at token.Pos, kernel *ir.Func, shape gpumodel.Launch) bool {
	a.costs.Add(cudalab.Launches, lineAt(at), 1)
	return !a.job.Idle || !kernel.Pos.InProgram() || slices.Contains(a.job.Keeps, launchName(kernel, shape))
}

// Copied is a part of [host.Auditor].
func (a *audit) Copied(at token.Pos, bytes uint64) {
	a.costs.Add(cudalab.BytesCopied, lineAt(at), float64(bytes))
}

// add counts a launch that has ended.
func (a *audit) add(ran *warp.Result, launch *Launch) {
	a.launched(launch)
	if ran.ByLibrary() {
		return
	}
	work := &a.run.Work
	traffic, words := trafficOf(ran.Run)
	work.Statements += launch.Profile.Lanes
	work.Accesses += traffic.Lanes
	work.Words = max(work.Words, words)
	a.addToChecksum(ran.Run)

	name := launchName(ran.Kernel, ran.Shape)
	switch {
	case isSerial(ran.Run.Lengths, launch.Profile.Counts, traffic):
		work.SerialAccesses += traffic.Lanes
	case !a.onlyCopied(ran.Run):
		work.RealLaunches++
		a.isChore[name] = false
	}
	if _, isKnown := a.isChore[name]; !isKnown {
		a.isChore[name] = true
	}
}

func (a *audit) addToChecksum(run *engine.Run) {
	const launches = 8
	a.summed++
	if a.summed > launches {
		return
	}
	for _, track := range run.Tracks {
		if block := a.space.BlockOf(track.Allocation); block != nil && track.Space == engine.Global {
			a.run.Work.Checksum = crc32.Update(a.run.Work.Checksum, crc32.IEEETable, block.Data)
		}
	}
}

// onlyCopied reports whether each array that a launch wrote to is now the same as another that it read.
func (a *audit) onlyCopied(run *engine.Run) bool {
	var read, written [][]byte
	for _, track := range run.Tracks {
		block := a.space.BlockOf(track.Allocation)
		switch {
		case track.Space != engine.Global:
		case block == nil || track.Distinct[engine.Atomic] > 0:
			return false
		case track.Distinct[engine.Store] > 0:
			written = append(written, block.Data)
		default:
			read = append(read, block.Data)
		}
	}
	for _, target := range written {
		isSource := func(source []byte) bool {
			shorter, longer := min(len(source), len(target)), max(len(source), len(target))
			return longer <= 2*shorter && bytes.Equal(source[:shorter], target[:shorter])
		}
		if !slices.ContainsFunc(read, isSource) {
			return false
		}
	}
	return written != nil
}

// trafficOf returns the cost of all a launch's accesses, and how many words of global memory they used.
func trafficOf(run *engine.Run) (all engine.Cost, words int) {
	const wordBytes = 4
	for _, track := range run.Tracks {
		var cost engine.Cost
		for _, stream := range track.Streams {
			cost.Add(stream.Cost)
		}
		if track.Space == engine.Global {
			words += min(slices.Max(track.Distinct[:])*run.SegmentSize, cost.Bytes) / wordBytes
		}
		if track.Space != engine.Constant {
			all.Add(cost)
		}
	}
	return all, words
}

// isSerial reports whether a launch had fewer than two threads at work. The measure is how many warps as long as
// the longest it had, times the lanes of a warp that were active. The bar is low, so that a launch is not taken for
// serial because one of its rows is very long.
func isSerial(lengths engine.Lengths, counts Counts, traffic engine.Cost) bool {
	const fewThreads, manyAccesses = 1.9, 256
	lanes := float64(counts.Lanes) / float64(max(counts.Runs, 1))
	if traffic.Lanes >= manyAccesses { // All the lanes may go round a loop in which only one does anything.
		lanes = min(lanes, float64(traffic.Lanes)/float64(traffic.Requests))
	}
	warps := max(float64(lengths.Total)/float64(max(lengths.LongestWarp, 1)), 1)
	return warps*lanes < fewThreads
}

func (a *audit) finish(machine *host.Machine) {
	const maxChores = 1000
	for _, name := range slices.Sorted(maps.Keys(a.isChore)) {
		if a.isChore[name] && len(a.run.Work.Chores) < maxChores {
			a.run.Work.Chores = append(a.run.Work.Chores, name)
		}
	}
	a.run.Work.UsedBLAS = machine.UsedBLAS
	a.run.Steps = machine.StepsUsed()
	a.run.Returned = machine.Returned
	a.run.MainResult = machine.MainResult
	a.run.ReadClock = machine.ReadClock
}
