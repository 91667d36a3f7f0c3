package charts

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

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

// Waves shows blocks on SMs over time: the waves, the blocks that wait, and the
// tail. Block b takes durations[b], with the list repeated as needed; with no
// list they all take as long, and the grid may have any size.
func Waves(d gpumodel.Device, l gpumodel.Launch, durations ...float64) *Figure {
	check := d.Check(l)
	if check.Waves == 0 {
		_, err := d.Timeline(l) // it says why
		return failed(errors.New(strings.ReplaceAll(err.Error(), "`", "")))
	}
	spec := figure.Figure{
		Title:    "Blocks on SMs over time",
		Subtitle: fmt.Sprintf("%s on %s, %s of %s", l.CUDA(), label(d.Name), count(d.SMs, "SM"), count(check.Occupancy.BlocksPerSM, "slot")),
		Note:     "One possible order: CUDA promises none.",
		Alt: fmt.Sprintf("%s of %s %s used, and %s at the start.", figure.Count(check.SMsUsed), count(d.SMs, "SM"),
			prose.Agree(check.SMsUsed, "is", "are"), count(check.Waiting, "block")+prose.Agree(check.Waiting, " waits", " wait")),
	}
	if len(durations) == 0 {
		spec.Subtitle += fmt.Sprintf(": %s, %s%s full", count(check.Waves, "wave"), prose.Agree(check.Waves, "", "the last "), prose.Percent(check.LastWaveFill))
	}
	if len(durations) == 0 && (check.BlocksPerWave > mostLanes || check.Waves > mostWaves) {
		wavesBySM(&spec, check)
	} else {
		timeline, err := d.Timeline(l, durations...)
		if err != nil {
			return failed(err)
		}
		wavesBySlot(&spec, timeline, len(durations) == 0)
	}
	var cells []figure.Cell
	for _, lane := range spec.Timeline.Lanes {
		for _, period := range lane.Periods {
			cells = append(cells, period.Cell)
		}
	}
	spec.Legend = keysIn(cells, figure.Key{Label: "started at once", Tone: figure.Blue}, figure.Key{Label: "waited for a slot", Tone: figure.Green},
		figure.Key{Label: "SM partly filled", Tone: figure.Orange}, figure.Key{Label: "idle", Tone: figure.Idle})
	return newFigure(spec)
}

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

// wavesBySM draws how many blocks each SM holds in each wave, by arithmetic.
func wavesBySM(spec *figure.Figure, c gpumodel.LaunchCheck) {
	slots, sms := c.Occupancy.BlocksPerSM, c.Device.SMs
	waves, shown := pick(c.Waves, 8), pick(sms, 10, (c.LastWave-1)%sms)
	end := float64(len(waves))
	t := &figure.Timeline{Time: figure.Axis{Label: "Time, in block durations", Max: end, Step: 1, Bare: isSummary(waves)}}
	waiting := figure.Lane{Label: "waiting"}
	for i, wave := range waves {
		if at := float64(i); wave == leftOut {
			t.Eras = append(t.Eras, period(at, at+1, "", ellipsis, ""))
		} else if t.Eras = append(t.Eras, period(at, at+1, "", "wave "+figure.Count(wave+1), "")); wave < c.Waves-1 {
			waiting.Periods = append(waiting.Periods, waitingPeriod(at, at+1, c.Blocks-(wave+1)*c.BlocksPerWave))
		}
	}
	if c.Waiting > 0 {
		t.Lanes = append(t.Lanes, waiting)
	}
	spec.Data = [][]string{{"sm", "wave", "blocks", "slots"}}
	for _, sm := range shown {
		if sm == leftOut {
			t.Lanes = append(t.Lanes, figure.Lane{Label: ellipsis})
			continue
		}
		lane := figure.Lane{Label: "SM " + strconv.Itoa(sm)}
		for i, wave := range waves {
			at, blocks := float64(i), slots
			if wave == leftOut {
				lane.Periods = append(lane.Periods, period(at, at+1, "", ellipsis, ""))
				continue
			}
			if wave == c.Waves-1 {
				if blocks = c.LastWave / sms; sm < c.LastWave%sms {
					blocks++
				}
			}
			p := period(at, at+1, startTone(at), count(blocks, "block"), fmt.Sprintf("SM %d in wave %d: %d of %s taken", sm, wave+1, blocks, count(slots, "slot")))
			if blocks == 0 {
				p.Tone, p.Text = figure.Idle, ""
			} else if blocks < slots {
				p.Tone = figure.Orange
			}
			lane.Periods, spec.Data = append(lane.Periods, p), append(spec.Data, prose.Row(sm, wave+1, blocks, slots))
		}
		t.Lanes = append(t.Lanes, lane)
	}
	spec.Timeline = t
	spec.Note += " This is a summary: a box is all the blocks of one SM in one wave."
}

