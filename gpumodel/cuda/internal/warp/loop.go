package warp

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A loop is a compiled while, for or do.
type loop struct {
	line     *Line
	runs     *counter
	test     condition
	testLast bool
	body     stmt
	step     expr // or nil

	// These are for a loop that holds a stop.
	mayStop  bool
	poll     *pollPoint // or nil, if it is no wait
	testSpan span
	turnReg  int // holds the turn that the lanes are in
}

func (c *compiler) loop(s *ir.Stmt, line *Line) stmt {
	l := &loop{line: line, runs: c.counter(s, line), testLast: s.TestLast, mayStop: c.amidStops}
	outer := c.innermostLoop
	c.innermostLoop = &loopPlace{
		outer:     outer,
		site:      c.place(s.Pos).site,
		meets:     c.device.survey.ofStmt(s).has(meets),
		onlyTests: c.onlyTests(s),
	}
	if l.mayStop {
		l.turnReg = c.newRegister()
	}
	if w := c.device.survey.waits[s]; w != nil {
		l.poll = c.pollPoint(w, s)
	}

	l.test = func(w *warp) uint32 { return w.mask }
	l.testSpan.after = c.device.stops
	if s.Expr != nil {
		l.test = c.condition(s.Expr)
	}
	recorded := c.recorded(s)
	l.test = recorded.test(l.test)
	l.testSpan.last = c.device.stops
	l.body = c.stmt(s.Body)
	if s.Step != nil {
		clear(c.products)
		l.step = recorded.opening(c.expr(s.Step))
	}
	c.innermostLoop = outer
	if l.poll != nil && l.poll.polls && !l.poll.takesLock {
		return pausingInSecondTry(l.run, c.newStop(s.Pos))
	}
	return l.run
}

func (l *loop) run(w *warp) {
	entered := w.mask
	outerBroke := w.broke
	outerContinued := w.continued
	w.broke = 0
	var finished uint32 // the lanes for which the test has failed

	firstTurn := 0
	if w.seeking {
		firstTurn = int(w.regs[l.turnReg].lane(lowestLane(entered)))
	}
	for turn := firstTurn; w.mask != 0; turn++ {
		tests := turn > 0 || !l.testLast
		if l.mayStop {
			tests = l.prepareTurn(w, turn, firstTurn)
		} else {
			w.logLoop(l.line, tally.BeganTurn, turn)
		}
		if tests {
			w.countRun(l.runs)
			staying := l.test(w)
			w.countBranch(l.line, staying)
			finished |= w.mask &^ staying
			w.mask = staying
		}
		if w.mask == 0 {
			break
		}
		if !w.seeking {
			w.countTurn(l.line)
		}
		w.continued = 0
		l.body(w)
		w.mask |= w.continued
		if l.step != nil && w.mask != 0 {
			l.step(w)
		}
	}
	if entered&w.running != 0 {
		w.logLoop(l.line, tally.LeftLoop, 0)
		if l.poll != nil {
			w.headway++
		}
	}
	w.mask = finished | w.broke
	w.broke = outerBroke
	w.continued = outerContinued
}

// prepareTurn begins a turn of a loop that holds a stop, and reports whether it has a test to make.
func (l *loop) prepareTurn(w *warp, turn, firstTurn int) (tests bool) {
	w.regs[l.turnReg].setUniform(uint64(turn))
	if l.poll != nil {
		l.poll.beginTurn(w, turn, firstTurn)
	}
	if w.seeking {
		return !w.skips(l.testSpan)
	}
	if w.mask == 0 {
		return false
	}
	w.logLoop(l.line, tally.BeganTurn, turn)
	return turn > 0 || !l.testLast
}

// A loopPlace is a loop of the source, for a finding that involves its turns.
type loopPlace struct {
	outer *loopPlace
	site  *engine.Site
	meets bool // it has a barrier or a __syncwarp
	// onlyTests says that its turns change nothing, so it can end only by another thread's write.
	onlyTests bool
}

func (c *compiler) onlyTests(loop *ir.Stmt) bool {
	if c.device.survey.waits[loop] == nil || c.device.survey.ofStmt(loop).has(writes) {
		return false
	}
	assigns := false
	loop.Walk(func(e *ir.Expr) { assigns = assigns || e.Op == ir.Assign })
	return !assigns
}

// isBareWait is the engine's IsBareWait.
func (d *Device) isBareWait(site *engine.Site) bool {
	loop := d.loopOf[site]
	return loop != nil && loop.onlyTests
}

// loopAround is the engine's LoopAround.
func (d *Device) loopAround(a, b *engine.Site) (loop *engine.Site, synchronises bool) {
	for aroundA := d.loopOf[a]; aroundA != nil; aroundA = aroundA.outer {
		for aroundB := d.loopOf[b]; aroundB != nil; aroundB = aroundB.outer {
			if aroundA == aroundB {
				return aroundA.site, aroundA.meets
			}
		}
	}
	return nil, false
}
