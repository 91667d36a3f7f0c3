package warp

import (
	"math"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

type lanes = [size]uint64

// A loop applies an operation to all lanes, active or not.
type loop func(to, a, b *lanes)

//go:noinline
func integerLoop[T int32 | uint32 | uint64](op ir.Op) loop {
	switch op {
	case ir.Add:
		return func(to, a, b *lanes) {
			for i := 0; i < size; i += 2 {
				to[i], to[i+1] = uint64(T(a[i]+b[i])), uint64(T(a[i+1]+b[i+1]))
			}
		}
	case ir.Sub:
		return func(to, a, b *lanes) {
			for i := range to {
				to[i] = uint64(T(a[i] - b[i]))
			}
		}
	case ir.Mul:
		return func(to, a, b *lanes) {
			for i := range to {
				to[i] = uint64(T(a[i] * b[i]))
			}
		}
	}
	return nil
}

// loopFor returns a loop for the commonest operations, or nil.
func loopFor(op ir.Op, k ir.Kind) loop {
	switch {
	case k == ir.Int:
		return integerLoop[int32](op)
	case k == ir.UInt:
		return integerLoop[uint32](op)
	case !k.IsFloat():
		return integerLoop[uint64](op)
	case k == ir.Float && op == ir.Add:
		return func(to, a, b *lanes) {
			for i := range to {
				to[i] = arith.OfF32(arith.F32(a[i]) + arith.F32(b[i]))
			}
		}
	case k == ir.Float && op == ir.Mul:
		return func(to, a, b *lanes) {
			for i := range to {
				to[i] = arith.OfF32(arith.F32(a[i]) * arith.F32(b[i]))
			}
		}
	}
	return nil
}

// positiveNaN gives a float that is no number the one pattern that a GPU has for it.
func positiveNaN(x uint64) uint64 {
	if x&math.MaxInt32 > 0x7f800000 {
		return math.MaxInt32
	}
	return x
}

func (c *compiler) binary(e *ir.Expr, args []expr) expr {
	k, line, out := e.Type.Kind, c.line(e.Pos), c.register()
	left, right, scalar, whole, isFloat := args[0], args[1], arith.Binary(e.Op, k), loopFor(e.Op, k), k.IsFloat()
	if divide := scalar; k == ir.Float && e.Op == ir.Div {
		scalar = func(a, b uint64) uint64 { return positiveNaN(divide(a, b)) }
	}
	return func(w *warp) *vec {
		a, b, r := left(w), right(w), &w.regs[out]
		if isFloat {
			w.computed(line, 1)
		}
		if a.same && b.same {
			return r.setAll(scalar(a.v[0], b.v[0]))
		}
		x, y, to := a.lanes(), b.lanes(), r.fresh()
		if whole != nil {
			whole(to, x, y)
			return r
		}
		for mask := w.mask; mask != 0; mask &= mask - 1 {
			i := first(mask)
			to[i] = scalar(x[i], y[i])
		}
		return r
	}
}

func (c *compiler) compare(e *ir.Expr) test {
	k, args := e.Args[0].Type.Kind, c.operands(e.Args)
	left, right, scalar := args[0], args[1], arith.Binary(e.Op, k)
	// Whole numbers below 64 bits compare by the sign of their difference.
	narrow := k.IsInteger() && k.Size() < 8 && e.Op.IsOrdering()
	swapped, negated := e.Op == ir.Gt || e.Op == ir.Le, e.Op == ir.Le || e.Op == ir.Ge
	return func(w *warp) (holds uint32) {
		a, b := left(w), right(w)
		if a.same && b.same {
			return w.mask & -uint32(scalar(a.v[0], b.v[0]))
		}
		x, y := a.lanes(), b.lanes()
		if !narrow {
			for mask := w.mask; mask != 0; mask &= mask - 1 {
				i := first(mask)
				holds |= uint32(scalar(x[i], y[i])) << i
			}
			return holds
		}
		if swapped {
			x, y = y, x
		}
		for i := size - 1; i > 0; i -= 2 {
			holds = holds<<2 | uint32((x[i]-y[i])>>63<<1|(x[i-1]-y[i-1])>>63)
		}
		if negated {
			holds = ^holds
		}
		return holds & w.mask
	}
}

// factors compiles a product's two operands, or returns nil if e is not one.
func (c *compiler) factors(e *ir.Expr) []expr {
	if regs, ok := c.products[e.Var]; ok && e.Op == ir.Variable {
		return []expr{inRegister(regs[0]), inRegister(regs[1])}
	}
	if e.Op == ir.Mul {
		return c.operands(e.Args)
	}
	return nil
}

// fused compiles a sum with a product in it as nvcc does by default: to one
// multiply-add, rounded once. It returns nil for anything else.
func (c *compiler) fused(e *ir.Expr) expr {
	k := e.Type.Kind
	if !k.IsFloat() || e.Op != ir.Add && e.Op != ir.Sub {
		return nil
	}
	side, flops := 0, 2
	factors := c.factors(e.Args[0])
	if factors == nil {
		if side, factors = 1, c.factors(e.Args[1]); factors == nil {
			return nil
		}
	}
	if e.Args[side].Op != ir.Mul {
		flops = 1 // the product has been counted
	}
	var signs [2]uint64 // of the addend and the product
	if e.Op == ir.Sub {
		signs[side] = 1 << (8*k.Size() - 1)
	}
	left, right, addend, line, out := factors[0], factors[1], c.expr(e.Args[1-side]), c.line(e.Pos), c.register()
	scalar := arith.Builtin("fma", k)
	return func(w *warp) *vec {
		var a, b, sum *vec
		if side == 0 {
			a, b, sum = left(w), right(w), addend(w)
		} else {
			sum, a, b = addend(w), left(w), right(w)
		}
		r := &w.regs[out]
		if w.computed(line, flops); a.same && b.same && sum.same {
			return r.setAll(scalar(a.v[0]^signs[1], b.v[0], sum.v[0]^signs[0]))
		}
		x, y, z, to := a.lanes(), b.lanes(), sum.lanes(), r.fresh()
		if k == ir.Float {
			fuseFloats(to, x, y, z, signs)
			return r
		}
		for mask := w.mask; mask != 0; mask &= mask - 1 {
			i := first(mask)
			to[i] = scalar(x[i]^signs[1], y[i], z[i]^signs[0])
		}
		return r
	}
}

// fuseFloats rounds through a double, which only a tie can spoil.
func fuseFloats(to, x, y, z *lanes, signs [2]uint64) {
	for i := range to {
		sum := float64(arith.F32(x[i]^signs[1]))*float64(arith.F32(y[i])) + float64(arith.F32(z[i]^signs[0]))
		if to[i] = arith.OfF32(float32(sum)); math.Float64bits(sum)<<35 == 1<<63 {
			to[i] = arith.OfF32(arith.FMA32(arith.F32(x[i]^signs[1]), arith.F32(y[i]), arith.F32(z[i]^signs[0])))
		}
	}
}
