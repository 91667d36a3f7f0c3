package charts

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// maxMapped bounds the threads and the elements of a thread map, which asks
// every thread.
const maxMapped = 1 << 22

// ThreadMap shows which thread takes which of n elements, with those that no
// thread takes, those that several take, and indices outside the data.
func ThreadMap(l gpumodel.Launch, n int, index func(t gpumodel.Thread) int) *Figure {
	if index == nil {
		return failed(errNoIndex)
	}
	return ThreadMap2D(l, n, 1, func(t gpumodel.Thread) (int, bool) { return index(t), true })
}

var errNoIndex = errors.New("a thread map needs a function that gives each thread's index, and it was given nil")

// ThreadMap2D is [ThreadMap] over a row-major array. A thread for which ok is
// false takes nothing.
func ThreadMap2D(l gpumodel.Launch, width, height int, index func(t gpumodel.Thread) (i int, ok bool)) *Figure {
	if index == nil {
		return failed(errNoIndex)
	}
	var one [1]int
	return threadMap(l, gpumodel.Dim(width, height), func(_ int, t gpumodel.Thread) []int {
		var ok bool
		if one[0], ok = index(t); !ok {
			return nil
		}
		return one[:]
	})
}

// ThreadMapOf is [ThreadMap] from a list of the elements that each thread
// takes, in the order of [gpumodel.Launch.EachThread]. Threads past the end of
// the list take none.
func ThreadMapOf(l gpumodel.Launch, data gpumodel.Dim3, elements [][]int) *Figure {
	if len(elements) > l.Threads() && l.Threads() > 0 {
		return failf("elements were listed for %s, but %s has %d", count(len(elements), "thread"), l.CUDA(), l.Threads())
	}
	return threadMap(l, data, func(thread int, _ gpumodel.Thread) []int {
		if thread >= len(elements) {
			return nil
		}
		return elements[thread]
	})
}

// claims is who took what. Threads are numbered block by block.
type claims struct {
	launch  gpumodel.Launch
	data    gpumodel.Dim3
	takers  []int32 // how many, for each element
	first   []int32 // the first of them
	outside []claim // the first few
	strays  int
	listed  [][]int // each thread's elements, for a small launch
}

type claim struct{ thread, element int }

// linkedUpTo is the most threads or elements that are drawn joined by lines.
const linkedUpTo = 32

func threadMap(l gpumodel.Launch, data gpumodel.Dim3, take func(int, gpumodel.Thread) []int) *Figure {
	switch {
	case data.Count() == 0:
		return failf("data of size %s has no elements to draw; give at least 1", data.Shape())
	case max(data.Count(), l.Threads()) > maxMapped:
		return failf("a thread map asks every thread, so it takes at most %s threads and as many elements; this is %s over %s. Grid summarises a launch of any size",
			figure.Count(maxMapped), l.CUDA(), data.Shape())
	}
	c := claims{launch: l, data: data, takers: make([]int32, data.Count()), first: make([]int32, data.Count())}
	linked := data.X == data.Count() && max(data.X, l.Threads()) <= linkedUpTo
	thread := 0
	err := l.EachThread(func(t gpumodel.Thread) {
		elements := take(thread, t)
		for _, element := range elements {
			c.add(thread, element)
		}
		if linked {
			c.listed = append(c.listed, slices.Compact(slices.Sorted(slices.Values(elements))))
		}
		thread++
	})
	if err != nil {
		return failed(err)
	}
	verdict, faults := c.verdict()
	spec := figure.Figure{
		Title:    "Which thread takes which element",
		Subtitle: over(l, data) + ": " + verdict,
		Data:     [][]string{{"element", "takers", "block", "thread"}},
	}
	if linked {
		c.link(&spec)
	} else {
		c.tabulate(&spec, faults)
	}
	for _, stray := range c.outside {
		block, thread := c.who(stray.thread)
		spec.Data = append(spec.Data, prose.Row(stray.element, "outside", block, thread))
	}
	return newPanel(spec, l.CUDA(), verdict)
}

