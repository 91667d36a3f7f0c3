package host

import (
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// An Auditor follows a run for the grader.
type Auditor interface {
	// Admits is asked before each launch. One that it does not admit succeeds, and does nothing.
	Admits(at token.Pos, kernel *ir.Func, shape gpumodel.Launch) bool
	// Copied is told of each copy between the host and the device.
	Copied(at token.Pos, toDevice bool, data []byte)
}

// auditCopy is for a copy that has been checked.
func (m *Machine) auditCopy(to, from, bytes uint64) {
	if m.Auditor == nil {
		return
	}
	source := m.Space.At(from)
	if way := directionBetween(source, m.Space.At(to)); way == hostToDevice || way == deviceToHost {
		m.Auditor.Copied(m.callSite, way == hostToDevice, source.Bytes(from, bytes))
	}
}

// asMeasured returns a time as the program is told it.
func (m *Machine) asMeasured(nanoseconds int64) int64 {
	const slowdown = 1009 // enough to show in a time that is printed with few digits
	if m.SlowClock {
		return nanoseconds * slowdown
	}
	return nanoseconds
}

// StepsUsed returns how many the run has taken.
func (m *Machine) StepsUsed() int64 { return m.stepsTaken() }
