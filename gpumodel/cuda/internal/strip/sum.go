package strip

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// No guess can foresee a sum such as "total += a[i]". But if nothing has read the total earlier in the turn, the terms
// can be computed for all the turns first, and then added one by one. That is the host's order, so floats round alike.

// A runningSum is a compiled "x = x op term", with any operator. It may compute in a wider kind than that of x.
type runningSum struct {
	locate        locator
	kind          ir.Kind // of x
	term          expr
	op            *operator
	widen, narrow unary
	// accumulate sets each of totals to the one before it combined with a term.
	accumulate   func(totals []uint64, start uint64, terms []uint64)
	expectedStep uint64
	sign         int // 1 for a plain sum in the kind of x, -1 for such a difference, and otherwise 0
}

// runningSum compiles an assignment, if it is of that form, and otherwise returns nil.
func (c *compiler) runningSum(target, source *ir.Expr) expr {
	combined := withoutConversion(source)
	if !combined.Op.IsArithmetic() || !withoutConversion(combined.Args[0]).IsWrittenLike(target) {
		return nil
	}
	term := combined.Args[1]
	if target.Op != ir.Variable && (!target.Pure() || !term.Pure()) {
		return nil // The host might find two different addresses.
	}
	kind := target.Type.Kind
	wide := combined.Args[0].Type.Kind
	s := &runningSum{
		locate:     c.locate(target),
		kind:       kind,
		term:       c.expr(term),
		op:         newOperator(combined.Op, wide),
		widen:      conversion(kind, wide),
		narrow:     conversion(combined.Type.Kind, kind),
		accumulate: accumulator(combined.Op, kind, wide),
	}
	switch {
	case kind == wide && combined.Op == ir.Add:
		s.sign = 1
	case kind == wide && combined.Op == ir.Sub:
		s.sign = -1
	}
	return s.run
}

func withoutConversion(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Convert {
		return e.Args[0]
	}
	return e
}

func (s *runningSum) run(r *Runner) value {
	p, address := s.locate(r)
	if p == nil {
		return s.scatter(r, address)
	}
	if p.hasValue || p.moves() {
		return s.update(r, p, r.read(p, &s.expectedStep), s.term(r))
	}
	term := s.term(r)
	if p.written {
		giveUp() // The host read it before the term changed it.
	}
	isCounter := term.isUniform() && !p.kind.IsFloat() && (s.op.op == ir.Add || s.op.op == ir.Sub)
	if p.hasValue || isCounter {
		return s.update(r, p, r.read(p, &s.expectedStep), term)
	}
	if s.op.mayFault {
		r.cutAtZero(term)
	}
	sums, totals := r.newRow()
	s.accumulate(totals, r.startOf(p), r.spread(term))
	r.write(p, sums)
	p.summed = true
	return sums
}

// update does the assignment as any other would be done.
func (s *runningSum) update(r *Runner, p *place, old, term value) value {
	x := s.narrow(r, s.op.apply(r, s.widen(r, old), term))
	r.write(p, x)
	return x
}

func accumulator(op ir.Op, kind, wide ir.Kind) func(totals []uint64, start uint64, terms []uint64) {
	if op == ir.Add && kind == wide {
		switch {
		case kind == ir.Float:
			return addFloats
		case kind == ir.Double:
			return addDoubles
		case kind == ir.Int:
			return addIntegers[int32]
		case kind == ir.UInt:
			return addIntegers[uint32]
		case kind.Size() == 8:
			return addIntegers[int64]
		}
	}
	widen := scalarConversion(kind, wide)
	combine := arith.Binary(op, wide)
	narrow := scalarConversion(wide, kind)
	return func(totals []uint64, total uint64, terms []uint64) {
		for i, term := range terms {
			total = narrow(combine(widen(total), term))
			totals[i] = total
		}
	}
}

func addFloats(totals []uint64, start uint64, terms []uint64) {
	total := arith.F32(start)
	for i, term := range terms {
		total += arith.F32(term)
		totals[i] = arith.OfF32(total)
	}
}

func addDoubles(totals []uint64, start uint64, terms []uint64) {
	total := arith.F64(start)
	for i, term := range terms {
		total += arith.F64(term)
		totals[i] = arith.OfF64(total)
	}
}

func addIntegers[T int32 | uint32 | int64](totals []uint64, start uint64, terms []uint64) {
	total := T(start)
	for i, term := range terms {
		total += T(term)
		totals[i] = uint64(total)
	}
}
