package charts

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// Accesses shows which thread read and wrote which element in a simulated
// launch, with its findings marked. It draws the named buffers, or else all,
// for the blocks that [sim.GPU.SetTrace] chose.
func Accesses(report *sim.Report, buffers ...string) *Figure {
	if report == nil {
		return failf("there is no report to draw; pass the one that a simulated launch returns")
	}
	var known []string
	for _, buffer := range report.Buffers {
		known = append(known, buffer.Name)
	}
	for _, name := range buffers {
		if !slices.Contains(known, name) {
			return failf("this launch touched no buffer called %q; it touched %s", label(name), cmp.Or(prose.Join(known, "and"), "none"))
		}
	}
	note := ""
	if len(report.Findings) > 0 {
		first, _, _ := strings.Cut(report.Findings[0].Message, "\n")
		note = label(strings.ReplaceAll(first, "`", ""))
	}
	t := gather(report, buffers)
	if len(t.strips) == 0 {
		return failf("%s", sentences("the traced blocks read and wrote nothing, so there is nothing to draw", note))
	}
	spec := figure.Figure{Title: "Which thread read and wrote which element", Subtitle: report.Launch.CUDA() + ": " + findingWords(report.Findings),
		Data: [][]string{{"buffer", "op", "phase", "element", "block", "thread", "finding"}}}
	for _, e := range t.events {
		spec.Data = append(spec.Data, prose.Row(e.Buffer, e.Op, e.Phase, e.Index, e.Block, e.Thread, e.Finding))
	}
	digits := max(len(strconv.Itoa(t.low)), len(strconv.Itoa(t.high)), 2)
	var faultyColumns, faultyRows []int
	for _, e := range t.faults {
		faultyColumns, faultyRows = append(faultyColumns, place(e.Index)-t.low), append(faultyRows, slices.Index(t.strips, stripOf(e)))
	}
	columns, rows := pick(t.high-t.low+1, min(24, 64/digits), faultyColumns...), pick(len(t.strips), 12, faultyRows...)
	grid := newGrid(columns, rows, func(row int) string { return t.name(t.strips[row]) },
		func(column, row int) figure.Cell { return t.cell(t.strips[row], column+t.low) })
	grid.Columns, grid.XLabel = names(columns, func(column int) string { return strconv.Itoa(column + t.low) }), "element"
	spec.Grids = []figure.Grid{grid}
	spec.Legend = keysIn(grid.Cells, append(blockKeys(report.Launch.Grid), figure.Key{Label: "not touched", Tone: figure.Quiet},
		figure.Key{Label: "out of bounds", Tone: figure.Stray}, figure.Key{Label: "never written", Tone: figure.Gap},
		figure.Key{Label: "race or other fault", Tone: figure.Fault})...)
	reading := "A number is a threadIdx"
	if slices.ContainsFunc(grid.Cells, func(c figure.Cell) bool { return strings.HasPrefix(c.Text, "×") }) {
		reading += ", and ×2 is two threads"
	}
	spec.Note = sentences(note, reading, t.scope(isSummary(columns, rows)))
	return newFigure(spec)
}

func findingWords(findings []sim.Finding) string {
	var kinds []string
	for _, finding := range findings {
		if !slices.Contains(kinds, string(finding.Kind)) {
			kinds = append(kinds, string(finding.Kind))
		}
	}
	if kinds == nil {
		return "no findings"
	}
	return count(len(findings), "finding") + " (" + strings.Join(kinds, ", ") + ")"
}

// strip is one row: what was done to a buffer, and in shared memory between
// which barriers.
type strip struct {
	buffer string
	op     sim.Op
	phase  int
}

func stripOf(e sim.Event) strip {
	if e.Space != sim.Shared {
		e.Phase = 0
	}
	return strip{e.Buffer, e.Op, e.Phase}
}

// place keeps a wild index from overflowing a column's number.
func place(index int) int { return min(max(index, -1<<50), 1<<50) }

type spot struct {
	strip
	index int
}

// touches is a trace sorted into strips.
type touches struct {
	report      *sim.Report
	events      []sim.Event
	strips      []strip
	at          map[spot][]sim.Event
	faults      []sim.Event // the first of each kind in each buffer
	blocks      map[int]bool
	sharedBlock int // each block has its own shared memory, and one is drawn; -1 if none
	low, high   int
}

