package wholeblock

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/simd"
)

// Any operation on rows can be done by [block.forEachThread], which calls package arith. The commonest have loops of
// their own here. Those work on all the lanes of the active warps, which is quicker than choosing, and safe because no
// operation can fail.
//
// When Go inlines a function that makes a closure, it inlines nothing into that closure. Hence go:noinline.

type (
	binaryLoop func(b *block, out, left, right row)
	unaryLoop  func(b *block, out, operand row)
)

type (
	integer interface {
		int32 | uint32 | int64 | uint64
	}
	number interface{ integer | float32 | float64 }
)

// forEachThread computes a function of three rows of 64-bit scalars, and returns the result in out.
func (b *block) forEachThread(f arith.Function, out row, kind ir.Kind, first, second, third row) value {
	x, y, z := whole[uint64](b, first), whole[uint64](b, second), whole[uint64](b, third)
	wide := out
	if !isWide(kind) {
		wide = b.scratch[3]
	}
	results := whole[uint64](b, wide)
	for _, t := range b.activeList() {
		results[t] = f(x[t], y[t], z[t])
	}
	if !isWide(kind) {
		convertRow[uint64, uint32](b, out, wide)
	}
	return value{row: out}
}

// busyThree is busy for three rows. The compiler can see that they are equally long, and so tests no index.
func busyThree[T any](b *block, first, second, third row) (x, y, z []T) {
	x = busy[T](b, first)
	return x, busy[T](b, second)[:len(x)], busy[T](b, third)[:len(x)]
}

// binaryLoopFor returns nil for an operation that has no loop.
func binaryLoopFor(op ir.Op, kind ir.Kind) binaryLoop {
	portable := portableLoopFor(op, kind)
	quick := simd.Operator(op, kind)
	if quick == nil {
		return portable
	}
	return func(b *block, out, left, right row) {
		if !b.quickly(quick, kind, out, left, right, right) {
			portable(b, out, left, right)
		}
	}
}

func portableLoopFor(op ir.Op, kind ir.Kind) binaryLoop {
	switch {
	case kind == ir.Float && op == ir.Div:
		return divideFloats
	case kind == ir.Float:
		return numberLoop[float32](op)
	case kind == ir.Double && op == ir.Div:
		return divideDoubles
	case kind == ir.Double:
		return numberLoop[float64](op)
	case kind == ir.Int:
		return integerLoop[int32](op)
	case kind == ir.UInt:
		return integerLoop[uint32](op)
	case !isWide(kind):
		return nil
	case kind.IsSigned():
		return integerLoop[int64](op)
	}
	return integerLoop[uint64](op)
}

//go:noinline
func numberLoop[T number](op ir.Op) binaryLoop {
	switch op {
	case ir.Add:
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[T](b, out, left, right)
			for i := range z {
				z[i] = x[i] + y[i]
			}
		}
	case ir.Sub:
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[T](b, out, left, right)
			for i := range z {
				z[i] = x[i] - y[i]
			}
		}
	case ir.Mul:
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[T](b, out, left, right)
			for i := range z {
				z[i] = x[i] * y[i]
			}
		}
	}
	return nil
}

//go:noinline
func integerLoop[T integer](op ir.Op) binaryLoop {
	switch op {
	case ir.Div, ir.Rem:
		return func(b *block, out, left, right row) {
			// A division is too slow to waste on the other lanes.
			divide(b.activeList(), whole[T](b, out), whole[T](b, left), whole[T](b, right), op)
		}
	case ir.And:
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[T](b, out, left, right)
			for i := range z {
				z[i] = x[i] & y[i]
			}
		}
	case ir.Or:
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[T](b, out, left, right)
			for i := range z {
				z[i] = x[i] | y[i]
			}
		}
	case ir.Xor:
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[T](b, out, left, right)
			for i := range z {
				z[i] = x[i] ^ y[i]
			}
		}
	case ir.Shl:
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[T](b, out, left, right)
			for i := range z {
				z[i] = x[i] << uint32(y[i])
			}
		}
	case ir.Shr:
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[T](b, out, left, right)
			for i := range z {
				z[i] = x[i] >> uint32(y[i])
			}
		}
	}
	return numberLoop[T](op)
}

