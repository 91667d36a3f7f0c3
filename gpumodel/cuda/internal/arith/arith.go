// Package arith is C's arithmetic on scalars held in 64 bits: an integer
// extended by its sign, a float as its bits.
package arith

import (
	"math"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// F32 returns the float that x holds.
func F32(x uint64) float32 { return math.Float32frombits(uint32(x)) }

// F64 returns the double that x holds.
func F64(x uint64) float64 { return math.Float64frombits(x) }

// OfF32 holds a float.
func OfF32(f float32) uint64 { return uint64(math.Float32bits(f)) }

// OfF64 holds a double.
func OfF64(f float64) uint64 { return math.Float64bits(f) }

// OfInt holds the low 32 bits of x as an int.
func OfInt(x uint64) uint64 { return uint64(int32(x)) }

// Truth holds a bool.
func Truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Wrap returns the function that cuts an integer down to a kind.
func Wrap(k ir.Kind) func(uint64) uint64 {
	shift := uint(64-8*k.Size()) & 63
	if k.IsSigned() {
		return func(x uint64) uint64 { return uint64(int64(x<<shift) >> shift) }
	}
	return func(x uint64) uint64 { return x << shift >> shift }
}

// Binary returns an operation on two operands of a promoted kind. A division by
// zero gives all ones and a long shift gives no bits, as on a GPU.
func Binary(op ir.Op, k ir.Kind) func(a, b uint64) uint64 {
	switch {
	case op == ir.AndAlso:
		return func(a, b uint64) uint64 { return Truth(a != 0 && b != 0) }
	case op == ir.OrElse:
		return func(a, b uint64) uint64 { return Truth(a != 0 || b != 0) }
	case k == ir.Float:
		return floating(op, F32, OfF32)
	case k == ir.Double:
		return floating(op, F64, OfF64)
	case k == ir.Int:
		return integer[int32](op)
	case k == ir.UInt:
		return integer[uint32](op)
	case k.IsSigned():
		return integer[int64](op)
	}
	return integer[uint64](op)
}

func integer[T int32 | uint32 | int64 | uint64](op ir.Op) func(a, b uint64) uint64 {
	switch op {
	case ir.Add:
		return func(a, b uint64) uint64 { return uint64(T(a + b)) }
	case ir.Sub:
		return func(a, b uint64) uint64 { return uint64(T(a - b)) }
	case ir.Mul:
		return func(a, b uint64) uint64 { return uint64(T(a * b)) }
	case ir.Div:
		return func(a, b uint64) uint64 {
			if T(b) == 0 {
				return uint64(^T(0))
			}
			return uint64(T(a) / T(b))
		}
	case ir.Rem:
		return func(a, b uint64) uint64 {
			if T(b) == 0 {
				return uint64(^T(0))
			}
			return uint64(T(a) % T(b))
		}
	case ir.And:
		return func(a, b uint64) uint64 { return a & b }
	case ir.Or:
		return func(a, b uint64) uint64 { return a | b }
	case ir.Xor:
		return func(a, b uint64) uint64 { return a ^ b }
	case ir.Shl:
		return func(a, b uint64) uint64 { return uint64(T(a) << uint32(b)) }
	case ir.Shr:
		return func(a, b uint64) uint64 { return uint64(T(a) >> uint32(b)) }
	case ir.Eq:
		return func(a, b uint64) uint64 { return Truth(a == b) }
	case ir.Ne:
		return func(a, b uint64) uint64 { return Truth(a != b) }
	case ir.Lt:
		return func(a, b uint64) uint64 { return Truth(T(a) < T(b)) }
	case ir.Le:
		return func(a, b uint64) uint64 { return Truth(T(a) <= T(b)) }
	case ir.Gt:
		return func(a, b uint64) uint64 { return Truth(T(a) > T(b)) }
	}
	return func(a, b uint64) uint64 { return Truth(T(a) >= T(b)) }
}

func floating[T float32 | float64](op ir.Op, get func(uint64) T, hold func(T) uint64) func(a, b uint64) uint64 {
	switch op {
	case ir.Add:
		return func(a, b uint64) uint64 { return hold(get(a) + get(b)) }
	case ir.Sub:
		return func(a, b uint64) uint64 { return hold(get(a) - get(b)) }
	case ir.Mul:
		return func(a, b uint64) uint64 { return hold(get(a) * get(b)) }
	case ir.Div:
		return func(a, b uint64) uint64 { return hold(get(a) / get(b)) }
	case ir.Eq:
		return func(a, b uint64) uint64 { return Truth(get(a) == get(b)) }
	case ir.Ne:
		return func(a, b uint64) uint64 { return Truth(get(a) != get(b)) }
	case ir.Lt:
		return func(a, b uint64) uint64 { return Truth(get(a) < get(b)) }
	case ir.Le:
		return func(a, b uint64) uint64 { return Truth(get(a) <= get(b)) }
	case ir.Gt:
		return func(a, b uint64) uint64 { return Truth(get(a) > get(b)) }
	}
	return func(a, b uint64) uint64 { return Truth(get(a) >= get(b)) }
}

// Negate returns unary minus.
func Negate(k ir.Kind) func(uint64) uint64 {
	if k.IsFloat() {
		sign := uint64(1) << (8*k.Size() - 1)
		return func(x uint64) uint64 { return x ^ sign }
	}
	wrap := Wrap(k)
	return func(x uint64) uint64 { return wrap(-x) }
}

// FMA32 returns a*b + c, rounded once.
func FMA32(a, b, c float32) float32 {
	product := float64(a) * float64(b) // exact
	sum := product + float64(c)
	if math.Float64bits(sum)<<35 == 1<<63 {
		return breakTie(product, float64(c), sum)
	}
	return float32(sum)
}

// breakTie rounds a sum that lies halfway between two floats by what it lost.
func breakTie(a, b, sum float64) float32 {
	part := sum - a
	if lost := (a - (sum - part)) + (b - part); lost > 0 || lost < 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return float32(sum)
}

// Keeps reports whether converting leaves the 64 bits as they are.
func Keeps(from, to ir.Kind) bool {
	switch {
	case from == to || to == ir.Void:
		return true
	case from.IsFloat() || to.IsFloat() || to == ir.Bool:
		return false
	}
	return to.Size() == 8 || from == ir.Bool || from.IsSigned() == to.IsSigned() && to.Size() >= from.Size() || !from.IsSigned() && to.Size() > from.Size()
}

// Convert returns a conversion. A float that an integer cannot hold saturates on
// the device, and on the host gives what x86 does.
func Convert(from, to ir.Kind, onDevice bool) func(uint64) uint64 {
	switch {
	case Keeps(from, to):
		return func(x uint64) uint64 { return x }
	case from == ir.Float && to == ir.Double:
		return func(x uint64) uint64 { return OfF64(float64(F32(x))) }
	case from == ir.Float:
		narrow := Convert(ir.Double, to, onDevice)
		return func(x uint64) uint64 { return narrow(OfF64(float64(F32(x)))) }
	case from == ir.Double && to == ir.Float:
		return func(x uint64) uint64 { return OfF32(float32(F64(x))) }
	case from == ir.Double && to == ir.Bool:
		return func(x uint64) uint64 { return Truth(F64(x) != 0) }
	case from == ir.Double && onDevice:
		return saturate(to)
	case from == ir.Double:
		return truncate(to)
	case to == ir.Bool:
		return func(x uint64) uint64 { return Truth(x != 0) }
	case to == ir.Float && from.IsSigned():
		return func(x uint64) uint64 { return OfF32(float32(int64(x))) }
	case to == ir.Float:
		return func(x uint64) uint64 { return OfF32(float32(x)) }
	case to == ir.Double && from.IsSigned():
		return func(x uint64) uint64 { return OfF64(float64(int64(x))) }
	case to == ir.Double:
		return func(x uint64) uint64 { return OfF64(float64(x)) }
	}
	return Wrap(to)
}

func saturate(to ir.Kind) func(uint64) uint64 {
	wrap, bits := Wrap(to), 8*max(to.Size(), 4)
	lowest, highest := int64(0), ^uint64(0)>>(64-bits)
	if to.IsSigned() {
		lowest, highest = -1<<(bits-1), highest>>1
	}
	return func(x uint64) uint64 {
		switch f := F64(x); {
		case math.IsNaN(f):
			return Truth(bits == 64) << 63
		case f >= float64(highest):
			return wrap(highest)
		case f < 0:
			return wrap(uint64(int64(max(f, float64(lowest)))))
		default:
			return wrap(uint64(f))
		}
	}
}

func truncate(to ir.Kind) func(uint64) uint64 {
	wrap, limit := Wrap(to), float64(1<<63)
	if to.Size() < 4 || to == ir.Int {
		limit = 1 << 31
	}
	return func(x uint64) uint64 {
		switch f := F64(x); {
		case -limit <= f && f < limit:
			return wrap(uint64(int64(f)))
		case f > 0 && f < 1<<64 && to.Size() == 8 && !to.IsSigned():
			return uint64(f)
		}
		return wrap(uint64(int64(-limit)))
	}
}
