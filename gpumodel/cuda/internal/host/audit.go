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
	Copied(at token.Pos, bytes uint64)
}

// auditCopy is for a copy that has been checked.
func (m *Machine) auditCopy(to, from, bytes uint64) {
	way := directionBetween(m.Space.At(from), m.Space.At(to))
	if m.Auditor != nil && (way == hostToDevice || way == deviceToHost) {
		m.Auditor.Copied(m.callSite, bytes)
	}
}

// A slowClock stretches each interval that a program measures, and each by another factor, so that even the ratio of
// two times changes.
type slowClock struct {
	intervals  int64
	last, told int64 // the latest reading, and what the program was told of it
}

// asMeasured returns an interval as the program is told it.
func (m *Machine) asMeasured(nanoseconds int64) int64 {
	const least, step, most = 1009, 7919, 30011 // The least shows in a time that is printed with few digits.
	if !m.SlowClock {
		return nanoseconds
	}
	m.slow.intervals++
	return nanoseconds * (least + m.slow.intervals*step%most)
}

// asRead returns a time since the program's start as the program is told it.
func (m *Machine) asRead(now int64) int64 {
	m.slow.told += m.asMeasured(now - m.slow.last)
	m.slow.last = now
	return m.slow.told
}

// StepsUsed returns how many the run has taken.
func (m *Machine) StepsUsed() int64 { return m.stepsTaken() }
