package warp

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file lets lanes leave the tree of closures at a stop, and come back to it later.
//
// A stop is a place where lanes can be parked, or a call that leads to one. Stops are numbered in the
// order of compiling, so each node of the tree holds a span of numbers. To resume a path, the warp
// seeks: it runs the kernel from the top, with the path's registers, and skips every node whose span
// does not hold the stop at which the path stands. At that stop, seeking ends.
//
// A node on the way to a stop may need operands that were worked out before the lanes were parked,
// such as the a in "a + f(b)", or the test of an if. So each of those keeps its value in a register,
// and gives that when it is skipped.
//
// Only the direct parts of a node that holds a stop are wrapped in this way. All other code runs as if
// there were no waiting.

// A stop is a numbered place.
type stop struct {
	number int
	place
}

func (c *compiler) newStop(pos token.Pos) stop {
	c.device.stops++
	return stop{number: c.device.stops, place: c.place(pos)}
}

// A span is the numbers of the stops within a node, from after to last.
type span struct{ after, last int }

// spanOf compiles a node that has the given traits, and returns its span.
func (c *compiler) spanOf(found traits, compile func()) span {
	after := c.device.stops
	outer := c.amidStops
	c.amidStops = found.has(stops)
	compile()
	c.amidStops = outer
	return span{after: after, last: c.device.stops}
}

// skips reports whether the warp is seeking a stop that is not in a span.
func (w *warp) skips(s span) bool {
	if !w.seeking {
		return false
	}
	target := w.route[w.depth-1]
	return target <= s.after || s.last < target
}

// arriveIfTarget ends the seeking if this is the stop that was sought.
func (w *warp) arriveIfTarget(at stop) {
	if w.route[w.depth-1] == at.number {
		w.seeking = false
	}
}

// passThrough notes that the lanes are about to make a call that may stop.
func (w *warp) passThrough(call stop) {
	if !w.seeking {
		w.route = append(w.route[:w.depth-1], call.number)
	}
}

// neverChanges reports whether an expression gives the same value when it is worked out again, and
// costs nothing.
func neverChanges(e *ir.Expr) bool {
	return e.Op == ir.Const || e.Op == ir.BuiltinIndex || e.IsRegister() && !e.Var.Reassigned
}

// resumableExpr compiles an operand of a node that holds a stop.
func (c *compiler) resumableExpr(e *ir.Expr) expr {
	var inner expr
	within := c.spanOf(c.device.survey.ofExpr(e), func() { inner = c.exprOfOp(e) })
	kept := c.newRegister()
	return func(w *warp) *register {
		r := &w.regs[kept]
		if w.mask == 0 || w.skips(within) {
			return r
		}
		r.set(inner(w))
		w.mask &= w.running
		return r
	}
}

// resumableCondition is resumableExpr for a condition.
func (c *compiler) resumableCondition(e *ir.Expr, doubt doubter) condition {
	var inner condition
	within := c.spanOf(c.device.survey.ofExpr(e), func() { inner = c.conditionOfOp(e, doubt) })
	kept := c.newRegister()
	return func(w *warp) uint32 {
		r := &w.regs[kept]
		if w.mask == 0 || w.skips(within) {
			return r.nonZero() & w.mask
		}
		holds := inner(w)
		w.mask &= w.running
		holds &= w.mask
		r.setBool(holds, w.mask)
		return holds
	}
}

// resumableStmt compiles a statement within one that holds a stop. Its start is a stop too, at which
// lanes wait for others of their warp to catch up.
func (c *compiler) resumableStmt(s *ir.Stmt) stmt {
	start := c.newStop(s.Pos)
	var inner stmt
	within := c.spanOf(c.device.survey.ofStmt(s), func() { inner = c.recordedStmt(s, c.stmtOfKind(s, c.line(s.Pos))) })
	within.after = start.number - 1
	return func(w *warp) {
		switch {
		case w.skips(within):
			return
		case w.seeking:
			w.arriveIfTarget(start)
		case len(w.parked) > 0 && w.mask != 0 && w.waitsForOthers(start):
			w.park(start, w.mask, ready)
			return
		}
		inner(w)
		w.mask &= w.running
	}
}

// How a lane left a block, as resumableCleanup keeps it. A goto is leftByGoto plus its label's register.
const (
	leftByReturn = iota
	leftByItsEnd
	leftByBreak
	leftByContinue
	leftByGoto
)

// resumableCleanup is withCleanup for a destructor that may stop. Its lanes have already left the
// block, so each keeps in a register how it did, and acts on that only after the destructor.
func (c *compiler) resumableCleanup(body stmt, cleanup expr) stmt {
	kept := c.newRegister()
	labels := c.allLabelRegs
	waysOut := func(w *warp, visit func(way uint64, lanes *uint32)) {
		visit(leftByItsEnd, &w.mask)
		visit(leftByBreak, &w.broke)
		visit(leftByContinue, &w.continued)
		for _, label := range labels {
			visit(leftByGoto+uint64(label), &w.regs[label].live)
		}
	}
	return func(w *warp) {
		entered := w.mask
		body(w)
		entered &= w.running
		if entered == 0 {
			return
		}
		ways := &w.regs[kept]
		if !w.seeking {
			ways.setUniform(leftByReturn).live = entered
			waysOut(w, func(way uint64, lanes *uint32) {
				ways.merge(new(register).setUniform(way), *lanes&entered)
				*lanes &^= entered
			})
		}
		w.mask = entered
		cleanup(w)
		finished := w.mask
		w.mask = 0
		waysOut(w, func(way uint64, lanes *uint32) { *lanes |= ways.equalTo(way) & finished })
	}
}
