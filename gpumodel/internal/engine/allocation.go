package engine

import "unsafe"

// Space is a kind of device memory.
type Space uint8

// The spaces. Constant memory is checked for bounds, and counted only for the estimate.
const (
	Global Space = iota
	Shared
	Constant
)

// Allocation is one buffer, array or variable. It counts as 256-byte aligned.
// One Shared allocation serves every block of a launch in turn.
type Allocation struct {
	Name        string
	Space       Space
	ElemSize    int // bytes that an index counts in; 0 takes the size of each access
	Data        []byte
	Size        int // the length of Data, which stays known after Free
	Freed       bool
	IsSingle    bool // it is a variable that is no array, so the program names it with no index
	HoldsFloats bool // It is set only for the buffers of Go kernels, whose atomics have no [Form].
	IsOnHost    bool // it is pinned memory of the host, which a kernel reaches over the link
	Unlisted    bool // it is checked, but a report does not count it among its buffers

	SetBytes // those that were written, not counting a launch in progress
	// Writer is a front end's record of the last launch that wrote to it, while part of it is unwritten.
	Writer any

	track *Track // during a launch that has touched it
	// lastStream holds, by operation, the stream of a Go kernel's last access. It is nil
	// while a block is traced, which keeps [Run.Load] and [Run.Store] off their fast paths.
	lastStream [opCount]*Stream
}

// NewAllocation returns size bytes that nothing has written.
func NewAllocation(name string, space Space, size, elemSize int) *Allocation {
	return &Allocation{
		Name:     name,
		Space:    space,
		ElemSize: elemSize,
		Data:     Zeros(size),
		Size:     size,
		SetBytes: SetBytes{size: size, unset: size},
	}
}

// ElementSize returns the bytes that an index counts in, for an access of accessSize bytes.
func (a *Allocation) ElementSize(accessSize int) int {
	if a.ElemSize > 0 {
		return a.ElemSize
	}
	return accessSize
}

// IndexOf returns the index of the element at an offset, which may be out of bounds.
func (a *Allocation) IndexOf(offset, accessSize int) int {
	size := a.ElementSize(accessSize)
	if offset < 0 {
		return (offset+1)/size - 1 // Round down, not towards zero.
	}
	return offset / size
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
func View[T any](a *Allocation) []T { return viewBytes[T](a.Data) }

func viewBytes[T any](data []byte) []T {
	var element T
	first := (*T)(unsafe.Pointer(unsafe.SliceData(data)))
	return unsafe.Slice(first, len(data)/int(unsafe.Sizeof(element)))
}

// Free makes every later access a fault. No launch may be in progress.
func (a *Allocation) Free() {
	a.Freed = true
	a.Data = nil
	a.SetBytes = SetBytes{}
}
