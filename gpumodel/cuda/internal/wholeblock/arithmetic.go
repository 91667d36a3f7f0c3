package wholeblock

import (
	"math"
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// An operation on integers keeps its result shaped if it can. Sums and multiples need only a new shape, which is the
// same whatever the bases are. Any other result is remembered for its very operands, which pays where those are the
// same in every block, as in threadIdx.x % 32, or can be made so. All else is computed in rows.

// A term is a shape, which may be nil, times a factor.
type term struct {
	shape  *shape
	factor uint64
}

// shapeSums remembers the sums of two terms.
type shapeSums struct{ memo[[2]term, *shape] }

// of reports false if there is no room for a new shape.
func (s *shapeSums) of(b *block, x, y term) (sum *shape, ok bool) {
	switch {
	case y.shape == nil && x.factor == 1:
		return x.shape, true
	case x.shape == nil && y.factor == 1:
		return y.shape, true
	}
	if last := s.last; last != nil && last.key[0] == x && last.key[1] == y { // This spares a call.
		return last.result, true
	}
	key := [2]term{x, y}
	if sum, found := s.get(key); found || !s.hasRoom(b) {
		return sum, found
	}
	numbers := make([]uint64, b.lanes)
	for lane := range numbers {
		numbers[lane] = value{shape: x.shape}.lane(lane)*x.factor + value{shape: y.shape}.lane(lane)*y.factor
	}
	sum = shaped(numbers).shape
	s.put(b, key, sum, 8*b.lanes)
	return sum, true
}

// results remembers what an operation gave for operands that are no rows.
type results struct{ memo[[2]value, value] }

// of reports false if there is no room for a new result.
func (r *results) of(b *block, scalar func(x, y uint64) uint64, x, y value) (result value, ok bool) {
	key := [2]value{x, y}
	if result, found := r.get(key); found || !r.hasRoom(b) {
		return result, found
	}
	numbers := make([]uint64, b.lanes)
	for lane := range numbers {
		numbers[lane] = scalar(x.lane(lane), y.lane(lane))
	}
	result = shaped(numbers)
	r.put(b, key, result, 8*b.lanes)
	return result, true
}

// An operation is a compiled + - * / % & | ^ << or >>.
type operation struct {
	op              ir.Op
	kind, rightKind ir.Kind // They differ only in a shift.
	left, right     operand
	payer           payer
	divides         bool // integers of 32 bits
	scalar          func(x, y uint64) uint64
	onRows          binaryLoop
	out             row
	sums            shapeSums
	results         results
}

func (c *compiler) arithmetic(e *ir.Expr) expr {
	if e.Type.Kind.IsFloat() && (e.Op == ir.Add || e.Op == ir.Sub) {
		fusion, ok := c.plan.Fusions.get(e)
		if !ok {
			return unsupported
		}
		if fusion.Product != nil {
			return c.fusedMultiplyAdd(e, fusion, new(c.temporary()))
		}
	}
	operands := c.operands(e.Args)
	return c.operation(e, operands[0], operands[1])
}

func (c *compiler) operation(e *ir.Expr, left, right operand) expr {
	kind := kindOf(e.Type)
	o := &operation{
		op:        e.Op,
		kind:      kind,
		rightKind: kindOf(e.Args[1].Type),
		left:      left,
		right:     right,
		payer:     c.payer(c.line(e.Pos)),
		divides:   (e.Op == ir.Div || e.Op == ir.Rem) && (kind == ir.Int || kind == ir.UInt),
		scalar:    arith.DeviceBinary(e.Op, kind),
		onRows:    binaryLoopFor(e.Op, kind),
		out:       c.temporary(),
	}
	return o.run
}

func (o *operation) run(b *block) value {
	x := o.left.get(b)
	y := o.right.get(b)
	if o.kind.IsFloat() {
		o.payer.countFLOPs(b, 1)
	}
	if x.row == nil && y.row == nil {
		if result, ok := o.onShapes(b, x, y); ok {
			return result
		}
	}
	if o.divides && y.isUniform() {
		divisor, ok := arith.NewDivisor(y.base)
		if ok && b.divideAlike(o.out, b.asRow(x, o.kind, b.scratch[0]), divisor, o.op) {
			return value{row: o.out}
		}
	}
	if o.onRows != nil && (y.row == nil || isWide(o.kind) == isWide(o.rightKind)) {
		o.onRows(b, o.out, b.asRow(x, o.kind, b.scratch[0]), b.asRow(y, o.kind, b.scratch[1]))
		return value{row: o.out}
	}
	left := b.widened(x, o.kind, b.scratch[0])
	right := b.widened(y, o.rightKind, b.scratch[1])
	return b.forEachThread(func(x, y, _ uint64) uint64 { return o.scalar(x, y) }, o.out, o.kind, left, right, right)
}

func (o *operation) onShapes(b *block, x, y value) (result value, ok bool) {
	result.base = o.scalar(x.base, y.base)
	if x.shape == nil && y.shape == nil {
		return result, true
	}
	if factorX, factorY, isLinear := o.factors(x, y); isLinear {
		result.shape, ok = o.sums.of(b, term{shape: x.shape, factor: factorX}, term{shape: y.shape, factor: factorY})
		// Apart from wrapping round, that is the result. So it is the result if it needs no wrapping.
		if ok && result.fits(o.kind) {
			return result, true
		}
	}
	if nearX, nearY, ok := o.nearZero(x, y); ok {
		near, ok := o.results.of(b, o.scalar, nearX, nearY)
		return value{base: result.base, shape: near.shape}, ok
	}
	return o.results.of(b, o.scalar, x, y)
}

// nearZero returns operands that give the same shape, and that more blocks have in common. In i / n or i ^ 5, adding
// some period to i adds the same to every thread's result.
func (o *operation) nearZero(x, y value) (nearX, nearY value, ok bool) {
	const largest = math.MaxInt32
	least, most, ok := x.bounds(o.kind)
	if !ok || y.shape != nil || least < 0 || most > largest || y.base == 0 || y.base > largest {
		return x, y, false
	}
	period := int64(y.base)
	switch o.op {
	case ir.Div, ir.Rem:
	case ir.Shr:
		period = 1 << min(y.base, 32)
	case ir.And, ir.Or, ir.Xor:
		period = 1 << bits.Len64(uint64(least^most)) // The threads differ only in the bits below it.
		y.base %= uint64(period)
	default:
		return x, y, false
	}
	x.base -= uint64(least - least%period)
	return x, y, true
}

// factors returns the numbers by which the operands' shapes count in the result's, if there are such.
func (o *operation) factors(x, y value) (factorX, factorY uint64, isLinear bool) {
	const minusOne = 1<<64 - 1
	switch {
	case o.op == ir.Add:
		return 1, 1, true
	case o.op == ir.Sub:
		return 1, minusOne, true
	case o.op == ir.Mul && y.shape == nil:
		return y.base, 0, true
	case o.op == ir.Mul && x.shape == nil:
		return 0, x.base, true
	case o.op == ir.Shl && y.shape == nil:
		return o.scalar(1, y.base), 0, true
	}
	return 0, 0, false
}

func (c *compiler) negate(e *ir.Expr) expr {
	return c.unary(e, c.expr(e.Args[0]), arith.Negate(e.Type.Kind), nil)
}

func (c *compiler) convert(e *ir.Expr) expr {
	from, to := kindOf(e.Args[0].Type), kindOf(e.Type)
	source := c.expr(e.Args[0])
	if from == to || to == ir.Void {
		return source
	}
	if from == ir.Pointer && to != ir.Bool {
		source = escaping(source)
	}
	const onDevice = true
	return c.unary(e, source, arith.Convert(from, to, onDevice), conversionLoopFor(from, to))
}

// unary compiles a negation or a conversion. It has no loop of its own for rows if onRows is nil.
func (c *compiler) unary(e *ir.Expr, source expr, scalar func(uint64) uint64, onRows unaryLoop) expr {
	from, to := kindOf(e.Args[0].Type), kindOf(e.Type)
	givesInteger := !to.IsFloat()
	onlyWraps := e.Op == ir.Convert && givesInteger && !from.IsFloat() && to != ir.Bool
	keepsRow := onlyWraps && isWide(from) == isWide(to) && (to.Size() >= ir.Int.Size() || arith.Keeps(from, to))
	out := c.temporary()
	var results results
	return func(b *block) value {
		x := source(b)
		switch {
		case x.isUniform():
			return uniform(scalar(x.base))
		case x.row != nil && keepsRow:
			return x
		case x.row == nil && givesInteger:
			if converted := (value{base: scalar(x.base), shape: x.shape}); onlyWraps && converted.fits(to) {
				return converted
			}
			if result, ok := results.of(b, func(x, _ uint64) uint64 { return scalar(x) }, x, value{}); ok {
				return result
			}
		}
		if onRows != nil {
			onRows(b, out, b.asRow(x, from, b.scratch[0]))
			return value{row: out}
		}
		wide := b.widened(x, from, b.scratch[0])
		return b.forEachThread(func(x, _, _ uint64) uint64 { return scalar(x) }, out, to, wide, wide, wide)
	}
}
