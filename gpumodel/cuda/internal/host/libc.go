package host

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/format"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

const (
	stderr = 2
	epoch  = 1_700_000_000 // what time gives when a program starts
)

// libc is the state of the C library.
type libc struct {
	random  additive
	entropy uint64
	slept   int64
	line    []byte
}

func libcFunction(name string) native {
	switch name {
	case "malloc":
		return func(m *Machine, a []uint64) uint64 {
			m.untilPoll -= int(min(a[0], memory.MaxBytes) / bytesPerStep)
			return m.Space.Allocate(memory.Heap, int(a[0]), int(m.at.Line)).Base
		}
	case "free":
		return (*Machine).free
	case "__allocated":
		return func(m *Machine, a []uint64) uint64 { return uint64(len(m.Space.At(a[0]).Data)) }
	case "memcpy":
		return func(m *Machine, a []uint64) uint64 {
			m.untilPoll -= copy(m.bytes(a[0], a[2], m.at, "wrote"), m.bytes(a[1], a[2], m.at, "read")) / bytesPerStep
			return a[0]
		}
	case "memset":
		return func(m *Machine, a []uint64) uint64 {
			m.fill(m.bytes(a[0], a[2], m.at, "wrote"), byte(a[1]))
			return a[0]
		}
	case "memcmp":
		return func(m *Machine, a []uint64) uint64 {
			m.untilPoll -= int(min(a[2], memory.MaxBytes) / bytesPerStep)
			return uint64(bytes.Compare(m.bytes(a[0], a[2], m.at, "read"), m.bytes(a[1], a[2], m.at, "read")))
		}
	case "strlen":
		return func(m *Machine, a []uint64) uint64 { return uint64(len(m.text(a[0], -1))) }
	case "strtod":
		return (*Machine).strtod
	case "printf":
		return func(m *Machine, a []uint64) uint64 { return m.write(1, m.format(a, 0)) }
	case "fprintf":
		return func(m *Machine, a []uint64) uint64 { return m.write(a[0], m.format(a, 1)) }
	case "sprintf":
		return func(m *Machine, a []uint64) uint64 { return m.putText(a[0], memory.MaxBytes, m.format(a, 1)) }
	case "snprintf":
		return func(m *Machine, a []uint64) uint64 { return m.putText(a[0], a[1], m.format(a, 2)) }
	case "__write":
		return func(m *Machine, a []uint64) uint64 { return m.write(a[0], m.bytes(a[1], a[2], m.at, "read")) }
	case "rand":
		return func(m *Machine, _ []uint64) uint64 { return m.random.next() }
	case "srand":
		return func(m *Machine, a []uint64) uint64 { m.random.seed(uint32(a[0])); return 0 }
	case "__entropy":
		return func(m *Machine, _ []uint64) uint64 {
			m.entropy += 0x9e3779b97f4a7c15
			return m.entropy * m.entropy >> 32
		}
	}
	return processFunction(name)
}

// processFunction has the clocks, and the ways to end.
func processFunction(name string) native {
	switch name {
	case "__nanoseconds":
		return func(m *Machine, _ []uint64) uint64 { m.ReadClock = true; return m.now() }
	case "clock":
		return func(m *Machine, _ []uint64) uint64 { m.ReadClock = true; return m.now() / 1000 }
	case "time":
		return func(m *Machine, a []uint64) uint64 {
			seconds := epoch + m.now()/1e9
			if a[0] != 0 {
				m.poke(a[0], 8, seconds)
			}
			return seconds
		}
	case "__sleep":
		return func(m *Machine, a []uint64) uint64 { m.slept += int64(a[0]); m.synchronize(); return 0 }
	case "exit":
		return func(m *Machine, a []uint64) uint64 { m.crash(int(uint8(a[0]))); return 0 }
	case "abort":
		return func(m *Machine, _ []uint64) uint64 { m.crash(aborted); return 0 }
	case "__assert_fail":
		return func(m *Machine, a []uint64) uint64 {
			m.report(sim.Panic, m.at, "The assertion `%s` failed.", m.text(a[0], -1))
			m.crash(aborted)
			return 0
		}
	case "system":
		return func(m *Machine, a []uint64) uint64 {
			const notFound = 127 << 8 // as on Linux, for the commands that programs from Windows end with
			if command := strings.ToLower(m.text(a[0], -1)); command != "pause" && command != "cls" {
				token.Fail(m.at, "`system` is not supported by the simulator: a program here cannot run another")
			}
			return notFound
		}
	case "__throw":
		return func(m *Machine, _ []uint64) uint64 {
			token.Fail(m.at, "the program reached this `throw`, and exceptions are not supported by the simulator")
			return 0
		}
	}
	return nil
}

