package charts

import (
	"fmt"
	"math"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// The two parts of a roof.
var (
	slopeKey   = figure.Key{Label: "limited by bandwidth", Tone: figure.Blue}
	ceilingKey = figure.Key{Label: "limited by arithmetic", Tone: figure.Orange}
)

// Roofline plots the most that a card of this peak rate, in GFLOP/s, and
// bandwidth, in GB/s, can reach. It places up to six kernels on it, each by its
// FLOP per byte, which is the Intensity of a [sim.Roofline]. [Figure.Names]
// names them.
func Roofline(peak, bandwidth float64, intensities ...float64) *Figure {
	if err := checkRoofline(peak, bandwidth, intensities); err != nil {
		return failed(err)
	}
	ridge := peak / bandwidth
	spec := figure.Figure{
		Title: "Roofline",
		Subtitle: fmt.Sprintf("%s GFLOP/s and %s GB/s meet at %.3g FLOP per byte",
			figure.Number(peak), figure.Number(bandwidth), ridge),
		Note:   "A bound from counts, not a timing.",
		Plot:   roofPlot(peak, bandwidth, intensities),
		Legend: []figure.Key{slopeKey, ceilingKey},
		Data: [][]string{
			{"point", "flop_per_byte", "gflop_per_s", "limited_by"},
			prose.Row("ridge", ridge, peak, "both"),
		},
	}
	for i, intensity := range intensities {
		r, err := sim.NewRoofline(intensity, 1, peak, bandwidth)
		if err != nil {
			return failed(err)
		}
		limit := "arithmetic"
		if r.MemoryBound {
			limit = "bandwidth"
		}
		name := fmt.Sprint("Kernel ", i+1)
		text := fmt.Sprintf("%s\n%.3g FLOP per byte\n%s GFLOP/s at most", name, intensity, figure.Number(r.Attainable))
		spec.Plot.Marks = append(spec.Plot.Marks, figure.Mark{X: intensity, Y: r.Attainable, Label: text})
		spec.Alt = sentences(spec.Alt, strings.ReplaceAll(text, "\n", ", ")+", limited by "+limit)
		spec.Data = append(spec.Data, prose.Row(name, intensity, r.Attainable, limit))
	}
	f := newFigure(spec)
	f.nameable = len(intensities)
	return f
}

func checkRoofline(peak, bandwidth float64, intensities []float64) error {
	const (
		least = 1e-6
		most  = 1e9
	)
	for _, v := range append([]float64{peak, bandwidth}, intensities...) {
		if math.IsNaN(v) || v < least || v > most {
			return fmt.Errorf("a roofline cannot show %v: its scales are logarithmic, so the peak in GFLOP/s, "+
				"the bandwidth in GB/s and each FLOP per byte must be from %g to %g", v, least, most)
		}
	}
	if len(intensities) > len(figure.Hues) {
		return fmt.Errorf("a roofline has room for %d kernels, and %d were given", len(figure.Hues), len(intensities))
	}
	return nil
}

// roofPlot draws the roof on axes that hold its ridge and all the intensities.
func roofPlot(peak, bandwidth float64, intensities []float64) *figure.Plot {
	const margin = 1.2 // as a factor, since the scales are logarithmic
	ridge := peak / bandwidth
	low, high := ridge/10, ridge*3
	for _, intensity := range intensities {
		low = min(low, intensity/margin)
		high = max(high, intensity*margin)
	}
	x := logAxis("FLOP per byte of global memory", low, high)

	corner := func(intensity float64) figure.Point {
		rate := min(peak, intensity*bandwidth)
		tip := fmt.Sprintf("%.3g FLOP per byte: %s GFLOP/s", intensity, figure.Number(rate))
		return figure.Point{X: intensity, Y: rate, Tip: tip}
	}
	line := func(key figure.Key, from, to float64) figure.Series {
		return figure.Series{
			Name:   key.Label,
			Tone:   key.Tone,
			Plain:  true,
			Points: []figure.Point{corner(from), corner(to)},
		}
	}
	return &figure.Plot{
		X:      x,
		Y:      logAxis("GFLOP/s", x.Min*bandwidth, peak*margin),
		Series: []figure.Series{line(slopeKey, x.Min, ridge), line(ceilingKey, ridge, x.Max)},
	}
}

// logAxis runs between the powers of ten that hold low and high.
func logAxis(name string, low, high float64) figure.Axis {
	return figure.Axis{
		Label: name,
		Log:   true,
		Min:   math.Pow(10, math.Floor(math.Log10(low))),
		Max:   math.Pow(10, math.Ceil(math.Log10(high))),
	}
}
