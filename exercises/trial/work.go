package trial

// The simulator shows each of a launch's requests to a tally, which notes the elements that
// each thread touches. Reading an element again is no more work for this purpose, so a
// thread that reads its own value ten times is not taken for one that reads ten values.
// The judge gets only a summary.

import (
	"iter"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// Work says how a kernel's launch divided its work. Its output is its last buffer.
type Work struct {
	Reads       Busiest `json:"reads,omitzero"`        // of the other buffers
	Writes      Busiest `json:"writes,omitzero"`       // of the output
	SharedReads Busiest `json:"shared_reads,omitzero"` // in the first block
	// Workers is the fewest threads that make half of the reads between them. If there are
	// no reads, it is the same for the accesses to the output.
	Workers int `json:"workers,omitzero"`
	// WritingBlocks counts the blocks that wrote to the output.
	WritingBlocks int `json:"writing_blocks,omitzero"`
	// Reread is the first element of another buffer that one block read twice, or nil.
	Reread *Reread `json:"reread,omitempty"`
	// LoneRequests counts the first block's requests to shared memory in which only one lane took part.
	LoneRequests int `json:"lone_requests,omitzero"`
	// Holding is the first block's use of shared memory.
	Holding Holding `json:"holding,omitzero"`

	// OutputLoads and OutputAtomics count the elements that were asked for, again and again too.
	OutputLoads   int `json:"output_loads,omitzero"`
	OutputAtomics int `json:"output_atomics,omitzero"`
	// Unwritten lists the elements of the output that no thread wrote.
	Unwritten []int `json:"unwritten,omitempty"`
}

// OnlyStores reports whether the launch made no use of what its output held.
func (w Work) OnlyStores() bool { return w.OutputLoads == 0 && w.OutputAtomics == 0 }

// Busiest is the thread that touched the most different elements in some way.
type Busiest struct {
	Thread   int `json:"thread"`   // numbered as [Input.Threads] has them
	Elements int `json:"elements"` // up to MaxTallied
}

// Reread is an element that a block read twice.
type Reread struct {
	Buffer string `json:"buffer"`
	Index  int    `json:"index"`
}

// MaxTallied is the most elements that are counted for one thread. It is far above any fair share.
const MaxTallied = 512

// elementSize is the bytes that count as one element. Those of the course's buffers have that size.
const elementSize = 4

// wordsIn returns how many of those some bytes take.
func wordsIn(bytes int) int { return (bytes + elementSize - 1) / elementSize }

// An element is an array's number in the high half, and an index in the low half.
type element int64

func (e element) index() int { return int(int32(e)) }

// An elementSet is sorted.
type elementSet []element

func (s *elementSet) add(e element) {
	at, found := slices.BinarySearch(*s, e)
	if !found && len(*s) < MaxTallied {
		*s = slices.Insert(*s, at, e)
	}
}

// A tally follows one launch. Its slices are by thread.
type tally struct {
	launch gpumodel.Launch
	output string   // its name
	inputs []string // the other buffers' names
	arrays []string // the names seen so far, which numbers them

	reads, writes, sharedReads    []elementSet
	inputAccesses, outputAccesses []int

	shared       map[string]*sharedArray // the first block's, by name
	loneRequests int

	lastReader       map[element]int // the block, for each element of the inputs, until one is reread
	reread           *Reread
	changedOwnMemory bool // the kernel wrote to global memory that is in none of its buffers
}

// newTally keeps no sets of elements for a large input, which only an instructor's exercise has.
func newTally(input Input, buffers []sim.Buffer) *tally {
	var names []string
	for _, buffer := range buffers {
		names = append(names, buffer.Name())
	}
	last := len(names) - 1
	threads := input.Launch.Threads()
	t := &tally{
		launch:         input.Launch,
		output:         names[last],
		inputs:         names[:last],
		inputAccesses:  make([]int, threads),
		outputAccesses: make([]int, threads),
		shared:         map[string]*sharedArray{},
	}
	if !input.isLarge() {
		t.reads = make([]elementSet, threads)
		t.writes = make([]elementSet, threads)
		t.sharedReads = make([]elementSet, input.Launch.Block.Count())
		t.lastReader = map[element]int{}
	}
	return t
}

func (t *tally) add(r sim.Request) {
	switch isOutput := r.Buffer == t.output; {
	case r.Space == sim.Shared && r.Block == 0:
		t.noteHolding(r)
		t.loneRequests += Truth(lanesIn(r) == 1)
		if r.Op != sim.Store {
			t.note(r, t.sharedReads, nil)
		}
	case r.Space != sim.Global:
	case isOutput && r.Op == sim.Load:
		t.note(r, nil, t.outputAccesses)
	case isOutput:
		t.note(r, t.writes, t.outputAccesses)
	case !slices.Contains(t.inputs, r.Buffer): // A kernel's own table is no work to share.
		t.changedOwnMemory = t.changedOwnMemory || r.Op != sim.Load
	case r.Op != sim.Store:
		t.note(r, t.reads, t.inputAccesses)
		t.lookForReread(r)
	}
}

func lanesIn(r sim.Request) (lanes int) {
	for _, offset := range r.Offsets {
		lanes += Truth(offset != sim.IdleLane)
	}
	return lanes
}

// elementsOf yields each element that a request touches, with the number of its thread.
func (t *tally) elementsOf(r sim.Request) iter.Seq2[int, element] {
	array := element(t.numberOf(r.Buffer)) << 32
	firstThread := r.Block*t.launch.Block.Count() + r.Warp*gpumodel.WarpSize
	return func(yield func(int, element) bool) {
		for lane, offset := range r.Offsets {
			if offset == sim.IdleLane {
				continue
			}
			for at := offset; at < offset+r.Size; at += elementSize {
				if !yield(firstThread+lane, array|element(at/elementSize)) {
					return
				}
			}
		}
	}
}

// note adds each lane's elements to its thread's set and count. Either may be nil.
func (t *tally) note(r sim.Request, sets []elementSet, counts []int) {
	for thread, e := range t.elementsOf(r) {
		if sets != nil {
			sets[thread].add(e)
		}
		if counts != nil {
			counts[thread]++
		}
	}
}

func (t *tally) lookForReread(r sim.Request) {
	if t.reread != nil || t.lastReader == nil {
		return
	}
	for _, e := range t.elementsOf(r) {
		if block, wasRead := t.lastReader[e]; wasRead && block == r.Block {
			t.reread = &Reread{Buffer: r.Buffer, Index: e.index()}
			return
		}
		t.lastReader[e] = r.Block
	}
}

func (t *tally) numberOf(array string) int {
	if !slices.Contains(t.arrays, array) {
		t.arrays = append(t.arrays, array)
	}
	return slices.Index(t.arrays, array)
}

// summary returns the work of the finished launch.
func (t *tally) summary(report *sim.Report, output sim.Buffer) Work {
	var use sim.BufferUse
	isOutput := func(b sim.BufferUse) bool { return b.Space == sim.Global && b.Name == t.output }
	if i := slices.IndexFunc(report.Buffers, isOutput); i >= 0 {
		use = report.Buffers[i]
	}
	work := Work{
		Reads:         busiest(t.reads),
		Writes:        busiest(t.writes),
		SharedReads:   busiest(t.sharedReads),
		Workers:       fewestWithHalf(t.inputAccesses),
		Reread:        t.reread,
		LoneRequests:  t.loneRequests,
		Holding:       t.holding(report),
		OutputLoads:   wordsIn(use.Loads.Bytes),
		OutputAtomics: wordsIn(use.Atomics.Bytes),
		Unwritten:     unwritten(use, output.Len()),
	}
	if work.Workers == 0 {
		work.Workers = fewestWithHalf(t.outputAccesses)
	}
	for block := range slices.Chunk(t.writes, t.launch.Block.Count()) {
		if busiest(block).Elements > 0 {
			work.WritingBlocks++
		}
	}
	return work
}

func busiest(sets []elementSet) (most Busiest) {
	for thread, set := range sets {
		if len(set) > most.Elements {
			most = Busiest{Thread: thread, Elements: len(set)}
		}
	}
	return most
}

// fewestWithHalf returns how few of the counts make up half of their sum. It sorts them.
func fewestWithHalf(counts []int) int {
	total := 0
	for _, count := range counts {
		total += count
	}
	slices.Sort(counts)
	taken := 0
	for sum := 0; 2*sum < total; taken++ {
		sum += counts[len(counts)-1-taken]
	}
	return taken
}

func unwritten(use sim.BufferUse, length int) (indices []int) {
	if use.Len == length && use.Coverage.Never == 0 {
		return nil
	}
	for i := range length {
		if len(use.Coverage.Writers(i)) == 0 {
			indices = append(indices, i)
		}
	}
	return indices
}
