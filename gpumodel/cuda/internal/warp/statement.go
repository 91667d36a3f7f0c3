package warp

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/unset"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Control flow moves lanes out of the warp's mask, and later back in. A lane that is out waits in
// one of these places until the construct that it waits for takes it back:
//
//	a branch not taken, a loop's failed test   a variable of that statement's closure
//	break, continue                            w.broke, w.continued
//	goto, a case of a switch                   the live lanes of the label's register
//	return                                     nowhere: the call restores its own mask
//
// Lanes that wait for other threads are another matter: see path.go.

func doNothing(*warp) {}

// stmt compiles a statement, which may be nil.
func (c *compiler) stmt(s *ir.Stmt) stmt {
	if s == nil {
		return doNothing
	}
	straightLine := s.Kind == ir.Eval || s.Kind == ir.Return || s.Kind == ir.Block
	if !straightLine {
		clear(c.products)
		defer clear(c.products)
	}
	nextReg := c.nextReg
	var compiled stmt
	if c.amidStops {
		compiled = c.resumableStmt(s)
	} else {
		compiled = c.recordedStmt(s, c.stmtOfKind(s, c.line(s.Pos)))
	}
	c.nextReg = nextReg // Its temporaries are free again.
	return compiled
}

func (c *compiler) stmtOfKind(s *ir.Stmt, line *Line) stmt {
	switch s.Kind {
	case ir.Eval:
		c.dropped = s.Expr
		e := c.expr(s.Expr)
		runs := c.counter(s, line)
		return func(w *warp) {
			w.countRun(runs)
			e(w)
		}
	case ir.Block:
		return c.block(s)
	case ir.Try: // Nothing is thrown here, so no handler can run.
		return c.stmt(s.Body)
	case ir.If:
		return c.ifOrChoice(s, line)
	case ir.Loop:
		return c.loop(s, line)
	case ir.Switch:
		return c.switchStmt(s, line)
	case ir.Break:
		runs := c.counter(s, line)
		return func(w *warp) {
			w.countRun(runs)
			w.broke |= w.mask
			w.mask = 0
		}
	case ir.Continue:
		runs := c.counter(s, line)
		return func(w *warp) {
			w.countRun(runs)
			w.continued |= w.mask
			w.mask = 0
		}
	case ir.Goto:
		return c.gotoStmt(s, line)
	case ir.Return:
		return c.returnStmt(s, line)
	default: // A label is its block's business.
		return doNothing
	}
}

func (c *compiler) gotoStmt(s *ir.Stmt, line *Line) stmt {
	label := c.labelRegs[s.Target]
	var poll *pollPoint
	if c.jumpPoll != nil {
		poll = c.pollPoint(c.jumpPoll, s)
	}
	runs := c.counter(s, line)
	return func(w *warp) {
		w.countRun(runs)
		w.countTurn(line)
		if poll != nil {
			poll.jump(w)
		}
		w.regs[label].live |= w.mask
		w.mask = 0
	}
}

func (c *compiler) returnStmt(s *ir.Stmt, line *Line) stmt {
	var value expr
	if s.Expr != nil {
		value = c.expr(s.Expr)
	}
	runs := c.counter(s, line)
	return func(w *warp) {
		w.countRun(runs)
		if value != nil {
			result := value(w)
			w.regs[resultReg].merge(result, w.mask)
		}
		w.mask = 0
	}
}

func (c *compiler) block(s *ir.Stmt) stmt {
	steps := make([]stmt, len(s.List))
	labels := make([]int, len(s.List))
	lastStops := make([]int, len(s.List))
	for i, inner := range s.List {
		steps[i] = c.stmt(inner)
		labels[i] = c.labelRegs[inner]
		lastStops[i] = c.device.stops
	}
	var run stmt
	switch {
	case slices.ContainsFunc(labels, func(reg int) bool { return reg != noLabel }):
		run = newLabelledBlock(steps, labels).run
	case len(steps) == 1:
		run = steps[0]
	default:
		run = inOrder(steps, lastStops)
	}
	for _, e := range s.Cleanup {
		if c.device.survey.ofExpr(e).has(stops) {
			run = c.resumableCleanup(run, c.expr(e))
		} else {
			run = withCleanup(run, c.expr(e))
		}
	}
	return run
}

// inOrder is given, for each step, the number of the last stop up to its end. A warp that seeks one goes straight
// there.
func inOrder(steps []stmt, lastStops []int) stmt {
	return func(w *warp) {
		first := 0
		if w.seeking {
			first, _ = slices.BinarySearch(lastStops, w.route[w.depth-1])
		}
		for _, step := range steps[first:] {
			step(w)
			if w.mask == 0 {
				return
			}
		}
	}
}

// withCleanup runs a destructor after body, in every lane that entered it, however the lane left.
func withCleanup(body stmt, cleanup expr) stmt {
	return func(w *warp) {
		entered := w.mask
		body(w)
		entered &= w.running
		if entered == 0 { // The body of a switch is entered only at its labels.
			return
		}
		goingOn := w.mask
		w.mask = entered
		cleanup(w)
		w.mask = goingOn
	}
}

