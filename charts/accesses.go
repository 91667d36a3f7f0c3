// The picture of a launch's accesses has a column for each element, and a row for each
// thing done to a buffer: its reads, its writes or its atomics. Shared memory has those rows
// again after each barrier. A cell shows the thread that made the access.

package charts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

var accessKeys = []figure.Key{
	{Label: "not touched", Tone: figure.Quiet},
	{Label: "out of bounds", Tone: figure.Stray},
	{Label: "never written", Tone: figure.Gap},
	{Label: "race or other fault", Tone: figure.Fault},
}

// Accesses shows which thread read and wrote which element in a simulated
// launch, with its findings marked. It draws the named buffers, or else all,
// for the blocks that [sim.GPU.SetTrace] chose.
func Accesses(report *sim.Report, buffers ...string) *Figure {
	if report == nil {
		return failf("there is no report to draw; pass the one that a simulated launch returns")
	}
	if err := checkBuffers(report, buffers); err != nil {
		return failed(err)
	}
	firstFinding := ""
	if len(report.Findings) > 0 {
		firstFinding = label(withoutBackticks(firstLine(report.Findings[0].Message)))
	}
	table := newAccessTable(report, buffers)
	if len(table.rows) == 0 {
		const problem = "the traced blocks read and wrote nothing, so there is nothing to draw"
		return failed(errors.New(sentences(problem, firstFinding)))
	}

	grid, isCut := table.grid()
	howToRead := "A number is a threadIdx"
	if slices.ContainsFunc(grid.Cells, func(c figure.Cell) bool { return strings.HasPrefix(c.Text, "×") }) {
		howToRead += ", and ×2 is two threads"
	}
	return newFigure(figure.Figure{
		Title:    "Which thread read and wrote which element",
		Subtitle: report.Launch.CUDA() + ": " + findingWords(report.Findings),
		Note:     sentences(firstFinding, howToRead, table.omissions(isCut)),
		Grids:    []figure.Grid{grid},
		Legend:   keysIn(grid.Cells, append(blockKeys(report.Launch.Grid), accessKeys...)),
		Data:     table.data(),
	})
}

func checkBuffers(report *sim.Report, names []string) error {
	var known []string
	for _, buffer := range report.Buffers {
		known = append(known, buffer.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			touched := cmp.Or(prose.Join(known, "and"), "none")
			return fmt.Errorf("this launch touched no buffer called %q; it touched %s", label(name), touched)
		}
	}
	return nil
}

func findingWords(findings []sim.Finding) string {
	var kinds []string
	for _, finding := range findings {
		kinds = appendNew(kinds, string(finding.Kind))
	}
	if kinds == nil {
		return "no findings"
	}
	return count(len(findings), "finding") + " (" + strings.Join(kinds, ", ") + ")"
}

// accessRow is what was done to a buffer, and in shared memory between which barriers.
type accessRow struct {
	buffer string
	op     sim.Op
	phase  int // how many barriers came before; 0 outside shared memory
}

func rowOf(e sim.Event) accessRow {
	row := accessRow{buffer: e.Buffer, op: e.Op}
	if e.Space == sim.Shared {
		row.phase = e.Phase
	}
	return row
}

func (r accessRow) name() string {
	verbs := map[sim.Op]string{sim.Load: "read ", sim.Store: "write ", sim.Atomic: "atomic "}
	name := verbs[r.op] + prose.Clip(label(r.buffer), 16)
	if r.phase > 0 {
		name += ", after barrier " + strconv.Itoa(r.phase)
	}
	return name
}

// elementOf returns an event's index, bounded so that a wild one cannot overflow a column's number.
func elementOf(e sim.Event) int { return min(max(e.Index, -1<<50), 1<<50) }

// accessPlace is a cell of the table.
type accessPlace struct {
	row     accessRow
	element int
}

// noBlock stands for a block's number where there is no such block.
const noBlock = -1

// accessTable is a trace sorted into rows and elements.
type accessTable struct {
	report   *sim.Report
	events   []sim.Event // those that are drawn
	rows     []accessRow // in the order of their first events
	eventsAt map[accessPlace][]sim.Event
	faults   []sim.Event // the first of each kind in each buffer

	// The columns span every buffer, and every index outside one.
	lowest, highest int
	// sharedBlock is the block whose shared memory is drawn, or noBlock.
	sharedBlock int
}

func newAccessTable(report *sim.Report, buffers []string) *accessTable {
	t := &accessTable{report: report, eventsAt: map[accessPlace][]sim.Event{}, sharedBlock: noBlock}
	sharedBlock := chooseSharedBlock(report.Trace.Events)
	hasRow := map[accessRow]bool{}
	for _, e := range report.Trace.Events {
		isWanted := len(buffers) == 0 || slices.Contains(buffers, e.Buffer)
		isOfAnotherBlock := e.Space == sim.Shared && e.Block != sharedBlock
		if !isWanted || isOfAnotherBlock {
			continue
		}
		if row := rowOf(e); !hasRow[row] {
			hasRow[row] = true
			t.rows = append(t.rows, row)
			t.highest = max(t.highest, report.Buffer(e.Buffer).Len-1)
		}
		t.add(e)
	}
	return t
}

