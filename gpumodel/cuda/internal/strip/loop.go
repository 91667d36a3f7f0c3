package strip

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// The turns in a strip.
const (
	maxTurns = 512
	minTurns = 16 // Fewer cost more than they save.
)

// maxMisses bounds the pause after strips that did not pay, at 1<<maxMisses turns.
const maxMisses = 14

// Host is what a loop needs to know of the code around it.
type Host struct {
	Space  *memory.Space
	Random Generator
	// Cell returns the cell of a local variable of the loop's function.
	Cell func(*ir.Var) Cell
	// Pure returns a library function that only computes, or nil.
	Pure func(*ir.Func) arith.Function
	// Inlines reports whether the host makes no real call of a function, which then costs no step.
	Inlines func(*ir.Func) bool
}

// A Cell is where the host keeps a local variable's value, or its address if it is in memory.
type Cell struct {
	Word    *uint64
	IsSet   func() bool
	MarkSet func()
}

// A Runner holds the strip in progress. All the loops of a program share one, and its zero value is ready for use.
type Runner struct {
	// Taken counts the turns that strips have taken.
	Taken int64

	*Loop
	turns      int        // that are left in the strip
	steps      int        // that each of them has cost
	innerTurns int        // of the loops within each
	callSite   *token.Pos // of the latest call in the program's own code, or nil
	result     value      // of the inlined function that is returning

	rows
	variables     []*place // that the strip has used
	elements      []*place // likewise; those past its length are kept for later strips
	gathers       []gather
	scatters      []scatter
	retired       []area // see inner.go
	writtenBlocks []*memory.Block
	readsFarApart bool // some load does not go to neighbouring elements
	drawn         int  // how often each turn has called rand so far
}

// A Loop is one loop of the source.
type Loop struct {
	// Pause is how many turns the host should take itself before it calls [Loop.Run]. The host counts it down.
	Pause int

	host         Host
	source       *ir.Stmt
	runner       *Runner
	test         condition // nil until the loop has shown itself to be long enough
	turn         stmt
	length       int // of the next strip
	misses       int // how many tries in a row did not pay
	drawsPerTurn int // how often a turn called rand in the last strip
}

// NewLoop returns the fast path for a loop.
func (r *Runner) NewLoop(source *ir.Stmt, host Host) *Loop {
	return &Loop{Pause: minTurns, host: host, source: source, runner: r, length: maxTurns}
}

// Work is what some turns came to, besides their results.
type Work struct {
	Steps    int
	CallSite *token.Pos // of their last call in the program's own code, or nil
}

// Run takes as many whole turns as it can, in at most so many steps. The loop must be about to make its test.
func (l *Loop) Run(maxSteps int) (work Work) {
	if l.test == nil {
		l.compile()
	}
	r := l.runner
	taken := 0
	for work.Steps < maxSteps {
		length := l.length
		if !r.try(l, maxSteps-work.Steps) {
			break
		}
		r.commit()
		taken += r.turns
		work.Steps += r.turns * r.steps
		work.CallSite = r.callSite
		if r.turns < length {
			break
		}
		l.length = min(2*length, maxTurns)
	}
	r.Taken += int64(taken)
	l.learnFrom(taken)
	return work
}

// learnFrom keeps a loop that does not suit strips from wasting much time on them.
func (l *Loop) learnFrom(taken int) {
	l.length = min(max(2*taken, wideTurns), maxTurns)
	if taken >= minTurns {
		l.misses = 0
	} else {
		l.misses = min(l.misses+1, maxMisses)
	}
	l.Pause = 1<<l.misses - 1
}

// givenUp is the panic that abandons a strip.
type givenUp struct{}

func giveUp() { panic(givenUp{}) }

// try works out a strip, and reports whether it has any turn to commit.
func (r *Runner) try(l *Loop, maxSteps int) (ok bool) {
	defer func() {
		if reason := recover(); reason != nil && reason != (givenUp{}) {
			panic(reason)
		}
	}()
	r.begin(l, min(l.length, maxSteps))
	if !l.test(r) || l.turn(r) != finished {
		return false
	}
	r.cut(maxSteps / r.steps)
	r.checkDraws()
	r.settle(r.variables)
	r.settle(r.elements)
	r.checkOverlaps()
	r.checkScatters()
	return true
}

func (r *Runner) begin(l *Loop, turns int) {
	for _, p := range r.variables {
		p.use = use{}
	}
	r.Loop = l
	r.turns = turns
	r.steps = 0
	r.innerTurns = 0
	r.callSite = nil
	r.rowsInUse = 0
	r.variables = r.variables[:0]
	r.elements = r.elements[:0]
	r.gathers = r.gathers[:0]
	r.scatters = r.scatters[:0]
	r.retired = r.retired[:0]
	r.writtenBlocks = r.writtenBlocks[:0]
	r.readsFarApart = false
	r.drawn = 0
}

// cut leaves at most so many turns in the strip.
func (r *Runner) cut(turns int) {
	if turns <= 0 {
		giveUp()
	}
	r.turns = min(r.turns, turns)
}

// decide reports whether a condition holds in the first turn, and cuts the strip where that changes.
func (r *Runner) decide(condition value) bool {
	holds := condition.at(0) != 0
	if condition.isUniform() {
		return holds
	}
	for turn, x := range r.spread(condition) {
		if (x != 0) != holds {
			r.cut(turn)
			break
		}
	}
	return holds
}

// commit makes the strip's changes.
func (r *Runner) commit() {
	for _, p := range r.variables {
		if p.written && p.cell.Word != nil {
			*p.cell.Word = p.value.at(r.turns - 1)
			p.cell.MarkSet()
		}
	}
	for _, p := range r.elements {
		if p.written {
			r.store(p)
		}
	}
	for _, s := range r.scatters {
		s.commit(r.turns)
	}
	if r.drawn > 0 {
		r.host.Random.Skip(r.turns * r.drawn)
	}
}