func (c *claims) add(thread, element int) {
	if element < 0 || element >= len(c.takers) {
		if c.strays++; len(c.outside) < linkedUpTo {
			c.outside = append(c.outside, claim{thread, element})
		}
		return
	}
	if c.takers[element]++; c.takers[element] == 1 {
		c.first[element] = int32(thread)
	}
}

func (c *claims) who(thread int) (blockIdx, threadIdx string) {
	l := c.launch
	return position(unflatten(thread/l.Block.Count(), l.Grid), l.Grid), position(unflatten(thread%l.Block.Count(), l.Block), l.Block)
}

// verdict sums the mapping up, and finds the first element missed and shared.
func (c *claims) verdict() (words string, faults []int) {
	var missed, shared int
	for element, takers := range c.takers {
		if takers == 0 && missed == 0 || takers > 1 && shared == 0 {
			faults = append(faults, element)
		}
		if takers == 0 {
			missed++
		} else if takers > 1 {
			shared++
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
	if c.strays > 0 {
		parts = append(parts, figure.Count(c.strays)+prose.Agree(c.strays, " index", " indices")+" outside")
	}
	return strings.Join(parts, ", "), faults
}

func (c *claims) threadCell(thread int) figure.Cell {
	l := c.launch
	block := unflatten(thread/l.Block.Count(), l.Grid)
	blockIdx, index := c.who(thread)
	return figure.Cell{Text: index, Above: blockTag(block, l.Grid), Tone: blockTone(block, l.Grid), Group: thread/l.Block.Count() + 1,
		Tip: "thread " + index + " of block " + blockIdx}
}

// elementCell draws an element as the thread that took it, and adds its row of data.
func (c *claims) elementCell(spec *figure.Figure, element int) figure.Cell {
	name, takers := "element "+strconv.Itoa(element)+": ", int(c.takers[element])
	if takers == 0 {
		spec.Data = append(spec.Data, []string{strconv.Itoa(element), "0", "", ""})
		return figure.Cell{Tone: figure.Gap, Tip: name + "no thread takes it"}
	}
	block, thread := c.who(int(c.first[element]))
	spec.Data = append(spec.Data, []string{strconv.Itoa(element), strconv.Itoa(takers), block, thread})
	cell := c.threadCell(int(c.first[element]))
	if takers > 1 {
		return figure.Cell{Text: "×" + strconv.Itoa(takers), Tone: figure.Fault, Tip: fmt.Sprintf("%staken %d times, first by %s", name, takers, cell.Tip)}
	}
	cell.Tip = name + cell.Tip
	return cell
}

func faultKeys() []figure.Key {
	return []figure.Key{{Label: "missed", Tone: figure.Gap}, {Label: "taken more than once", Tone: figure.Fault},
		{Label: "outside the data", Tone: figure.Stray}, {Label: "takes nothing", Tone: figure.Idle}}
}

// link draws threads above elements, with a line for each claim.
func (c *claims) link(spec *figure.Figure) {
	const mostOutside = 6 // on each side, before the far ones share a cell
	links := figure.Links{Top: figure.Row{Label: "threadIdx"}, Bottom: figure.Row{Label: "element"}}
	columnOf := map[int]int{}
	for _, element := range slices.Concat(c.listed...) {
		columnOf[element] = 0
	}
	taken := slices.Sorted(maps.Keys(columnOf))
	addOutside := func(elements []int) {
		for i, element := range elements {
			cell := figure.Cell{Text: figure.Count(element), Tone: figure.Stray, Tip: fmt.Sprintf("index %d is outside the data", element)}
			if len(cell.Text) > 6 {
				cell.Text = ellipsis
			}
			switch room := max(mostOutside, len(c.listed)-len(c.takers)); {
			case len(elements) <= room || i < room-2 || i == len(elements)-1:
				links.Bottom.Cells = append(links.Bottom.Cells, cell)
			case i == room-2:
				links.Bottom.Cells = append(links.Bottom.Cells, figure.Cell{Text: ellipsis, Tone: figure.Stray})
			}
			columnOf[element] = len(links.Bottom.Cells) - 1
		}
	}
	start, _ := slices.BinarySearch(taken, 0)
	end, _ := slices.BinarySearch(taken, len(c.takers))
	addOutside(taken[:start])
	for element := range c.takers {
		cell := c.elementCell(spec, element)
		columnOf[element] = len(links.Bottom.Cells)
		links.Bottom.Cells = append(links.Bottom.Cells, figure.Cell{Text: strconv.Itoa(element), Tone: cell.Tone, Tip: cell.Tip})
	}
	addOutside(taken[end:])

	for thread, elements := range c.listed {
		cell := c.threadCell(thread)
		if cell.Group > len(links.Top.Groups) {
			block, _ := c.who(thread)
			links.Top.Groups = append(links.Top.Groups, "block "+block)
		}
		for i, element := range elements {
			if i == 0 || columnOf[element] != columnOf[elements[i-1]] {
				links.Edges = append(links.Edges, figure.Edge{From: thread, To: columnOf[element], Tone: cell.Tone})
			}
		}
		if cell.Above = ""; len(elements) == 0 {
			cell.Tone = figure.Idle
		}
		links.Top.Cells = append(links.Top.Cells, cell)
	}
	spec.Links, spec.Legend = []figure.Links{links}, keysIn(slices.Concat(links.Top.Cells, links.Bottom.Cells), faultKeys()...)
}

// tabulate draws the elements as a table, each with the thread that took it.
func (c *claims) tabulate(spec *figure.Figure, faults []int) {
	n, width := len(c.takers), c.data.X
	rowLabel := func(row int) string { return "y = " + strconv.Itoa(row) }
	oneDimensional := width == n
	if oneDimensional {
		if width = gpumodel.WarpSize; n <= 128 {
			width = min(n, 16)
		}
		rowLabel = func(row int) string { return strconv.Itoa(row*width) + " +" }
	} else if c.data.Z > 1 {
		rowLabel = func(row int) string { return fmt.Sprintf("z = %d, y = %d", row/c.data.Y, row%c.data.Y) }
	}
	var xs, ys []int
	for _, element := range faults {
		xs, ys = append(xs, element%width), append(ys, element/width)
	}
	mostColumns := 20
	if oneDimensional {
		mostColumns = width
	}
	columns, rows := pick(width, mostColumns, xs...), pick((n+width-1)/width, 16, ys...)
	keys := blockKeys(c.launch.Grid)
	grid := newGrid(columns, rows, rowLabel, func(x, y int) figure.Cell {
		if y*width+x >= n {
			return figure.Cell{}
		}
		return c.elementCell(spec, y*width+x)
	})
	grid.Square = !oneDimensional
	if len(c.outside) > 0 {
		strays := make([]figure.Cell, len(columns))
		for i, stray := range c.outside[:min(len(c.outside), len(columns))] {
			strays[i] = c.threadCell(stray.thread)
			strays[i].Tone, strays[i].Group = figure.Stray, 0
			strays[i].Tip += fmt.Sprintf(": index %d is outside the data", stray.element)
		}
		grid.Rows, grid.Cells = append(grid.Rows, "outside"), append(grid.Cells, strays...)
	}
	spec.Grids, spec.Legend = []figure.Grid{grid}, keysIn(grid.Cells, append(keys, faultKeys()...)...)
	spec.Note = "Each cell is an element, and it shows the threadIdx of the thread that takes it. Heavy lines part the blocks."
	if isSummary(columns, rows) {
		spec.Note += " This is a summary: … stands for elements left out."
	}
}
