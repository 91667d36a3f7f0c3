package engine

import (
	"math/bits"
	"unsafe"
)

// Space is a kind of device memory.
type Space uint8

// The spaces. Constant memory is checked for bounds, and not counted.
const (
	Global Space = iota
	Shared
	Constant
)

// Allocation is one buffer, array or variable. It counts as 256-byte aligned.
// One Shared allocation serves every block of a launch in turn.
type Allocation struct {
	Name     string
	Space    Space
	ElemSize int // bytes that an index counts in; 0 takes the size of each access
	Data     []byte
	Size     int // of Data, which Free drops
	Freed    bool

	unset int      // bytes that nothing has written
	set   []uint64 // a bit for each byte; nil while all are alike
	track *Track   // during a launch that has touched it
	// quick holds, by Op, the stream of the last access, if one like it needs
	// no tracing and no check against atomics.
	quick [3]*Stream
}

// NewAllocation returns size bytes that nothing has written.
func NewAllocation(name string, space Space, size, elemSize int) *Allocation {
	return &Allocation{Name: name, Space: space, ElemSize: elemSize, Data: Zeros(size), Size: size, unset: size}
}

// largeBytes is the size from which memory is worth asking for in bulk.
const largeBytes = 4 << 20

// Zeros returns size bytes in which any element type is aligned.
func Zeros(size int) []byte {
	words := make([]uint64, size/8+1)
	data := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size)
	if size >= largeBytes {
		preferHugePages(data)
	}
	return data
}

// View returns the allocation's bytes as elements.
func View[T any](a *Allocation) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(a.Data))), len(a.Data)/int(unsafe.Sizeof(element)))
}

// Free makes every later access a fault. No launch may be in progress.
func (a *Allocation) Free() { a.Freed, a.Data, a.set = true, nil, nil }

// MarkSet records that n bytes, which must lie within the allocation, were
// written outside a kernel.
func (a *Allocation) MarkSet(offset, n int) {
	if a.unset == 0 || n <= 0 {
		return
	}
	if n < a.Size {
		if a.set == nil {
			a.set = make([]uint64, a.Size/64+1)
		}
		for word, mask := range wordMasks(offset, n) {
			a.unset -= bits.OnesCount64(mask &^ a.set[word])
			a.set[word] |= mask
		}
	}
	if n == a.Size || a.unset == 0 {
		a.unset, a.set = 0, nil
	}
}

// IsSet reports whether all n bytes were written before any launch in progress.
func (a *Allocation) IsSet(offset, n int) bool {
	if a.set == nil {
		return a.unset == 0 || n == 0
	}
	for word, mask := range wordMasks(offset, n) {
		if a.set[word]&mask != mask {
			return false
		}
	}
	return true
}

// Untouched reports whether nothing at all was written before this launch.
func (a *Allocation) Untouched() bool { return a.unset == a.Size }

// wordMasks yields the words of a bit set that hold n bits from offset.
func wordMasks(offset, n int) func(yield func(word int, mask uint64) bool) {
	return func(yield func(int, uint64) bool) {
		for at, end := offset, offset+n; at < end; {
			count := min(64-at%64, end-at)
			if !yield(at/64, ^uint64(0)>>(64-count)<<(at%64)) {
				return
			}
			at += count
		}
	}
}
