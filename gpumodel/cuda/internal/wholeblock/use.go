package wholeblock

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A use is the touches of one access on one buffer.
type use struct {
	engine.Use
	*buffer
	line           *line
	storesConstant bool
	costMask       int // gives the bits of an offset on which a cost depends

	// These are for the running block.
	listed     bool // in its journal
	cost       engine.Cost
	uncounted  repetition // the latest touches, which all cost the same
	isRecorded bool       // the engine wants its touches
	first      moment     // of its first touch, if it has no stream yet
	latest     repetition // within one phase; a loop that updates one element for each thread has long ones

	latestInPhase, latestInSample int // see [block.addSweep]
}

// A moment is when a touch would be made if the warps ran in turn.
type moment struct{ phase, warp, touch int }

func (p moment) compare(other moment) int {
	return cmp.Or(p.phase-other.phase, p.warp-other.warp, p.touch-other.touch)
}

// A repetition is a touch that a use has made once or more in a row.
type repetition struct {
	pattern      *pattern
	start, phase int
	times        int
	forEngine    int // where the last of them is in that list
}

func (a *access) useOf(b *block, target *memory.Block) *use {
	if len(a.uses) > 0 && a.uses[0].source == target {
		return a.uses[0]
	}
	i := slices.IndexFunc(a.uses, func(u *use) bool { return u.source == target })
	if i < 0 {
		i = len(a.uses)
		a.uses = append(a.uses, a.newUse(b, target))
	}
	a.uses[0], a.uses[i] = a.uses[i], a.uses[0]
	return a.uses[0]
}

// maxUses bounds the search for a use. An access has more only if it goes through an array of pointers.
const maxUses = 64

func (a *access) newUse(b *block, target *memory.Block) *use {
	checked := target.Checked
	if checked == nil || len(a.uses) == maxUses || b.plan.Space.NeedsName(target) {
		giveUp()
	}
	buf := b.bufferOf(target)
	if !buf.isWritable && a.Op != engine.Load {
		giveUp()
	}
	return &use{
		Use:            engine.Use{Access: a.Access, Allocation: checked, IsOnlyRead: !buf.isWritable},
		buffer:         buf,
		line:           a.payer.line,
		storesConstant: a.storesConstant,
		costMask:       b.costPeriod(buf.space) - 1,
	}
}

// note adds a touch to the block's journal.
func (b *block) note(t touch) {
	u := t.use
	if !u.listed {
		b.list(u)
	}
	if u.Stream == nil {
		b.noteMoment(u)
	}
	if alike := t.start & u.costMask; t.pattern == u.uncounted.pattern && alike == u.uncounted.start {
		u.uncounted.times++
	} else {
		u.countCost(b)
		u.uncounted = repetition{pattern: t.pattern, start: alike, times: 1}
	}
	if b.isSampled && u.isForSample() {
		b.addSweep(&b.sample, &u.latestInSample, t)
	}
	if !u.isWritable && !u.isRecorded {
		return
	}
	if u.isWritable && b.putsOff(t) {
		b.noteAhead(t)
	}
	isRepeat := u.repeats(t, len(b.barriers))
	if u.isRecorded {
		b.addForEngine(t)
	}
	if !u.isWritable || isRepeat {
		return
	}
	b.addToPhase(t)
	if u.Op == engine.Load {
		return
	}
	if u.storesConstant && u.space == engine.Global {
		b.requireNoFlag()
	}
	if !b.putsOff(t) {
		b.prepareToWrite(t)
	}
}

func (u *use) isForSample() bool { return u.Op == engine.Load && u.space == engine.Global }

// list begins the block's record of a use.
func (b *block) list(u *use) {
	u.listed = true
	u.cost = engine.Cost{}
	u.isRecorded = u.IsWorthRecording()
	u.first = moment{phase: math.MaxInt}
	u.latest = repetition{}
	u.uncounted = repetition{}
	b.uses = append(b.uses, u)
}

func (b *block) noteMoment(u *use) {
	b.newTouches++
	here := moment{phase: len(b.barriers), warp: b.active.first / warpSize, touch: b.newTouches}
	if here.compare(u.first) < 0 {
		u.first = here
	}
}

// repeats notes a touch as the use's latest, and reports whether it is the same as the one before. An atomic never is.
func (u *use) repeats(t touch, phase int) bool {
	r := &u.latest
	if r.pattern == t.pattern && r.start == t.start && r.phase == phase && u.Op != engine.Atomic {
		r.times++
		return true
	}
	*r = repetition{pattern: t.pattern, start: t.start, phase: phase, times: 1}
	return false
}

// requireNoFlag gives up on a store of a constant that package warp might take for one that raises a flag. With several
// lanes in each warp it cannot be, since they would have one address, and so count as racing here.
func (b *block) requireNoFlag() {
	for _, lanes := range b.active.set[:b.warps] {
		if bits.OnesCount32(lanes) == 1 {
			giveUp()
		}
	}
}

// countCost adds the uncounted touches to the use's cost.
func (u *use) countCost(b *block) {
	if r := &u.uncounted; r.times > 0 {
		u.cost.AddTimes(r.pattern.cost(b, u.space, u.Op, r.start), r.times)
	}
}

// commit hands the use's counts to the engine and to its line.
func (u *use) commit(b *block) {
	u.countCost(b)
	u.Stream.Add(u.cost)
	if b.isSampled && u.isForSample() {
		u.Stream.Sample().Sectors += u.cost.Transactions
	}
	if u.space == engine.Constant {
		return
	}
	space := tally.GlobalMemory
	if u.space == engine.Shared {
		space = tally.SharedMemory
	}
	u.line.Requests[space] += u.cost.Requests
	u.line.Transactions[space] += u.cost.Transactions
}
