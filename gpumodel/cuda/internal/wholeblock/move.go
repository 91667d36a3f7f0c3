package wholeblock

import (
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/simd"
)

// A mover moves a scalar of each active thread between a row and memory, where the lowest of them is at data. The
// access has been checked.
type mover func(r row, data unsafe.Pointer, p *pattern)

// movers returns the movers for a kind, in an access of so many bytes. That may be wider, if it is of a struct.
func movers(kind ir.Kind, accessSize int) (load, store mover) {
	isWhole := kind.Size() == accessSize
	switch {
	case isWhole && accessSize == 4:
		return loadBatches[uint32], storeBatches[uint32]
	case isWhole && accessSize == 8:
		return loadBatches[uint64], storeBatches[uint64]
	case isWide(kind):
		return loadEach[uint64, uint64], storeEach[uint64, uint64]
	}
	switch kind {
	case ir.Bool, ir.UChar:
		return loadEach[uint8, uint32], storeEach[uint8, uint32]
	case ir.Char, ir.SChar:
		return loadEach[int8, uint32], storeEach[uint8, uint32]
	case ir.Short:
		return loadEach[int16, uint32], storeEach[uint16, uint32]
	case ir.UShort:
		return loadEach[uint16, uint32], storeEach[uint16, uint32]
	}
	return loadEach[uint32, uint32], storeEach[uint32, uint32]
}

// inRow returns where a thread's scalar is, as a *To.
func inRow[T, To any](r row, thread int32) *To {
	var scalar T
	return (*To)(unsafe.Add(unsafe.Pointer(r), uintptr(thread)*unsafe.Sizeof(scalar)))
}

func loadBatches[T uint32 | uint64](r row, data unsafe.Pointer, p *pattern) {
	if !p.Lasts {
		loadEach[T, T](r, data, p)
		return
	}
	if unsafe.Sizeof(T(0)) != 4 || !simd.Load(unsafe.Pointer(r), data, p.consecutive, p.alike) {
		loadWholeBatches[T](r, data, p)
	}
	for _, m := range p.singles {
		*inRow[T, T](r, m.Index) = *(*T)(unsafe.Add(data, m.Offset))
	}
}

func loadWholeBatches[T uint32 | uint64](r row, data unsafe.Pointer, p *pattern) {
	for _, m := range p.consecutive {
		// Go copies by way of a variable with a few instructions, but between two pointers with a call.
		scalars := *(*[batch]T)(unsafe.Add(data, m.Offset))
		*inRow[T, [batch]T](r, m.Index) = scalars
	}
	for _, m := range p.alike {
		x := *(*T)(unsafe.Add(data, m.Offset))
		to := inRow[T, [batch]T](r, m.Index)
		to[0], to[1], to[2], to[3] = x, x, x, x
		to[4], to[5], to[6], to[7] = x, x, x, x
	}
}

// storeBatches leaves out the batches that are alike. Their threads race, so the block will be undone.
func storeBatches[T uint32 | uint64](r row, data unsafe.Pointer, p *pattern) {
	if !p.Lasts {
		storeEach[T, T](r, data, p)
		return
	}
	for _, m := range p.consecutive {
		scalars := *inRow[T, [batch]T](r, m.Index)
		*(*[batch]T)(unsafe.Add(data, m.Offset)) = scalars
	}
	for _, m := range p.singles {
		*(*T)(unsafe.Add(data, m.Offset)) = *inRow[T, T](r, m.Index)
	}
}

type stored interface {
	int8 | uint8 | int16 | uint16 | uint32 | uint64
}

func loadEach[S stored, T uint32 | uint64](r row, data unsafe.Pointer, p *pattern) {
	threads := p.threads[:len(p.Offsets)]
	for i, offset := range p.Offsets {
		*inRow[T, T](r, int32(threads[i])) = T(*(*S)(unsafe.Add(data, offset)))
	}
}

func storeEach[S stored, T uint32 | uint64](r row, data unsafe.Pointer, p *pattern) {
	threads := p.threads[:len(p.Offsets)]
	for i, offset := range p.Offsets {
		*(*S)(unsafe.Add(data, offset)) = S(*inRow[T, T](r, int32(threads[i])))
	}
}
