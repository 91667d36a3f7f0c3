// Package memory is the address space that host and device code share. A pointer
// names its block in its top bits, so however far it strays, it is still known
// which allocation it came from.
package memory

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Limits of a program's memory.
const (
	MaxBytes  = 4 << 30 // alive at once, on both sides
	maxBlocks = 1 << 22
	// The number of a freed block is not used again until so many others were freed.
	quarantine = 1 << 16
)

// Shift brings a pointer down to its block's number.
const Shift = 40

const origin = 1 << (Shift - 1) // a block starts mid-way, to leave room below it

// Kind is where a block lies.
type Kind uint8

// The kinds.
const (
	Nowhere Kind = iota
	Heap
	HostVariable
	Literal
	Pinned
	Managed
	Device
	Constant
	Shared
	KernelHeap // from malloc in device code
	Local      // a device thread's own: one copy for each lane, side by side
)

// Block is an allocation or a variable.
type Block struct {
	Start unsafe.Pointer // of Data
	// Reach is the bytes that host code may use with no further thought.
	Reach   uint64
	Base    uint64
	Data    []byte
	Size    int
	Kind    Kind
	IsVar   bool
	Name    string
	Line    int  // where it was allocated
	FreedAt int  // the line, or 0
	ByReset bool // cudaDeviceReset freed it
	// Checked is the engine's view of a block that kernels can use.
	Checked *engine.Allocation
}

// Offset returns how far into the block p points.
func (b *Block) Offset(p uint64) int { return int(p - b.Base) }

// Holds reports whether n bytes from p lie inside the block.
func (b *Block) Holds(p, n uint64) bool { return n <= uint64(b.Size) && p-b.Base <= uint64(b.Size)-n }

// OnHost reports whether host code may use the block.
func (b *Block) OnHost() bool { return Heap <= b.Kind && b.Kind <= Managed }

// OnDevice reports whether the runtime counts the block as device memory.
func (b *Block) OnDevice() bool { return Managed <= b.Kind && b.Kind <= Constant }

func (b *Block) String() string {
	switch {
	case strings.Contains(b.Name, " "): // such as "a temporary"
		return b.Name
	case b.IsVar:
		return "`" + b.Name + "`"
	}
	side := map[Kind]string{Heap: "host", Pinned: "pinned", Managed: "managed", Device: "device", KernelHeap: "device"}[b.Kind]
	return fmt.Sprintf("the %s memory allocated on line %d", side, b.Line)
}

// Full is what a [Space] panics with when a program outgrows it.
type Full struct{}

// Space is all of a program's memory.
type Space struct {
	Blocks []*Block // by number; the first is nowhere
	Used   int
	// Shared finds the blocks that both sides use: managed and pinned ones.
	Shared    map[*engine.Allocation]*Block
	freed     []*Block
	variables map[*ir.Var]*Block
	byKey     map[string]*Block
}

// NewSpace returns an empty space.
func NewSpace() *Space {
	return &Space{Blocks: []*Block{{}}, variables: map[*ir.Var]*Block{}, byKey: map[string]*Block{}, Shared: map[*engine.Allocation]*Block{}}
}

// At returns the block that p came from, which may be nowhere.
func (s *Space) At(p uint64) *Block {
	if number := p >> Shift; number < uint64(len(s.Blocks)) {
		return s.Blocks[number]
	}
	return s.Blocks[0]
}

// Reserve returns a block with no bytes yet.
func (s *Space) Reserve(kind Kind) *Block {
	if len(s.freed) > quarantine {
		b := s.freed[0]
		s.freed, *b = s.freed[1:], Block{Base: b.Base, Kind: kind}
		return b
	}
	if len(s.Blocks) == maxBlocks {
		panic(Full{})
	}
	b := &Block{Base: uint64(len(s.Blocks))<<Shift | origin, Kind: kind}
	s.Blocks = append(s.Blocks, b)
	return b
}

// Charge counts bytes against the limit, and panics with [Full] past it.
func (s *Space) Charge(bytes int) {
	if bytes < 0 || bytes > MaxBytes-s.Used {
		panic(Full{})
	}
	s.Used += bytes
}

// Resize gives a block that is used again and again, as on a stack, new zeros.
func (s *Space) Resize(b *Block, bytes int) {
	if bytes > cap(b.Data) {
		s.Charge(bytes - cap(b.Data))
		b.Data = engine.Zeros(bytes)
	} else {
		b.Data = b.Data[:bytes]
		clear(b.Data)
	}
	b.settle()
}

func (b *Block) settle() {
	if b.Size, b.Start = len(b.Data), unsafe.Pointer(unsafe.SliceData(b.Data)); b.OnHost() {
		b.Reach = uint64(b.Size)
	}
}

// Allocate returns a block of zeros. Only plain device memory counts as unwritten.
func (s *Space) Allocate(kind Kind, bytes, line int) *Block {
	b := s.Reserve(kind)
	if b.Line = line; kind <= Literal || kind == KernelHeap {
		s.Resize(b, bytes)
		return b
	}
	s.Charge(bytes)
	space := map[Kind]engine.Space{Constant: engine.Constant, Shared: engine.Shared}[kind]
	b.Checked = engine.NewAllocation(fmt.Sprint("memory_of_line_", line), space, bytes, 0)
	b.Data = b.Checked.Data
	if b.settle(); kind != Device && kind != Shared {
		b.Checked.MarkSet(0, bytes)
	}
	if b.OnHost() {
		s.Shared[b.Checked] = b
	}
	return b
}

// Adopt gives an address to a buffer that was made in Go.
func (s *Space) Adopt(a *engine.Allocation) *Block {
	for _, b := range s.Blocks {
		if b.Checked == a {
			return b
		}
	}
	b := s.Reserve(Device)
	b.Checked, b.Data, b.Name, b.IsVar = a, a.Data, a.Name, true
	b.settle()
	return b
}

// Free releases a block's bytes, and remembers the line that did.
func (s *Space) Free(b *Block, line int) {
	s.Used -= cap(b.Data)
	if b.Data, b.Start, b.Reach, b.FreedAt = nil, nil, 0, max(line, 1); b.Checked != nil {
		b.Checked.Free()
		delete(s.Shared, b.Checked)
	}
	s.freed = append(s.freed, b)
}

var kindOf = [...]Kind{ir.Static: HostVariable, ir.Literal: Literal, ir.Device: Device, ir.Managed: Managed, ir.Constant: Constant, ir.Shared: Shared}

// Variable returns the block of a variable that is neither local nor dynamic.
func (s *Space) Variable(v *ir.Var) *Block {
	// A program that asks for __CUDA_ARCH__ is compiled once for each side.
	shared := v.Storage.IsDeviceGlobal()
	if b := s.byKey[v.Key]; shared && b != nil {
		return b
	}
	if b := s.variables[v]; b != nil {
		return b
	}
	b := s.Allocate(kindOf[v.Storage], v.Type.Size(), int(v.Pos.Line))
	copy(b.Data, v.Initial)
	if b.Name, b.IsVar = v.Name, true; b.Checked != nil {
		b.Checked.Name, b.Checked.ElemSize = v.Name, v.Type.Innermost().Size()
	}
	if s.variables[v] = b; shared {
		s.byKey[v.Key] = b
		b.Checked.MarkSet(0, b.Size)
	}
	return b
}

// Load reads a scalar.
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

// Store writes a scalar of so many bytes.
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
