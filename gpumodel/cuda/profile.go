package cuda

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// Counts is what warps did, on one line or on all.
type Counts struct {
	Runs      int `json:"runs"`      // times that a warp ran a statement or tested a condition
	Lanes     int `json:"lanes"`     // that were active, summed over Runs
	Branches  int `json:"branches"`  // tests by if, switch and loops
	Divergent int `json:"divergent"` // of those, the ones where a warp's lanes parted
	// FLOPs counts threads' floating additions, subtractions, multiplications and
	// divisions. A multiply-add is two.
	FLOPs          int `json:"flops"`
	GlobalRequests int `json:"global_requests"`
	Sectors        int `json:"sectors"`
	SharedRequests int `json:"shared_requests"`
	Wavefronts     int `json:"wavefronts"`
}

// LaneUse returns the share of a warp's 32 lanes that were active, from 0 to 1.
func (c Counts) LaneUse() float64 {
	return float64(c.Lanes) / float64(gpumodel.WarpSize*max(c.Runs, 1))
}

func (c *Counts) add(counted tally.Counts) {
	c.Runs += counted.Runs
	c.Lanes += counted.Lanes
	c.Branches += counted.Branches
	c.Divergent += counted.Divergent
	c.FLOPs += counted.FLOPs
	c.GlobalRequests += counted.Requests[tally.GlobalMemory]
	c.Sectors += counted.Transactions[tally.GlobalMemory]
	c.SharedRequests += counted.Requests[tally.SharedMemory]
	c.Wavefronts += counted.Transactions[tally.SharedMemory]
}

// Line is a line of device code.
type Line struct {
	Source string `json:"source"`
	Number int    `json:"line"`
	Text   string `json:"text"`
	Counts
	Findings []sim.Kind `json:"findings,omitzero"`
}

// Profile is the work of a launch, or of a part of it, by line.
type Profile struct {
	Kernel string `json:"-"`
	Part   string `json:"part,omitzero"` // such as "warp 1 of block 0"; empty for the whole launch
	Counts        // the totals
	Lines  []Line `json:"lines"` // those that ran, in order

	program *Program
}

// profile puts the counted lines in order, and gives each its text and its findings.
func (l *Launch) profile(part string, counted []warp.Line) *Profile {
	slices.SortFunc(counted, func(a, b warp.Line) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Line, b.Line))
	})
	p := &Profile{Kernel: l.Kernel, Part: part, Lines: []Line{}, program: l.program}
	for _, c := range counted {
		line := l.program.line(c.Source, c.Line)
		line.Findings = l.findingsOn(c.Source, c.Line)
		line.add(c.Counts)
		p.add(c.Counts)
		p.Lines = append(p.Lines, line)
	}
	return p
}

// findingsOn returns the kinds of the findings that name a line, each once.
func (l *Launch) findingsOn(source string, number int) (kinds []sim.Kind) {
	for _, finding := range l.Report.Findings {
		namesLine := finding.Source == source && slices.Contains(finding.Lines, number)
		if namesLine && !slices.Contains(kinds, finding.Kind) {
			kinds = append(kinds, finding.Kind)
		}
	}
	return kinds
}

// line returns a line of the source, with nothing counted.
func (p *Program) line(source string, number int) Line {
	line := Line{Source: source, Number: number}
	if file := p.tree.files[source]; file != nil {
		line.Text = file.Line(number)
	}
	return line
}

// Line returns what was counted on a line of the program's own file.
func (p *Profile) Line(number int) Line {
	source := p.program.name()
	for _, line := range p.Lines {
		if line.Source == source && line.Number == number {
			return line
		}
	}
	return p.program.line(source, number)
}

// Listing returns Lines with the few lines between and around them that never ran,
// so that they read as source.
func (p *Profile) Listing() (listing []Line) {
	const longestGap = 4
	for i, line := range p.Lines {
		// A short gap is filled. After a long one, a single line leads in.
		from := max(line.Number-1, 1)
		if i > 0 {
			previous := p.Lines[i-1]
			gap := line.Number - previous.Number - 1
			if previous.Source == line.Source && gap <= longestGap {
				from = previous.Number + 1
			}
		}
		for number := from; number < line.Number; number++ {
			listing = append(listing, p.program.line(line.Source, number))
		}
		listing = append(listing, line)
	}
	return listing
}

func (p *Profile) String() string { return p.explain().String() }

// Markdown shows the lines as a table for a notebook.
func (p *Profile) Markdown() string { return p.explain().Markdown() }

func (p *Profile) explain() *prose.Doc {
	var doc prose.Doc
	subject := "`" + p.Kernel + "`"
	if p.Part != "" {
		subject += ", " + p.Part
	}
	doc.Lead("%s: %s of lanes at work, %d of %d branches divergent, %s.",
		subject, prose.Percent(p.LaneUse()), p.Divergent, p.Branches, prose.Count(p.FLOPs, "FLOP"))
	if len(p.Lines) == 0 {
		return &doc
	}
	rows := [][]string{{"Line", "Code", "Runs", "Lane use", "Divergent", "FLOPs", "Sectors", "Wavefronts"}}
	for _, line := range p.Lines {
		rows = append(rows, line.row())
	}
	doc.Table(rows)
	return &doc
}

// row returns the line's cells in a profile's table.
func (l Line) row() []string {
	const maxCodeShown = 48
	return prose.Row(
		l.Number,
		prose.CodeSpan(prose.Clip(strings.TrimSpace(l.Text), maxCodeShown)),
		l.Runs,
		prose.Percent(l.LaneUse()),
		ratioCell(l.Divergent, "of", l.Branches),
		l.FLOPs,
		ratioCell(l.Sectors, "in", l.GlobalRequests),
		ratioCell(l.Wavefronts, "in", l.SharedRequests),
	)
}

// ratioCell returns a cell such as "3 of 8", which is empty if there was nothing to count.
func ratioCell(count int, word string, total int) string {
	if total == 0 {
		return ""
	}
	return fmt.Sprintf("%d %s %d", count, word, total)
}
