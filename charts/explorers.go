package charts

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// The labels of the ready-made explorers are what [Explorer.At] takes, so they stay as they are.

// ExploreOccupancy is [Occupancy] with the controls "Card", "Block size", "Registers" and "Shared KiB".
func ExploreOccupancy(d gpumodel.Device) *Explorer {
	draw := func(card gpumodel.Device, blockSize, regs, sharedKiB int) *Figure {
		return Occupancy(card, blockSize, regs, sharedKiB<<10)
	}
	return Explore(draw,
		cardChoice(d),
		blockSizeSlider(),
		Slider("Registers", 8, 255, 1),
		Slider("Shared KiB", 0, 48, 1),
	).
		At("Card", d).
		At("Block size", 256).
		At("Registers", 32)
}

// ExploreGrid is [Grid] for a row of data, with the controls "Elements", "Block size" and "Round up", which says how
// the number of blocks is worked out.
func ExploreGrid() *Explorer {
	draw := func(elements, blockSize int, roundsUp bool) *Figure {
		blocks := elements / blockSize
		if roundsUp {
			blocks = (elements + blockSize - 1) / blockSize
		}
		if blocks == 0 {
			return failf("%d / %d rounds down to 0 blocks, and a launch needs at least one; round up",
				elements, blockSize)
		}
		return Grid(gpumodel.Launch1D(blocks, blockSize), gpumodel.Dim(elements))
	}
	return Explore(draw, Slider("Elements", 1, 100, 1), Slider("Block size", 1, 32, 1), CheckBox("Round up")).
		At("Elements", 50).
		At("Block size", 16).
		At("Round up", true)
}

// ExploreWaves is [Waves] with the controls "Card", "Blocks" and "Block size".
func ExploreWaves(d gpumodel.Device) *Explorer {
	draw := func(card gpumodel.Device, blocks, blockSize int) *Figure {
		return Waves(card, gpumodel.Launch1D(blocks, blockSize))
	}
	return Explore(draw, cardChoice(d), Slider("Blocks", 1, 1000, 1), blockSizeSlider()).
		At("Card", d).
		At("Blocks", 100).
		At("Block size", min(d.MaxThreadsPerBlock, 512))
}

// ExploreStrides is [Sectors] or [Banks] for a warp whose lanes are a stride apart, with the controls "Memory", which
// is "global" or "shared", "Stride", "First element" and "Element bytes".
func ExploreStrides() *Explorer {
	draw := func(memory string, stride, first, size int) *Figure {
		access := sim.Strided(size, first, stride)
		if memory == "shared" {
			return Banks(access)
		}
		return Sectors(access)
	}
	return Explore(draw,
		Choice("Memory", "global", "shared"),
		Slider("Stride", 0, 33, 1),
		Slider("First element", 0, 8, 1),
		Choice("Element bytes", 1, 2, 4, 8, 16),
	).At("Stride", 1).At("Element bytes", 4)
}

// ExploreLatency is [Latency] for a wait of 200 cycles and turns of 16, with the control "Resident warps".
func ExploreLatency() *Explorer {
	draw := func(warps int) *Figure { return Latency(200, 4, 0.25, warps) }
	return Explore(draw, Slider("Resident warps", 1, 20, 1)).At("Resident warps", 3)
}

// ExploreRoofline is [Roofline] for a kernel of 0.25 FLOP per byte, as a plain matrix product is, with the control
// "Uses of each load".
func ExploreRoofline(peak, bandwidth float64) *Explorer {
	draw := func(uses int) *Figure { return Roofline(peak, bandwidth, 0.25*float64(uses)).Names("the kernel") }
	return Explore(draw, Slider("Uses of each load", 1, 128, 1))
}

func blockSizeSlider() Control {
	return Slider("Block size", gpumodel.WarpSize, 1024, gpumodel.WarpSize)
}

// cardChoice returns a drop-down of the known cards and d.
func cardChoice(d gpumodel.Device) Control {
	cards := slices.Clone(gpumodel.Devices())
	i := slices.IndexFunc(cards, func(card gpumodel.Device) bool { return card.Name == d.Name })
	if i >= 0 {
		cards[i] = d // which may have been changed
	} else {
		cards = append(cards, d)
	}
	return Choice("Card", cards)
}
