package charts

import (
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
	return newFigure(spec)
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
		if regsDiffer {
			parts, common.Regs = append(parts, count(k.Regs, "register")), 0
		}
		if memoryDiffers {
			parts, common.SharedMem = append(parts, byteSize(k.SharedMem)+" shared"), 0
		}
		name := strings.Join(parts, ", ")
		if slices.Contains(lineNames, name) {
			name += fmt.Sprintf(" (%d)", i+1)
		}
		lineNames = append(lineNames, name)
	}
	return lineNames, kernelWords(common.Device.Name, 0, common.Regs, common.SharedMem)
}

// Names returns a figure from [Compare] with its lines renamed, in order.
func (f *Figure) Names(names ...string) *Figure {
	var problem error
	if f.Err() == nil && (f.spec.Plot == nil || f.spec.Plot.Series[0].Tone != figure.Hue(0) || len(f.spec.Plot.Series) != len(names)) {
		problem = fmt.Errorf("Names takes one name for each line of a figure from Compare, and was given %s", count(len(names), "name"))
	}
	return f.styled(problem, func(g *Figure) {
		plot := *g.spec.Plot
		plot.Series, g.spec.Legend = slices.Clone(plot.Series), nil
		for i, name := range names {
			series := &plot.Series[i]
			g.spec.Alt = sentences(g.spec.Alt, series.Name+" is labelled "+label(name))
			series.Points = slices.Clone(series.Points)
			for j, point := range series.Points {
				series.Points[j].Tip = label(name) + strings.TrimPrefix(point.Tip, series.Name)
			}
			series.Name = label(name)
			g.spec.Legend = append(g.spec.Legend, figure.Key{Label: series.Name, Tone: series.Tone})
		}
		g.spec.Plot = &plot
	})
}

// Beside shows up to four diagrams of one kind in one figure, each under its
// own title: thread maps, grids, warps, sectors or banks.
//
//	charts.Beside(mine.Title("Mine"), right.Title("Right"))
func Beside(figures ...*Figure) *Figure {
	const most = 4
	if len(figures) == 0 || len(figures) > most {
		return failf("Beside shows from 1 to %d figures, and %d were given", most, len(figures))
	}
	var spec figure.Figure
	var notes, alts []string
	for i, f := range figures {
		if err := f.Err(); err != nil {
			return failed(err)
		}
		first := figures[0].spec
		switch {
		case len(f.spec.Grids)+len(f.spec.Links) != 1 || f.verdict == "":
			return failf("Beside takes thread maps, grids, warps, sectors or banks, and %q is none of these; Compare puts occupancy plots together", f.spec.Title)
		case len(f.spec.Grids) != len(first.Grids) || !slices.Equal(f.spec.Data[0], first.Data[0]):
			return failf("%q and %q are drawn in different ways, so they cannot stand in one figure; give Beside figures of one kind and of like size", figures[0].name, f.name)
		case len(f.spec.Grids) == 1:
			grid := f.spec.Grids[0]
			grid.Title, grid.Caption = f.name, f.verdict
			spec.Grids = append(spec.Grids, grid)
		default:
			links := f.spec.Links[0]
			links.Title = f.name + ": " + f.verdict
			spec.Links = append(spec.Links, links)
		}
		if i == 0 {
			spec.Title, _, _ = strings.Cut(first.Alt, ".") // the usual title, whatever Title has set
			spec.Data = [][]string{append([]string{"panel"}, first.Data[0]...)}
		}
		for _, row := range f.spec.Data[1:] {
			spec.Data = append(spec.Data, append([]string{f.name}, row...))
		}
		for _, key := range f.spec.Legend {
			if !slices.Contains(spec.Legend, key) {
				spec.Legend = append(spec.Legend, key)
			}
		}
		if !slices.Contains(notes, f.spec.Note) {
			notes = append(notes, f.spec.Note)
		}
		alts = append(alts, f.name+": "+f.verdict)
	}
	spec.Note, spec.Alt = sentences(notes...), sentences(alts...)
	return newFigure(spec)
}
