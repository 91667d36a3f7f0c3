package cuda

// The grader must know whether a program's work was shared among threads, or done by the host or by one thread. An
// audit gathers the counts for that, and passes no judgement.

import (
	"hash/maphash"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/host"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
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

	run  cudalab.Run // its Work, and what [audit.finish] sets
	seed maphash.Seed
	sent map[uint64]bool // the hash of each copy to the device
}

func newAudit(job cudalab.Job, costs *cudalab.Costs, launched func(*Launch)) *audit {
	return &audit{job: job, costs: costs, launched: launched, seed: maphash.MakeSeed(), sent: map[uint64]bool{}}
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
	return !a.job.Idle || slices.Contains(a.job.Keeps, launchName(kernel, shape))
}

// Copied is a part of [host.Auditor].
func (a *audit) Copied(at token.Pos, toDevice bool, data []byte) {
	a.costs.Add(cudalab.BytesCopied, lineAt(at), float64(len(data)))
	hash := maphash.Bytes(a.seed, data)
	if toDevice {
		a.sent[hash] = true
		return
	}
	a.run.Work.BytesBack += len(data)
	if !a.sent[hash] {
		a.run.Work.NewBytesBack += len(data)
	}
}

// add counts a launch that has ended.
func (a *audit) add(ran *warp.Result, launch *Launch) {
	const maxSerialLaunches = 100
	a.launched(launch)
	work := &a.run.Work
	if ran.ByLibrary() {
		work.ParallelLaunches++
		return
	}
	traffic, words := trafficOf(ran.Run)
	work.Statements += launch.Profile.Lanes
	work.Accesses += traffic.Lanes
	work.Words = max(work.Words, words)
	if !isSerial(ran.Run.Lengths, launch.Profile.Counts, traffic) {
		work.ParallelLaunches++
		return
	}
	work.SerialAccesses += traffic.Lanes
	name := launchName(ran.Kernel, ran.Shape)
	if !slices.Contains(work.SerialLaunches, name) && len(work.SerialLaunches) < maxSerialLaunches {
		work.SerialLaunches = append(work.SerialLaunches, name)
	}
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

// isSerial reports whether a launch had hardly more than one thread at work. The measure is how many warps as long as
// the longest it had, times the lanes of a warp that were active. The bar is low, so that a launch is not taken for
// serial because one of its rows is very long.
func isSerial(lengths engine.Lengths, counts Counts, traffic engine.Cost) bool {
	const fewThreads, manyAccesses = 3, 256
	lanes := float64(counts.Lanes) / float64(max(counts.Runs, 1))
	if traffic.Lanes >= manyAccesses { // All the lanes may go round a loop in which only one does anything.
		lanes = min(lanes, float64(traffic.Lanes)/float64(traffic.Requests))
	}
	warps := max(float64(lengths.Total)/float64(max(lengths.LongestWarp, 1)), 1)
	return warps*lanes < fewThreads
}

func (a *audit) finish(machine *host.Machine) {
	a.run.Steps = machine.StepsUsed()
	a.run.Returned = machine.Returned
	a.run.ReadClock = machine.ReadClock
}