// extremeLoopFor returns the loop for a call of min or max on ints, as clamps an index, and otherwise nil.
//
//go:noinline
func extremeLoopFor(call *ir.Expr) binaryLoop {
	isOnInts := len(call.Args) == 2 && call.Args[0].Type.Kind == ir.Int && call.Args[1].Type.Kind == ir.Int
	switch {
	case isOnInts && call.Func.Name == "min":
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[int32](b, out, left, right)
			for i := range z {
				z[i] = min(x[i], y[i])
			}
		}
	case isOnInts && call.Func.Name == "max":
		return func(b *block, out, left, right row) {
			z, x, y := busyThree[int32](b, out, left, right)
			for i := range z {
				z[i] = max(x[i], y[i])
			}
		}
	}
	return nil
}

// divide sets out to the quotients or the remainders.
func divide[T integer](threads threadList, out, x, y []T, op ir.Op) {
	for _, i := range threads {
		switch {
		case y[i] == 0:
			out[i] = ^T(0)
		case op == ir.Div:
			out[i] = x[i] / y[i]
		default:
			out[i] = x[i] % y[i]
		}
	}
}

// divideAlike is divide for a row of ints or unsigned ints that have one divisor. It reports false if one has its top
// bit set, and so may be negative.
func (b *block) divideAlike(out, left row, divisor arith.Divisor, op ir.Op) (ok bool) {
	var allBits uint32
	results, dividends := whole[uint32](b, out), whole[uint32](b, left)
	for _, thread := range b.activeList() {
		x := dividends[thread]
		allBits |= x
		if op == ir.Div {
			results[thread] = uint32(divisor.Quotient(x))
		} else {
			results[thread] = uint32(divisor.Remainder(x))
		}
	}
	return int32(allBits) >= 0
}

func divideFloats(b *block, out, left, right row) {
	z, x, y := busyThree[uint32](b, out, left, right)
	for i := range z {
		quotient := arith.F32(uint64(x[i])) / arith.F32(uint64(y[i]))
		z[i] = uint32(arith.CanonicalNaN(arith.OfF32(quotient)))
	}
}

func divideDoubles(b *block, out, left, right row) {
	z, x, y := busyThree[float64](b, out, left, right)
	for i := range z {
		z[i] = x[i] / y[i]
	}
}

// conversionLoopFor returns nil for a conversion that has no loop.
func conversionLoopFor(from, to ir.Kind) unaryLoop {
	isInteger := func(kind ir.Kind) bool { return !kind.IsFloat() && kind.Size() >= ir.Int.Size() }
	switch {
	case from == ir.Float && to == ir.Double:
		return convertRow[float32, float64]
	case from == ir.Double && to == ir.Float:
		return convertRow[float64, float32]
	case from == ir.Float && !isWide(to) && to != ir.Bool:
		return truncationLoop(to)
	case from.IsFloat():
		return nil
	case isWide(from) && isInteger(to) && !isWide(to):
		return convertRow[uint64, uint32]
	case isWide(from):
		return nil
	case from == ir.UInt:
		return conversionLoopFrom[uint32](to)
	}
	return conversionLoopFrom[int32](to) // An int holds every value of a narrower integer.
}

// truncationLoop converts floats to a narrow integer. Those from 0 to its largest value need none of a card's rules.
//
//go:noinline
func truncationLoop(to ir.Kind) unaryLoop {
	const onDevice = true
	convert := arith.Convert(ir.Float, to, onDevice)
	limit := float32(uint64(1) << (8 * to.Size()))
	if to.IsSigned() {
		limit /= 2
	}
	return func(b *block, out, operand row) {
		results := busy[uint32](b, out)
		for i, x := range busy[float32](b, operand)[:len(results)] {
			if 0 <= x && x < limit {
				results[i] = uint32(int64(x))
			} else {
				results[i] = uint32(convert(arith.OfF32(x)))
			}
		}
	}
}

func conversionLoopFrom[T int32 | uint32](to ir.Kind) unaryLoop {
	switch {
	case to == ir.Float:
		return convertRow[T, float32]
	case to == ir.Double:
		return convertRow[T, float64]
	case isWide(to):
		return convertRow[T, int64]
	}
	return nil
}

func convertRow[From, To number](b *block, out, operand row) {
	results := busy[To](b, out)
	for i, x := range busy[From](b, operand)[:len(results)] {
		results[i] = To(x)
	}
}
