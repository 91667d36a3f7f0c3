package charts

import (
	"fmt"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

const illustrationNote = "An illustration, not a measurement."

// negligible is the share of a timeline below which a period is only a rounding error.
const negligible = 1e-9

func latencyWords(h gpumodel.LatencyHiding) string {
	turn := figure.Number(h.TurnCycles) + " cycles"
	if h.TurnCycles == 1 {
		turn = "1 cycle"
	}
	return fmt.Sprintf("A warp issues for %s, then waits %s for memory", turn, figure.Count(h.Latency))
}

// Latency shows so many warps taking turns to issue while the others wait for
// memory. The first three arguments are those of [gpumodel.HideLatency].
func Latency(latency, instructions int, issueRate float64, warps int) *Figure {
	const (
		mostWarps = 256
		mostShown = 12
		rounds    = 3 // in which each warp has one turn
	)
	h, err := gpumodel.HideLatency(latency, instructions, issueRate)
	if err != nil {
		return failed(err)
	}
	if warps < 1 || warps > mostWarps {
		return failf("the turns of 1 to %d warps can be drawn, not of %d; LatencyCurve covers any number",
			mostWarps, warps)
	}
	// The picture ends where one more round would start.
	turns := h.Turns(warps, rounds+1)
	end := turns[rounds*warps].Start
	turns = turns[:rounds*warps]

	timeline := &figure.Timeline{Time: figure.Axis{Label: "Cycles", Max: end}}
	shown := pick(warps, mostShown)
	for _, warp := range shown {
		lane := figure.Lane{Label: ellipsis}
		if warp != leftOut {
			lane = warpLane(turns, warp, warps, end)
		}
		timeline.Lanes = append(timeline.Lanes, lane)
	}
	spacer := figure.Lane{Label: " "}
	timeline.Lanes = append(timeline.Lanes, spacer, issueLane(turns, end))

	spec := figure.Figure{
		Note:     illustrationNote,
		Timeline: timeline,
		Data:     turnsTable(turns),
		Legend: []figure.Key{
			{Label: "issuing", Tone: figure.Solid},
			{Label: "waiting for memory", Tone: figure.Orange},
			{Label: "ready", Tone: figure.Quiet},
		},
	}
	spec.Title, spec.Subtitle = latencyHeading(h, warps)
	if h.IdleShare(warps) > 0 {
		spec.Legend = append(spec.Legend, figure.Key{Label: "SM idle", Tone: figure.Gap})
	}
	if isSummary(shown) {
		spec.Note += " " + summaryNote
	}
	return newFigure(spec)
}

func latencyHeading(h gpumodel.LatencyHiding, warps int) (title, subtitle string) {
	resident := count(warps, "warp")
	needed := count(h.WarpsToHide, "warp")
	if warps >= h.WarpsToHide {
		return fmt.Sprintf("With %s, the SM is never idle", resident),
			fmt.Sprintf("%s; it takes %s to hide that", latencyWords(h), needed)
	}
	return fmt.Sprintf("With %s, the SM is idle %s of the time", resident, prose.Percent(h.IdleShare(warps))),
		fmt.Sprintf("%s; %s would hide that", latencyWords(h), needed)
}

func turnsTable(turns []gpumodel.Turn) [][]string {
	data := [][]string{{"warp", "start", "end", "ready"}}
	for _, turn := range turns {
		if turn.End > turn.Start {
			data = append(data, prose.Row(turn.Warp, turn.Start, turn.End, turn.Ready))
		}
	}
	return data
}

// issueLane shows which warp the SM issues for, and when it has none.
func issueLane(turns []gpumodel.Turn, end float64) figure.Lane {
	lane := figure.Lane{Label: "the SM"}
	freeFrom := 0.0
	idleUntil := func(time float64) {
		if time-freeFrom > end*negligible {
			lane.Periods = append(lane.Periods, period(freeFrom, time, figure.Gap, "idle", "no warp is ready"))
		}
	}
	for _, turn := range turns {
		idleUntil(turn.Start)
		if turn.End > turn.Start {
			warp := strconv.Itoa(turn.Warp)
			issuing := period(turn.Start, turn.End, figure.Solid, warp, "warp "+warp+" issues")
			lane.Periods = append(lane.Periods, issuing)
		}
		freeFrom = turn.End
	}
	idleUntil(end)
	return lane
}

// warpLane shows what one of so many warps does: it is ready, issues and waits, round after round.
func warpLane(turns []gpumodel.Turn, warp, warps int, end float64) figure.Lane {
	lane := figure.Lane{Label: "warp " + strconv.Itoa(warp)}
	add := func(from, to float64, tone figure.Tone, doing string) {
		if min(to, end)-from > end*negligible {
			tip := fmt.Sprintf("warp %d %s from cycle %s to %s", warp, doing, figure.Number(from), figure.Number(to))
			lane.Periods = append(lane.Periods, period(from, to, tone, "", tip))
		}
	}
	readyFrom := 0.0
	for i := warp; i < len(turns); i += warps {
		turn := turns[i]
		add(readyFrom, turn.Start, figure.Quiet, "is ready")
		add(turn.Start, turn.End, figure.Solid, "issues")
		add(turn.End, turn.Ready, figure.Orange, "waits for memory")
		readyFrom = turn.Ready
	}
	add(readyFrom, end, figure.Quiet, "is ready")
	return lane
}

// LatencyCurve plots an SM's idle cycles against the warps that it holds. Its
// arguments are those of [gpumodel.HideLatency].
func LatencyCurve(latency, instructions int, issueRate float64) *Figure {
	h, err := gpumodel.HideLatency(latency, instructions, issueRate)
	if err != nil {
		return failed(err)
	}
	enough := h.WarpsToHide
	most := max(8, enough+enough/3)
	// A long curve is sampled in steps, one of which lands on the bend.
	step := 1 + enough/64
	first := 1 + (enough-1)%step

	series := figure.Series{Name: "Idle cycles", Tone: figure.Solid}
	data := [][]string{{"warps", "idle_share"}}
	for warps := first; warps <= most; warps += step {
		idle := h.IdleShare(warps)
		series.Points = append(series.Points, figure.Point{
			X:   float64(warps),
			Y:   100 * idle,
			Tip: count(warps, "warp") + ": " + prose.Percent(idle) + " idle",
		})
		data = append(data, prose.Row(warps, idle))
	}
	return newFigure(figure.Figure{
		Title:    "More warps hide the wait",
		Subtitle: latencyWords(h),
		Note:     illustrationNote,
		Alt: fmt.Sprintf("With one warp %s of cycles are idle, and with %s none is.",
			prose.Percent(h.IdleShare(1)), count(enough, "warp")),
		Data: data,
		Plot: &figure.Plot{
			X:      binaryAxis("Resident warps", float64(most)),
			Y:      percentAxis("Idle cycles"),
			Series: []figure.Series{series},
			Marks:  []figure.Mark{{X: float64(enough), Label: count(enough, "warp") + "\nno cycle is idle"}},
		},
	})
}
