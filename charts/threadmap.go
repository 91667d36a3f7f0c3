// A thread map asks every thread which elements it takes, and tallies the answers as
// claims. A small 1D map is then drawn as two rows joined by lines (threadmap_links.go), and
// any other as a table of elements (threadmap_table.go).

package charts

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// maxMapped bounds the threads and the elements of a thread map, which asks
// every thread.
const maxMapped = 1 << 22

// linkedUpTo is the most threads or elements that are drawn joined by lines.
const linkedUpTo = 32

var errNoIndex = errors.New("a thread map needs a function that gives each thread's index, and it was given nil")

var mappingKeys = []figure.Key{
	{Label: "missed", Tone: figure.Gap},
	{Label: "taken more than once", Tone: figure.Fault},
	{Label: "outside the data", Tone: figure.Stray},
	{Label: "takes nothing", Tone: figure.Idle},
}

// ThreadMap shows which thread takes which of n elements, with those that no
// thread takes, those that several take, and indices outside the data.
func ThreadMap(l gpumodel.Launch, n int, index func(t gpumodel.Thread) int) *Figure {
	if index == nil {
		return failed(errNoIndex)
	}
	return ThreadMap2D(l, n, 1, func(t gpumodel.Thread) (int, bool) { return index(t), true })
}

// ThreadMap2D is [ThreadMap] over a row-major array. A thread for which ok is
// false takes nothing.
func ThreadMap2D(l gpumodel.Launch, width, height int, index func(t gpumodel.Thread) (i int, ok bool)) *Figure {
	if index == nil {
		return failed(errNoIndex)
	}
	taken := make([]int, 1) // reused, since millions of threads may be asked
	return threadMap(l, gpumodel.Dim(width, height), func(_ int, t gpumodel.Thread) []int {
		element, ok := index(t)
		if !ok {
			return nil
		}
		taken[0] = element
		return taken
	})
}

// ThreadMapOf is [ThreadMap] from a list of the elements that each thread
// takes, in the order of [gpumodel.Launch.EachThread]. Threads past the end of
// the list take none.
func ThreadMapOf(l gpumodel.Launch, data gpumodel.Dim3, elements [][]int) *Figure {
	if len(elements) > l.Threads() && l.Threads() > 0 {
		return failf("elements were listed for %s, but %s has %d",
			count(len(elements), "thread"), l.CUDA(), l.Threads())
	}
	return threadMap(l, data, func(thread int, _ gpumodel.Thread) []int {
		if thread >= len(elements) {
			return nil
		}
		return elements[thread]
	})
}

// threadMap draws what take returns for each thread, which it is given with its number.
func threadMap(l gpumodel.Launch, data gpumodel.Dim3, take func(thread int, t gpumodel.Thread) []int) *Figure {
	if data.Count() == 0 {
		return failf("data of size %s has no elements to draw; give at least 1", data.Shape())
	}
	if max(data.Count(), l.Threads()) > maxMapped {
		return failf("a thread map asks every thread, so it takes at most %s threads and as many elements; "+
			"this is %s over %s. Grid summarises a launch of any size", figure.Count(maxMapped), l.CUDA(), data.Shape())
	}
	c := claims{
		launch:     l,
		data:       data,
		takers:     make([]int32, data.Count()),
		firstTaker: make([]int32, data.Count()),
	}
	linked := isFlat(data) && max(data.X, l.Threads()) <= linkedUpTo
	thread := 0
	err := l.EachThread(func(t gpumodel.Thread) {
		elements := take(thread, t)
		for _, element := range elements {
			c.add(thread, element)
		}
		if linked {
			c.byThread = append(c.byThread, sortedSet(elements))
		}
		thread++
	})
	if err != nil {
		return failed(err)
	}

	verdict, faults := c.verdict()
	spec := figure.Figure{
		Title:    "Which thread takes which element",
		Subtitle: launchOver(l, data) + ": " + verdict,
		Data:     [][]string{{"element", "takers", "block", "thread"}},
	}
	if linked {
		c.drawLinks(&spec)
	} else {
		c.drawTable(&spec, faults)
	}
	for _, stray := range c.strays {
		blockIdx, threadIdx := c.indices(stray.thread)
		spec.Data = append(spec.Data, prose.Row(stray.element, "outside", blockIdx, threadIdx))
	}
	return newPanel(spec, l.CUDA(), verdict)
}