// chooseSharedBlock returns the one block whose shared memory is worth drawing, since
// each has its own: the first with a finding there, or else the first to use it.
func chooseSharedBlock(events []sim.Event) int {
	first := noBlock
	for _, e := range events {
		if e.Space != sim.Shared {
			continue
		}
		if e.Finding != "" {
			return e.Block
		}
		if first == noBlock {
			first = e.Block
		}
	}
	return first
}

func (t *accessTable) add(e sim.Event) {
	place := accessPlace{rowOf(e), elementOf(e)}
	t.events = append(t.events, e)
	t.eventsAt[place] = append(t.eventsAt[place], e)
	t.lowest = min(t.lowest, place.element)
	t.highest = max(t.highest, place.element)
	if e.Space == sim.Shared {
		t.sharedBlock = e.Block
	}
	isSameFault := func(other sim.Event) bool { return other.Finding == e.Finding && other.Buffer == e.Buffer }
	if e.Finding != "" && !slices.ContainsFunc(t.faults, isSameFault) {
		t.faults = append(t.faults, e)
	}
}

func (t *accessTable) data() [][]string {
	data := [][]string{{"buffer", "op", "phase", "element", "block", "thread", "finding"}}
	for _, e := range t.events {
		data = append(data, prose.Row(e.Buffer, e.Op, e.Phase, e.Index, e.Block, e.Thread, e.Finding))
	}
	return data
}

// grid draws the rows and columns around the faults, and reports whether any had to be left out.
func (t *accessTable) grid() (grid figure.Grid, isCut bool) {
	const (
		mostColumns  = 24
		mostRows     = 12
		digitsAcross = 64 // that the columns' numbers have room for together
	)
	var faultColumns, faultRows []int
	for _, e := range t.faults {
		faultColumns = append(faultColumns, elementOf(e)-t.lowest)
		faultRows = append(faultRows, slices.Index(t.rows, rowOf(e)))
	}
	digits := max(len(strconv.Itoa(t.lowest)), len(strconv.Itoa(t.highest)), 2)
	columns := pick(t.highest-t.lowest+1, min(mostColumns, digitsAcross/digits), faultColumns...)
	rows := pick(len(t.rows), mostRows, faultRows...)

	grid = newGrid(columns, rows,
		func(row int) string { return t.rows[row].name() },
		func(column, row int) figure.Cell { return t.cell(t.rows[row], t.lowest+column) })
	grid.Columns = labelsOf(columns, func(column int) string { return strconv.Itoa(t.lowest + column) })
	grid.XLabel = "element"
	return grid, isSummary(columns, rows)
}

func (t *accessTable) cell(row accessRow, element int) figure.Cell {
	events := t.eventsAt[accessPlace{row, element}]
	if len(events) == 0 {
		if element < 0 || element >= t.report.Buffer(row.buffer).Len {
			return figure.Cell{}
		}
		return figure.Cell{Tone: figure.Quiet}
	}
	l := t.report.Launch
	first := gpumodel.Thread{
		ThreadIdx: unflatten(events[0].Thread, l.Block),
		BlockIdx:  unflatten(events[0].Block, l.Grid),
		BlockDim:  l.Block,
		GridDim:   l.Grid,
	}
	cell := figure.Cell{
		Text:  position(first.ThreadIdx, l.Block),
		Above: blockTag(first.BlockIdx, l.Grid),
		Tone:  blockTone(first.BlockIdx, l.Grid),
		Tip:   fmt.Sprintf("%s of %s[%d] by %v", row.op, row.buffer, element, first),
	}
	if threads := countThreads(events); threads > 1 {
		cell.Text = "×" + strconv.Itoa(threads)
		cell.Above = ""
		cell.Tip += " and " + count(threads-1, "other")
	}
	if at := slices.IndexFunc(events, func(e sim.Event) bool { return e.Finding != "" }); at >= 0 {
		cell.Tone = findingTone(events[at].Finding)
		cell.Tip += ": " + string(events[at].Finding)
	}
	return cell
}

func countThreads(events []sim.Event) int {
	type threadID struct{ block, thread int }
	threads := map[threadID]bool{}
	for _, e := range events {
		threads[threadID{e.Block, e.Thread}] = true
	}
	return len(threads)
}

func findingTone(kind sim.Kind) figure.Tone {
	switch kind {
	case sim.OutOfBounds:
		return figure.Stray
	case sim.Uninitialized:
		return figure.Gap
	}
	return figure.Fault
}

// omissions says what the picture leaves out, if anything.
func (t *accessTable) omissions(isCut bool) string {
	traced := map[int]bool{}
	for _, e := range t.report.Trace.Events {
		traced[e.Block] = true
	}
	blocks := t.report.Launch.Grid.Count()

	var omissions []string
	if len(traced) < blocks {
		omissions = append(omissions, fmt.Sprintf("it traces %d of %s", len(traced), count(blocks, "block")))
	}
	if t.report.Trace.Cut {
		omissions = append(omissions, "the trace stops after "+count(sim.MaxTraceEvents, "access"))
	}
	if t.sharedBlock != noBlock && blocks > 1 {
		omissions = append(omissions, fmt.Sprint("the shared memory is that of block ", t.sharedBlock))
	}
	if isCut {
		omissions = append(omissions, "… stands for what is left out")
	}
	if omissions == nil {
		return ""
	}
	return "This is a summary: " + strings.Join(omissions, "; ")
}
