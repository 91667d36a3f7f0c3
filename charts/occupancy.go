// The three plots of occupancy are one figure with a different variable along its x axis.
// The model sweeps that variable, and the line is shaded by the limit that binds at each value.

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

// variable is what a plot varies of a kernel.
type variable struct {
	noun  string // for the title
	axis  string // the label of the x axis
	value func(gpumodel.Occupancy) float64
	words func(gpumodel.Occupancy) string // the value with its unit

	// isResource is true of registers and shared memory, with more of which occupancy
	// stays level and then drops. Only the end of each step says something: the most that it allows.
	isResource bool
}

var (
	byBlockSize = variable{
		noun:  "block size",
		axis:  "Threads in a block",
		value: func(o gpumodel.Occupancy) float64 { return float64(o.BlockSize) },
		words: func(o gpumodel.Occupancy) string { return count(o.BlockSize, "thread") },
	}
	byRegs = variable{
		noun:       "registers",
		axis:       "Registers for each thread",
		value:      func(o gpumodel.Occupancy) float64 { return float64(o.Regs) },
		words:      func(o gpumodel.Occupancy) string { return count(o.Regs, "register") },
		isResource: true,
	}
	bySharedMem = variable{
		noun:       "shared memory",
		axis:       "Shared memory for each block, in KiB",
		value:      func(o gpumodel.Occupancy) float64 { return float64(o.SharedMem) / 1024 },
		words:      func(o gpumodel.Occupancy) string { return byteSize(o.SharedMem) },
		isResource: true,
	}
)

// Occupancy plots occupancy against block size, showing which limit binds at
// each size. It marks blockSize, unless that is 0.
func Occupancy(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, blockSizeOptional, regs, sharedMem); err != nil {
		return failed(err)
	}
	chosen := d.Occupancy(blockSize, regs, sharedMem)
	subtitle := kernelWords(d.Name, 0, regs, sharedMem)
	return byBlockSize.plot(d.SweepBlockSize(regs, sharedMem), chosen, blockSize > 0, subtitle)
}

// OccupancyByRegs plots occupancy against the registers of a thread. It marks
// regs, unless that is 0.
func OccupancyByRegs(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, blockSizeRequired, regs, sharedMem); err != nil {
		return failed(err)
	}
	chosen := d.Occupancy(blockSize, regs, sharedMem)
	subtitle := kernelWords(d.Name, blockSize, 0, sharedMem)
	return byRegs.plot(d.SweepRegs(blockSize, sharedMem), chosen, regs > 0, subtitle)
}

// OccupancyBySharedMem plots occupancy against the shared memory of a block. It
// marks sharedMem, unless that is 0.
func OccupancyBySharedMem(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, blockSizeRequired, regs, sharedMem); err != nil {
		return failed(err)
	}
	chosen := d.Occupancy(blockSize, regs, sharedMem)
	subtitle := kernelWords(d.Name, blockSize, regs, 0)
	return bySharedMem.plot(d.SweepSharedMem(blockSize, regs), chosen, sharedMem > 0, subtitle)
}

// plot draws a sweep of the variable. If marked, it labels the chosen kernel.
func (v variable) plot(sweep gpumodel.Sweep, chosen gpumodel.Occupancy, marked bool, subtitle string) *Figure {
	if len(sweep) == 0 {
		return failed(refusal(chosen))
	}
	highest := best(sweep)
	if cannotLaunch(highest) {
		return failed(refusal(highest))
	}
	isOffTheScale := v.value(chosen) > v.value(sweep[len(sweep)-1])
	if marked && isOffTheScale && cannotLaunch(chosen) {
		return failed(refusal(chosen))
	}
	if marked && highest.Device.IsMadeUp() { // nothing is rounded, so the line must pass through it
		sweep = v.including(sweep, chosen)
	}

	last := sweep[len(sweep)-1]
	spec := figure.Figure{
		Title:    "Occupancy against " + v.noun,
		Subtitle: subtitle,
		Note:     optInNote(last),
		Alt: fmt.Sprintf("It is highest, at %s, with %s, and is %s with %s.",
			prose.Percent(highest.Ratio), v.words(highest), prose.Percent(last.Ratio), v.words(last)),
		Legend: limitLegend(sweep),
		Data:   occupancyTable(sweep),
		Plot: &figure.Plot{
			X:      binaryAxis(v.axis, max(v.value(last), 1)),
			Y:      occupancyAxis,
			Series: []figure.Series{v.line(sweep)},
		},
	}
	if marked {
		point := v.point(chosen)
		spec.Plot.Marks = []figure.Mark{{X: point.X, Y: point.Y, Label: point.Tip}}
		spec.Alt += " Marked is " + strings.ReplaceAll(point.Tip, "\n", ", ")
	}
	return newFigure(spec)
}

// including returns the sweep with a kernel put in its place, unless it is there already.
func (v variable) including(sweep gpumodel.Sweep, kernel gpumodel.Occupancy) gpumodel.Sweep {
	at, found := slices.BinarySearchFunc(sweep, kernel, func(a, b gpumodel.Occupancy) int {
		return cmp.Compare(v.value(a), v.value(b))
	})
	if found {
		return sweep
	}
	return slices.Insert(sweep, at, kernel)
}

func (v variable) line(sweep gpumodel.Sweep) figure.Series {
	// On a real card a block takes whole warps, so sizes between them are steps too.
	hasSteps := v.isResource || !sweep[0].Device.IsMadeUp()
	series := figure.Series{Name: "Occupancy", Tone: figure.Dark, Steps: hasSteps}
	for i, o := range sweep {
		stepGoesOn := i+1 < len(sweep) && sweep[i+1].Ratio == o.Ratio && limitTone(sweep[i+1]) == limitTone(o)
		if v.isResource && stepGoesOn {
			continue
		}
		series.Points = append(series.Points, v.point(o))
	}
	return series
}

func (v variable) point(o gpumodel.Occupancy) figure.Point {
	return figure.Point{
		X:    v.value(o),
		Y:    100 * o.Ratio,
		Tone: limitTone(o),
		Tip:  v.words(o) + ": " + outcome(o),
	}
}

// limitLegend has a key for each limit that is to blame somewhere in the sweep.
func limitLegend(sweep gpumodel.Sweep) []figure.Key {
	var keys []figure.Key
	for _, key := range limitKeys {
		isToBlame := func(o gpumodel.Occupancy) bool { return o.IsLimitedBy(key.limit) && limitTone(o) == key.tone }
		if slices.ContainsFunc(sweep, isToBlame) {
			keys = append(keys, figure.Key{Label: "limited by " + key.words, Tone: key.tone})
		}
	}
	if slices.ContainsFunc(sweep, cannotLaunch) {
		keys = append(keys, figure.Key{Label: "cannot launch", Tone: figure.Quiet})
	}
	return keys
}
