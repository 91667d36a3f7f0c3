package charts

import (
	"math"
	"regexp"
	"slices"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

var (
	estimateKey = figure.Key{Label: "the estimate", Tone: figure.Solid}
	bindingKey  = figure.Key{Label: "the bound that binds", Tone: figure.Fault}
	otherKey    = figure.Key{Label: "other bounds", Tone: figure.Blue}
)

var codeSpan = regexp.MustCompile("`([^`]*)`")

// Estimates shows the bounds on the times of up to eight launches, side by side.
//
//	charts.Estimates(sim.Compare(plain, tiled).Names("plain", "tiled"))
func Estimates(c sim.Comparison) *Figure {
	const most = 8
	lacksBounds := func(e sim.Estimate) bool { return e.Relative <= 0 || len(e.Bounds) != len(c.Estimates[0].Bounds) }
	switch {
	case c.Err != nil:
		return failed(c.Err)
	case len(c.Estimates) == 0 || len(c.Estimates) > most || slices.ContainsFunc(c.Estimates, lacksBounds):
		return failf("Estimates shows from 1 to %d launches as sim.Compare gives them, and was given %d",
			most, len(c.Estimates))
	}
	share, scaleNote := scaleOf(c.Estimates)
	spec := figure.Figure{
		Title:    "Estimated times on the " + c.Estimates[0].Card,
		Subtitle: codeSpan.ReplaceAllString(c.Verdict(), "“$1”"),
		Note:     sentences(append([]string{"These are estimates, not measurements.", scaleNote}, c.Notes...)...),
		Legend:   []figure.Key{estimateKey, bindingKey, otherKey},
		BarTable: boundsTable(c.Estimates, share),
		Data:     [][]string{{"launch", "bound", "microseconds", "relative", "binds"}},
	}
	for _, e := range c.Estimates {
		if e.Card != c.Estimates[0].Card || e.Microseconds == 0 {
			spec.Title = "Estimated times"
		}
		spec.Alt = sentences(spec.Alt, "“"+label(e.Name)+"” takes about "+e.Time()+", bound by "+e.Bound.Title())
		spec.Data = append(spec.Data, prose.Row(e.Name, "estimate", microseconds(e, e.Microseconds), e.Relative, ""))
		for _, b := range e.Bounds {
			row := prose.Row(e.Name, b.Need, microseconds(e, b.Microseconds), b.Relative, b.Need == e.Bound)
			spec.Data = append(spec.Data, row)
		}
	}
	return newFigure(spec)
}

// microseconds is empty for a card whose rates are not known.
func microseconds(e sim.Estimate, time float64) string {
	if e.Microseconds == 0 {
		return ""
	}
	return decimal(time)
}

// A scale gives a bar's share of the longest, from its relative time.
type scale func(relative float64) float64

// scaleOf returns a plain scale, unless that would hide the bars of the faster launches.
func scaleOf(estimates []sim.Estimate) (share scale, note string) {
	const widestRatio, shortestShown = 12, 0.2
	longest, shortest := estimates[0].Relative, estimates[0].Relative
	for _, e := range estimates {
		longest = max(longest, e.Relative)
		shortest = min(shortest, e.Relative)
	}
	if longest <= widestRatio*shortest {
		return func(relative float64) float64 { return relative / longest }, ""
	}
	length := func(relative float64) float64 { return math.Log1p(relative / shortestShown) }
	return func(relative float64) float64 { return length(relative) / length(longest) },
		"They differ so much that the bars are on a logarithmic scale."
}

// boundsTable has a column for each launch, and a row for the estimate and for each bound that any launch has.
func boundsTable(estimates []sim.Estimate, share scale) *figure.BarTable {
	table := &figure.BarTable{Rows: []string{"Estimate"}}
	for _, e := range estimates {
		table.Columns = append(table.Columns, heading(e.Name, len(estimates)))
		cell := figure.BarCell{Text: e.Time(), Share: share(e.Relative), Tone: estimateKey.Tone, Tip: e.Advice}
		cell.Heavy = true
		table.Cells = append(table.Cells, cell)
	}
	for row, first := range estimates[0].Bounds {
		if !slices.ContainsFunc(estimates, func(e sim.Estimate) bool { return e.Bounds[row].Relative > 0 }) {
			continue
		}
		table.Rows = append(table.Rows, prose.Capital(first.Need.Title()))
		for _, e := range estimates {
			b := e.Bounds[row]
			cell := figure.BarCell{Text: b.Time(), Share: share(b.Relative), Tone: otherKey.Tone, Tip: b.Working}
			if b.Need == e.Bound {
				cell.Tone = bindingKey.Tone
				cell.Heavy = true
			}
			table.Cells = append(table.Cells, cell)
		}
	}
	return table
}

// heading cuts a long name in the middle, since the names of rivals mostly differ at their ends.
func heading(name string, columns int) string {
	const lettersInAll = 200
	most := lettersInAll / max(columns, 3)
	letters := []rune(scene.Clean(name))
	if len(letters) <= most {
		return string(letters)
	}
	return string(letters[:most/3]) + "…" + string(letters[len(letters)-2*most/3:])
}
