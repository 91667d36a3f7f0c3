package charts

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// slotID is a place for one block on one SM.
type slotID struct{ sm, slot int }

// drawLanePerSlot draws each block in its slot. Of many slots it keeps those around the last block to end.
func drawLanePerSlot(spec *figure.Figure, schedule gpumodel.Timeline, equalBlocks bool) {
	c := schedule.Check
	t := &figure.Timeline{Time: figure.Axis{Label: "Time", Max: schedule.End}}
	if equalBlocks {
		t.Time.Label = "Time, in block durations"
		t.Time.Step = 1
		for wave := range c.Waves {
			t.Eras = append(t.Eras, period(float64(wave), float64(wave+1), "", fmt.Sprint("wave ", wave+1), ""))
		}
	} else {
		spec.Subtitle += ": the last block ends at time " + figure.Number(schedule.End)
	}
	if c.Waiting > 0 {
		t.Lanes = append(t.Lanes, waitingLane(schedule.Runs[c.BlocksPerWave:]))
	}

	sms, slots := pickSlots(schedule)
	isCut := isSummary(sms, slots)
	runs := map[slotID][]gpumodel.BlockRun{}
	for _, run := range schedule.Runs {
		if slices.Contains(sms, run.SM) && slices.Contains(slots, run.Slot) {
			id := slotID{run.SM, run.Slot}
			runs[id] = append(runs[id], run)
			isCut = isCut || len(runs[id]) > mostRuns
		}
	}

	spec.Data = [][]string{{"block", "sm", "slot", "start", "end"}}
	for _, sm := range sms {
		if sm == leftOut {
			t.Lanes = append(t.Lanes, figure.Lane{Label: ellipsis})
			continue
		}
		lanes := make([]figure.Lane, len(slots))
		lanes[0].Label = "SM " + strconv.Itoa(sm)
		for i, slot := range slots {
			if slot == leftOut {
				lanes[i].Periods = []figure.Period{period(0, schedule.End/20, "", ellipsis, "")}
			} else {
				lanes[i].Periods = slotPeriods(spec, runs[slotID{sm, slot}], schedule.End)
			}
		}
		t.Lanes = append(t.Lanes, lanes...)
	}
	spec.Timeline = t
	spec.Note += " A row is a slot, and a numbered box is a block."
	if isCut {
		spec.Note += " " + summaryNote
	}
}

// pickSlots chooses the SMs to draw, and the slots to draw of each.
func pickSlots(schedule gpumodel.Timeline) (sms, slots []int) {
	const (
		leastSlots = 4
		leastSMs   = 5
	)
	endsLast := func(run gpumodel.BlockRun) bool { return run.End == schedule.End }
	last := schedule.Runs[slices.IndexFunc(schedule.Runs, endsLast)]
	c := schedule.Check
	slots = pick(c.Occupancy.BlocksPerSM, max(leastSlots, mostLanes/c.Device.SMs), last.Slot)
	sms = pick(c.Device.SMs, max(leastSMs, mostLanes/len(slots)), last.SM)
	return sms, slots
}

// slotPeriods draws the blocks that ran in one slot, and adds their rows of data.
// If there are too many, one box stands for all but the last.
func slotPeriods(spec *figure.Figure, runs []gpumodel.BlockRun, end float64) []figure.Period {
	var periods []figure.Period
	if len(runs) > mostRuns {
		earlier := len(runs) - 1
		text := ellipsis + " " + count(earlier, "block") + " " + ellipsis
		runs = runs[earlier:]
		periods = append(periods, period(0, runs[0].Start, figure.Green, text, ""))
	}
	freeFrom := 0.0
	for _, run := range runs {
		tip := fmt.Sprintf("block %d runs from %s to %s", run.Block, figure.Number(run.Start), figure.Number(run.End))
		if run.After >= 0 {
			tip += fmt.Sprint(", after block ", run.After)
		}
		periods = append(periods, period(run.Start, run.End, startTone(run.Start), strconv.Itoa(run.Block), tip))
		spec.Data = append(spec.Data, prose.Row(run.Block, run.SM, run.Slot, run.Start, run.End))
		freeFrom = run.End
	}
	if freeFrom < end {
		periods = append(periods, period(freeFrom, end, figure.Idle, "", "the slot is idle"))
	}
	return periods
}

// waitingLane counts the blocks that have not started, which are in time order.
// Starts that lie close together end one period, so that none is too short to see.
func waitingLane(waiters []gpumodel.BlockRun) figure.Lane {
	lane := figure.Lane{Label: "waiting"}
	shortest := waiters[len(waiters)-1].Start / mostRuns
	from := 0.0
	waiting := len(waiters)
	for i, run := range waiters {
		if later := waiters[i+1:]; len(later) > 0 {
			startsWithNext := later[0].Start <= run.Start
			if startsWithNext || run.Start-from < shortest {
				continue
			}
		}
		lane.Periods = append(lane.Periods, waitingPeriod(from, run.Start, waiting))
		from = run.Start
		waiting = len(waiters) - i - 1
	}
	return lane
}
