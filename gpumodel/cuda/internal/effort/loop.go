package effort

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// This file finds whether a loop only counts, and so how far the compiler unrolls it.

// A loop is what is known of one.
type loop struct {
	survey
	counters []*ir.Var // that move by the same amount in each turn
	turns    int       // if it is unrolled wholly; otherwise 0
	// together is how many of its turns the compiler lays side by side.
	together int
}

// How far loops are unrolled.
const (
	maxUnrolled = 512 // statements, for a loop to be unrolled wholly
	usualUnroll = 4
	shortUnroll = 8  // for a loop of one statement
	maxTogether = 16 // There are not the registers to have more turns' loads under way.
)

// An increment is "counter += stride" or "counter -= stride".
type increment struct {
	counter *ir.Var
	stride  *ir.Expr
}

// surveyLoop is given the expression of the statement before the loop, which may be nil.
func (r *Reckoner) surveyLoop(outer *survey, stmt *ir.Stmt, before *ir.Expr) {
	l := &loop{together: 1}
	r.loops[stmt] = l
	r.surveyStmt(&l.survey, stmt.Body, true)
	r.surveyExpr(&l.survey, stmt.Expr)
	r.surveyExpr(&l.survey, stmt.Step)

	closing := closingIncrements(stmt.Body)
	l.size -= len(closing)
	for _, step := range append(closing, incrementsIn(stmt.Step)...) {
		if l.assigned[step.counter] != 1 || l.changes(step.stride) {
			continue
		}
		l.counters = append(l.counters, step.counter)
		// With a stride that is not constant, as in a grid-stride loop, to find the turns would take a division.
		if l.isTestOf(stmt.Expr, step.counter) && !l.isIrregular && step.stride.Op == ir.Const {
			l.unroll(constantTurns(step, before, stmt.Expr))
		}
	}
	outer.include(&l.survey)
	outer.size += l.size * max(l.turns-1, 0)
	outer.isIrregular = outer.isIrregular || l.turns == 0
	outer.branches = true
}

// unroll is given 0 if the turns are not known.
func (l *loop) unroll(turns int) {
	switch {
	case turns > 0 && turns*max(l.size, 1) <= maxUnrolled:
		l.turns = turns
		l.together = min(turns, maxTogether)
	case l.size == 1:
		l.together = shortUnroll
	default:
		l.together = usualUnroll
	}
}

// isTestOf reports whether a test, which may be nil, compares a counter with something that the loop leaves alone.
func (l *loop) isTestOf(test *ir.Expr, counter *ir.Var) bool {
	if test == nil || !test.Op.IsComparison() {
		return false
	}
	left, right := test.Args[0], test.Args[1]
	return bare(left).Var == counter && !l.changes(right) || bare(right).Var == counter && !l.changes(left)
}

// changes reports whether an expression may have another value after the code has run.
func (s *survey) changes(e *ir.Expr) bool {
	switch {
	case e.IsRegister():
		return s.assigned[e.Var] > 0
	case e.Op == ir.Deref && (s.stores[inGlobal] || s.stores[inShared]):
		return true
	}
	return slices.ContainsFunc(e.Args, s.changes)
}

// incrementsIn returns those of a step, which may be nil.
func incrementsIn(step *ir.Expr) (increments []increment) {
	switch {
	case step == nil:
	case step.Op == ir.Sequence || step.Op == ir.Convert:
		for _, part := range step.Args {
			increments = append(increments, incrementsIn(part)...)
		}
	case step.Op == ir.Assign && step.Args[0].IsRegister():
		counter := step.Args[0].Var
		sum := bare(step.Args[1])
		isSum := sum.Op == ir.Add || sum.Op == ir.Sub || sum.Op == ir.Offset
		if isSum && bare(sum.Args[0]).Var == counter && !counter.Type.Kind.IsFloat() {
			increments = append(increments, increment{counter: counter, stride: bare(sum.Args[1])})
		}
	}
	return increments
}

// closingIncrements returns those that end a body, as they do that of a while which counts.
func closingIncrements(body *ir.Stmt) (increments []increment) {
	if body == nil {
		return nil
	}
	for _, s := range slices.Backward(body.List) {
		if s.Kind != ir.Eval {
			break
		}
		own := incrementsIn(s.Expr)
		if len(own) != 1 || !isAtom(own[0].stride) {
			break
		}
		increments = append(increments, own...)
	}
	return increments
}

func isAtom(e *ir.Expr) bool { return e.Op == ir.Const || e.IsRegister() && !e.Var.Reassigned }

// bare returns an expression without the conversions around it.
func bare(e *ir.Expr) *ir.Expr {
	for e.Op == ir.Convert {
		e = e.Args[0]
	}
	return e
}

// constantTurns returns the turns of a loop that only counts, if its start and its bound are constants, or else 0.
func constantTurns(step increment, before, test *ir.Expr) int {
	if before == nil || before.Op != ir.Declare && before.Op != ir.Assign || before.Args[0].Var != step.counter {
		return 0
	}
	start, bound := bare(before.Args[1]), bare(test.Args[1])
	each := int64(int32(step.stride.Value))
	if start.Op != ir.Const || bound.Op != ir.Const || each <= 0 {
		return 0
	}
	distance := int64(int32(bound.Value)) - int64(int32(start.Value))
	distance = max(distance, -distance)
	if test.Op == ir.Le || test.Op == ir.Ge {
		distance++
	}
	return int(min((distance+each-1)/each, maxUnrolled+1))
}
