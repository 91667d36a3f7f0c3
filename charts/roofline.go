package charts

import (
	"fmt"
	"math"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// Roofline plots the most that a card of this peak rate, in GFLOP/s, and
// bandwidth, in GB/s, can reach. It places up to six kernels on it, each by its
// FLOP per byte, which is the Intensity of a [sim.Roofline]. [Figure.Names]
// names them.
func Roofline(peak, bandwidth float64, intensities ...float64) *Figure {
	const least, most = 1e-6, 1e9
	for _, v := range append([]float64{peak, bandwidth}, intensities...) {
		if !(v >= least && v <= most) {
			return failf("a roofline cannot show %v: its scales are logarithmic, so the peak in GFLOP/s, the bandwidth in GB/s and each FLOP per byte must be from %g to %g", v, least, most)
		}
	}
	if len(intensities) > len(figure.Hues) {
		return failf("a roofline has room for %d kernels, and %d were given", len(figure.Hues), len(intensities))
	}
	ridge := peak / bandwidth
	spec := figure.Figure{Title: "Roofline", Plot: &figure.Plot{},
		Subtitle: fmt.Sprintf("%s GFLOP/s and %s GB/s meet at %.3g FLOP per byte", figure.Number(peak), figure.Number(bandwidth), ridge),
		Note:     "A bound from counts, not a timing.",
		Legend:   []figure.Key{{Label: "limited by bandwidth", Tone: figure.Blue}, {Label: "limited by arithmetic", Tone: figure.Orange}},
		Data:     [][]string{{"point", "flop_per_byte", "gflop_per_s", "limited_by"}, prose.Row("ridge", ridge, peak, "both")},
	}
	low, high := ridge/10, ridge*3
	for i, intensity := range intensities {
		r, err := sim.NewRoofline(intensity, 1, peak, bandwidth)
		if err != nil {
			return failed(err)
		}
		name, limit := fmt.Sprint("Kernel ", i+1), "arithmetic"
		if r.MemoryBound {
			limit = "bandwidth"
		}
		text := fmt.Sprintf("%s\n%.3g FLOP per byte\n%s GFLOP/s at most", name, intensity, figure.Number(r.Attainable))
		spec.Plot.Marks = append(spec.Plot.Marks, figure.Mark{X: intensity, Y: r.Attainable, Label: text})
		spec.Alt = sentences(spec.Alt, strings.ReplaceAll(text, "\n", ", ")+", limited by "+limit)
		spec.Data = append(spec.Data, prose.Row(name, intensity, r.Attainable, limit))
		low, high = min(low, intensity/1.2), max(high, intensity*1.2)
	}
	decades := func(label string, low, high float64) figure.Axis {
		return figure.Axis{Label: label, Log: true, Min: math.Pow(10, math.Floor(math.Log10(low))), Max: math.Pow(10, math.Ceil(math.Log10(high)))}
	}
	x := decades("FLOP per byte of global memory", low, high)
	spec.Plot.X, spec.Plot.Y = x, decades("GFLOP/s", x.Min*bandwidth, peak*1.2)
	corner := func(intensity float64) figure.Point {
		rate := min(peak, intensity*bandwidth)
		return figure.Point{X: intensity, Y: rate, Tip: fmt.Sprintf("%.3g FLOP per byte: %s GFLOP/s", intensity, figure.Number(rate))}
	}
	spec.Plot.Series = []figure.Series{
		{Name: spec.Legend[0].Label, Tone: figure.Blue, Plain: true, Points: []figure.Point{corner(x.Min), corner(ridge)}},
		{Name: spec.Legend[1].Label, Tone: figure.Orange, Plain: true, Points: []figure.Point{corner(ridge), corner(x.Max)}},
	}
	f := newFigure(spec)
	f.nameable = len(intensities)
	return f
}
