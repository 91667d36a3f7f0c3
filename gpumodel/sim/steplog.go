package sim

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/internal/replay"
)

// A Go kernel's threads run one at a time, but the stepper shows warps. So the accesses of a warp's lanes are logged
// until the warp has come to its barrier or its end, and then grouped as they are for counting: the n-th access that
// each lane makes from one place is one step. The steps are put in an order that keeps that of every lane.

// maxLogged is how many accesses of one thread are kept between two barriers.
const maxLogged = 2048

// A stepLog turns what the threads of a recorded block do into steps. The methods that a scheduler calls for each
// thread and barrier do nothing if it is nil.
type stepLog struct {
	request  *replay.Request
	recorder *replay.Recorder // nil until the launch has started
	callers  callerSites

	hasBlock bool // the block that is running is recorded
	block    int
	thread   int // the one that is running
	lanes    [gpumodel.WarpSize]laneLog
}

// A laneLog is what one thread has done since its last barrier.
type laneLog struct {
	accesses []loggedAccess
	counts   map[accessPlace]int
	omitted  int
	ended    bool
	waits    bool
	barrier  *Site // at which it waits, if that is known
}

// An accessPlace tells the accesses of one expression from others.
type accessPlace struct {
	site   *Site
	memory *engine.Allocation
	op     engine.Op
}

// A stepKey is the same for the accesses that make one step.
type stepKey struct {
	accessPlace
	turn int // how often the lane had been to that place before
}

type loggedAccess struct {
	stepKey
	index    int
	isInside bool
	value    any // that was read, or that was left in memory
	faults   []*engine.Fault
}

func (l *stepLog) beginLaunch(run *engine.Run, callers callerSites) {
	l.callers = callers
	l.recorder = replay.NewRecorder(l.request, run)
}

// beginBlock reports whether a block is recorded.
func (l *stepLog) beginBlock(block int) bool {
	l.block = block
	l.hasBlock = l.recorder.BeginBlock(block)
	return l.hasBlock
}

func (l *stepLog) isRecording() bool { return l != nil && l.hasBlock }

// enter says which thread runs next.
func (l *stepLog) enter(thread int) {
	if l.isRecording() {
		l.switchTo(thread)
	}
}

func (l *stepLog) switchTo(thread int) {
	if thread/gpumodel.WarpSize != l.thread/gpumodel.WarpSize {
		l.flush()
	}
	l.thread = thread
}

func (l *stepLog) lane() *laneLog { return &l.lanes[l.thread%gpumodel.WarpSize] }

func (l *stepLog) end() {
	if l.isRecording() {
		l.lane().ended = true
	}
}

func (l *stepLog) wait(barrier *Site) {
	if l.isRecording() {
		l.lane().waits = true
		l.lane().barrier = barrier
	}
}

func (l *stepLog) openBarrier() {
	if l.isRecording() {
		l.recorder.OpenBarrier(l.block)
	}
}

func (b *buffer[T]) loggedGet(i int) (value T) {
	site := b.running().Site
	isInside := b.running().Load(b.memory, i)
	if isInside {
		value = b.data[i]
	}
	b.logAccess(site, engine.Load, i, isInside)
	return value
}

func (b *buffer[T]) loggedSet(i int, value T) {
	site := b.running().Site
	isInside := b.running().Store(b.memory, i)
	if isInside {
		b.data[i] = value
	}
	b.logAccess(site, engine.Store, i, isInside)
}

// logAccess logs an access to element i that has just been made. Its site may be nil.
func (b *buffer[T]) logAccess(site *Site, op engine.Op, i int, isInside bool) {
	l := b.gpu.steps
	lane := l.lane()
	switch {
	case !l.isRecording():
		return
	case len(lane.accesses) == maxLogged:
		lane.omitted++
		return
	case site == nil:
		site = l.callers.kernelSite()
	}
	place := accessPlace{site: site, memory: b.memory, op: op}
	logged := loggedAccess{
		stepKey:  stepKey{place, lane.counts[place]},
		index:    i,
		isInside: isInside,
		faults:   l.recorder.TakeFaults(),
	}
	if isInside {
		logged.value = b.data[i]
	}
	if lane.counts == nil {
		lane.counts = map[accessPlace]int{}
	}
	lane.counts[place]++
	lane.accesses = append(lane.accesses, logged)
}

