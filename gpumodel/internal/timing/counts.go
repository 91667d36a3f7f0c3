package timing

import (
	"cmp"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Counts is what all the warps of a launch need, in total and by line.
type Counts struct {
	Total Line
	Lines []*Line // in the order of the source

	bySite map[place]*Line
}

type place struct {
	source string
	line   int
}

// A Line is what all the warps need on one line. Its Site is empty for a kernel whose lines are not known.
type Line struct {
	engine.LineEffort

	Global, Shared engine.Cost // without what the compiler removes
	Constant       engine.Cost

	Bytes         float64 // that go to and from memory
	HostBytes     float64 // of those, the ones in the host's memory
	CacheCycles   float64 // of the SMs' own caches
	FarCycles     float64 // of the far cache, if it served one SM's worth of work at a time
	AtomicTurns   float64
	QueuedTurns   float64 // of those, in the busiest queue of global memory
	AtomicCycles  float64 // that they take there
	SharedAtomics float64 // cycles, on all the SMs
	WaitCycles    float64
	// AtomicsMeet says that several threads often update one address, or a few. It is not set in a total.
	AtomicsMeet bool

	loadsGlobal       bool    // it has loads or atomics there
	pastNear, pastFar float64 // its loads that miss each cache
	atomicRequests    float64
}

func (l *Line) add(more *Line) {
	l.AddTimes(more.Effort, 1)
	l.Runs += more.Runs
	l.Lanes += more.Lanes
	l.Global.Add(more.Global)
	l.Shared.Add(more.Shared)
	l.Constant.Add(more.Constant)
	l.Bytes += more.Bytes
	l.HostBytes += more.HostBytes
	l.CacheCycles += more.CacheCycles
	l.FarCycles += more.FarCycles
	l.AtomicTurns += more.AtomicTurns
	l.QueuedTurns += more.QueuedTurns
	l.AtomicCycles += more.AtomicCycles
	l.SharedAtomics += more.SharedAtomics
	l.WaitCycles += more.WaitCycles
}

func (c *Counts) at(site *engine.Site) *Line {
	site = cmp.Or(site, &engine.Site{})
	key := place{source: site.Source, line: site.Line}
	if c.bySite[key] == nil {
		c.bySite[key] = &Line{LineEffort: engine.LineEffort{Site: site}}
		c.Lines = append(c.Lines, c.bySite[key])
	}
	return c.bySite[key]
}

func countsOf(run *engine.Run, card Card, spread Spread) *Counts {
	c := &Counts{bySite: map[place]*Line{}}
	for _, spent := range run.Efforts {
		line := c.at(spent.Site)
		line.AddTimes(spent.Effort, 1)
		line.Runs += spent.Runs
		line.Lanes += spent.Lanes
	}
	for _, track := range run.Tracks {
		c.addTrack(run, card, spread, track)
	}
	if !run.Lockstep {
		c.guessEfforts(run)
	}
	slices.SortFunc(c.Lines, func(a, b *Line) int {
		return cmp.Or(cmp.Compare(a.Site.Source, b.Site.Source), cmp.Compare(a.Site.Line, b.Site.Line))
	})
	c.setWaitCycles(card)
	for _, line := range c.Lines {
		line.Instructions += float64(line.Global.Requests + line.Shared.Requests + line.Constant.Requests)
		c.Total.add(line)
	}
	return c
}

func (c *Counts) addTrack(run *engine.Run, card Card, spread Spread, track *engine.Track) {
	var byOp [engine.Atomic + 1]engine.Cost
	for _, s := range track.Streams {
		byOp[s.Op].Add(s.Cost)
	}
	missed := missesOf(run, spread, track, byOp[engine.Load])
	for _, s := range track.Streams {
		line := c.at(s.Site)
		if track.Space == engine.Global && s.Requests > 0 {
			share := float64(s.Transactions) / float64(byOp[s.Op].Transactions)
			bytes := share * bytesMoved(run, track, s.Op)
			line.Bytes += bytes
			if track.IsOnHost {
				line.HostBytes += bytes
			}
		}
		if s.Form&engine.Removed != 0 || s.Requests == 0 {
			continue
		}
		switch track.Space {
		case engine.Constant:
			line.Constant.Add(s.Cost)
			line.CacheCycles += cyclesPerConstant * float64(s.Turns)
		case engine.Shared:
			line.addShared(s, formOf(run, track, s))
		default:
			line.addGlobal(s, missed)
			if s.Op == engine.Atomic {
				line.addAtomics(s, formOf(run, track, s), atomicQueues(run, card, track))
			}
		}
	}
}

// formOf gives the atomics of a Go kernel the form that they would most likely have in CUDA C.
func formOf(run *engine.Run, track *engine.Track, s *engine.Stream) engine.Form {
	switch {
	case run.Lockstep:
		return s.Form
	case track.HoldsFloats:
		return engine.OnFloats
	}
	return engine.OneAddress | engine.AddsOne
}

func (l *Line) addShared(s *engine.Stream, form engine.Form) {
	l.Shared.Add(s.Cost)
	isMerged := form&engine.AddsOne != 0 || form&engine.OneAddress != 0 && allMeet(s)
	if s.Op != engine.Atomic || isMerged {
		return
	}
	l.AtomicTurns += float64(s.Turns)
	l.AtomicsMeet = l.AtomicsMeet || s.Turns > 2*s.Requests
	if form&engine.OnFloats != 0 {
		l.SharedAtomics += sharedFloatTries * float64(s.Turns)
	} else {
		l.SharedAtomics += float64(s.Turns)
	}
}

// atomicQueues returns over how many queues the atomics on an allocation are spread.
func atomicQueues(run *engine.Run, card Card, track *engine.Track) float64 {
	queues := float64(track.Distinct[engine.Atomic]*run.SegmentSize) / bytesPerAtomicQueue
	return max(min(queues, float64(card.SMs)/2), 1)
}

func (l *Line) addGlobal(s *engine.Stream, missed misses) {
	l.Global.Add(s.Cost)
	requests, sectors, lines := float64(s.Requests), float64(s.Transactions), float64(s.Lines)
	switch s.Op {
	case engine.Load:
		l.CacheCycles += lines
		l.FarCycles += missed.near * (sectors + lines)
		l.pastNear += missed.near * requests
		l.pastFar += missed.far * requests
	case engine.Store:
		l.CacheCycles += nearCyclesPerStore * lines
		l.FarCycles += sectors + farCyclesPerStore*lines
	default:
		l.CacheCycles += sectors
		l.atomicRequests += requests
	}
	l.loadsGlobal = l.loadsGlobal || s.Op != engine.Store
}

func (l *Line) addAtomics(s *engine.Stream, form engine.Form, queues float64) {
	const fewQueues = 16
	turns, cycles := s.Turns, cyclesPerAtomic
	if form&engine.OneAddress != 0 && allMeet(s) {
		turns = s.Requests
	}
	if form&engine.OnFloats != 0 && allMeet(s) {
		cycles = cyclesPerFloatAtomic
	}
	l.AtomicTurns += float64(turns)
	l.QueuedTurns += float64(turns) / queues
	l.AtomicsMeet = l.AtomicsMeet || queues < fewQueues || s.Turns > 2*s.Transactions
	l.AtomicCycles += float64(turns) * cycles / queues
}

// allMeet reports whether all the lanes of each of some atomics have one address.
func allMeet(s *engine.Stream) bool { return s.Turns == s.Lanes && s.Transactions == s.Requests }

// guessEfforts is for a Go kernel, of which only the accesses are counted. Each is given a few instructions. The loads
// that lead up to a store, global or shared, make one wait, and so do the loads of a few turns of a loop that only
// sums.
func (c *Counts) guessEfforts(run *engine.Run) {
	const instructionsPerAccess, cyclesPerAccess, loadsPerWait = 2, 8, 8
	var loads, stores float64
	loadsOn := map[*Line]float64{}
	for _, track := range run.Tracks {
		for _, s := range track.Streams {
			requests := float64(s.Requests)
			line := c.at(s.Site)
			line.AddTimes(engine.Effort{Instructions: instructionsPerAccess, Cycles: cyclesPerAccess}, requests)
			if s.Op != engine.Load {
				stores += requests
			} else if track.Space == engine.Global {
				loads += requests
				loadsOn[line] += requests
			}
		}
	}
	waits := min(max(stores, loads/loadsPerWait), loads)
	for line, own := range loadsOn {
		line.Waits = waits * own / max(loads, 1)
	}
}
