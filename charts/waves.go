// Blocks on SMs are drawn in one of two ways. Where there is room, or where blocks take
// unequal times, the model schedules every block, and each slot of an SM is a lane of the
// timeline (waves_slots.go). A large launch of equal blocks needs no schedule: each SM is a
// lane, and arithmetic gives how many blocks it holds in each wave.

package charts

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// What a timeline has room for.
const (
	mostLanes = 20
	mostWaves = 12
	mostRuns  = 24 // in one lane
)

var waveKeys = []figure.Key{
	{Label: "started at once", Tone: figure.Blue},
	{Label: "waited for a slot", Tone: figure.Green},
	{Label: "SM partly filled", Tone: figure.Orange},
	{Label: "idle", Tone: figure.Idle},
}

// Waves shows blocks on SMs over time: the waves, the blocks that wait, and the
// tail. Block b takes durations[b], with the list repeated as needed; with no
// list they all take as long, and the grid may have any size.
func Waves(d gpumodel.Device, l gpumodel.Launch, durations ...float64) *Figure {
	check := d.Check(l)
	if check.Waves == 0 {
		_, err := d.Timeline(l) // it says why
		return failed(errors.New(withoutBackticks(err.Error())))
	}
	sms := count(d.SMs, "SM")
	slots := count(check.Occupancy.BlocksPerSM, "slot")
	spec := figure.Figure{
		Title:    "Blocks on SMs over time",
		Subtitle: fmt.Sprintf("%s on %s, %s of %s", l.CUDA(), label(d.Name), sms, slots),
		Note:     "One possible order: CUDA promises none.",
		Alt: fmt.Sprintf("%s of %s %s used, and %s %s at the start.",
			figure.Count(check.SMsUsed), sms, prose.Agree(check.SMsUsed, "is", "are"),
			count(check.Waiting, "block"), prose.Agree(check.Waiting, "waits", "wait")),
	}
	equalBlocks := len(durations) == 0
	if equalBlocks {
		spec.Subtitle += fmt.Sprintf(": %s, %s%s full",
			count(check.Waves, "wave"), prose.Agree(check.Waves, "", "the last "), prose.Percent(check.LastWaveFill))
	}
	isLarge := check.BlocksPerWave > mostLanes || check.Waves > mostWaves
	if equalBlocks && isLarge {
		drawLanePerSM(&spec, check)
	} else {
		schedule, err := d.Timeline(l, durations...)
		if err != nil {
			return failed(err)
		}
		drawLanePerSlot(&spec, schedule, equalBlocks)
	}

	var cells []figure.Cell
	for _, lane := range spec.Timeline.Lanes {
		for _, period := range lane.Periods {
			cells = append(cells, period.Cell)
		}
	}
	spec.Legend = keysIn(cells, waveKeys)
	return newFigure(spec)
}

// startTone tells the blocks that started at once from those that waited.
func startTone(start float64) figure.Tone {
	if start > 0 {
		return figure.Green
	}
	return figure.Blue
}

func period(from, to float64, tone figure.Tone, text, tip string) figure.Period {
	return figure.Period{From: from, To: to, Cell: figure.Cell{Tone: tone, Text: text, Tip: tip}}
}

func waitingPeriod(from, to float64, blocks int) figure.Period {
	return period(from, to, figure.Quiet, figure.Count(blocks)+" waiting", count(blocks, "block")+" waiting for a slot")
}

// drawLanePerSM draws how many blocks each SM holds in each wave.
func drawLanePerSM(spec *figure.Figure, c gpumodel.LaunchCheck) {
	const (
		wavesShown = 8
		smsShown   = 10
	)
	// Time is counted in the waves that are drawn, so the i-th of them runs from i to i+1.
	waves := pick(c.Waves, wavesShown)
	t := &figure.Timeline{Time: figure.Axis{
		Label: "Time, in block durations",
		Max:   float64(len(waves)),
		Step:  1,
		Bare:  isSummary(waves),
	}}
	waiting := figure.Lane{Label: "waiting"}
	for i, wave := range waves {
		start := float64(i)
		if wave == leftOut {
			t.Eras = append(t.Eras, period(start, start+1, "", ellipsis, ""))
			continue
		}
		t.Eras = append(t.Eras, period(start, start+1, "", "wave "+figure.Count(wave+1), ""))
		if wave < c.Waves-1 {
			blocksLeft := c.Blocks - (wave+1)*c.BlocksPerWave
			waiting.Periods = append(waiting.Periods, waitingPeriod(start, start+1, blocksLeft))
		}
	}
	if c.Waiting > 0 {
		t.Lanes = append(t.Lanes, waiting)
	}

	spec.Data = [][]string{{"sm", "wave", "blocks", "slots"}}
	smOfLastBlock := (c.LastWave - 1) % c.Device.SMs
	for _, sm := range pick(c.Device.SMs, smsShown, smOfLastBlock) {
		lane := figure.Lane{Label: ellipsis}
		if sm != leftOut {
			lane = smLane(spec, c, sm, waves)
		}
		t.Lanes = append(t.Lanes, lane)
	}
	spec.Timeline = t
	spec.Note += " This is a summary: a box is all the blocks of one SM in one wave."
}

// smLane draws one SM in the picked waves, and adds their rows of data.
func smLane(spec *figure.Figure, c gpumodel.LaunchCheck, sm int, waves []int) figure.Lane {
	slots := c.Occupancy.BlocksPerSM
	lane := figure.Lane{Label: "SM " + strconv.Itoa(sm)}
	for i, wave := range waves {
		start := float64(i)
		if wave == leftOut {
			lane.Periods = append(lane.Periods, period(start, start+1, "", ellipsis, ""))
			continue
		}
		blocks := blocksHeld(c, sm, wave)
		tip := fmt.Sprintf("SM %d in wave %d: %d of %s taken", sm, wave+1, blocks, count(slots, "slot"))
		held := period(start, start+1, startTone(start), count(blocks, "block"), tip)
		if blocks == 0 {
			held.Tone = figure.Idle
			held.Text = ""
		} else if blocks < slots {
			held.Tone = figure.Orange
		}
		lane.Periods = append(lane.Periods, held)
		spec.Data = append(spec.Data, prose.Row(sm, wave+1, blocks, slots))
	}
	return lane
}

// blocksHeld returns how many blocks an SM has in a wave. Those of the last are dealt round the SMs.
func blocksHeld(c gpumodel.LaunchCheck, sm, wave int) int {
	if wave < c.Waves-1 {
		return c.Occupancy.BlocksPerSM
	}
	blocks := c.LastWave / c.Device.SMs
	if sm < c.LastWave%c.Device.SMs {
		blocks++
	}
	return blocks
}
