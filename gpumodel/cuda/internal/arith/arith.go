// Package arith is C's arithmetic, for host code, for device code and for the parser's constants.
//
// Every scalar is held in a uint64. An integer is extended by its sign if its type has one, and otherwise by zeros, so
// equal values have equal bits whatever their types. A double is its 64 bits, and a float is its 32 bits with zeros
// above them.
//
// Most functions here do not compute a result. They take an operation and a type, and return the function that does,
// so that the choice is made once, when code is compiled, and not each time that it runs.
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

// Wrap returns the function that cuts an integer down to a kind, and extends it to 64 bits again.
func Wrap(k ir.Kind) func(uint64) uint64 {
	unused := uint(64-8*k.Size()) & 63 // the mask spares Go a check for a long shift
	if k.IsSigned() {
		return func(x uint64) uint64 { return uint64(int64(x<<unused) >> unused) }
	}
	return func(x uint64) uint64 { return x << unused >> unused }
}
