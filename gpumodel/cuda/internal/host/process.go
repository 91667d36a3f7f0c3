package host

import (
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has the natives for what a process asks of its system: the clocks, and the ways to end.

// epoch is what time gives when a program starts. The header host_time.h has the same number.
const epoch = 1_700_000_000

func (m *Machine) nanoseconds([]uint64) uint64 {
	m.ReadClock = true
	return uint64(m.asRead(int64(m.now())))
}

func (m *Machine) clock([]uint64) uint64 {
	const nanosecondsPerTick = 1000 // CLOCKS_PER_SEC is a million
	return m.nanoseconds(nil) / nanosecondsPerTick
}

// time does not count as reading the clock, because programs mostly call it for a seed.
func (m *Machine) time(args []uint64) uint64 {
	seconds := epoch + m.now()/1e9
	if copyTo := args[0]; copyTo != 0 {
		m.storeWord(copyTo, seconds)
	}
	return seconds
}

// sleep orders nothing, but a card would have had time to finish: its text arrives, and a query succeeds.
func (m *Machine) sleep(args []uint64) uint64 {
	m.idleTime += int64(args[0])
	m.asleepAt = m.order.Issued()
	m.noteWait("The sleep on line %d is no wait: nothing says that it is long enough.")
	m.deliver()
	return 0
}

// exitCall is the panic that unwinds a program which has called exit. Its locals are not destroyed.
type exitCall struct{}

func (m *Machine) exit(args []uint64) uint64 {
	m.Status = int(uint8(args[0]))
	panic(exitCall{})
}

// untilExit runs host code to its end, or until it calls exit.
func untilExit(work func()) {
	defer func() {
		if reason := recover(); reason != nil && reason != (exitCall{}) {
			panic(reason)
		}
	}()
	work()
}

// An exitStep is a handler from atexit, or the destruction of an object that lasts for the whole run.
type exitStep struct {
	function *ir.Func
	object   uint64 // by the number that the parser gave it
}

// exitState is what remains to be done when the program ends.
type exitState struct {
	atExit         []exitStep // in the order in which they were added
	beingDestroyed uint64
}

func (m *Machine) destroyAtExit(args []uint64) uint64 {
	m.atExit = append(m.atExit, exitStep{function: m.Host.DestroyHost, object: args[0]})
	return 0
}

func (m *Machine) atexit(args []uint64) uint64 {
	const maxHandlers = 1 << 20
	handler := m.Host.Func(args[0])
	if handler == nil || len(m.atExit) > maxHandlers {
		return failure
	}
	m.atExit = append(m.atExit, exitStep{function: handler})
	return 0
}

func (m *Machine) exitAtOnce(args []uint64) uint64 {
	m.exitWith(int(uint8(args[0])))
	return 0
}

func (m *Machine) isBeingDestroyed(args []uint64) uint64 {
	return arith.Truth(args[0] == m.beingDestroyed)
}

// destroyStatics runs those destructors and handlers, the latest first. Each may add another.
func (m *Machine) destroyStatics() {
	for len(m.atExit) > 0 {
		last := len(m.atExit) - 1
		step := m.atExit[last]
		m.atExit = m.atExit[:last]
		m.beingDestroyed = step.object
		untilExit(func() { m.run(step.function) })
	}
}

func (m *Machine) abort([]uint64) uint64 {
	m.exitWith(exitAborted)
	return 0
}

func (m *Machine) assertFail(args []uint64) uint64 {
	m.report(sim.Panic, m.callSite, "The assertion `%s` failed.\n"+
		"A real program stops there too.\n"+
		"Print the values in it just before this line. If they are a kernel's results, mend any earlier finding "+
		"first, and compare floats within a tolerance, since a card rounds differently from the host.",
		m.readText(args[0], noLimit))
	m.exitWith(exitAborted)
	return 0
}

// system runs nothing. It lets pass the two commands that programs from Windows often have, which Linux does not know,
// and the one that clears a terminal.
func (m *Machine) system(args []uint64) uint64 {
	const commandNotFound = 127 << 8 // the shell's exit status, as wait gives it
	command := strings.ToLower(m.readText(args[0], noLimit))
	switch strings.TrimSpace(command) {
	case "pause", "pause>nul", "pause > nul", "cls":
		return commandNotFound
	case "clear":
		return 0
	}
	token.Refuse(m.callSite, "`system` is not supported by the simulator: a program here cannot run another")
	return 0
}

// unsupported stops the program at something that a function of the library cannot do.
func (m *Machine) unsupported(args []uint64) uint64 {
	token.Refuse(m.callSite, "%s is not supported by the simulator", m.readText(args[0], noLimit))
	return 0
}

// refuse stands in for code that the simulator cannot run.
func (m *Machine) refuse(args []uint64) uint64 {
	token.Refuse(m.callSite, "%s", m.readText(args[0], noLimit))
	return 0
}

func (m *Machine) noteLongDouble([]uint64) uint64 {
	m.noteOnce("uses `long double`, which is a `double` here: it has 8 bytes and about 16 digits, where g++ gives it " +
		"16 bytes and about 19. The last digits of a result may differ.")
	return 0
}
