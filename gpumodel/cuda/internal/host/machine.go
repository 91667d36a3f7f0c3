package host

import (
	"bufio"
	"io"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/diagnose"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/folder"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/strip"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/unset"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/wholeblock"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/internal/timing"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// The exit statuses of a program that was stopped, as a shell shows them.
const (
	exitFailure      = 1
	exitAborted      = 134
	exitDivideByZero = 136
	exitSegfault     = 139
)

// pointerSize is the bytes of a pointer, a size_t or a long.
const pointerSize = 8

// Config is what a program runs with.
type Config struct {
	// Host and Device are the program as each side sees it. They differ only if it asks for __CUDA_ARCH__.
	Host, Device *ir.Program
	// Settings has the card, and the Owner that is told of the run's steps and may stop it.
	Settings engine.Settings
	// Steps is the most that host and device code may take together.
	Steps          int64
	Stdout, Stderr io.Writer
	Stdin          io.Reader     // or nil, for an empty input
	Folder         folder.Folder // the working folder, or nil if the program has no files
	Sources        []string      // the names of the program's own files, which it may not change
	// Unconfined lets the run take memory outside Go's heap, so its Space must be closed. It is not for a submission.
	Unconfined bool
	// Fast counts what the fast paths do. If it is nil, the run takes none, and is slower but otherwise the same.
	Fast *FastPaths
	// Launched is told of each launch when it ends.
	Launched func(result *warp.Result)

	// These are for the grader.
	Auditor   Auditor // or nil
	SlowClock bool    // makes the times that the program measures far longer
}

// FastPaths is a run's use of them.
type FastPaths struct {
	Strips      strip.Runner
	WholeBlocks wholeblock.Work
	// Discounts says that their steps count for less against the limit.
	Discounts bool
}

// Outcome is what a run came to.
type Outcome struct {
	Findings []sim.Finding // of host code
	Notes    []string      // on calls that did not do what was meant, though they are no fault
	Status   int           // the program's exit status
	UsedBLAS bool          // it made a handle of cuBLAS
	Returned bool          // main came to its end
	// MainResult is what main returned. A destructor that calls exit may then give another Status.
	MainResult int
	Stopped    error // why the simulator gave up, if it did
	// StoppedEarlyAt is where the program was when its [engine.Patience] ran out, if it did.
	StoppedEarlyAt token.Pos

	// These say where the program met a difference between the simulator and a card.

	ReadClock         bool // it measured time
	GuessedProperties bool // some properties of the card were an H100's
	GuessedMemory     bool // so was the size of its memory
	GuessedSMs        bool // it asked how many SMs a card has for which that is not known
	GuessedRegisters  bool // it asked how many registers a kernel uses
	LostText          bool // kernels printed, and the host never waited for them
	AskedOccupancy    bool // it asked for an occupancy, which was computed without registers
}

// Machine is one run of a program.
type Machine struct {
	Config
	Outcome
	Space *memory.Space
	GPU   *warp.Device

	functions  map[*ir.Func]*function
	history    *diagnose.History
	refusals   []sim.Finding // of launches, one for each line
	shortGrids []shortGrid
	// callSite is the latest call in the program's own code. What happens inside the library is blamed on it.
	callSite token.Pos
	// initializingDevice is set while device variables get their first values. That code runs on the host, which may
	// then touch device memory and call device functions.
	initializingDevice bool
	untilPoll          int // the steps left before the limits are next checked

	callStack
	slots
	exceptions
	nativeCall *ir.Expr    // of the native in progress
	piece      unset.Piece // of the copy in progress, kept for its memory
	jumpTarget *ir.Stmt    // the label that a goto or a switch is on its way to
	argKinds   []ir.Kind   // of the arguments of the variadic native in progress
	scratch    uint64      // takes a load or a store that was refused

	libc
	clockState
	exitState
	runtime
}

// programExit is the panic that unwinds a program which has crashed, or cannot go on.
type programExit struct{}

// New returns a machine that has run nothing yet.
func New(config Config) *Machine {
	space := memory.NewSpace()
	history := diagnose.NewHistory(config.Host, space)
	m := &Machine{
		Config:    config,
		Space:     space,
		GPU:       warp.NewDevice(config.Device, space, history, config.Steps),
		history:   history,
		functions: map[*ir.Func]*function{},
		slots:     slots{slotsByCell: map[*uint64]*slot{}},
		untilPoll: stepsPerPoll,
		libc:      libc{stdout: bufio.NewWriter(config.Stdout), noted: map[token.Pos]bool{}},
		runtime:   newRuntime(config.Host),
	}
	if config.Fast != nil {
		m.GPU.Discounts = config.Fast.Discounts
		m.GPU.WholeBlocks = &config.Fast.WholeBlocks
	}
	m.card = timing.CardOf(config.Settings.Device)
	m.random.seed(1)
	space.OnTouch = m.chargeBytes
	if config.Unconfined {
		space.Unconfine()
		m.Settings.Budget = space
	}
	m.openStandardStreams()
	return m
}

// Do runs work on the machine, and turns whatever ends the program into its [Outcome].
func (m *Machine) Do(work func()) {
	defer func() {
		m.leaveLoops(0)
		m.flush()
		switch reason := recover().(type) {
		case nil, programExit, exitCall:
		case *token.Error:
			m.Stopped = reason
		case memory.Full:
			m.Stopped = &token.Error{Pos: m.callSite, Message: string(reason)}
		default:
			panic(reason)
		}
	}()
	work()
}

// InitDevice gives device variables their first values. It must be called inside [Machine.Do].
func (m *Machine) InitDevice() {
	m.initializingDevice = true
	m.run(m.Device.InitDevice)
	m.initializingDevice = false
}

// RunMain runs the whole program. The first of args is its name.
func (m *Machine) RunMain(args []string) {
	defer m.releaseFiles()
	m.argc = len(args)
	m.Do(func() {
		untilExit(func() {
			m.InitDevice()
			m.run(m.Host.InitHost)
			status := m.run(m.Host.Main, uint64(len(args)), m.newArgv(args))
			m.Status = int(uint8(status))
			m.Returned = true
			m.MainResult = m.Status
		})
		m.destroyStatics()
		m.flushFiles()
	})
	m.Notes = append(m.Notes, m.history.Notes...)
	m.explainRefusals()
	for _, short := range m.shortGrids {
		m.Notes = append(m.Notes, short.note)
	}
	m.LostText = len(m.GPU.Printed) > 0
}

// run calls a function from Go. It gets as many of args as it has parameters for, and zeros for any more.
func (m *Machine) run(source *ir.Func, args ...uint64) uint64 {
	passed := make([]uint64, len(source.Params))
	copy(passed, args)
	base := len(m.values)
	m.values = append(m.values, passed...)
	return m.invoke(m.function(source), base, nil)
}

// newArgv copies args into the program's memory, and returns the address of their array, which ends with a null.
func (m *Machine) newArgv(args []string) uint64 {
	argv := m.Space.Allocate(memory.HostVariable, pointerSize*(len(args)+1), 0)
	argv.Name = "argv"
	argv.IsVar = true
	for i, arg := range args {
		text := m.Space.Allocate(memory.HostVariable, len(arg)+1, 0)
		text.Name = "an argument"
		copy(text.All(), arg)
		m.storeWord(argv.Base+uint64(pointerSize*i), text.Base)
	}
	return argv.Base
}

// exitWith ends the program at once, with no destructors.
func (m *Machine) exitWith(status int) {
	m.Status = status
	panic(programExit{})
}
