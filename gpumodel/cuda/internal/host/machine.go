// Package host runs a program's host code: it compiles functions to closures, and
// carries out the C library and the CUDA runtime. Nothing in it can reach a file
// or the network.
package host

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// Limits of a run.
const (
	maxCallDepth = 100_000
	maxOutput    = 256 << 20
	pollEach     = 4096 // steps
)

// Exit statuses of a program that was stopped, as a shell shows them.
const (
	aborted   = 134
	badDivide = 136
	segfault  = 139
)

// Config is what a program runs with.
type Config struct {
	// Host and Device differ only for a program that asks for __CUDA_ARCH__.
	Host, Device   *ir.Program
	Settings       engine.Settings
	Steps          int64
	Stdout, Stderr io.Writer
	// Launched is told of each launch, at its place in the source.
	Launched func(result *warp.Result)
}

// Machine is one run of a program.
type Machine struct {
	Config
	Space *memory.Space
	GPU   *warp.Device

	Findings       []sim.Finding // of host code
	Status         int
	Stopped        error // why the simulator gave up, if it did
	ReadClock      bool
	Guessed        bool // some properties of the card were an H100's
	LostText       bool // kernels printed, and the host never waited for them
	AskedOccupancy bool

	funcs     map[*ir.Func]*function
	at        token.Pos // of the user's latest call
	kinds     []ir.Kind // of the arguments of the built-in function in progress
	values    []uint64  // a stack of arguments and of recursive functions' variables
	objects   []*memory.Block
	inUse     int // of objects
	depth     int
	target    *ir.Stmt // of a goto in progress
	untilPoll int
	spare     [2]uint64 // takes an access that missed

	out     *bufio.Writer
	written int
	libc
	runtime
}

// exit unwinds the program.
type exit struct{}

// New returns a machine that has run nothing yet.
func New(config Config) *Machine {
	m := &Machine{Config: config, Space: memory.NewSpace(), funcs: map[*ir.Func]*function{}, out: bufio.NewWriter(config.Stdout), untilPoll: pollEach}
	m.GPU = warp.NewDevice(config.Device, m.Space, config.Steps)
	m.random.seed(1)
	m.optedIn = map[uint64]int{}
	return m
}

// Do runs work on the machine, and turns whatever ends the program into its state.
func (m *Machine) Do(work func()) {
	defer func() {
		m.flush()
		switch r := recover().(type) {
		case nil, exit:
		case *token.Error:
			m.Stopped = r
		case memory.Full:
			m.Stopped = &token.Error{Pos: m.at, Message: fmt.Sprintf("the program needs more than the simulator's %d GiB of memory; reduce the data's size", memory.MaxBytes>>30)}
		default:
			panic(r)
		}
	}()
	work()
}

// Prepare gives device variables their first values.
func (m *Machine) Prepare() {
	m.preparing = true
	m.invoke(m.function(m.Device.InitDevice), 0)
	m.preparing = false
}

// RunMain runs the whole program. The first of args is its name.
func (m *Machine) RunMain(args []string) {
	m.Do(func() {
		m.Prepare()
		m.invoke(m.function(m.Host.InitHost), 0)
		argv := m.Space.Allocate(memory.HostVariable, 8*(len(args)+1), 0)
		argv.Name, argv.IsVar = "argv", true
		for i, arg := range args {
			b := m.Space.Allocate(memory.HostVariable, len(arg)+1, 0)
			b.Name = "an argument"
			copy(b.Data, arg)
			m.poke(argv.Base+uint64(8*i), 8, b.Base)
		}
		main := m.function(m.Host.Main)
		m.values = append(m.values, []uint64{uint64(len(args)), argv.Base}[:min(len(main.params), 2)]...)
		m.values = append(m.values, make([]uint64, len(main.params)-len(m.values))...)
		m.Status = int(uint8(m.invoke(main, 0)))
		m.invoke(m.function(m.Host.DestroyHost), 0)
	})
	m.Do(m.finish)
}

func (m *Machine) flush() {
	if err := m.out.Flush(); err != nil && m.Stopped == nil {
		m.Stopped = fmt.Errorf("writing the program's output: %w", err)
	}
}

// step counts a turn of a loop, a jump or a call.
func (m *Machine) step(at *token.Pos) {
	if m.untilPoll--; m.untilPoll <= 0 {
		m.poll(*at)
	}
}

func (m *Machine) poll(at token.Pos) {
	steps := int64(pollEach - m.untilPoll)
	m.untilPoll = pollEach
	m.Settings.Owner.Steps(steps)
	if m.GPU.Steps -= steps; m.GPU.Steps < 0 {
		m.outOfSteps(at)
	}
	if m.GPU.Steps>>24 != (m.GPU.Steps+steps)>>24 {
		m.flush() // so that a long computation does not hold back what came before it
	}
}

func (m *Machine) outOfSteps(at token.Pos) {
	token.Fail(m.blame(at), "the program reached the limit of %d steps here; if no loop is endless, reduce the size of its data", m.Steps)
}

// blame returns the user's line for a place that may be in the library.
func (m *Machine) blame(at token.Pos) token.Pos {
	if at.InProgram() {
		return at
	}
	return m.at
}

// report adds a finding, or counts one more of it. The text is what happened, what
// a real machine does, and the cure, on three lines.
func (m *Machine) report(kind sim.Kind, at token.Pos, text string, args ...any) {
	f := sim.Finding{Kind: kind, Count: 1, Lines: []int{}}
	if at = m.blame(at); at.File != nil {
		f.Source, f.Lines = at.File.Name, []int{int(at.Line)}
	}
	for i := range m.Findings {
		if old := &m.Findings[i]; old.Kind == kind && old.Source == f.Source && slices.Equal(old.Lines, f.Lines) {
			old.Count++
			return
		}
	}
	parts := append(strings.Split(fmt.Sprintf(text, args...), "\n"), "", "")
	f.Message, f.OnACard, f.Cure = parts[0], parts[1], parts[2]
	m.Findings = append(m.Findings, f)
}

func (m *Machine) crash(status int) {
	m.Status = status
	panic(exit{})
}
