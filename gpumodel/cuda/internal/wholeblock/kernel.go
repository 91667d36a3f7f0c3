package wholeblock

import (
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/halt"
)

// A Kernel is a kernel that has been compiled for blocks of one size.
type Kernel struct {
	block
	BlockDim gpumodel.Dim3

	entry   *function
	written written
	crew    crew
}

// A Launch is what the blocks of one launch share.
type Launch struct {
	Run    *engine.Run
	Work   *Work
	Args   []uint64
	Shared []*memory.Block // of the shared variables that the kernel uses
}

// A block is the state of the running block, and what is kept from one to the next.
type block struct {
	Launch
	plan  *Plan
	warps int
	lanes int // in all the warps, with or without a thread

	threadIdx, blockIdx, blockDim, gridDim [3]value

	everyone group
	active   group
	listed   listedSet
	alive    threadSet // those that have not returned from the kernel
	lastCall *caller   // the latest that the program's own code made

	turns, maxTurns int64
	nextPoll        int64 // the turn at which to look for an interrupt

	memoBytes int
	rowBytes  int
	groupIDs  memo[threadSet, int]
	scratch   [4]row // for an operation's operands, and its result
	lines     []*line
	objects   []*object
	effortState

	memoryState
}

// A line holds the block's counts for a line of the source, until they are committed.
type line struct {
	tally.Counts
	total *tally.Counts
}

// Compile compiles a kernel that package warp has compiled, and that has no [engine.Ordering].
func Compile(plan *Plan, kernel *ir.Func, blockDim gpumodel.Dim3) *Kernel {
	return compile(plan, findWritten(kernel), blockDim)
}

func compile(plan *Plan, w written, blockDim gpumodel.Dim3) *Kernel {
	k := &Kernel{BlockDim: blockDim, written: w}
	b := &k.block
	b.plan = plan
	b.warps = (blockDim.Count() + warpSize - 1) / warpSize
	b.lanes = b.warps * warpSize
	for i := range b.scratch {
		b.scratch[i] = b.newRow()
	}
	b.setThreads(blockDim)
	k.entry = newCompiler(b).kernel(w.kernel)
	return k
}

func (b *block) setThreads(blockDim gpumodel.Dim3) {
	threads := blockDim.Count()
	var everyone threadSet
	var axes [3][]uint64
	for lane := range b.lanes {
		// A lane with no thread repeats the last one, so that it does not widen a shape.
		thread := min(lane, threads-1)
		everyone[thread/warpSize] |= 1 << (thread % warpSize)
		for axis, index := range axesOf(engine.Position(blockDim, thread)) {
			axes[axis] = append(axes[axis], index.base)
		}
	}
	for axis := range axes {
		b.threadIdx[axis] = shaped(axes[axis])
	}
	b.blockDim = axesOf(blockDim)
	b.everyone.set = everyone
	b.activate(&everyone)
	b.everyone = b.active
}

func axesOf(d gpumodel.Dim3) [3]value {
	return [3]value{uniform(uint64(d.X)), uniform(uint64(d.Y)), uniform(uint64(d.Z))}
}

// IsStale reports whether the kernel has no room left to remember anything, and should be compiled afresh.
func (k *Kernel) IsStale() bool { return k.memoBytes > maxMemoBytes }

// Begin readies the kernel for a launch, which [Kernel.End] must end.
func (k *Kernel) Begin(launch Launch) {
	k.Launch = launch
	k.gridDim = axesOf(launch.Run.Launch.Grid)
	k.mayWrite = k.written.inLaunch(k.plan, launch.Args)
	k.buffers = map[*memory.Block]*buffer{}
}

// End lets go of the launch, and of the memory that only its blocks needed.
func (k *Kernel) End() {
	k.Launch = Launch{}
	for _, a := range k.accesses {
		a.uses = nil
	}
	k.launchState = launchState{}
	k.crew.waveState = waveState{}
	for _, helper := range k.crew.helpers {
		helper.End()
	}
}

// RunBlock runs the block that the engine has just begun, and returns its turns of loops and calls, by all its warps.
// If that takes more than maxTurns, or anything else is in doubt, it reports false. All is then as it was, except that
// shared memory must be made unset again.
func (k *Kernel) RunBlock(maxTurns int64) (turns int64, ok bool) {
	turns, ok = k.commitFromAhead(maxTurns)
	if ok {
		k.Work.BlocksAhead++
	} else if turns, ok = k.runInTurn(maxTurns); !ok {
		return 0, false
	}
	k.Work.Blocks++
	k.crew.blockTurns = turns
	return turns, true
}

func (k *Kernel) runInTurn(maxTurns int64) (turns int64, ok bool) {
	k.begin(k.Run.Block(), maxTurns)
	if !attempt(k.runThreads) || !attempt(k.prepareToCommit) {
		k.rollBack()
		return 0, false
	}
	k.commit()
	return k.turns, true
}

func (b *block) begin(number int, maxTurns int64) {
	b.blockIdx = axesOf(engine.Position(b.Run.Launch.Grid, number))
	b.active = b.everyone
	b.alive = b.everyone.set
	b.lastCall = nil
	b.turns = 0
	b.maxTurns = maxTurns
	b.nextPoll = 0
	for _, l := range b.lines {
		l.Counts = tally.Counts{}
	}
	b.isSampled = b.Run.IsSampled(number)
	b.clearEfforts()
	b.beginJournal()
}

// givenUp is the panic that abandons a block.
type givenUp struct{}

func giveUp() { panic(givenUp{}) }

// attempt reports whether some work was not given up.
func attempt(work func()) (ok bool) {
	defer func() {
		if reason := recover(); reason != nil && reason != (givenUp{}) {
			panic(reason)
		}
	}()
	work()
	return true
}

func (k *Kernel) runThreads() {
	b := &k.block
	k.entry.enter()
	for i, arg := range k.Args {
		k.entry.params[i].declare(b, uniform(arg))
	}
	k.entry.copyStructArguments(b)
	k.entry.body(b)
	b.endPhase()
}

// turnsPerPoll is how many turns pass between two looks for an interrupt.
const turnsPerPoll = 1 << 12

// countTurns counts so many turns of a loop, or calls, for each active warp.
func (b *block) countTurns(n int) {
	b.turns += int64(n * b.active.warps)
	if b.turns < b.nextPoll {
		return
	}
	if b.turns > b.maxTurns {
		giveUp()
	}
	halt.Poll()
	b.nextPoll = min(b.turns+turnsPerPoll, b.maxTurns+1)
}
