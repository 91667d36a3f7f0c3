package memory

import (
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// Load reads a scalar into 64 bits: an integer extended by its sign, and a float as its bits.
func Load(at unsafe.Pointer, k ir.Kind) uint64 {
	switch k {
	case ir.Bool, ir.UChar:
		return uint64(*(*uint8)(at))
	case ir.Char, ir.SChar:
		return uint64(*(*int8)(at))
	case ir.Short:
		return uint64(*(*int16)(at))
	case ir.UShort:
		return uint64(*(*uint16)(at))
	case ir.Int:
		return uint64(*(*int32)(at))
	case ir.UInt, ir.Float:
		return uint64(*(*uint32)(at))
	}
	return *(*uint64)(at)
}

// Store writes the low bytes of a scalar, as many as size says.
func Store(at unsafe.Pointer, size int, value uint64) {
	switch size {
	case 1:
		*(*uint8)(at) = uint8(value)
	case 2:
		*(*uint16)(at) = uint16(value)
	case 4:
		*(*uint32)(at) = uint32(value)
	default:
		*(*uint64)(at) = value
	}
}
