package memory

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/unset"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Limits of a program's blocks. That of its bytes is in budget.go.
const (
	maxBlocks = 1 << 22

	// The number of a freed block is not used again until this many others were freed, so that a stale pointer is
	// still recognised as one.
	quarantine = 1 << 16
)

// Space is all of a program's memory.
type Space struct {
	Blocks []*Block // by number; the first is nowhere
	Budget
	Ledger unset.Ledger // of the findings about unset values
	// Launches counts the grids that have begun to run.
	Launches int
	// OnTouch is told of bytes that are touched for the first time, in a block that did not get them at once.
	OnTouch func(bytes int)

	confined bool // all its memory is on Go's heap
	regions  int  // that its blocks have
	reserved int  // the bytes in those

	freed     []*Block                      // the oldest first
	checked   map[*engine.Allocation]*Block // the blocks that kernels can reach, by the engine's view of them
	variables map[*ir.Var]*Block
	origins   map[*ir.Var]*unset.Origin
	// deviceGlobals holds the device's variables by their keys. A program that asks for __CUDA_ARCH__ is compiled once
	// for each side, and so has two ir.Vars for each of them.
	deviceGlobals map[string]*Block
}

// NewSpace returns an empty space that is confined: it takes memory only from Go's heap, where the grader watches it,
// and its limit is the same on every machine. A block that is touched at all counts whole.
func NewSpace() *Space {
	return &Space{
		Budget:        Budget{Limit: MaxBytes},
		OnTouch:       func(int) {},
		confined:      true,
		Blocks:        []*Block{{Kind: Nowhere}},
		checked:       map[*engine.Allocation]*Block{},
		variables:     map[*ir.Var]*Block{},
		origins:       map[*ir.Var]*unset.Origin{},
		deviceGlobals: map[string]*Block{},
	}
}

// Unconfine lets an empty space take memory from the system, up to a limit that suits the machine. It must be closed.
func (s *Space) Unconfine() {
	s.confined = false
	s.Limit = machineLimit()
}

// Close gives back all the memory of a run that has ended. The engine's views of it, which reports keep, lose their
// bytes too.
func (s *Space) Close() {
	for _, b := range s.Blocks {
		if b.FromGo {
			continue
		}
		s.releaseBytes(b)
		b.Unset = unset.Shadow{}
		if b.Checked != nil {
			b.Checked.Data = nil
		}
	}
	// A notebook may now lie idle for hours, in which Go would keep it.
	const worthCollecting = 256 << 20
	if s.garbage > worthCollecting {
		s.collect()
	}
}

// At returns the block that p came from, which may be nowhere.
func (s *Space) At(p uint64) *Block {
	if number := p >> Shift; number < uint64(len(s.Blocks)) {
		return s.Blocks[number]
	}
	return s.Blocks[0]
}

// BlockOf returns the block of an allocation that the program made or registered, and nil for any other.
func (s *Space) BlockOf(a *engine.Allocation) *Block { return s.checked[a] }

// Register lets kernels reach a block of the host's.
func (s *Space) Register(b *Block) {
	b.Checked = &engine.Allocation{Name: "registered_memory", Data: b.Data, Size: b.Size, IsOnHost: true}
	s.checked[b.Checked] = b
}

// Unregister takes back a [Space.Register].
func (s *Space) Unregister(b *Block) {
	delete(s.checked, b.Checked)
	if b.Checked != nil {
		b.Checked.Data = nil // A report may keep this view for longer than the bytes last.
	}
	b.Checked = nil
	b.Guard(false, false)
}

// Reserve returns a block with no bytes yet.
func (s *Space) Reserve(kind Kind) *Block {
	if len(s.freed) > quarantine {
		oldest := s.freed[0]
		s.freed = s.freed[1:]
		*oldest = Block{Base: oldest.Base, Kind: kind}
		return oldest
	}
	number := len(s.Blocks)
	if number == maxBlocks {
		panic(Full(fmt.Sprintf("the program has %d allocations at once, the most that the simulator follows; "+
			"free those that are no longer needed", maxBlocks)))
	}
	b := &Block{Base: uint64(number)<<Shift | origin, Kind: kind}
	s.Blocks = append(s.Blocks, b)
	return b
}

