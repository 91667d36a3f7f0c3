package wholeblock

import (
	"math"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/simd"
)

// This file computes the sums that package warp has chosen to fuse with a product. Its fused.go says which and why.

// initializer compiles the first value of a variable. One that is a product keeps its factors, if a sum will want them.
func (c *compiler) initializer(v *ir.Var, e *ir.Expr) expr {
	if _, isFactored := c.plan.Factored.get(v); !isFactored || e.Op != ir.Mul {
		return c.expr(e)
	}
	kept := [2]*variable{{kind: v.Type.Kind}, {kind: v.Type.Kind}}
	c.factors[v] = kept
	factors := c.operands(e.Args)
	keeping := func(i int) expr {
		return func(b *block) value {
			kept[i].declare(b, factors[i].get(b))
			return kept[i].value
		}
	}
	return c.operation(e, computed(keeping(0)), computed(keeping(1)))
}

// assignFused compiles "v = a*b + c", or returns nil for any other source. That is the innermost statement of most
// kernels, so the variable trades rows with the sum, and nothing is copied.
func (c *compiler) assignFused(v *variable, source *ir.Expr) expr {
	fusion, ok := c.plan.Fusions.get(source)
	if !ok || fusion.Product == nil || c.isFull() {
		return nil
	}
	out := c.newRow()
	sum := c.fusedMultiplyAdd(source, fusion, &out)
	return func(b *block) value {
		x := sum(b)
		if x.row != nil && b.active.isEveryone {
			v.own, out = out, v.ownRow(b)
		}
		v.write(b, x)
		return x
	}
}

// fusedMultiplyAdd leaves its result in the row that result then points to.
func (c *compiler) fusedMultiplyAdd(e *ir.Expr, fusion Fusion, result *row) expr {
	var factors []operand
	if fusion.Product.Op == ir.Mul {
		factors = c.operands(fusion.Product.Args)
	} else if kept, ok := c.factors[fusion.Product.Var]; ok {
		factors = []operand{computed(kept[0].read), computed(kept[1].read)}
	}
	if factors == nil || interfere(e.Args...) {
		return unsupported
	}
	addend := c.operand(fusion.Addend)
	kind := e.Type.Kind
	scalar := arith.Builtin("fma", kind)
	quick := simd.Function("fma", kind)
	payer := c.payer(c.line(e.Pos))
	return func(b *block) value {
		var z value
		if !fusion.ProductFirst {
			z = addend.get(b)
		}
		x := factors[0].get(b)
		y := factors[1].get(b)
		if fusion.ProductFirst {
			z = addend.get(b)
		}
		payer.countFLOPs(b, fusion.FLOPs)
		if x.isUniform() && y.isUniform() && z.isUniform() {
			return uniform(scalar(x.base^fusion.ProductSign, y.base, z.base^fusion.AddendSign))
		}
		out := *result
		rows := fusedRows{
			out: out,
			x:   b.withSign(x, fusion.ProductSign, kind, b.scratch[0]),
			y:   b.asRow(y, kind, b.scratch[1]),
			z:   b.withSign(z, fusion.AddendSign, kind, b.scratch[2]),
		}
		switch {
		case b.quickly(quick, kind, out, rows.x, rows.y, rows.z):
		case kind == ir.Float:
			b.fuseFloats(rows)
		default:
			b.fuseDoubles(rows)
		}
		return value{row: out}
	}
}

// withSign is asRow for a float or a double into which a sign bit, or 0, is XORed.
func (b *block) withSign(v value, sign uint64, kind ir.Kind, spare row) row {
	switch {
	case sign == 0 || v.row == nil:
		v.base ^= sign
		return b.asRow(v, kind, spare)
	case isWide(kind):
		flip(busy[uint64](b, spare), busy[uint64](b, v.row), sign)
	default:
		flip(busy[uint32](b, spare), busy[uint32](b, v.row), uint32(sign))
	}
	return spare
}

func flip[T uint32 | uint64](out, scalars []T, sign T) {
	for i, x := range scalars {
		out[i] = x ^ sign
	}
}

// fusedRows are the rows of out = x*y + z.
type fusedRows struct{ out, x, y, z row }

func (b *block) fuseFloats(rows fusedRows) {
	out := busy[float32](b, rows.out)
	x, y, z := busyThree[float32](b, rows.x, rows.y, rows.z)
	for i := range x {
		// In doubles the product is exact. Rounding the sum twice rarely goes wrong, and can be seen coming.
		sum := float64(x[i])*float64(y[i]) + float64(z[i])
		out[i] = float32(sum)
		if arith.MayRoundTwice(sum) {
			out[i] = arith.FMA32(x[i], y[i], z[i])
		}
	}
}

func (b *block) fuseDoubles(rows fusedRows) {
	out := busy[float64](b, rows.out)
	x, y, z := busyThree[float64](b, rows.x, rows.y, rows.z)
	for i := range x {
		out[i] = math.FMA(x[i], y[i], z[i])
	}
}