// flush adds the steps of the warp that has been running.
func (l *stepLog) flush() {
	if !l.isRecording() {
		return
	}
	warp := l.thread / gpumodel.WarpSize
	members := map[stepKey]int{} // how many lanes have yet to take each step
	omitted := 0
	for _, lane := range l.lanes {
		for _, access := range lane.accesses {
			members[access.stepKey]++
		}
		omitted = max(omitted, lane.omitted)
	}
	// A fault that no access made, such as a panic, belongs to its thread's last step.
	later := l.recorder.TakeFaults()
	for key, ok := l.nextKey(members); ok; key, ok = l.nextKey(members) {
		l.recorder.Add(l.takeStep(warp, key, members))
	}
	if omitted > 0 {
		l.recorder.Omit(l.block, warp, omitted)
	}
	l.addStops(warp)
	l.recorder.Place(later)
	clear(l.lanes[:])
}

// nextKey returns a step to which all its lanes have come. Lanes that pass places in different orders may leave none,
// and then it is the first lane's.
func (l *stepLog) nextKey(members map[stepKey]int) (next stepKey, found bool) {
	arrived := map[stepKey]int{}
	for _, lane := range l.lanes {
		if len(lane.accesses) == 0 {
			continue
		}
		key := lane.accesses[0].stepKey
		arrived[key]++
		if arrived[key] == members[key] {
			return key, true
		}
		if !found {
			next = key
			found = true
		}
	}
	return next, found
}

// takeStep removes an access from the front of each lane that has it there.
func (l *stepLog) takeStep(warp int, key stepKey, members map[stepKey]int) *replay.Step {
	memory := key.memory
	step := &replay.Step{Block: l.block, Warp: warp, Site: key.site, Action: replay.Runs}
	var indices [gpumodel.WarpSize]int
	access := &replay.Access{
		Op:      key.op,
		Site:    key.site,
		Size:    memory.ElemSize,
		Element: func(lane int) string { return fmt.Sprintf("%s[%d]", memory.Name, indices[lane]) },
	}
	for number := range l.lanes {
		lane := &l.lanes[number]
		if len(lane.accesses) == 0 || lane.accesses[0].stepKey != key {
			continue
		}
		logged := lane.accesses[0]
		lane.accesses = lane.accesses[1:]
		members[key]--
		step.Lanes |= 1 << number
		step.Faults = append(step.Faults, logged.faults...)
		indices[number] = logged.index
		access.Memory[number] = memory
		access.Offsets[number] = logged.index * memory.ElemSize
		if logged.isInside {
			access.Values.Lanes |= 1 << number
			access.Values.Bits[number], access.Values.Notation = bitsOf(logged.value)
		}
	}
	access.Lanes = step.Lanes
	access.Outside = step.Lanes &^ access.Values.Lanes
	step.AddAccess(access)
	return step
}

// addStops tells the recorder of the lanes that have ended, and adds a step for those at each barrier.
func (l *stepLog) addStops(warp int) {
	var ended uint32
	var barriers []*Site
	waiting := map[*Site]uint32{}
	for number, lane := range l.lanes {
		if lane.ended {
			ended |= 1 << number
		}
		if lane.waits {
			if waiting[lane.barrier] == 0 {
				barriers = append(barriers, lane.barrier)
			}
			waiting[lane.barrier] |= 1 << number
		}
	}
	if ended != 0 {
		l.recorder.End(l.block, warp, ended)
	}
	for _, site := range barriers {
		l.recorder.Add(&replay.Step{Block: l.block, Warp: warp, Lanes: waiting[site], Site: site, Action: replay.Waits})
		l.recorder.Wait(l.block, warp, waiting[site], site)
	}
}

// A notation is that of a buffer's elements: the bits of a float, or 0 for an integer.
type notation int

func bitsOf(value any) (uint64, notation) {
	switch value := value.(type) {
	case float32:
		return math.Float64bits(float64(value)), 32
	case float64:
		return math.Float64bits(value), 64
	}
	return uint64(reflect.ValueOf(value).Convert(reflect.TypeFor[int64]()).Int()), 0
}

func (n notation) Text(bits uint64) string {
	if n == 0 {
		return strconv.FormatInt(int64(bits), 10)
	}
	return replay.FloatText(math.Float64frombits(bits), int(n))
}
