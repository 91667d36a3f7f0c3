package charts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// Compare plots occupancy against block size for up to six devices or kernels.
// Each line is named by what sets it apart; [Figure.Names] renames them.
//
//	charts.Compare(t4.Occupancy(256, 64, 0), a100.Occupancy(256, 64, 0))
func Compare(kernels ...gpumodel.Occupancy) *Figure {
	if len(kernels) == 0 || len(kernels) > len(figure.Hues) {
		return failf("one plot can compare from 1 to %d kernels, and %d were given", len(figure.Hues), len(kernels))
	}
	lineNames, shared := setApart(kernels)
	spec := figure.Figure{Title: "Occupancy compared", Subtitle: shared, Plot: &figure.Plot{Y: occupancyAxis}}
	var all gpumodel.Sweep
	var findings []string
	widest := 0
	for i, k := range kernels {
		if err := checkKernel(k.Device, k.BlockSize, 0, k.Regs, k.SharedMem); err != nil {
			return failed(err)
		}
		sweep := k.Device.SweepBlockSize(k.Regs, k.SharedMem)
		series := figure.Series{Name: lineNames[i], Tone: figure.Hue(i)}
		for _, o := range sweep {
			series.Points = append(series.Points, figure.Point{X: float64(o.BlockSize), Y: 100 * o.Ratio,
				Tip: fmt.Sprintf("%s, %s: %s", series.Name, byBlockSize.words(o), prose.Percent(o.Ratio))})
			widest = max(widest, o.BlockSize)
		}
		spec.Plot.Series = append(spec.Plot.Series, series)
		spec.Legend = append(spec.Legend, figure.Key{Label: series.Name, Tone: series.Tone})
		top := best(sweep)
		findings = append(findings, fmt.Sprintf("%s peaks at %s, with %s", series.Name, prose.Percent(top.Ratio), byBlockSize.words(top)))
		if note := optInNote(k); note != "" {
			spec.Note = note
		}
		all = append(all, sweep...)
	}
	spec.Plot.X, spec.Alt, spec.Data = binaryAxis(byBlockSize.axis, float64(widest)), sentences(findings...), occupancyTable(all...)
	f := newFigure(spec)
	f.nameable = len(kernels)
	return f
}

// setApart names each kernel by what differs, and words what they all share.
func setApart(kernels []gpumodel.Occupancy) (lineNames []string, shared string) {
	common := kernels[0]
	var byDevice, regsDiffer, memoryDiffers bool
	for _, k := range kernels {
		byDevice = byDevice || k.Device.Name != common.Device.Name
		regsDiffer = regsDiffer || k.Regs != common.Regs
		memoryDiffers = memoryDiffers || k.SharedMem != common.SharedMem
	}
	for i, k := range kernels {
		var parts []string
		if byDevice || !regsDiffer && !memoryDiffers {
			parts, common.Device.Name = append(parts, label(k.Device.Name)), ""
		}
		if regsDiffer && k.Regs > 0 {
			parts, common.Regs = append(parts, count(k.Regs, "register")), 0
		}
		if memoryDiffers && (k.SharedMem > 0 || len(parts) == 0) {
			parts, common.SharedMem = append(parts, byteSize(k.SharedMem)+" shared"), 0
		}
		name := cmp.Or(strings.Join(parts, ", "), "registers not counted")
		if slices.Contains(lineNames, name) {
			name += fmt.Sprintf(" (%d)", i+1)
		}
		lineNames = append(lineNames, name)
	}
	return lineNames, kernelWords(common.Device.Name, 0, common.Regs, common.SharedMem)
}

// Names returns a figure from [Compare] or [Roofline] with its kernels named, in order.
func (f *Figure) Names(names ...string) *Figure {
	var problem error
	if f.Err() == nil && (f.nameable == 0 || f.nameable != len(names)) {
		problem = fmt.Errorf("Names takes a name for each kernel of a figure from Compare or Roofline; this figure has %d, and was given %s",
			f.nameable, count(len(names), "name"))
	}
	return f.styled(problem, func(g *Figure) {
		plot := *g.spec.Plot
		plot.Series, plot.Marks = slices.Clone(plot.Series), slices.Clone(plot.Marks)
		g.spec.Plot, g.spec.Legend, g.spec.Data = &plot, slices.Clone(g.spec.Legend), slices.Clone(g.spec.Data)
		said := 0
		for i, name := range names {
			var old string
			if name = label(name); len(plot.Marks) > 0 {
				old, _, _ = strings.Cut(plot.Marks[i].Label, "\n")
				plot.Marks[i].Label = name + strings.TrimPrefix(plot.Marks[i].Label, old)
				row := len(g.spec.Data) - len(names) + i
				g.spec.Data[row] = append([]string{name}, g.spec.Data[row][1:]...)
			} else {
				old, g.spec.Legend[i].Label = plot.Series[i].Name, name
				plot.Series[i] = renamed(plot.Series[i], name)
			}
			// Each kernel has a sentence that opens with its name.
			if before, after, found := strings.Cut(g.spec.Alt[said:], ". "+prose.Capital(old)); found {
				start := g.spec.Alt[:said] + before + ". " + prose.Capital(name)
				g.spec.Alt, said = start+after, len(start)
			}
		}
	})
}

func renamed(series figure.Series, name string) figure.Series {
	series.Points = slices.Clone(series.Points)
	for i, point := range series.Points {
		series.Points[i].Tip = name + strings.TrimPrefix(point.Tip, series.Name)
	}
	series.Name = name
	return series
}
