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
	lineNames, inCommon := setApart(kernels)
	spec := figure.Figure{
		Title:    "Occupancy compared",
		Subtitle: inCommon,
		Plot:     &figure.Plot{Y: occupancyAxis},
	}
	var all gpumodel.Sweep
	var peaks []string
	largestBlock := 0
	for i, k := range kernels {
		if err := checkKernel(k.Device, k.BlockSize, blockSizeOptional, k.Regs, k.SharedMem); err != nil {
			return failed(err)
		}
		sweep := k.Device.SweepBlockSize(k.Regs, k.SharedMem)
		all = append(all, sweep...)
		largestBlock = max(largestBlock, sweep[len(sweep)-1].BlockSize)

		name := lineNames[i]
		spec.Plot.Series = append(spec.Plot.Series, comparedLine(name, figure.Hue(i), sweep))
		spec.Legend = append(spec.Legend, figure.Key{Label: name, Tone: figure.Hue(i)})
		spec.Note = cmp.Or(optInNote(k), spec.Note)
		peak := best(sweep)
		peaks = append(peaks,
			fmt.Sprintf("%s peaks at %s, with %s", name, prose.Percent(peak.Ratio), byBlockSize.words(peak)))
	}
	spec.Plot.X = binaryAxis(byBlockSize.axis, float64(largestBlock))
	spec.Alt = sentences(peaks...)
	spec.Data = occupancyTable(all)
	f := newFigure(spec)
	f.nameable = len(kernels)
	return f
}

func comparedLine(name string, tone figure.Tone, sweep gpumodel.Sweep) figure.Series {
	series := figure.Series{Name: name, Tone: tone}
	for _, o := range sweep {
		series.Points = append(series.Points, figure.Point{
			X:   float64(o.BlockSize),
			Y:   100 * o.Ratio,
			Tip: fmt.Sprintf("%s, %s: %s", name, byBlockSize.words(o), prose.Percent(o.Ratio)),
		})
	}
	return series
}

// setApart names each kernel by what differs, and words what they have in common.
func setApart(kernels []gpumodel.Occupancy) (lineNames []string, inCommon string) {
	common := kernels[0] // each part that goes into a name is cleared from this
	var devicesDiffer, regsDiffer, memoryDiffers bool
	for _, k := range kernels {
		devicesDiffer = devicesDiffer || k.Device.Name != common.Device.Name
		regsDiffer = regsDiffer || k.Regs != common.Regs
		memoryDiffers = memoryDiffers || k.SharedMem != common.SharedMem
	}
	nothingElseDiffers := !regsDiffer && !memoryDiffers
	for i, k := range kernels {
		var parts []string
		if devicesDiffer || nothingElseDiffers {
			parts = append(parts, label(k.Device.Name))
			common.Device.Name = ""
		}
		if regsDiffer && k.Regs > 0 {
			parts = append(parts, count(k.Regs, "register"))
			common.Regs = 0
		}
		if memoryDiffers && (k.SharedMem > 0 || len(parts) == 0) {
			parts = append(parts, byteSize(k.SharedMem)+" shared")
			common.SharedMem = 0
		}
		name := cmp.Or(strings.Join(parts, ", "), "registers not counted")
		if slices.Contains(lineNames, name) {
			name += fmt.Sprintf(" (%d)", i+1)
		}
		lineNames = append(lineNames, name)
	}
	return lineNames, kernelWords(common.Device.Name, 0, common.Regs, common.SharedMem)
}
