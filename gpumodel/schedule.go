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
	BlocksPerWave int     `json:"blocks_per_wave,omitzero"`  // the slots of all SMs together
	Waves         int     `json:"waves,omitzero"`            // rounded up
	Waiting       int     `json:"waiting_blocks,omitzero"`   // blocks that find no slot at the start
	LastWave      int     `json:"last_wave_blocks,omitzero"` // from 1 to BlocksPerWave
	LastWaveFill  float64 `json:"last_wave_fill,omitzero"`   // from 0 to 1
}

func newSchedule(blocks, sms, blocksPerSM int) Schedule {
	smsUsed := min(blocks, sms)
	perWave := times(sms, blocksPerSM)
	lastWave := (blocks-1)%perWave + 1
	return Schedule{
		Blocks:        blocks,
		SMsUsed:       smsUsed,
		SMsIdle:       sms - smsUsed,
		BlocksPerWave: perWave,
		Waves:         ceilDiv(blocks, perWave),
		Waiting:       max(0, blocks-perWave),
		LastWave:      lastWave,
		LastWaveFill:  float64(lastWave) / float64(perWave),
	}
}

func (s Schedule) describeReach() string {
	sms := prose.Count(s.SMsUsed+s.SMsIdle, "SM")
	reach := fmt.Sprintf("A block lives on one SM, so the grid reaches %d of %s", s.SMsUsed, sms)
	if s.SMsIdle > 0 {
		reach += fmt.Sprintf("; %d %s idle", s.SMsIdle, prose.Agree(s.SMsIdle, "stays", "stay"))
	}
	return reach + "."
}

func (s Schedule) describeWaves(blockSize int) string {
	room := prose.Count(s.BlocksPerWave, "block")
	fill := prose.Percent(s.LastWaveFill)
	if s.Waiting <= 0 {
		return fmt.Sprintf("There is room for %s at once, so all start together, in one wave that is %s full.",
			room, fill)
	}
	threads := exactProduct(s.BlocksPerWave, blockSize)
	wait := prose.Agree(s.Waiting, "block waits", fmt.Sprintf("%d wait", s.Waiting))
	return fmt.Sprintf("There is room for %s (%s threads) at once. "+
		"The other %s, whole, for a free slot: a block is never split.\n"+
		"That makes %d waves; the last has %s and is %s full.",
		room, threads, wait, s.Waves, prose.Count(s.LastWave, "block"), fill)
}
