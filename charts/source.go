package charts

import (
	"cmp"
	"fmt"
	"math"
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

// unknownShare is the lane use of a row that shows none.
const unknownShare = -1

// Source shows a kernel's lines, with lane use, notes and findings beside them.
// Of a long listing it keeps the lines around the findings and notes.
func Source(lines []SourceLine) *Figure {
	if len(lines) == 0 {
		return failf("there are no source lines to draw")
	}
	spec := figure.Figure{
		Title: "The kernel, line by line",
		Data:  [][]string{{"line", "text", "lane_use", "note", "finding"}},
	}
	lines = numbered(lines)
	for _, line := range lines {
		if math.IsNaN(line.LaneUse) || line.LaneUse < 0 || line.LaneUse > 1 {
			return failf("line %d has a lane use of %v; a share runs from 0 to 1", line.Number, line.LaneUse)
		}
		spec.Data = append(spec.Data, prose.Row(line.Number, line.Text, line.LaneUse, line.Note, line.Finding))
	}
	shown, findings := pickLines(lines)
	for _, i := range shown {
		row := figure.Line{Share: unknownShare}
		if i != leftOut {
			row = listingRow(lines[i])
			spec.Alt = sentences(spec.Alt, lineWords(row))
		}
		spec.Listing = append(spec.Listing, row)
	}
	if isSummary(shown) {
		spec.Note = fmt.Sprintf("This is a summary of %s, %d with findings: … stands for lines left out.",
			count(len(lines), "line"), findings)
	}
	return newFigure(spec)
}

// numbered returns a copy of lines in which those with no number have their place in the list.
func numbered(lines []SourceLine) []SourceLine {
	lines = slices.Clone(lines)
	for i := range lines {
		if lines[i].Number <= 0 {
			lines[i].Number = i + 1
		}
	}
	return lines
}

// pickLines chooses the lines to draw: first around findings, then around notes, and
// then around whatever ran. It also counts the lines with findings.
func pickLines(lines []SourceLine) (shown []int, findings int) {
	const (
		mostRows        = 22
		mostInteresting = 12
	)
	var withFinding, withNote, ran []int
	for i, line := range lines {
		switch {
		case line.Finding != "":
			withFinding = append(withFinding, i)
		case line.Note != "":
			withNote = append(withNote, i)
		case line.LaneUse > 0:
			ran = append(ran, i)
		}
	}
	interesting := slices.Concat(withFinding, withNote, ran)
	interesting = interesting[:min(len(interesting), mostInteresting)]
	room := mostRows - min(len(withFinding), mostRows/2) // a finding takes a row of its own
	return pick(len(lines), room, interesting...), len(withFinding)
}

func listingRow(line SourceLine) figure.Line {
	code := strings.ReplaceAll(scene.Clean(line.Text), "\n", " ")
	return figure.Line{
		Number: line.Number,
		Code:   prose.Clip(strings.TrimRight(code, " "), maxText),
		Share:  cmp.Or(line.LaneUse, unknownShare),
		Note:   label(line.Note),
		Fault:  label(line.Finding),
	}
}

// lineWords says what is of note on a line, if anything is.
func lineWords(row figure.Line) string {
	facts := []string{row.Note, row.Fault}
	if row.Share > 0 && row.Share < 1 {
		facts = append(facts, prose.Percent(row.Share)+" of lanes at work")
	}
	words := joinNonEmpty(facts, "; ")
	if words == "" {
		return ""
	}
	return fmt.Sprintf("Line %d: %s", row.Number, words)
}
