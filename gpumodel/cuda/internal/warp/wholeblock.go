package warp

import (
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/wholeblock"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// This file offers blocks to package wholeblock, which runs most of them far faster, with the same results. While a
// function is compiled here, what is decided goes into a plan for that package to follow.

// maxMisses bounds the pause after blocks that it gave up, at 1<<maxMisses blocks.
const maxMisses = 8

// speedUp is about how many times as fast a fast path is.
const speedUp = 8

// NoteFastSteps is told of the steps that a fast path has taken. A limit is there to end an endless loop in some time,
// so it may allow more of those.
func (d *Device) NoteFastSteps(steps int64) {
	if d.Discounts {
		refund := steps - steps/speedUp
		d.Steps += refund
		d.Refunded += refund
	}
}

// A fastPath is a launch's use of package wholeblock.
type fastPath struct {
	kernel *wholeblock.Kernel // nil until a block is offered
	misses int                // how many blocks in a row it has given up
	pause  int                // how many to run here before the next is offered
}

func (d *Device) newPlan() *wholeblock.Plan {
	return &wholeblock.Plan{
		Space:     d.space,
		Line:      func(pos token.Pos) *tally.Counts { return countsOf(d.line(pos)) },
		Statement: d.statementOf,
		Address:   d.addressOf,
		ElseFirst: runsElseFirst,
		MayWait:   func(loop *ir.Stmt) bool { return d.survey.waits[loop] != nil },
	}
}

func countsOf(line *Line) *tally.Counts {
	if line == nil {
		return nil
	}
	return &line.Counts
}

func (d *Device) statementOf(s *ir.Stmt) *tally.Statement {
	if counter := d.counters[s]; counter != nil {
		return &counter.Statement
	}
	return nil
}

func (p place) inPlan() wholeblock.Place {
	return wholeblock.Place{Line: countsOf(p.line), Site: p.site}
}

// planAccess adds an access that an expression makes, unless it is one that takes part in synchronising or is packed.
func (c *compiler) planAccess(e *ir.Expr, a *access) {
	onlyReturnsValue := a.Op == engine.Atomic && a.manner == engine.Observes
	if a.manner != 0 && !onlyReturnsValue || a.packed {
		return
	}
	planned := a.inPlan()
	planned.Size = a.Size
	planned.Manner = a.manner
	planned.Form = a.Form
	c.device.plan.Accesses.Add(wholeblock.Access{Expr: e, Op: a.Op}, planned)
}

// planned is [shuffle.sourceOf] for the plan. It refuses what [shuffle.checkArguments] has words for.
func (s shuffle) planned(lane, n, width int) (from int, ok bool) {
	return s.sourceOf(lane, n, width), isShuffleWidth(uint32(width)) && n < warpSize
}

// mayRunWhole reports whether the block that has just begun is one to offer.
func (l *launch) mayRunWhole() bool {
	r := l.Run
	isOrdinary := r.Ordering == engine.Ordering{} && !r.Backwards && !l.entry.traits.has(allocates)
	isTraced := l.logging || l.recording || r.IsTracing() || r.OnRequest != nil
	return l.device.WholeBlocks != nil && isOrdinary && l.device.UnsetArgs == nil && !isTraced
}

func (d *Device) compileWhole(f *function, blockDim gpumodel.Dim3) *wholeblock.Kernel {
	if f.whole == nil || f.whole.BlockDim != blockDim || f.whole.IsStale() {
		f.whole = wholeblock.Compile(d.plan, f.Func, blockDim)
	}
	return f.whole
}

// runWhole reports whether it has run the block that has just begun.
func (l *launch) runWhole() bool {
	fast := &l.fast
	if !l.mayRunWhole() {
		return false
	}
	if fast.pause > 0 {
		fast.pause--
		return false
	}
	if fast.kernel == nil {
		fast.kernel = l.device.compileWhole(l.entry, l.Shape.Block)
		fast.kernel.Begin(wholeblock.Launch{
			Run:    l.Run,
			Work:   l.device.WholeBlocks,
			Args:   l.args,
			Shared: l.device.sharedBlocks,
		})
	}
	// A block that would pass a limit is run here, which knows where it does.
	turns, ok := fast.kernel.RunBlock(min(l.Run.StepLimit, l.device.Steps/turnCost))
	if !ok {
		fast.pause = 1<<fast.misses - 1
		fast.misses = min(fast.misses+1, maxMisses)
		l.forgetShared()
		return false
	}
	fast.misses = 0
	starting := int64(warpCost * len(l.warps))
	polled := turns - turns%turnsPerPoll
	l.Run.Patience.Spend((starting + turns*turnCost) / speedUp)
	l.device.NoteFastSteps(starting + polled*turnCost)
	l.Run.Owner.Steps(polled)
	l.spend(int(polled) * turnCost)
	return true
}
