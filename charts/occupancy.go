package charts

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

var occupancyAxis = figure.Axis{Label: "Occupancy", Max: 100, Step: 25, Unit: "%"}

// limitKeys are in the order of blame: where two limits tie, easing the later
// one alone would gain nothing.
var limitKeys = []struct {
	limit gpumodel.Limit
	words string
	tone  figure.Tone
}{
	{gpumodel.LimitWarps, "warp slots", figure.Blue},
	{gpumodel.LimitThreads, "thread slots", figure.Blue},
	{gpumodel.LimitBlocks, "block slots", figure.Green},
	{gpumodel.LimitRegisters, "registers", figure.Orange},
	{gpumodel.LimitSharedMem, "shared memory", figure.Pink},
}

// binding returns the tone of the limit to blame, and the names of all that bind.
func binding(o gpumodel.Occupancy) (tone figure.Tone, words string) {
	var all []string
	for _, key := range limitKeys {
		if o.IsLimitedBy(key.limit) {
			if all = append(all, key.words); tone == "" {
				tone = key.tone
			}
		}
	}
	if o.BlocksPerSM == 0 {
		tone = figure.Quiet
	}
	return tone, prose.Join(all, "and")
}

// outcome says what the SM holds and why, on two lines.
func outcome(o gpumodel.Occupancy) string {
	_, limits := binding(o)
	if o.BlocksPerSM == 0 {
		return "cannot launch\nover the limit on " + strings.ReplaceAll(limits, "warp slots", "a block's threads")
	}
	held := fmt.Sprintf("%d of %d warps", o.WarpsPerSM, o.Device.MaxWarpsPerSM())
	if o.Device.IsMadeUp() {
		held = fmt.Sprintf("%d of %d threads", o.ThreadsPerSM, o.Device.MaxThreadsPerSM)
	}
	return fmt.Sprintf("%s\n%s, %s\nlimited by %s", prose.Percent(o.Ratio), count(o.BlocksPerSM, "block"), held, limits)
}

// checkKernel refuses what has no occupancy to draw. A kernel that is too large
// for the card has one: zero.
func checkKernel(d gpumodel.Device, blockSize, leastBlock, regs, sharedMem int) error {
	switch {
	case d.MaxThreadsPerSM <= 0:
		return errors.New("occupancy is a share of the threads that an SM holds, and this device does not say how many that is; name a card, or give a made-up SM its threads")
	case blockSize < leastBlock:
		return fmt.Errorf("a block cannot have %d threads; give at least 1", blockSize)
	case regs < 0 || sharedMem < 0:
		return fmt.Errorf("a kernel cannot use %d registers and %d bytes of shared memory; give 0 for what it does not use or you do not know", regs, sharedMem)
	}
	return nil
}

func refusal(o gpumodel.Occupancy) error {
	var reasons []string
	for _, problem := range o.Problems {
		reasons = append(reasons, problem.Message, problem.Fix)
	}
	return errors.New(strings.ReplaceAll(sentences(append([]string{"this kernel cannot launch"}, reasons...)...), "`", ""))
}

// kernelWords lists the parts of a kernel that are known, after the device's name.
func kernelWords(device string, blockSize, regs, sharedMem int) string {
	parts := []string{label(device)}
	if blockSize > 0 {
		parts = append(parts, count(blockSize, "thread")+" a block")
	}
	if regs > 0 {
		parts = append(parts, count(regs, "register")+" a thread")
	}
	if sharedMem > 0 {
		parts = append(parts, byteSize(sharedMem)+" of shared memory a block")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func occupancyTable(sweep ...gpumodel.Occupancy) [][]string {
	rows := [][]string{{"device", "block", "regs", "smem", "blocks_per_sm", "warps_per_sm", "occupancy", "limited_by"}}
	for _, o := range sweep {
		var limits []string
		for _, limit := range o.LimitedBy {
			limits = append(limits, string(limit))
		}
		rows = append(rows, prose.Row(o.Device.Name, o.BlockSize, o.Regs, o.SharedMem, o.BlocksPerSM, o.WarpsPerSM, o.Ratio, strings.Join(limits, " ")))
	}
	return rows
}

// variable is the figure of a kernel that a plot varies.
type variable struct {
	noun, axis string
	value      func(gpumodel.Occupancy) float64
	words      func(gpumodel.Occupancy) string
}

var (
	byBlockSize = variable{"block size", "Threads in a block",
		func(o gpumodel.Occupancy) float64 { return float64(o.BlockSize) },
		func(o gpumodel.Occupancy) string { return count(o.BlockSize, "thread") }}
	byRegs = variable{"registers", "Registers for each thread",
		func(o gpumodel.Occupancy) float64 { return float64(o.Regs) },
		func(o gpumodel.Occupancy) string { return count(o.Regs, "register") }}
	bySharedMem = variable{"shared memory", "Shared memory for each block, in KiB",
		func(o gpumodel.Occupancy) float64 { return float64(o.SharedMem) / 1024 },
		func(o gpumodel.Occupancy) string { return byteSize(o.SharedMem) }}
)

// binaryAxis runs from zero to most, with ticks at multiples of a power of two.
func binaryAxis(name string, most float64) figure.Axis {
	return figure.Axis{Label: name, Max: most, Step: math.Exp2(math.Ceil(math.Log2(most / 9)))}
}

// Occupancy plots occupancy against block size, showing which limit binds at
// each size. It marks blockSize, unless that is 0.
func Occupancy(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, 0, regs, sharedMem); err != nil {
		return failed(err)
	}
	chosen := d.Occupancy(blockSize, regs, sharedMem)
	return sweepFigure(byBlockSize, d.SweepBlockSize(regs, sharedMem), chosen, blockSize > 0, kernelWords(d.Name, 0, regs, sharedMem))
}

// OccupancyByRegs plots occupancy against the registers of a thread. It marks
// regs, unless that is 0.
func OccupancyByRegs(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, 1, regs, sharedMem); err != nil {
		return failed(err)
	}
	chosen := d.Occupancy(blockSize, regs, sharedMem)
	return sweepFigure(byRegs, d.SweepRegs(blockSize, sharedMem), chosen, regs > 0, kernelWords(d.Name, blockSize, 0, sharedMem))
}

