package timing

import (
	"cmp"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A Spread is how a launch's blocks are dealt out to the SMs.
type Spread struct {
	Blocks, ThreadsPerBlock, WarpsPerBlock int
	SMsInUse                               int
	// Occupancy says how many blocks an SM could hold.
	Occupancy gpumodel.Occupancy
	// AtOnce is how many blocks the busiest SM does hold, and Waves how many times it is filled.
	AtOnce int
	Waves  float64
	// BusiestShare is the share of all the work that the busiest SM has.
	BusiestShare float64
}

func spreadOf(run *engine.Run, card Card) Spread {
	launch := run.Launch
	s := Spread{Blocks: max(run.BlocksDone, 1), ThreadsPerBlock: max(launch.Block.Count(), 1)}
	s.WarpsPerBlock = ceilDiv(s.ThreadsPerBlock, gpumodel.WarpSize)
	s.SMsInUse = min(s.Blocks, card.SMs)
	s.Occupancy = card.Occupancy(s.ThreadsPerBlock, launch.Regs, launch.SharedMem)

	onBusiest := ceilDiv(s.Blocks, card.SMs)
	room := cmp.Or(s.Occupancy.BlocksPerSM, ceilDiv(standInWarpsPerSM, s.WarpsPerBlock))
	s.AtOnce = min(onBusiest, room)
	s.Waves = float64(ceilDiv(onBusiest, room))
	s.BusiestShare = float64(onBusiest) / float64(s.Blocks)
	if lengths := run.Lengths; lengths.Total > 0 {
		s.BusiestShare = max(s.BusiestShare, float64(lengths.BusiestBlock)/float64(lengths.Total))
	}
	return s
}

func ceilDiv(a, b int) int { return (a-1)/b + 1 }