// Resize fills a block with so many zeros. It keeps the memory that the block has, if that is enough, so that a block
// can serve one variable after another, as a stack does.
func (s *Space) Resize(b *Block, bytes int) {
	b.Checked = nil // cudaHostRegister may have been given the variable that was here before.
	b.loadsGuarded = false
	b.storesGuarded = false
	if bytes > cap(b.Data) {
		s.Charge(bytes - cap(b.Data))
		b.setData(engine.Zeros(bytes))
		return
	}
	b.setData(b.Data[:bytes])
	clear(b.Data)
}

// Allocate returns a block of zeros, which the given line asked for. Whether they count as set depends on its kind.
func (s *Space) Allocate(kind Kind, bytes, line int) *Block {
	if bytes < 0 || bytes > MaxBlockBytes {
		panic(Full(fmt.Sprintf("the program asks for %d bytes at once, and the simulator's largest allocation has "+
			"%d GiB of memory; check the size", uint64(bytes), MaxBlockBytes>>30)))
	}
	b := s.Reserve(kind)
	b.Line = line
	if bytes < minPartialBytes {
		s.Resize(b, bytes)
	} else {
		s.beginPartial(b, bytes)
	}
	switch kind {
	case Pinned, Managed, Device, Constant, Shared:
		s.showToEngine(b)
	}
	b.beginAllocation()
	return b
}

// showToEngine gives the engine a view of a block, so that it can check what kernels do with it. To the engine all its
// bytes are set, since it is b.Unset that follows what is written.
func (s *Space) showToEngine(b *Block) {
	b.Checked = &engine.Allocation{
		Name:     fmt.Sprint("memory_of_line_", b.Line),
		Space:    engineSpace(b.Kind),
		IsOnHost: b.Kind == Pinned,
		Data:     b.Data,
		Size:     b.Size,
	}
	b.Checked.Reset(b.Size)
	s.checked[b.Checked] = b
}

func engineSpace(kind Kind) engine.Space {
	switch kind {
	case Constant:
		return engine.Constant
	case Shared:
		return engine.Shared
	}
	return engine.Global
}

// Adopt gives an address to a buffer that was made in Go. The same buffer always gets the same block.
func (s *Space) Adopt(a *engine.Allocation) *Block {
	for _, b := range s.Blocks {
		if b.Checked == a {
			return b
		}
	}
	b := s.Reserve(Device)
	b.Name = a.Name
	b.IsVar = true
	b.Checked = a
	b.FromGo = true
	b.setData(a.Data)
	b.beginAdopted()
	return b
}

// Free releases a block's bytes. The block stays, with the line that freed it, for findings about stale pointers.
func (s *Space) Free(b *Block, line int) {
	s.releaseBytes(b)
	b.Unset.End()
	b.FreedAt = max(line, 1)
	if b.Checked != nil {
		b.Checked.Free()
		delete(s.checked, b.Checked)
	}
	s.freed = append(s.freed, b)
}

var kindOfStorage = [...]Kind{
	ir.Static:   HostVariable,
	ir.Literal:  Literal,
	ir.Device:   Device,
	ir.Managed:  Managed,
	ir.Constant: Constant,
	ir.Shared:   Shared,
}

// Variable returns the block of a variable that is neither local nor dynamic, which it makes on the first call.
func (s *Space) Variable(v *ir.Var) *Block {
	if v.Storage.IsDeviceGlobal() {
		return s.deviceGlobal(v)
	}
	b := s.variables[v]
	if b == nil {
		b = s.allocateVariable(v)
		s.variables[v] = b
	}
	return b
}

func (s *Space) deviceGlobal(v *ir.Var) *Block {
	b := s.deviceGlobals[v.Key]
	if b == nil {
		b = s.allocateVariable(v)
		s.deviceGlobals[v.Key] = b
	}
	return b
}

func (s *Space) allocateVariable(v *ir.Var) *Block {
	b := s.Allocate(kindOfStorage[v.Storage], v.Type.Size(), int(v.Pos.Line))
	b.BeginVariable(s.OriginOf(v))
	copy(b.Bytes(b.Base, uint64(min(len(v.Initial), b.Size))), v.Initial)
	if b.Checked != nil {
		b.Checked.Name = v.Name
		b.Checked.IsSingle = v.Type.Kind != ir.Array
		b.Checked.ElemSize = v.Type.Innermost().Size()
	}
	return b
}