// claims is who took what. Threads are numbered block by block.
type claims struct {
	launch     gpumodel.Launch
	data       gpumodel.Dim3
	takers     []int32 // how many threads take each element
	firstTaker []int32 // the first of them
	strays     []claim // the first few claims outside the data
	strayCount int     // of all those
	byThread   [][]int // each thread's elements in order, only for a map that is drawn with lines
}

type claim struct{ thread, element int }

func (c *claims) add(thread, element int) {
	if element < 0 || element >= len(c.takers) {
		c.strayCount++
		if len(c.strays) < linkedUpTo {
			c.strays = append(c.strays, claim{thread, element})
		}
		return
	}
	if c.takers[element] == 0 {
		c.firstTaker[element] = int32(thread)
	}
	c.takers[element]++
}

// indices writes where a thread is in the grid and in its block.
func (c *claims) indices(thread int) (blockIdx, threadIdx string) {
	l := c.launch
	blockIdx = position(unflatten(thread/l.Block.Count(), l.Grid), l.Grid)
	threadIdx = position(unflatten(thread%l.Block.Count(), l.Block), l.Block)
	return blockIdx, threadIdx
}

// verdict sums the mapping up, and finds the first element that is missed and the first that is shared.
func (c *claims) verdict() (words string, faults []int) {
	var missed, shared int
	for element, takers := range c.takers {
		isFirstOfKind := false
		switch {
		case takers == 0:
			missed++
			isFirstOfKind = missed == 1
		case takers > 1:
			shared++
			isFirstOfKind = shared == 1
		}
		if isFirstOfKind {
			faults = append(faults, element)
		}
	}
	var parts []string
	if missed > 0 {
		parts = append(parts, figure.Count(missed)+" missed")
	}
	if shared > 0 {
		parts = append(parts, figure.Count(shared)+" taken more than once")
	}
	if missed+shared == 0 {
		parts = append(parts, "each is taken once")
	}
	if c.strayCount > 0 {
		parts = append(parts, figure.Count(c.strayCount)+prose.Agree(c.strayCount, " index", " indices")+" outside")
	}
	return strings.Join(parts, ", "), faults
}

// threadCell draws a thread in its block's tone. The cell's group is the block's number, from 1.
func (c *claims) threadCell(thread int) figure.Cell {
	grid := c.launch.Grid
	blockNumber := thread / c.launch.Block.Count()
	block := unflatten(blockNumber, grid)
	blockIdx, threadIdx := c.indices(thread)
	return figure.Cell{
		Text:  threadIdx,
		Above: blockTag(block, grid),
		Tone:  blockTone(block, grid),
		Group: blockNumber + 1,
		Tip:   "thread " + threadIdx + " of block " + blockIdx,
	}
}

// elementCell draws an element as the thread that took it, and adds its row of data.
func (c *claims) elementCell(spec *figure.Figure, element int) figure.Cell {
	name := "element " + strconv.Itoa(element)
	takers := int(c.takers[element])
	if takers == 0 {
		spec.Data = append(spec.Data, prose.Row(element, takers, "", ""))
		return figure.Cell{Tone: figure.Gap, Tip: name + ": no thread takes it"}
	}
	thread := int(c.firstTaker[element])
	blockIdx, threadIdx := c.indices(thread)
	spec.Data = append(spec.Data, prose.Row(element, takers, blockIdx, threadIdx))
	cell := c.threadCell(thread)
	if takers > 1 {
		return figure.Cell{
			Text: "×" + strconv.Itoa(takers),
			Tone: figure.Fault,
			Tip:  fmt.Sprintf("%s: taken %d times, first by %s", name, takers, cell.Tip),
		}
	}
	cell.Tip = name + ": " + cell.Tip
	return cell
}
