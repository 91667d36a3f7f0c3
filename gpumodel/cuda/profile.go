package cuda

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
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

func (c *Counts) add(w warp.Counts) {
	*c = Counts{
		c.Runs + w.Runs, c.Lanes + w.Lanes, c.Branches + w.Branches, c.Divergent + w.Divergent, c.FLOPs + w.FLOPs,
		c.GlobalRequests + w.Requests[0], c.Sectors + w.Transactions[0], c.SharedRequests + w.Requests[1], c.Wavefronts + w.Transactions[1],
	}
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

func (l *Launch) profile(part string, counted []warp.Line) *Profile {
	p := &Profile{Kernel: l.Kernel, Part: part, Lines: []Line{}, program: l.program}
	slices.SortFunc(counted, func(a, b warp.Line) int { return cmp.Or(cmp.Compare(a.Source, b.Source), a.Line-b.Line) })
	for _, c := range counted {
		line := l.program.line(c.Source, c.Line)
		line.add(c.Counts)
		p.add(c.Counts)
		for _, f := range l.Report.Findings {
			if f.Source == c.Source && slices.Contains(f.Lines, c.Line) && !slices.Contains(line.Findings, f.Kind) {
				line.Findings = append(line.Findings, f.Kind)
			}
		}
		p.Lines = append(p.Lines, line)
	}
	return p
}

func (p *Program) line(source string, number int) Line {
	line := Line{Source: source, Number: number}
	if file := p.files[source]; file != nil {
		line.Text = file.Line(number)
	}
	return line
}

// Line returns what was counted on a line of the program's own file.
func (p *Profile) Line(number int) Line {
	if i := slices.IndexFunc(p.Lines, func(l Line) bool { return l.Number == number && l.Source == p.program.main.Name }); i >= 0 {
		return p.Lines[i]
	}
	return p.program.line(p.program.main.Name, number)
}

// Listing returns Lines with the few lines between and around them that never ran,
// so that they read as source.
func (p *Profile) Listing() (listing []Line) {
	const longestGap = 4
	for i, line := range p.Lines {
		from := max(line.Number-1, 1)
		if before := p.Lines[max(i-1, 0)]; i > 0 && before.Source == line.Source && line.Number-before.Number <= longestGap+1 {
			from = before.Number + 1
		}
		for number := from; number < line.Number; number++ {
			listing = append(listing, p.program.line(line.Source, number))
		}
		listing = append(listing, line)
	}
	return listing
}

// Warp returns the work of one warp. Its block, numbered along x first, must be one
// that the GPU traces: by default the first few and the last.
func (l *Launch) Warp(block, number int) (*Profile, error) {
	return l.part(fmt.Sprintf("warp %d of block %d", number, block), func(e warp.Event) bool { return int(e.Block) == block && int(e.Warp) == number })
}

// Turn returns the work of one turn, from 0, of the loop that starts on a line, in
// the first block that the GPU traces.
func (l *Launch) Turn(line, turn int) (*Profile, error) {
	var block int32
	if len(l.events) > 0 {
		block = l.events[0].Block
	}
	inside := map[int32]bool{} // by warp
	return l.part(fmt.Sprintf("turn %d of the loop on line %d, in block %d", turn, line, block), func(e warp.Event) bool {
		if e.Kind >= warp.BeganTurn && e.Site.Line == line {
			inside[e.Warp] = e.Kind == warp.BeganTurn && int(e.N) == turn
		}
		return e.Block == block && inside[e.Warp]
	})
}

func (l *Launch) part(name string, wanted func(warp.Event) bool) (*Profile, error) {
	var lines []warp.Line
	index := map[*sim.Site]int{}
	for _, e := range l.events {
		if !wanted(e) {
			continue
		}
		if l.eventsCut && e.Block == l.events[len(l.events)-1].Block {
			return nil, fmt.Errorf("the trace of `%s` is too long to hold all of %s; trace only that block, with SetTrace, or launch on less data", l.Kernel, name)
		}
		if _, seen := index[e.Site]; !seen {
			index[e.Site], lines = len(lines), append(lines, warp.Line{Site: *e.Site})
		}
		lines[index[e.Site]].Add(e.Kind, int(e.N))
	}
	if lines == nil {
		return nil, fmt.Errorf("the trace of `%s` has no %s; all count from 0 but lines, and the GPU's SetTrace chooses the blocks", l.Kernel, name)
	}
	return l.profile(name, lines), nil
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
	doc.Lead("%s: %s of lanes at work, %d of %d branches divergent, %s.", subject, prose.Percent(p.LaneUse()), p.Divergent, p.Branches, prose.Count(p.FLOPs, "FLOP"))
	rows := [][]string{{"Line", "Code", "Runs", "Lane use", "Divergent", "FLOPs", "Sectors", "Wavefronts"}}
	of := func(part, whole int, word string) string {
		if whole == 0 {
			return ""
		}
		return fmt.Sprint(part, word, whole)
	}
	for _, l := range p.Lines {
		code := "`" + prose.Clip(strings.ReplaceAll(strings.TrimSpace(l.Text), "`", "'"), 48) + "`"
		rows = append(rows, prose.Row(l.Number, code, l.Runs, prose.Percent(l.LaneUse()), of(l.Divergent, l.Branches, " of "), l.FLOPs,
			of(l.Sectors, l.GlobalRequests, " in "), of(l.Wavefronts, l.SharedRequests, " in ")))
	}
	if len(rows) > 1 {
		doc.Table(rows)
	}
	return &doc
}