// OccupancyBySharedMem plots occupancy against the shared memory of a block. It
// marks sharedMem, unless that is 0.
func OccupancyBySharedMem(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, 1, regs, sharedMem); err != nil {
		return failed(err)
	}
	chosen := d.Occupancy(blockSize, regs, sharedMem)
	return sweepFigure(bySharedMem, d.SweepSharedMem(blockSize, regs), chosen, sharedMem > 0, kernelWords(d.Name, blockSize, regs, 0))
}

func best(sweep gpumodel.Sweep) gpumodel.Occupancy {
	return slices.MaxFunc(sweep, func(a, b gpumodel.Occupancy) int { return cmp.Compare(a.Ratio, b.Ratio) })
}

func sweepFigure(v variable, sweep gpumodel.Sweep, chosen gpumodel.Occupancy, marked bool, subtitle string) *Figure {
	if len(sweep) == 0 {
		return failed(refusal(chosen))
	}
	top, last := best(sweep), sweep[len(sweep)-1]
	if top.BlocksPerSM == 0 {
		return failed(refusal(top))
	}
	if marked && v.value(chosen) > v.value(last) && chosen.BlocksPerSM == 0 {
		return failed(refusal(chosen))
	}
	// On a real card a block takes whole warps, so sizes between them are steps.
	series := figure.Series{Name: "Occupancy", Tone: figure.Dark, Steps: !top.Device.IsMadeUp() || v.noun != byBlockSize.noun}
	at, found := slices.BinarySearchFunc(sweep, v.value(chosen), func(o gpumodel.Occupancy, x float64) int { return cmp.Compare(v.value(o), x) })
	if marked && !found && top.Device.IsMadeUp() { // nothing is rounded, so the line must pass through it
		sweep = slices.Insert(sweep, at, chosen)
		last = sweep[len(sweep)-1]
	}
	for i, o := range sweep {
		tone, _ := binding(o)
		if i+1 < len(sweep) && v.noun != byBlockSize.noun {
			if next, _ := binding(sweep[i+1]); next == tone && sweep[i+1].Ratio == o.Ratio {
				continue // only the end of a step says something: the most that it allows
			}
		}
		series.Points = append(series.Points, figure.Point{X: v.value(o), Y: 100 * o.Ratio, Tone: tone, Tip: v.words(o) + ": " + outcome(o)})
	}
	spec := figure.Figure{
		Title: "Occupancy against " + v.noun, Subtitle: subtitle, Data: occupancyTable(sweep...),
		Plot: &figure.Plot{X: binaryAxis(v.axis, max(v.value(last), 1)), Y: occupancyAxis, Series: []figure.Series{series}},
		Alt:  fmt.Sprintf("It is highest, at %s, with %s, and is %s with %s.", prose.Percent(top.Ratio), v.words(top), prose.Percent(last.Ratio), v.words(last)),
	}
	spec.Legend = limitLegend(sweep)
	if marked {
		text := v.words(chosen) + ": " + outcome(chosen)
		spec.Plot.Marks = []figure.Mark{{X: v.value(chosen), Y: 100 * chosen.Ratio, Label: text}}
		spec.Alt += " Marked is " + strings.ReplaceAll(text, "\n", ", ")
	}
	spec.Note = optInNote(last)
	return newFigure(spec)
}

func limitLegend(sweep gpumodel.Sweep) (keys []figure.Key) {
	for _, key := range limitKeys {
		if slices.ContainsFunc(sweep, func(o gpumodel.Occupancy) bool {
			tone, _ := binding(o)
			return tone == key.tone && o.IsLimitedBy(key.limit)
		}) {
			keys = append(keys, figure.Key{Label: "limited by " + key.words, Tone: key.tone})
		}
	}
	if slices.ContainsFunc(sweep, func(o gpumodel.Occupancy) bool { return o.BlocksPerSM == 0 }) {
		keys = append(keys, figure.Key{Label: "cannot launch", Tone: figure.Quiet})
	}
	return keys
}

func optInNote(o gpumodel.Occupancy) string {
	if usual := o.Device.MaxSharedMem; usual > 0 && o.SharedMem > usual {
		return "A kernel must opt in to more than " + byteSize(usual) + " of shared memory a block."
	}
	return ""
}
