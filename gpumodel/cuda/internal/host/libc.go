package host

import (
	"bufio"
	"bytes"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/scan"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// libc is the state of the C library. This file has its natives for memory and strings.
type libc struct {
	stdout    *bufio.Writer
	formatted []byte     // the latest format's text, kept for its memory
	gathered  []byte     // see input.go
	textInput scan.Input // reads a string stream, kept for its memory
	argc      int        // what main was given, or 0
	errnoAt   uint64     // the address of errno, or 0 until it is needed

	fileTable
	noted            map[token.Pos]bool // the calls that have had a note
	toldOfEmptyInput bool

	random  additiveGenerator // behind rand
	entropy uint64            // behind std::random_device
}

func (m *Machine) malloc(args []uint64) uint64 {
	size := args[0]
	if size > memory.MaxBlockBytes {
		// Linux refuses a size far beyond the machine's memory, such as a negative one becomes.
		m.recordAllocation(0, size, memory.Heap)
		return 0
	}
	b := m.Space.Allocate(memory.Heap, int(size), m.callLine())
	m.chargeBytes(b.TouchedBytes())
	return b.Base
}

// zeros is malloc for the library, where the memory has to start as zeros.
func (m *Machine) zeros(args []uint64) uint64 {
	p := m.malloc(args)
	b := m.Space.At(p)
	b.Unset.MarkSet(0, b.Size)
	return p
}

func (m *Machine) free(args []uint64) uint64 {
	p := args[0]
	if p == 0 {
		return 0
	}
	b := m.Space.At(p)
	switch {
	case b.FreedAt != 0:
		m.reportSecondRelease("free", b)
	case b.Kind != memory.Heap || p != b.Base:
		m.reportForeignRelease("free", p)
	default:
		m.Space.Free(b, m.callLine())
	}
	return 0
}

func (m *Machine) allocatedSize(args []uint64) uint64 {
	return uint64(m.Space.At(args[0]).LiveSize())
}

func (m *Machine) memcpy(args []uint64) uint64 {
	to := args[0]
	from := args[1]
	n := args[2]
	if m.checkedCopy(to, from, n, m.callSite) {
		m.Space.At(to).Unset.Own().NoteFill(m.callLine(), int(n))
	}
	return to
}

func (m *Machine) memset(args []uint64) uint64 {
	to := args[0]
	with := args[1]
	n := args[2]
	if m.mayAccess(to, n, m.callSite, writing) {
		m.fillBytes(to, n, byte(with))
	}
	return to
}

func (m *Machine) memcmp(args []uint64) uint64 {
	a := args[0]
	b := args[1]
	n := args[2]
	m.chargeBytes(int(min(n, memory.MaxBytes)))
	left := m.checkedBytes(a, n, m.callSite, reading)
	right := m.checkedBytes(b, n, m.callSite, reading)

	// The result depends on the bytes only as far as the first that differ.
	same := 0
	for same < min(len(left), len(right)) && left[same] == right[same] {
		same++
	}
	m.useBytes(a, min(same+1, len(left)))
	m.useBytes(b, min(same+1, len(right)))
	return uint64(bytes.Compare(left, right))
}

func (m *Machine) strlen(args []uint64) uint64 {
	return uint64(len(m.readText(args[0], noLimit)))
}
