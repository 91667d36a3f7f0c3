package host

import (
	"slices"
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// bytes returns n bytes of host memory, or reports why not and returns nil.
func (m *Machine) bytes(p, n uint64, at token.Pos, verb string) []byte {
	b := m.Space.At(p)
	switch {
	case n == 0:
		return nil
	case b.Kind == memory.Nowhere || b.Kind > memory.Constant:
		m.report(sim.InvalidPointer, at, "Host code %s through a null or unset pointer.\nA real program stops with a segmentation fault.\nAllocate the memory before it is used.", verb)
		m.crash(segfault)
	case !b.OnHost() && !m.preparing && b.IsVar:
		m.report(sim.InvalidPointer, at, "Host code %s %v, which is a device variable.\nA real program uses a copy on the host, which no kernel sees.\n"+
			"Use `cudaMemcpyToSymbol` and `cudaMemcpyFromSymbol`, or declare it `__managed__`.", verb, b)
		return nil
	case !b.OnHost() && !m.preparing:
		m.report(sim.InvalidPointer, at, "Host code %s %v.\nA real program stops with a segmentation fault.\n"+
			"Copy the data with `cudaMemcpy` and use the host's array, or allocate with `cudaMallocManaged`.", verb, b)
		m.crash(segfault)
	case b.FreedAt != 0:
		m.report(sim.InvalidPointer, at, "Host code %s %v, which was freed on line %d.\nA real program may find garbage there, or crash.\nFree memory only after its last use.", verb, b, b.FreedAt)
		return nil
	case !b.Holds(p, n):
		m.report(sim.OutOfBounds, at, "Host code %s %d bytes at byte %d of %v, which has %d.\nA real program does not check: it may use garbage, or crash later.\n"+
			"Check the index, and that the size has its `sizeof`.", verb, n, b.Offset(p), b, b.Size)
		return nil
	case b.Reach == 0 && !m.preparing:
		m.report(sim.Race, at, "Host code %s %v, while a kernel that writes it may still be running.\nA launch returns at once, so a real program is likely to see the old values.\n"+
			"Call `cudaDeviceSynchronize()` after the launch.", verb, b)
		b.Reach = uint64(b.Size)
	}
	return b.Data[b.Offset(p):][:n]
}

// missed takes an access that the quick check did not let through.
//
//go:noinline
func (m *Machine) missed(p, n uint64, at *token.Pos, verb string) unsafe.Pointer {
	if data := m.bytes(p, n, *at, verb); data != nil {
		return unsafe.Pointer(&data[0])
	}
	m.spare = [2]uint64{}
	return unsafe.Pointer(&m.spare)
}

func (m *Machine) poke(p uint64, size int, value uint64) {
	memory.Store(m.missed(p, uint64(size), &m.at, "wrote"), size, value)
}

// text reads a string of at most limit bytes, or of any length if that is negative.
func (m *Machine) text(p uint64, limit int) string {
	if limit == 0 || m.bytes(p, 1, m.at, "read") == nil {
		return ""
	}
	b := m.Space.At(p)
	data := b.Data[b.Offset(p):]
	if limit > 0 {
		data = data[:min(limit, len(data))]
	}
	if end := slices.Index(data, 0); end >= 0 {
		data = data[:end]
	}
	m.untilPoll -= len(data) / bytesPerStep
	return string(data)
}

type scalar interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | uint64
}

// location is base + index*scale, with the parts in cells once prepare has run.
type location struct {
	prepare     value // nil if there is nothing to compute
	base, index *uint64
	scale       uint64
	at          *token.Pos
}

// If these were inlined, Go would inline nothing into their closures.
//
//go:noinline
func loadOf[T scalar](m *Machine, l location) value {
	prepare, base, index, scale, space := l.prepare, l.base, l.index, l.scale, m.Space
	return func() uint64 {
		if prepare != nil {
			*index = prepare()
		}
		p := *base + *index*scale
		b := space.At(p)
		if offset := p - b.Base; offset < b.Reach && offset+uint64(unsafe.Sizeof(T(0))) <= b.Reach {
			return uint64(*(*T)(unsafe.Add(b.Start, offset)))
		}
		return uint64(*(*T)(m.missed(p, uint64(unsafe.Sizeof(T(0))), l.at, "read")))
	}
}

//go:noinline
func storeOf[T scalar](m *Machine, l location, source value) value {
	prepare, base, index, scale, space := l.prepare, l.base, l.index, l.scale, m.Space
	return func() uint64 {
		x := source()
		if prepare != nil {
			*index = prepare()
		}
		p := *base + *index*scale
		b := space.At(p)
		if offset := p - b.Base; offset < b.Reach && offset+uint64(unsafe.Sizeof(T(0))) <= b.Reach {
			*(*T)(unsafe.Add(b.Start, offset)) = T(x)
		} else {
			*(*T)(m.missed(p, uint64(unsafe.Sizeof(T(0))), l.at, "wrote")) = T(x)
		}
		return x
	}
}

// locate compiles the address of a Variable or a Deref.
func (c *compiler) locate(e *ir.Expr) location {
	at := c.place(e.Pos)
	l := location{base: new(uint64), index: new(uint64), scale: 1, at: &at}
	if e.Op == ir.Variable {
		l.base = c.addressOf(e.Var)
		return l
	}
	pointer := plain(e.Args[0])
	if pointer.Op == ir.Offset {
		if base := c.cellOf(pointer.Args[0]); base != nil && pointer.Args[1].Pure() {
			l.base, l.scale, pointer = base, uint64(pointer.Scale), pointer.Args[1]
		}
	}
	if index := c.cellOf(pointer); index != nil {
		l.index = index
	} else {
		l.prepare = c.expr(pointer)
	}
	return l
}

func (c *compiler) load(e *ir.Expr) value {
	switch l := c.locate(e); e.Type.Kind {
	case ir.Bool, ir.UChar:
		return loadOf[uint8](c.m, l)
	case ir.Char, ir.SChar:
		return loadOf[int8](c.m, l)
	case ir.Short:
		return loadOf[int16](c.m, l)
	case ir.UShort:
		return loadOf[uint16](c.m, l)
	case ir.Int:
		return loadOf[int32](c.m, l)
	case ir.UInt, ir.Float:
		return loadOf[uint32](c.m, l)
	default:
		return loadOf[uint64](c.m, l)
	}
}

func (c *compiler) store(target *ir.Expr, source value) value {
	switch l := c.locate(target); target.Type.Kind.Size() {
	case 1:
		return storeOf[uint8](c.m, l, source)
	case 2:
		return storeOf[uint16](c.m, l, source)
	case 4:
		return storeOf[uint32](c.m, l, source)
	default:
		return storeOf[uint64](c.m, l, source)
	}
}

func (c *compiler) copy(e *ir.Expr) value {
	m, n, at, to := c.m, uint64(e.Object.Size()), c.place(e.Pos), c.expr(e.Args[0])
	if e.Op == ir.Zero {
		return func() uint64 { m.untilPoll -= int(n / bytesPerStep); clear(m.bytes(to(), n, at, "wrote")); return 0 }
	}
	from := c.expr(e.Args[1])
	return func() uint64 {
		source := from()
		m.untilPoll -= int(n / bytesPerStep)
		copy(m.bytes(to(), n, at, "wrote"), m.bytes(source, n, at, "read"))
		return 0
	}
}
