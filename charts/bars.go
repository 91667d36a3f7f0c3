package charts

import (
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
	const lettersAcross, mostAcross = 96, 16
	if len(labels) == 0 || len(labels) != len(values) {
		return failf("a bar chart needs at least one label and a value for each; it was given %s and %s", count(len(labels), "label"), count(len(values), "value"))
	}
	name := prose.Capital(label(unit))
	spec := figure.Figure{Title: name, Data: [][]string{{"label", label(unit)}}}
	if name == "" {
		spec.Title, spec.Data[0][1] = "Values", "value"
	}
	longest := 0
	for i, value := range values {
		if !(math.Abs(value) <= 1e18) {
			return failf("the value for %q is %v, which no bar can show; give numbers within ±1e18", label(labels[i]), value)
		}
		spec.Data = append(spec.Data, []string{labels[i], decimal(value)})
		longest = max(longest, utf8.RuneCountInString(labels[i]), len(figure.Number(value)))
	}
	bars := &figure.Bars{Across: (longest+1)*len(labels) > lettersAcross}
	if bars.Across && len(labels) > mostAcross {
		spec.Note = fmt.Sprintf("This is a summary: the first %d of %s are drawn.", mostAcross, count(len(labels), "bar"))
		labels, values = labels[:mostAcross], values[:mostAcross]
	}
	var readings []string
	whole := true
	for i, value := range values {
		bars.Labels, bars.Notes = append(bars.Labels, label(labels[i])), append(bars.Notes, figure.Number(value))
		readings, whole = append(readings, bars.Labels[i]+": "+bars.Notes[i]), whole && value == math.Trunc(value)
	}
	low, high := min(slices.Min(values), 0), max(slices.Max(values), 0)
	if high-low < 1e-18 {
		high = 1
	}
	step := figure.RoundStep((high - low) / 6)
	if whole {
		step = max(step, 1)
	}
	// The scale runs a little past the longest bar, to leave room for its number.
	bars.Value = figure.Axis{Label: name, Min: step * math.Floor(low/step), Max: step * math.Ceil((high+(high-low)*0.06)/step), Step: step}
	bars.Layers = []figure.Layer{{Name: spec.Title, Tone: figure.Solid, Values: slices.Clone(values)}}
	spec.Bars, spec.Alt = bars, "A bar chart. "+strings.Join(readings, "; ")
	return newFigure(spec)
}
