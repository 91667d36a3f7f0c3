package charts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/internal/prose"
)

// Bars draws a bar for each label, in order. Unit names what the values count,
// such as "students". With long labels the bars lie on their side.
func Bars(labels []string, values []float64, unit string) *Figure {
	const mostAcross = 16 // bars on their side
	if err := checkBars(labels, values); err != nil {
		return failed(err)
	}
	name := prose.Capital(label(unit))
	spec := figure.Figure{
		Title: cmp.Or(name, "Values"),
		Data:  [][]string{{"label", cmp.Or(label(unit), "value")}},
	}
	for i, value := range values {
		spec.Data = append(spec.Data, []string{labels[i], decimal(value)})
	}

	across := !fitUpright(labels, values)
	if across && len(values) > mostAcross {
		spec.Note = fmt.Sprintf("This is a summary: the first %d of %s are drawn.",
			mostAcross, count(len(values), "bar"))
		values = values[:mostAcross]
	}
	bars := &figure.Bars{
		Across: across,
		Value:  barAxis(name, values),
		Layers: []figure.Layer{{Name: spec.Title, Tone: figure.Solid, Values: slices.Clone(values)}},
	}
	var readings []string
	for i, value := range values {
		bars.Labels = append(bars.Labels, label(labels[i]))
		bars.Notes = append(bars.Notes, figure.Number(value))
		readings = append(readings, bars.Labels[i]+": "+bars.Notes[i])
	}
	spec.Bars = bars
	spec.Alt = "A bar chart. " + strings.Join(readings, "; ")
	return newFigure(spec)
}

func checkBars(labels []string, values []float64) error {
	if len(labels) == 0 || len(labels) != len(values) {
		return fmt.Errorf("a bar chart needs at least one label and a value for each; it was given %s and %s",
			count(len(labels), "label"), count(len(values), "value"))
	}
	for i, value := range values {
		if math.IsNaN(value) || math.Abs(value) > 1e18 {
			return fmt.Errorf("the value for %q is %v, which no bar can show; give numbers within ±1e18",
				label(labels[i]), value)
		}
	}
	return nil
}

// fitUpright reports whether the labels and the numbers have room side by side.
func fitUpright(labels []string, values []float64) bool {
	const lettersAcross = 96
	longest := 0
	for i, value := range values {
		longest = max(longest, utf8.RuneCountInString(labels[i]), len(figure.Number(value)))
	}
	return (longest+1)*len(labels) <= lettersAcross
}

// barAxis returns a scale that holds zero and all the values, between round numbers.
func barAxis(name string, values []float64) figure.Axis {
	low := min(slices.Min(values), 0)
	high := max(slices.Max(values), 0)
	if high-low < 1e-18 {
		high = 1
	}
	step := figure.RoundStep((high - low) / 6)
	hasFractions := slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })
	if !hasFractions {
		step = max(step, 1)
	}
	// The scale runs a little past the longest bar, to leave room for its number.
	high += (high - low) * 0.06
	return figure.Axis{
		Label: name,
		Min:   step * math.Floor(low/step),
		Max:   step * math.Ceil(high/step),
		Step:  step,
	}
}
