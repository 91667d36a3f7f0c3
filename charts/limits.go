// The figures of occupancy all start from a kernel on a device. This file checks one, says
// which limit binds it, and puts it in words.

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

var occupancyAxis = percentAxis("Occupancy")

func percentAxis(name string) figure.Axis {
	return figure.Axis{Label: name, Max: 100, Step: 25, Unit: "%"}
}

// binaryAxis runs from zero to most, with ticks at multiples of a power of two.
func binaryAxis(name string, most float64) figure.Axis {
	const mostIntervals = 9
	step := math.Exp2(math.Ceil(math.Log2(most / mostIntervals)))
	return figure.Axis{Label: name, Max: most, Step: step}
}

// limitKey is how a limit is named and coloured.
type limitKey struct {
	limit gpumodel.Limit
	words string
	tone  figure.Tone
}

// limitKeys are in the order of blame: where two limits tie, easing the later
// one alone would gain nothing.
var limitKeys = []limitKey{
	{gpumodel.LimitWarps, "warp slots", figure.Blue},
	{gpumodel.LimitThreads, "thread slots", figure.Blue},
	{gpumodel.LimitBlocks, "block slots", figure.Green},
	{gpumodel.LimitRegisters, "registers", figure.Orange},
	{gpumodel.LimitSharedMem, "shared memory", figure.Pink},
}

func cannotLaunch(o gpumodel.Occupancy) bool { return o.BlocksPerSM == 0 }

// limitTone returns the tone of the limit to blame.
func limitTone(o gpumodel.Occupancy) figure.Tone {
	if cannotLaunch(o) {
		return figure.Quiet
	}
	for _, key := range limitKeys {
		if o.IsLimitedBy(key.limit) {
			return key.tone
		}
	}
	return ""
}

// limitWords names all the limits that bind.
func limitWords(o gpumodel.Occupancy) string {
	var names []string
	for _, key := range limitKeys {
		if o.IsLimitedBy(key.limit) {
			names = append(names, key.words)
		}
	}
	return prose.Join(names, "and")
}

// outcome gives the occupancy on its first line, and then what the SM holds and why.
func outcome(o gpumodel.Occupancy) string {
	limits := limitWords(o)
	if cannotLaunch(o) {
		return "cannot launch\nover the limit on " + strings.ReplaceAll(limits, "warp slots", "a block's threads")
	}
	held := fmt.Sprintf("%d of %d warps", o.WarpsPerSM, o.Device.MaxWarpsPerSM())
	if o.Device.IsMadeUp() {
		held = fmt.Sprintf("%d of %d threads", o.ThreadsPerSM, o.Device.MaxThreadsPerSM)
	}
	return fmt.Sprintf("%s\n%s, %s\nlimited by %s", prose.Percent(o.Ratio), count(o.BlocksPerSM, "block"), held, limits)
}

// The least block size that a figure takes. One that varies the size takes 0, and then marks none.
const (
	blockSizeOptional = 0
	blockSizeRequired = 1
)

// checkKernel refuses what has no occupancy to draw. A kernel that is too large
// for the card has one: zero.
func checkKernel(d gpumodel.Device, blockSize, leastBlockSize, regs, sharedMem int) error {
	switch {
	case d.MaxThreadsPerSM <= 0:
		return errors.New("occupancy is a share of the threads that an SM holds, " +
			"and this device does not say how many that is; name a card, or give a made-up SM its threads")
	case blockSize < leastBlockSize:
		return fmt.Errorf("a block cannot have %d threads; give at least 1", blockSize)
	case regs < 0 || sharedMem < 0:
		return fmt.Errorf("a kernel cannot use %d registers and %d bytes of shared memory; "+
			"give 0 for what it does not use or you do not know", regs, sharedMem)
	}
	return nil
}

// refusal says why a kernel cannot launch, and what to do about it.
func refusal(o gpumodel.Occupancy) error {
	parts := []string{"this kernel cannot launch"}
	for _, problem := range o.Problems {
		parts = append(parts, problem.Message, problem.Fix)
	}
	return errors.New(withoutBackticks(sentences(parts...)))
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
	return joinNonEmpty(parts, " · ")
}

// optInNote warns of more shared memory than a kernel gets without asking.
func optInNote(o gpumodel.Occupancy) string {
	if usual := o.Device.MaxSharedMem; usual > 0 && o.SharedMem > usual {
		return "A kernel must opt in to more than " + byteSize(usual) + " of shared memory a block."
	}
	return ""
}

// best returns the first of the highest occupancies in a sweep.
func best(sweep gpumodel.Sweep) gpumodel.Occupancy {
	return slices.MaxFunc(sweep, func(a, b gpumodel.Occupancy) int { return cmp.Compare(a.Ratio, b.Ratio) })
}

func occupancyTable(sweep gpumodel.Sweep) [][]string {
	rows := [][]string{{"device", "block", "regs", "smem", "blocks_per_sm", "warps_per_sm", "occupancy", "limited_by"}}
	for _, o := range sweep {
		var limits []string
		for _, limit := range o.LimitedBy {
			limits = append(limits, string(limit))
		}
		rows = append(rows, prose.Row(o.Device.Name, o.BlockSize, o.Regs, o.SharedMem,
			o.BlocksPerSM, o.WarpsPerSM, o.Ratio, strings.Join(limits, " ")))
	}
	return rows
}