func gather(report *sim.Report, buffers []string) *touches {
	t := &touches{report: report, at: map[spot][]sim.Event{}, blocks: map[int]bool{}, sharedBlock: -1}
	for _, e := range report.Trace.Events {
		if t.blocks[e.Block] = true; e.Space == sim.Shared && (t.sharedBlock < 0 || e.Finding != "") {
			if t.sharedBlock = e.Block; e.Finding != "" {
				break
			}
		}
	}
	seen, sharedDrawn := map[strip]bool{}, false
	for _, e := range report.Trace.Events {
		t.blocks[e.Block] = true
		if len(buffers) > 0 && !slices.Contains(buffers, e.Buffer) || e.Space == sim.Shared && e.Block != t.sharedBlock {
			continue
		}
		s, index := stripOf(e), place(e.Index)
		if !seen[s] {
			seen[s], t.strips = true, append(t.strips, s)
			t.high = max(t.high, report.Buffer(e.Buffer).Len-1)
		}
		if e.Finding != "" && !slices.ContainsFunc(t.faults, func(f sim.Event) bool { return f.Finding == e.Finding && f.Buffer == e.Buffer }) {
			t.faults = append(t.faults, e)
		}
		t.events, t.at[spot{s, index}] = append(t.events, e), append(t.at[spot{s, index}], e)
		t.low, t.high, sharedDrawn = min(t.low, index), max(t.high, index), sharedDrawn || e.Space == sim.Shared
	}
	if !sharedDrawn {
		t.sharedBlock = -1
	}
	return t
}

func (t *touches) name(s strip) string {
	name := map[sim.Op]string{sim.Load: "read ", sim.Store: "write ", sim.Atomic: "atomic "}[s.op] + prose.Clip(label(s.buffer), 16)
	if s.phase > 0 {
		name += ", after barrier " + strconv.Itoa(s.phase)
	}
	return name
}

func (t *touches) cell(s strip, index int) figure.Cell {
	events, l := t.at[spot{s, index}], t.report.Launch
	if len(events) == 0 {
		if index < 0 || index >= t.report.Buffer(s.buffer).Len {
			return figure.Cell{}
		}
		return figure.Cell{Tone: figure.Quiet}
	}
	first := events[0]
	thread := gpumodel.Thread{ThreadIdx: unflatten(first.Thread, l.Block), BlockIdx: unflatten(first.Block, l.Grid), BlockDim: l.Block, GridDim: l.Grid}
	cell := figure.Cell{Text: position(thread.ThreadIdx, l.Block), Above: blockTag(thread.BlockIdx, l.Grid), Tone: blockTone(thread.BlockIdx, l.Grid),
		Tip: fmt.Sprintf("%s of %s[%d] by %v", s.op, s.buffer, index, thread)}
	threads, finding := map[[2]int]bool{}, sim.Kind("")
	for _, e := range events {
		threads[[2]int{e.Block, e.Thread}], finding = true, cmp.Or(finding, e.Finding)
	}
	if len(threads) > 1 {
		cell.Text, cell.Above, cell.Tip = "×"+strconv.Itoa(len(threads)), "", cell.Tip+" and "+count(len(threads)-1, "other")
	}
	if finding != "" {
		cell.Tone = cmp.Or(map[sim.Kind]figure.Tone{sim.OutOfBounds: figure.Stray, sim.Uninitialized: figure.Gap}[finding], figure.Fault)
		cell.Tip += ": " + string(finding)
	}
	return cell
}

// scope says what the picture leaves out.
func (t *touches) scope(elided bool) string {
	var limits []string
	blocks := t.report.Launch.Grid.Count()
	if len(t.blocks) < blocks {
		limits = append(limits, fmt.Sprintf("it traces %d of %s", len(t.blocks), count(blocks, "block")))
	}
	if t.report.Trace.Cut {
		limits = append(limits, "the trace stops after "+count(sim.MaxTraceEvents, "access"))
	}
	if t.sharedBlock >= 0 && blocks > 1 {
		limits = append(limits, fmt.Sprint("the shared memory is that of block ", t.sharedBlock))
	}
	if elided {
		limits = append(limits, "… stands for what is left out")
	}
	if limits == nil {
		return ""
	}
	return "This is a summary: " + strings.Join(limits, "; ")
}
