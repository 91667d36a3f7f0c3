package gpumodel

import (
	"fmt"

	"github.com/warpbook/warpbook/internal/prose"
)

// Schedule is how a grid's blocks spread over the SMs, if they all take as long.
// [Device.Check] gives it.
type Schedule struct {
	Blocks        int     `json:"blocks,omitzero"`
	SMsUsed       int     `json:"sms_used,omitzero"`
	SMsIdle       int     `json:"sms_idle,omitzero"`
	BlocksPerWave int     `json:"blocks_per_wave,omitzero"` // the slots of all SMs together
	Waves         int     `json:"waves,omitzero"`           // rounded up
	Waiting       int     `json:"waiting_blocks,omitzero"`  // blocks that find no slot at the start
	LastWave      int     `json:"last_wave_blocks,omitzero"`
	LastWaveFill  float64 `json:"last_wave_fill,omitzero"` // from 0 to 1
}

func newSchedule(blocks, sms, blocksPerSM int) Schedule {
	s := Schedule{Blocks: blocks, SMsUsed: min(blocks, sms), BlocksPerWave: times(sms, blocksPerSM)}
	s.SMsIdle = sms - s.SMsUsed
	s.Waves = ceilDiv(blocks, s.BlocksPerWave)
	s.Waiting = max(0, blocks-s.BlocksPerWave)
	s.LastWave = (blocks-1)%s.BlocksPerWave + 1
	s.LastWaveFill = float64(s.LastWave) / float64(s.BlocksPerWave)
	return s
}

func (s Schedule) facts(blockSize int) []string {
	reach := fmt.Sprintf("A block lives on one SM, so the grid reaches %d of %s", s.SMsUsed, prose.Count(s.SMsUsed+s.SMsIdle, "SM"))
	if s.SMsIdle > 0 {
		reach += fmt.Sprintf("; %d %s idle", s.SMsIdle, prose.Agree(s.SMsIdle, "stays", "stay"))
	}
	waves := fmt.Sprintf("There is room for %s at once, so all start together, in one wave that is %s full.",
		prose.Count(s.BlocksPerWave, "block"), prose.Percent(s.LastWaveFill))
	if s.Waiting > 0 {
		waves = fmt.Sprintf("There is room for %s (%s threads) at once. The other %s, whole, for a free slot: a block is never split.\nThat makes %d waves; the last has %s and is %s full.",
			prose.Count(s.BlocksPerWave, "block"), exactProduct(s.BlocksPerWave, blockSize),
			prose.Agree(s.Waiting, "block waits", fmt.Sprint(s.Waiting, " wait")), s.Waves, prose.Count(s.LastWave, "block"), prose.Percent(s.LastWaveFill))
	}
	return []string{reach + ".", waves, "CUDA promises neither which SM takes a block nor in what order blocks run."}
}
