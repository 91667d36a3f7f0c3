package host

import "github.com/warpbook/warpbook/gpumodel/cuda/internal/token"

// A program's work is counted in steps, which serve as its limit and drive the host's clock. A step is a turn of a
// loop, a goto or a call, and larger jobs are charged as several.
//
// Counting must be cheap, so a step only counts untilPoll down. When that runs out, poll takes the steps from the
// program's allowance, which host and device code share in GPU.Steps, and passes them to the run's owner, which may
// stop the run.
const (
	stepsPerPoll   = 4096
	stepsPerFlush  = 1 << 24
	stepsPerLaunch = 2000
	bytesPerStep   = 32 // of copying, clearing or comparing
)

// step counts one step. The position is a pointer so that nothing is copied unless it is needed.
func (m *Machine) step(at *token.Pos) {
	m.untilPoll--
	if m.untilPoll <= 0 {
		m.poll(*at)
	}
}

// chargeBytes counts the steps for work on n bytes. The next step checks the limits.
func (m *Machine) chargeBytes(n int) { m.untilPoll -= n / bytesPerStep }

func (m *Machine) stepsPolled() int64 { return m.Steps + m.GPU.Refunded - m.GPU.Steps }

func (m *Machine) stepsSincePoll() int64 { return int64(stepsPerPoll - m.untilPoll) }

func (m *Machine) poll(at token.Pos) {
	steps := m.stepsSincePoll()
	m.untilPoll = stepsPerPoll
	m.Settings.Owner.Steps(steps)

	before := m.stepsPolled()
	m.GPU.Steps -= steps
	if m.GPU.Steps < 0 {
		m.outOfSteps(at)
	}
	m.Settings.Patience.Spend(steps)
	if m.Settings.Patience.IsOut() {
		m.stopEarly(at)
	}
	// A long computation must not hold back what was printed before it.
	if (before+steps)/stepsPerFlush != before/stepsPerFlush {
		m.flush()
	}
	if (before+steps)/stepsPerProgress != before/stepsPerProgress {
		m.showProgress()
	}
}

func (m *Machine) outOfSteps(at token.Pos) {
	token.Fail(m.blame(at),
		"the program reached the limit of %d steps here; if no loop is endless, reduce the size of its data", m.Steps)
}

// stopEarly ends a program that has gone on for long after a kernel's finding.
func (m *Machine) stopEarly(at token.Pos) {
	m.StoppedEarlyAt = m.blame(at)
	m.synchronize()
	m.exitWith(exitFailure)
}