// wavesBySlot draws each block in its slot.
func wavesBySlot(spec *figure.Figure, timeline gpumodel.Timeline, alike bool) {
	c, end := timeline.Check, timeline.End
	t := &figure.Timeline{Time: figure.Axis{Label: "Time", Max: end}}
	if alike {
		t.Time.Label, t.Time.Step = "Time, in block durations", 1
		for wave := range c.Waves {
			t.Eras = append(t.Eras, period(float64(wave), float64(wave+1), "", fmt.Sprint("wave ", wave+1), ""))
		}
	} else {
		spec.Subtitle += ": the last block ends at time " + figure.Number(end)
	}
	if c.Waiting > 0 {
		t.Lanes = append(t.Lanes, waitingLane(timeline.Runs[c.BlocksPerWave:]))
	}
	last := slices.IndexFunc(timeline.Runs, func(run gpumodel.BlockRun) bool { return run.End == end })
	slots := pick(c.Occupancy.BlocksPerSM, max(4, mostLanes/c.Device.SMs), timeline.Runs[last].Slot)
	sms := pick(c.Device.SMs, max(5, mostLanes/len(slots)), timeline.Runs[last].SM)
	runs := map[[2]int][]gpumodel.BlockRun{}
	for _, run := range timeline.Runs {
		if slices.Contains(sms, run.SM) && slices.Contains(slots, run.Slot) {
			runs[[2]int{run.SM, run.Slot}] = append(runs[[2]int{run.SM, run.Slot}], run)
		}
	}
	spec.Data = [][]string{{"block", "sm", "slot", "start", "end"}}
	summary := isSummary(sms, slots)
	for _, sm := range sms {
		if sm == leftOut {
			t.Lanes = append(t.Lanes, figure.Lane{Label: ellipsis})
			continue
		}
		for i, slot := range slots {
			lane := figure.Lane{Periods: []figure.Period{period(0, end/20, "", ellipsis, "")}}
			if slot != leftOut {
				lane.Periods = slotPeriods(spec, runs[[2]int{sm, slot}], end)
				summary = summary || len(runs[[2]int{sm, slot}]) > mostRuns
			}
			if i == 0 {
				lane.Label = "SM " + strconv.Itoa(sm)
			}
			t.Lanes = append(t.Lanes, lane)
		}
	}
	spec.Timeline = t
	if spec.Note += " A row is a slot, and a numbered box is a block."; summary {
		spec.Note += " " + summaryNote
	}
}

func slotPeriods(spec *figure.Figure, runs []gpumodel.BlockRun, end float64) (periods []figure.Period) {
	free := 0.0
	if many := len(runs) - 1; many >= mostRuns {
		periods, runs = append(periods, period(0, runs[many].Start, figure.Green, ellipsis+" "+count(many, "block")+" "+ellipsis, "")), runs[many:]
	}
	for _, run := range runs {
		tip := fmt.Sprintf("block %d runs from %s to %s", run.Block, figure.Number(run.Start), figure.Number(run.End))
		if run.After >= 0 {
			tip += fmt.Sprint(", after block ", run.After)
		}
		periods, free = append(periods, period(run.Start, run.End, startTone(run.Start), strconv.Itoa(run.Block), tip)), run.End
		spec.Data = append(spec.Data, prose.Row(run.Block, run.SM, run.Slot, run.Start, run.End))
	}
	if free < end {
		periods = append(periods, period(free, end, figure.Idle, "", "the slot is idle"))
	}
	return periods
}

// waitingLane counts the blocks that have not started, which are in time order.
func waitingLane(waiters []gpumodel.BlockRun) figure.Lane {
	lane, last := figure.Lane{Label: "waiting"}, waiters[len(waiters)-1].Start
	from, waiting := 0.0, len(waiters)
	for i, run := range waiters {
		if endsGroup := i+1 == len(waiters) || waiters[i+1].Start > run.Start && run.Start-from >= last/mostRuns; endsGroup {
			lane.Periods = append(lane.Periods, waitingPeriod(from, run.Start, waiting))
			from, waiting = run.Start, len(waiters)-i-1
		}
	}
	return lane
}