// A labelledBlock is a block in which lanes join at labels.
type labelledBlock struct {
	steps     []stmt
	labels    []int // by step: its register if it is a label, and otherwise noLabel
	positions []int // the steps that are labels
}

func newLabelledBlock(steps []stmt, labels []int) *labelledBlock {
	b := &labelledBlock{steps: steps, labels: labels}
	for i, reg := range labels {
		if reg != noLabel {
			b.positions = append(b.positions, i)
		}
	}
	return b
}

// run takes the steps in order. When some lanes jump back, the others are parked until those have
// caught up, so that all meet again after a loop made of goto.
func (b *labelledBlock) run(w *warp) {
	var parked []uint32 // by the step that they have finished; nil until a lane jumps back
	for i := 0; i < len(b.steps); {
		if label := b.labels[i]; label != noLabel {
			w.mask |= w.regs[label].live
			w.regs[label].live = 0
		} else if w.mask != 0 {
			b.steps[i](w)
		}
		if parked != nil {
			w.mask |= parked[i]
			parked[i] = 0
		}

		target, jumpedBack := b.labelAwaitedBefore(w, i)
		if !jumpedBack {
			i++
			continue
		}
		if parked == nil {
			parked = make([]uint32, len(b.steps))
		}
		parked[i] = w.mask
		w.mask = 0
		i = target
	}
}

// labelAwaitedBefore returns the first label before a step at which any lane waits.
func (b *labelledBlock) labelAwaitedBefore(w *warp, step int) (position int, found bool) {
	for _, position := range b.positions {
		if position < step && w.regs[b.labels[position]].live != 0 {
			return position, true
		}
	}
	return 0, false
}

func (c *compiler) ifStmt(s *ir.Stmt, line *Line, holds condition) stmt {
	if c.device.survey.ofExpr(s.Expr).has(looks) {
		holds = deciding(engine.Observes, holds)
	}
	holds = c.recorded(s).test(holds)
	firstArm := c.stmt(s.Body)
	clear(c.products)
	secondArm := c.stmt(s.Else)
	hasElse := s.Else != nil
	elseFirst := runsElseFirst(s)
	if elseFirst {
		firstArm, secondArm = secondArm, firstArm
	}
	runs := c.counter(s, line)
	return func(w *warp) {
		w.countRun(runs)
		firstLanes := holds(w)
		w.countBranch(line, firstLanes)
		if elseFirst {
			firstLanes = w.mask &^ firstLanes
		}
		waiting := w.mask &^ firstLanes
		w.mask = firstLanes
		if firstLanes != 0 {
			firstArm(w)
		}
		if hasElse && waiting != 0 {
			w.mask, waiting = waiting, w.mask
			secondArm(w)
		}
		w.mask |= waiting
	}
}

// runsElseFirst gives the order of an if's branches. CUDA leaves that open, and printf shows it. Cards mostly take the
// else first, but not after a test such as "threadIdx.x == 0".
func runsElseFirst(s *ir.Stmt) bool { return s.Else != nil && !testsForZero(s.Expr) }

// testsForZero reports whether e compares a plain name with 0.
func testsForZero(e *ir.Expr) bool {
	if e.Op != ir.Eq {
		return false
	}
	left, right := e.Args[0], e.Args[1]
	return len(left.Args) == 0 && right.Op == ir.Const && right.Value == 0
}

// switchStmt sends each lane to wait at its label, and then runs the body with no lane active, so
// that the lanes join as their labels are reached.
func (c *compiler) switchStmt(s *ir.Stmt, line *Line) stmt {
	value := c.recorded(s).choice(c.used(s.Expr, unset.Branch))
	body := c.stmt(s.Body)
	labels := caseLabels{byValue: map[uint64]int{}, otherwise: c.labelRegs[s.Default]}
	for n, label := range s.Cases {
		labels.byValue[n] = c.labelRegs[label]
	}
	runs := c.counter(s, line)
	return func(w *warp) {
		w.countRun(runs)
		values := value(w)
		var unmatched uint32
		if !w.seeking { // Lanes that seek are past their labels.
			unmatched = labels.send(w, values, line)
		}
		outerBroke := w.broke
		w.broke = 0
		body(w)
		w.mask |= w.broke | unmatched
		w.broke = outerBroke
	}
}

// caseLabels holds the registers of a switch's labels.
type caseLabels struct {
	byValue   map[uint64]int
	otherwise int // the default, or noLabel
}

// send moves each active lane to wait at the label for its value, and returns those that have none.
func (l caseLabels) send(w *warp, values *register, line *Line) (unmatched uint32) {
	for rest := w.mask; rest != 0; {
		n := values.lane(lowestLane(rest))
		group := rest & values.equalTo(n)
		if label := l.find(n); label != noLabel {
			w.regs[label].live |= group
		} else {
			unmatched |= group
		}
		rest &^= group
	}

	// The warp diverges unless all its lanes went the way of the first.
	withFirst := unmatched
	if label := l.find(values.lane(lowestLane(w.mask))); label != noLabel {
		withFirst = w.regs[label].live
	}
	w.countBranch(line, withFirst)
	w.mask = 0
	return unmatched
}

func (l caseLabels) find(value uint64) int {
	if label, ok := l.byValue[value]; ok {
		return label
	}
	return l.otherwise
}
