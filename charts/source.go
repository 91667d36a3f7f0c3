package charts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/internal/prose"
)

// SourceLine is a line of a kernel, with what was measured on it.
type SourceLine struct {
	Number  int // in its file, from 1; if 0, its place in the list
	Text    string
	LaneUse float64 // the share of lanes at work, up to 1; 0 if it never ran
	Note    string  // such as "4 sectors a request"
	Finding string  // a fault found here
}

// Source shows a kernel's lines, with lane use, notes and findings beside them.
// Of a long listing it keeps the lines around the findings and notes.
func Source(lines []SourceLine) *Figure {
	const mostRows, mostSeeds = 22, 12
	if len(lines) == 0 {
		return failf("there are no source lines to draw")
	}
	spec := figure.Figure{Title: "The kernel, line by line", Data: [][]string{{"line", "text", "lane_use", "note", "finding"}}}
	var findings, noted, run []int
	number := func(i int) int {
		if lines[i].Number > 0 {
			return lines[i].Number
		}
		return i + 1
	}
	for i, line := range lines {
		if !(line.LaneUse >= 0 && line.LaneUse <= 1) {
			return failf("line %d has a lane use of %v; a share runs from 0 to 1", number(i), line.LaneUse)
		}
		switch {
		case line.Finding != "":
			findings = append(findings, i)
		case line.Note != "":
			noted = append(noted, i)
		case line.LaneUse > 0:
			run = append(run, i)
		}
		spec.Data = append(spec.Data, prose.Row(number(i), line.Text, line.LaneUse, line.Note, line.Finding))
	}
	seeds := slices.Concat(findings, noted, run)
	shown := pick(len(lines), mostRows-min(len(findings), mostRows/2), seeds[:min(len(seeds), mostSeeds)]...)
	for _, i := range shown {
		row := figure.Line{Share: -1}
		if i != leftOut {
			line := lines[i]
			code := strings.TrimRight(strings.ReplaceAll(scene.Clean(line.Text), "\n", " "), " ")
			row = figure.Line{Number: number(i), Code: prose.Clip(code, maxText), Share: -1, Note: label(line.Note), Fault: label(line.Finding)}
			if line.LaneUse > 0 {
				row.Share = line.LaneUse
			}
			spec.Alt = sentences(spec.Alt, lineWords(row))
		}
		spec.Listing = append(spec.Listing, row)
	}
	if isSummary(shown) {
		spec.Note = fmt.Sprintf("This is a summary of %s, %d with findings: … stands for lines left out.", count(len(lines), "line"), len(findings))
	}
	return newFigure(spec)
}

// lineWords says what is of note on a line, if anything is.
func lineWords(row figure.Line) string {
	facts := []string{row.Note, row.Fault}
	if row.Share > 0 && row.Share < 1 {
		facts = append(facts, prose.Percent(row.Share)+" of lanes at work")
	}
	if facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }); len(facts) == 0 {
		return ""
	}
	return fmt.Sprintf("Line %d: %s", row.Number, strings.Join(facts, "; "))
}
