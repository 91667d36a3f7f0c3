package sim

import (
	"fmt"
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// Buffer is an array in global or shared memory, of any element type.
type Buffer interface {
	Name() string
	Len() int
	allocation() *engine.Allocation
}

// Site is a place in a kernel's source: a Source, such as "cell 3", a Line, and that line's Text.
// An interpreter makes one for each call expression; see [Thread.At].
type Site = engine.Site

type element interface {
	float32 | float64 | int32 | uint32 | int | byte
}

// buffer is what the buffer types have in common. A kernel's access first asks the engine, which
// checks and counts it, and moves the data only if the engine lets it go ahead.
type buffer[T element] struct {
	gpu    *GPU
	memory *engine.Allocation
	data   []T // the bytes of memory, as elements
}

func newBuffer[T element](g *GPU, name string, space engine.Space, n int) buffer[T] {
	if n < 0 || n > MaxElements {
		panic(fmt.Errorf("%s cannot have %d elements; a buffer holds from 0 to %d (8192 × 8192), so try a smaller size",
			name, n, MaxElements))
	}
	size := int(unsafe.Sizeof(T(0)))
	memory := engine.NewAllocation(prose.Clip(name, 60), space, n*size, size)
	memory.HoldsFloats = T(1)/2 != 0
	return buffer[T]{gpu: g, memory: memory, data: engine.View[T](memory)}
}

func globalBuffer[T element](g *GPU, name string, n int) buffer[T] {
	g.requireHost("Allocating " + name)
	return newBuffer[T](g, name, engine.Global, n)
}

func (b *buffer[T]) allocation() *engine.Allocation { return b.memory }

// Name returns what findings call the buffer.
func (b *buffer[T]) Name() string { return b.memory.Name }

// Len returns the number of elements.
func (b *buffer[T]) Len() int { return b.memory.Size / b.memory.ElemSize }

func (b *buffer[T]) String() string {
	return fmt.Sprintf("%s: %d × %T in %s memory; CopyOut() brings them to the host",
		b.Name(), b.Len(), T(0), spaceOf(b.memory))
}

// CopyIn copies host to the start of the buffer, like cudaMemcpyHostToDevice.
func (b *buffer[T]) CopyIn(host []T) {
	b.requireHost("CopyIn")
	if len(host) > b.Len() {
		panic(fmt.Errorf("%d elements do not fit in %s, which has %d; allocate it with len of the slice",
			len(host), b.Name(), b.Len()))
	}
	copy(b.data, host)
	b.memory.MarkSet(0, len(host)*b.memory.ElemSize)
}

// CopyOut returns a copy of the buffer, like cudaMemcpyDeviceToHost. If a launch has
// left elements unwritten, it adds a finding to that launch's report, and prints it on
// standard error. Room to spare at the buffer's end is no fault.
func (b *buffer[T]) CopyOut() []T {
	b.requireHost("CopyOut")
	b.gpu.checkCopyOut(b.memory)
	return append([]T{}, b.data...)
}

// Fill sets every element from the host, like cudaMemset.
func (b *buffer[T]) Fill(value T) {
	b.requireHost("Fill")
	for i := range b.data {
		b.data[i] = value
	}
	b.memory.MarkSet(0, b.memory.Size)
}

// Free releases the buffer, like cudaFree. Go would also release it unasked.
func (b *buffer[T]) Free() {
	b.requireHost("Free")
	b.memory.Free()
	b.data = nil
}

// requireHost panics unless host code may make that call on the buffer.
func (b *buffer[T]) requireHost(call string) {
	b.gpu.requireHost(call)
	switch {
	case b.memory.Space == engine.Shared:
		panic(fmt.Errorf("%s is shared memory, which ends with its block; "+
			"have the kernel write what you need to a global buffer", b.Name()))
	case b.memory.Freed:
		panic(fmt.Errorf("%s was called on %s, which has been freed; free a buffer once, after its last use",
			call, b.Name()))
	}
}

// running returns the launch in progress, and panics if there is none.
func (b *buffer[T]) running() *engine.Run {
	if b.gpu.run == nil {
		panic(hostAccess{b.memory})
	}
	return b.gpu.run
}

// hostAccess is the error for a kernel's call in host code. Its message is built only when it is
// asked for, which keeps running small enough to inline.
type hostAccess struct{ memory *engine.Allocation }

func (e hostAccess) Error() string {
	return e.memory.Name + " is device memory, and no kernel is running on its GPU. " +
		"In host code, use CopyIn and CopyOut; in a kernel, use the buffers that it was given"
}

func (b *buffer[T]) at(site *Site) {
	if run := b.gpu.run; run != nil {
		run.Site = site
	}
}

// Get reads element i in a kernel. Out of bounds, it gives 0 and a finding.
func (b *buffer[T]) Get(i int) T {
	if b.gpu.steps != nil {
		return b.loggedGet(i)
	}
	if b.running().Load(b.memory, i) {
		return b.data[i]
	}
	return 0
}

// Set writes element i in a kernel. Out of bounds, it only gives a finding.
func (b *buffer[T]) Set(i int, value T) {
	if b.gpu.steps != nil {
		b.loggedSet(i, value)
		return
	}
	if b.running().Store(b.memory, i) {
		b.data[i] = value
	}
}

// update makes an atomic change, and returns the old value. If reads is false, the new value does not
// depend on the old, so an element that nothing has written is no fault.
func (b *buffer[T]) update(i int, reads bool, change func(old T) T) (old T) {
	site := b.running().Site
	isInside := b.running().Access(b.memory, engine.Atomic, i, reads)
	if isInside {
		old = b.data[i]
		b.data[i] = change(old)
	}
	if b.gpu.steps != nil {
		b.logAccess(site, engine.Atomic, i, isInside)
	}
	if b.gpu.onAtomic != nil {
		b.gpu.onAtomic()
	}
	return old
}

// AtomicAdd adds value to element i in one step, and returns the old value.
func (b *buffer[T]) AtomicAdd(i int, value T) T {
	return b.update(i, true, func(old T) T { return old + value })
}

// AtomicMin lowers element i to value in one step, and returns the old value.
func (b *buffer[T]) AtomicMin(i int, value T) T {
	return b.update(i, true, func(old T) T { return min(old, value) })
}

// AtomicMax raises element i to value in one step, and returns the old value.
func (b *buffer[T]) AtomicMax(i int, value T) T {
	return b.update(i, true, func(old T) T { return max(old, value) })
}

// AtomicExch sets element i in one step, and returns the old value.
func (b *buffer[T]) AtomicExch(i int, value T) T {
	return b.update(i, false, func(T) T { return value })
}

// AtomicCAS sets element i to value if it equals compare, in one step, and
// returns the old value.
func (b *buffer[T]) AtomicCAS(i int, compare, value T) T {
	return b.update(i, true, func(old T) T {
		if old == compare {
			return value
		}
		return old
	})
}
