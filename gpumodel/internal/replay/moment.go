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

// A cause is the same for faults that are shown as one finding, such as a race in each row of an array of rows.
type cause struct {
	kind   engine.Kind
	op     engine.Op
	site   engine.Site
	memory string
}

func causeOf(fault *engine.Fault) cause {
	c := cause{kind: fault.Kind, op: fault.First.Op}
	if fault.First.Site != nil {
		c.site = *fault.First.Site
	}
	if fault.Track != nil {
		c.memory = fault.Track.Name
	}
	return c
}

// TakeFaults returns the faults with a new cause since the last step or call. The caller must put them in a [Step], or
// pass them to [Recorder.Place].
func (r *Recorder) TakeFaults() (faults []*engine.Fault) {
	for _, fault := range r.run.Faults[r.faultsTaken:] {
		if !r.causes[causeOf(fault)] {
			r.causes[causeOf(fault)] = true
			r.moments[fault] = &moment{}
			faults = append(faults, fault)
		}
	}
	r.faultsTaken = len(r.run.Faults)
	return faults
}

// settleFaults is for a run that has finished, which drops and merges some faults, and may add others.
func (r *Recorder) settleFaults() {
	placed := r.moments
	r.moments = map[*engine.Fault]*moment{}
	r.causes = map[cause]bool{}
	r.faultsTaken = 0
	for _, fault := range r.TakeFaults() {
		if m := placed[fault]; m != nil {
			r.moments[fault] = m
		} else {
			r.Place([]*engine.Fault{fault})
		}
	}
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
// before the later half, whose step may be nil. A Go kernel's lanes run one after another, so there it may also be in a
// step after that.
func (r *Recorder) stepOfAccess(fault *engine.Fault, touch engine.Touch, laterHalf *Step) (found *Step) {
	isPast := false
	for _, step := range r.steps {
		// Accesses of one block race only between the same two barriers.
		isOrdered := laterHalf != nil && step.Block == laterHalf.Block && step.phase != laterHalf.phase
		if !isOrdered && step.hasThread(touch.ThreadID) {
			index := step.indexOf(fault, touch)
			comesAfter := step == laterHalf && index > step.indexOf(fault, fault.First)
			if index >= 0 && (!comesAfter || found == nil) {
				found = step
			}
		}
		isPast = isPast || step == laterHalf
		if isPast && found != nil {
			break
		}
	}
	return found
}

// indexOf returns which of a step's accesses is that of a thread which is active in it, or -1 if none is.
func (s *Step) indexOf(fault *engine.Fault, touch engine.Touch) int {
	isOnItsLine := func(site *engine.Site) bool {
		return site == nil || touch.Site == nil || site.Line == touch.Site.Line
	}
	lane := touch.Thread % warpSize
	index := slices.IndexFunc(s.accesses, func(a *Access) bool {
		start := a.Offsets[lane]
		overlaps := start < touch.Offset+touch.Size && touch.Offset < start+a.Size
		inItsMemory := fault.Track != nil && a.Memory[lane] == fault.Track.Allocation
		return inItsMemory && overlaps && a.Op == touch.Op && isOnItsLine(a.Site)
	})
	if index < 0 && s.moreAccesses > 0 && isOnItsLine(s.Site) {
		return len(s.accesses) // It may be one that there was no room for.
	}
	return index
}
