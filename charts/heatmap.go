package charts

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// HeatMap shows occupancy over block size and registers together. It marks the
// kernel, unless blockSize or regs is 0.
func HeatMap(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, blockSizeOptional, regs, sharedMem); err != nil {
		return failed(err)
	}
	marked := blockSize > 0 && regs > 0
	blockSizes := sampleBlockSizes(d)
	regCounts := sampleRegCounts(d)
	if marked {
		blockSizes = sortedSet(append(blockSizes, blockSize))
		regCounts = sortedSet(append(regCounts, regs))
	}
	heat, cells := heatOf(d, blockSizes, regCounts, sharedMem)

	// Of the cells that tie for the best, the one with most registers is named.
	mostRegsFirst := slices.Clone(cells)
	slices.Reverse(mostRegsFirst)
	highest := best(mostRegsFirst)
	if cannotLaunch(highest) {
		return failed(refusal(cells[0]))
	}
	spec := figure.Figure{
		Title:    "Occupancy over block size and registers",
		Subtitle: kernelWords(d.Name, 0, 0, sharedMem),
		Note:     optInNote(highest),
		Alt: fmt.Sprintf("Of the cells shown, the highest is %s, reached with up to %s",
			prose.Percent(highest.Ratio), count(highest.Regs, "register")),
		Heat: heat,
		Data: occupancyTable(cells),
	}
	if marked {
		column := slices.Index(blockSizes, blockSize)
		row := slices.Index(regCounts, regs)
		heat.Marks = []figure.Mark{{X: float64(column), Y: float64(row)}}
		result := firstLine(outcome(d.Occupancy(blockSize, regs, sharedMem)))
		spec.Subtitle += fmt.Sprintf(" · outlined: %s of %s, %s",
			count(blockSize, "thread"), count(regs, "register"), result)
	}
	return newFigure(spec)
}

// heatOf returns the map, and the occupancy in each of its cells, row by row.
func heatOf(d gpumodel.Device, blockSizes, regCounts []int, sharedMem int) (*figure.Heat, gpumodel.Sweep) {
	const noValue = -1
	heat := &figure.Heat{
		XLabel: byBlockSize.axis,
		YLabel: byRegs.axis,
		Label:  "Occupancy",
		X:      labelsOf(blockSizes, strconv.Itoa),
		Y:      labelsOf(regCounts, strconv.Itoa),
	}
	var cells gpumodel.Sweep
	for _, regs := range regCounts {
		var row []float64
		for _, blockSize := range blockSizes {
			o := d.Occupancy(blockSize, regs, sharedMem)
			cells = append(cells, o)
			percent := 100 * o.Ratio
			if cannotLaunch(o) {
				percent = noValue
				heat.None = "cannot launch"
			}
			row = append(row, percent)
		}
		heat.Values = append(heat.Values, row)
	}
	return heat, cells
}

// sampleBlockSizes returns evenly spaced sizes from those that the device allows.
func sampleBlockSizes(d gpumodel.Device) []int {
	const most = 16
	sweep := d.SweepBlockSize(0, 0)
	step := (len(sweep) + most - 1) / most
	var sizes []int
	for i := step - 1; i < len(sweep); i += step {
		sizes = append(sizes, sweep[i].BlockSize)
	}
	return sizes
}

// sampleRegCounts returns usual counts of registers, up to the device's limit.
func sampleRegCounts(d gpumodel.Device) []int {
	const modernLimit = 255
	limit := cmp.Or(d.MaxRegsPerThread, modernLimit)
	counts := []int{16, 24, 32, 40, 48, 56, 64, 80, 96, 128, 168, 255}
	if limit < modernLimit {
		counts = []int{8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 96, 128}
	}
	for i := range counts {
		counts[i] = min(counts[i], limit)
	}
	return slices.Compact(counts)
}

func sortedSet(numbers []int) []int { return slices.Compact(slices.Sorted(slices.Values(numbers))) }
