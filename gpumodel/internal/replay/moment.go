package replay

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// The engine knows nothing of steps. So the recorder looks for new faults after each step, and gives each the latest
// step of the thread that committed it. The other half of a race lies further back, and is searched for by its access.

// A moment is where a fault first happened. A step is nil if it is not known.
type moment struct {
	first *Step
	other *Step // of the second thread of a race, or of one that missed a barrier
}

// TakeFaults returns the faults that are new since the last step or call. The caller must put them in a [Step],
// or pass them to [Recorder.Place].
func (r *Recorder) TakeFaults() (faults []*engine.Fault) {
	for _, fault := range r.run.Faults {
		if r.moments[fault] == nil {
			r.moments[fault] = &moment{}
			faults = append(faults, fault)
		}
	}
	return faults
}

func (r *Recorder) placeNewFaults() { r.Place(r.TakeFaults()) }

// Place gives some faults that were taken the latest steps of their threads.
func (r *Recorder) Place(faults []*engine.Fault) {
	for _, fault := range faults {
		m := r.moments[fault]
		switch fault.Kind {
		case engine.Refused:
		case engine.Race:
			m.first = r.stepOfAccess(fault, fault.First, nil)
		default:
			m.first = r.latestStepOf(fault.First.ThreadID)
			if fault.Other != nil {
				m.other = r.latestStepOf(fault.Other.ThreadID)
			}
		}
	}
}

// placeOtherHalves finds the earlier access of each race. It must run before any step is dropped.
func (r *Recorder) placeOtherHalves() {
	for fault, m := range r.moments {
		if fault.Kind == engine.Race && fault.Other != nil && m.other == nil {
			m.other = r.stepOfAccess(fault, *fault.Other, m.first)
		}
	}
}

func (s *Step) hasThread(id engine.ThreadID) bool {
	return s.Block == id.Block && s.Warp == id.Thread/warpSize && hasLane(s.Lanes, id.Thread%warpSize)
}

func (r *Recorder) latestStepOf(id engine.ThreadID) *Step {
	if b := r.blocks[id.Block]; b == nil || b.hasGaps {
		return nil
	}
	for _, step := range slices.Backward(r.steps) {
		if step.hasThread(id) {
			return step
		}
	}
	return nil
}

// stepOfAccess returns the step of one half of a race. If the thread made that access several times, it is the latest
// up to the step of the other half, which may be nil. A Go kernel's lanes run one after another, so there it may also
// be a later step.
func (r *Recorder) stepOfAccess(fault *engine.Fault, touch engine.Touch, otherHalf *Step) (found *Step) {
	isPast := false
	for _, step := range r.steps {
		// Accesses of one block race only between the same two barriers.
		isOrdered := otherHalf != nil && step.Block == otherHalf.Block && step.phase != otherHalf.phase
		if !isOrdered && step.hasThread(touch.ThreadID) && step.makes(fault, touch) {
			found = step
		}
		isPast = isPast || step == otherHalf
		if isPast && found != nil {
			break
		}
	}
	return found
}

// makes reports whether a step that a thread is active in may have made that thread's access.
func (s *Step) makes(fault *engine.Fault, touch engine.Touch) bool {
	if fault.Track == nil || s.moreAccesses > 0 { // The access itself was not recorded, so its line must do.
		if s.Site != nil && touch.Site != nil && s.Site.Line == touch.Site.Line {
			return true
		}
	}
	lane := touch.Thread % warpSize
	return fault.Track != nil && slices.ContainsFunc(s.accesses, func(a *Access) bool {
		start := a.Offsets[lane]
		overlaps := start < touch.Offset+touch.Size && touch.Offset < start+a.Size
		return a.Memory == fault.Track.Allocation && a.Op == touch.Op && hasLane(a.Lanes, lane) && overlaps
	})
}
