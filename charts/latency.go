package charts

import (
	"fmt"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

const illustrationNote = "An illustration, not a measurement."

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
	const mostWarps, rounds = 256, 3
	h, err := gpumodel.HideLatency(latency, instructions, issueRate)
	if err != nil {
		return failed(err)
	}
	if warps < 1 || warps > mostWarps {
		return failf("the turns of 1 to %d warps can be drawn, not of %d; LatencyCurve covers any number", mostWarps, warps)
	}
	turns := h.Turns(warps, rounds+1)
	end := turns[rounds*warps].Start
	spec := figure.Figure{
		Title:    fmt.Sprintf("With %s, the SM is idle %s of the time", count(warps, "warp"), prose.Percent(h.IdleShare(warps))),
		Subtitle: fmt.Sprintf("%s; %s would hide that", latencyWords(h), count(h.WarpsToHide, "warp")),
		Note:     illustrationNote, Data: [][]string{{"warp", "start", "end", "ready"}},
		Timeline: &figure.Timeline{Time: figure.Axis{Label: "Cycles", Max: end}},
	}
	if warps >= h.WarpsToHide {
		spec.Title = fmt.Sprintf("With %s, the SM is never idle", count(warps, "warp"))
		spec.Subtitle = fmt.Sprintf("%s; it takes %s to hide that", latencyWords(h), count(h.WarpsToHide, "warp"))
	}
	turns = turns[:rounds*warps]
	sm, free := figure.Lane{Label: "the SM"}, 0.0
	for _, turn := range append(turns, gpumodel.Turn{Start: end, End: end}) {
		if turn.Start-free > end*1e-9 {
			sm.Periods = append(sm.Periods, period(free, turn.Start, figure.Gap, "idle", "no warp is ready"))
		}
		if free = turn.End; turn.End > turn.Start {
			sm.Periods = append(sm.Periods, period(turn.Start, turn.End, figure.Solid, strconv.Itoa(turn.Warp), fmt.Sprint("warp ", turn.Warp, " issues")))
			spec.Data = append(spec.Data, prose.Row(turn.Warp, turn.Start, turn.End, turn.Ready))
		}
	}
	shown := pick(warps, 12)
	for _, warp := range shown {
		lane := figure.Lane{Label: ellipsis}
		if warp != leftOut {
			lane = warpLane(turns, warp, warps, end)
		}
		spec.Timeline.Lanes = append(spec.Timeline.Lanes, lane)
	}
	spec.Timeline.Lanes = append(spec.Timeline.Lanes, figure.Lane{Label: " "}, sm)
	spec.Legend = []figure.Key{{Label: "issuing", Tone: figure.Solid}, {Label: "waiting for memory", Tone: figure.Orange}, {Label: "ready", Tone: figure.Quiet}}
	if h.IdleShare(warps) > 0 {
		spec.Legend = append(spec.Legend, figure.Key{Label: "SM idle", Tone: figure.Gap})
	}
	if isSummary(shown) {
		spec.Note += " " + summaryNote
	}
	return newFigure(spec)
}

func warpLane(turns []gpumodel.Turn, warp, warps int, end float64) figure.Lane {
	lane, ready := figure.Lane{Label: "warp " + strconv.Itoa(warp)}, 0.0
	add := func(from, to float64, tone figure.Tone, doing string) {
		if min(to, end)-from > end*1e-9 {
			tip := fmt.Sprintf("warp %d %s from cycle %s to %s", warp, doing, figure.Number(from), figure.Number(to))
			lane.Periods = append(lane.Periods, period(from, to, tone, "", tip))
		}
	}
	for i := warp; i < len(turns); i += warps {
		add(ready, turns[i].Start, figure.Quiet, "is ready")
		add(turns[i].Start, turns[i].End, figure.Solid, "issues")
		add(turns[i].End, turns[i].Ready, figure.Orange, "waits for memory")
		ready = turns[i].Ready
	}
	add(ready, end, figure.Quiet, "is ready")
	return lane
}

// LatencyCurve plots an SM's idle cycles against the warps that it holds. Its
// arguments are those of [gpumodel.HideLatency].
func LatencyCurve(latency, instructions int, issueRate float64) *Figure {
	h, err := gpumodel.HideLatency(latency, instructions, issueRate)
	if err != nil {
		return failed(err)
	}
	spec := figure.Figure{Title: "More warps hide the wait", Subtitle: latencyWords(h), Note: illustrationNote,
		Alt:  fmt.Sprintf("With one warp %s of cycles are idle, and with %s none is.", prose.Percent(h.IdleShare(1)), count(h.WarpsToHide, "warp")),
		Data: [][]string{{"warps", "idle_share"}}}
	series := figure.Series{Name: "Idle cycles", Tone: figure.Solid}
	most, step := max(8, h.WarpsToHide+h.WarpsToHide/3), 1+h.WarpsToHide/64
	for warps := 1 + (h.WarpsToHide-1)%step; warps <= most; warps += step {
		idle := h.IdleShare(warps)
		series.Points = append(series.Points, figure.Point{X: float64(warps), Y: 100 * idle, Tip: count(warps, "warp") + ": " + prose.Percent(idle) + " idle"})
		spec.Data = append(spec.Data, prose.Row(warps, idle))
	}
	spec.Plot = &figure.Plot{
		X: binaryAxis("Resident warps", float64(most)), Y: figure.Axis{Label: "Idle cycles", Max: 100, Step: 25, Unit: "%"},
		Series: []figure.Series{series}, Marks: []figure.Mark{{X: float64(h.WarpsToHide), Label: count(h.WarpsToHide, "warp") + "\nno cycle is idle"}},
	}
	return newFigure(spec)
}
