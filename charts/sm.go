package charts

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// HeatMap shows occupancy over block size and registers together. It marks the
// kernel, unless blockSize or regs is 0.
func HeatMap(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, 0, regs, sharedMem); err != nil {
		return failed(err)
	}
	marked := blockSize > 0 && regs > 0
	var sizes, counts []int
	sweep := d.SweepBlockSize(0, 0)
	step := (len(sweep) + 15) / 16
	for i := step - 1; i < len(sweep); i += step {
		sizes = append(sizes, sweep[i].BlockSize)
	}
	most := cmp.Or(d.MaxRegsPerThread, 255)
	steps := []int{16, 24, 32, 40, 48, 56, 64, 80, 96, 128, 168, 255}
	if most < 255 {
		steps = []int{8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 96, 128}
	}
	for _, n := range steps {
		counts = append(counts, min(n, most))
	}
	if marked {
		sizes, counts = append(sizes, blockSize), append(counts, regs)
	}
	slices.Sort(sizes)
	slices.Sort(counts)
	sizes, counts = slices.Compact(sizes), slices.Compact(counts)

	heat := &figure.Heat{XLabel: byBlockSize.axis, YLabel: byRegs.axis, Label: "Occupancy", X: names(sizes, strconv.Itoa), Y: names(counts, strconv.Itoa)}
	var all gpumodel.Sweep
	for _, n := range counts {
		var row []float64
		for _, size := range sizes {
			o := d.Occupancy(size, n, sharedMem)
			if all, row = append(all, o), append(row, 100*o.Ratio); o.BlocksPerSM == 0 {
				row[len(row)-1], heat.None = -1, "cannot launch"
			}
		}
		heat.Values = append(heat.Values, row)
	}
	slices.Reverse(all) // so that the best is the one with most registers
	top := best(all)
	slices.Reverse(all)
	if top.BlocksPerSM == 0 {
		return failed(refusal(all[0]))
	}
	spec := figure.Figure{
		Title: "Occupancy over block size and registers", Subtitle: kernelWords(d.Name, 0, 0, sharedMem), Heat: heat, Data: occupancyTable(all...),
		Alt:  fmt.Sprintf("Of the cells shown, the highest is %s, reached with up to %s", prose.Percent(top.Ratio), count(top.Regs, "register")),
		Note: optInNote(top),
	}
	if marked {
		heat.Marks = []figure.Mark{{X: float64(slices.Index(sizes, blockSize)), Y: float64(slices.Index(counts, regs))}}
		result, _, _ := strings.Cut(outcome(d.Occupancy(blockSize, regs, sharedMem)), "\n")
		spec.Subtitle += fmt.Sprintf(" · outlined: %s of %s, %s", count(blockSize, "thread"), count(regs, "register"), result)
	}
	return newFigure(spec)
}

// SM shows what a kernel's blocks take of one SM's warp slots, block slots,
// registers and shared memory, and what rounding wastes.
func SM(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, 1, regs, sharedMem); err != nil {
		return failed(err)
	}
	o := d.Occupancy(blockSize, regs, sharedMem)
	if o.BlocksPerSM == 0 {
		return failed(refusal(o))
	}
	bars := &figure.Bars{Across: true, Value: figure.Axis{Label: "Share of one SM", Max: 100, Step: 25, Unit: "%"}, Layers: []figure.Layer{
		{Name: "used", Tone: figure.Solid}, {Name: "taken but wasted", Tone: figure.Waste}, {Name: "free", Tone: figure.Quiet}}}
	spec := figure.Figure{
		Title:    fmt.Sprintf("One SM holds %s: %s occupancy", count(o.BlocksPerSM, "block"), prose.Percent(o.Ratio)),
		Subtitle: kernelWords(d.Name, blockSize, regs, sharedMem), Bars: bars,
		Data: [][]string{{"resource", "capacity", "used", "wasted", "free", "blocks_allowed"}},
	}
	var causes []string
	for _, key := range limitKeys {
		at := slices.IndexFunc(o.Bounds, func(b gpumodel.Bound) bool { return b.Limit == key.limit })
		if at < 0 {
			continue
		}
		b := o.Bounds[at]
		capacity, taken, wasted := float64(b.Capacity), float64(b.PerBlock*o.BlocksPerSM), float64(b.Wasted*o.BlocksPerSM)
		amount := fmt.Sprintf("%s of %s", figure.Number(taken), figure.Number(capacity))
		switch b.Limit {
		case gpumodel.LimitWarps:
			wasted = float64(o.IdleLanes*o.BlocksPerSM) / gpumodel.WarpSize
		case gpumodel.LimitSharedMem:
			amount = fmt.Sprintf("%s of %s KiB", figure.Number(taken/1024), figure.Number(capacity/1024))
		}
		if wasted > 0 {
			causes = append(causes, wasteCause(o, b))
		}
		verdict := "room for " + count(b.Blocks, "block")
		if o.IsLimitedBy(b.Limit) {
			verdict = "◄ the limit: " + count(b.Blocks, "block")
		}
		for i, part := range []float64{taken - wasted, wasted, capacity - taken} {
			bars.Layers[i].Values = append(bars.Layers[i].Values, 100*part/capacity)
		}
		bars.Labels, bars.Notes = append(bars.Labels, prose.Capital(key.words)), append(bars.Notes, amount+"\n"+verdict)
		spec.Alt = sentences(spec.Alt, fmt.Sprintf("%s: %s, %s", key.words, amount, strings.TrimPrefix(verdict, "◄ ")))
		spec.Data = append(spec.Data, prose.Row(b.Limit, b.Capacity, decimal(taken-wasted), decimal(wasted), decimal(capacity-taken), b.Blocks))
	}
	if len(causes) == 0 {
		bars.Layers = slices.Delete(bars.Layers, 1, 2)
	} else {
		spec.Note = "Each block wastes " + prose.Join(causes, "and") + "."
	}
	for _, layer := range bars.Layers {
		spec.Legend = append(spec.Legend, figure.Key{Label: layer.Name, Tone: layer.Tone})
	}
	spec.Note = sentences(spec.Note, optInNote(o))
	return newFigure(spec)
}

func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func wasteCause(o gpumodel.Occupancy, b gpumodel.Bound) string {
	switch b.Limit {
	case gpumodel.LimitWarps:
		return count(o.IdleLanes, "lane") + " of its last warp"
	case gpumodel.LimitRegisters:
		return count(b.Wasted, "register") + " to rounding"
	}
	if o.Device.SharedMemReserve > 0 {
		return byteSize(b.Wasted) + " to rounding and the system's reserve"
	}
	return byteSize(b.Wasted) + " to rounding"
}