// now counts a nanosecond for each step, and a microsecond for each asking.
func (m *Machine) now() uint64 {
	m.slept += 1000
	return uint64(m.Steps - m.GPU.Steps + int64(pollEach-m.untilPoll) + m.slept)
}

func (m *Machine) fill(data []byte, with byte) {
	if m.untilPoll -= len(data) / bytesPerStep; with == 0 {
		clear(data)
		return
	}
	for i := range data {
		data[i] = with
	}
}

func (m *Machine) free(a []uint64) uint64 {
	switch b := m.Space.At(a[0]); {
	case a[0] == 0:
	case b.FreedAt != 0:
		m.report(sim.InvalidPointer, m.at, "This frees %v, which was already freed on line %d.\nA real program may crash.\nFree each allocation once.", b, b.FreedAt)
	case b.Kind == memory.Heap && a[0] == b.Base:
		m.Space.Free(b, int(m.at.Line))
	default:
		m.report(sim.InvalidPointer, m.at, "This frees a pointer that did not come from `malloc` or `new`: it points %s.\nA real program crashes.\n%s", m.whither(a[0]), pairing)
	}
	return 0
}

const pairing = "Pair `malloc` with `free`, `cudaMalloc` and `cudaMallocManaged` with `cudaFree`, and `cudaMallocHost` with `cudaFreeHost`."

func (m *Machine) whither(p uint64) string {
	switch b := m.Space.At(p); {
	case b.Kind == memory.Nowhere:
		return "nowhere"
	case p != b.Base:
		return "into the middle of " + b.String()
	default:
		return "to " + b.String()
	}
}

// format expands the format that is argument n with the arguments after it.
func (m *Machine) format(a []uint64, n int) []byte {
	args := format.Args{Values: a[n+1:], Kinds: m.kinds[n+1:], Text: m.text}
	if m.line = format.Append(m.line[:0], m.text(a[n], -1), &args); args.Mismatch != "" {
		m.report(sim.Panic, m.at, "This format has no fitting argument for `%s`.\n%s", args.Mismatch, format.MismatchAdvice)
	}
	m.untilPoll -= len(m.line)
	return m.line
}

func (m *Machine) write(file uint64, text []byte) uint64 {
	if m.written += len(text); m.written > maxOutput {
		token.Fail(m.at, "the program has printed %d MiB; look for an endless loop, or print less", maxOutput>>20)
	}
	if file == stderr {
		m.flush()
		_, _ = m.Stderr.Write(text) // there is nowhere left to report a failure
	} else if _, err := m.out.Write(text); err != nil {
		m.crash(1) // flush reports it
	}
	return uint64(len(text))
}

func (m *Machine) putText(to, room uint64, text []byte) uint64 {
	if room > 0 {
		n := min(uint64(len(text)), room-1)
		copy(m.bytes(to, n+1, m.at, "wrote"), append(text[:n:n], 0))
	}
	return uint64(len(text))
}

var leadingNumber = regexp.MustCompile(`^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

func (m *Machine) strtod(a []uint64) uint64 {
	number := leadingNumber.FindString(m.text(a[0], -1))
	if a[1] != 0 {
		m.poke(a[1], 8, a[0]+uint64(len(number)))
	}
	value, _ := strconv.ParseFloat(strings.TrimSpace(number), 64) // 0 or infinity, as in C
	return arith.OfF64(value)
}

// additive gives the sequence of rand on Linux: each word is the sum of those 3
// and 31 before it, starting from a Lehmer sequence.
type additive struct {
	words [32]uint32
	count uint
}

func (r *additive) seed(seed uint32) {
	const modulus, lag, discarded = 1<<31 - 1, 31, 310
	word := int64(int32(max(seed, 1)))
	for r.count = 0; r.count < lag; r.count++ {
		r.words[r.count] = uint32(word)
		word = (word*16807%modulus + modulus) % modulus
	}
	for ; r.count < lag+3; r.count++ {
		r.words[r.count%32] = r.words[(r.count-lag)%32]
	}
	for range discarded {
		r.next()
	}
}

func (r *additive) next() uint64 {
	word := r.words[(r.count-31)%32] + r.words[(r.count-3)%32]
	r.words[r.count%32] = word
	r.count++
	return uint64(word >> 1)
}
