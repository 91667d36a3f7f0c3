package gpumodel

import (
	"fmt"
	"math"

	"github.com/warpbook/warpbook/internal/prose"
)

// LatencyHiding illustrates why an SM holds many warps. Each warp issues a run
// of instructions, then waits for memory while the others take their turns.
type LatencyHiding struct {
	Latency      int     `json:"latency"`      // cycles that a warp waits
	Instructions int     `json:"instructions"` // that a warp issues between waits
	IssueRate    float64 `json:"issue_rate"`   // warp instructions that the SM issues in a cycle
	TurnCycles   float64 `json:"turn_cycles"`  // Instructions ÷ IssueRate
	// WarpsToHide is the fewest that leave no cycle idle, the waiting one included.
	WarpsToHide int `json:"warps_to_hide"`
}

// HideLatency returns the illustration for warps that wait latency cycles after
// every so many instructions. An SM that takes 4 cycles to issue one instruction
// for a warp has an issueRate of 0.25.
func HideLatency(latency, instructions int, issueRate float64) (LatencyHiding, error) {
	if err := checkLatencyFigures(latency, instructions, issueRate); err != nil {
		return LatencyHiding{}, err
	}
	const slack = 1e-9 // A rate such as 1/3 is not exact, and its error must not round up to a warp.
	turnCycles := float64(instructions) / issueRate
	otherWarps := int(math.Ceil(float64(latency)/turnCycles - slack))
	return LatencyHiding{
		Latency:      latency,
		Instructions: instructions,
		IssueRate:    issueRate,
		TurnCycles:   turnCycles,
		WarpsToHide:  otherWarps + 1,
	}, nil
}

func checkLatencyFigures(latency, instructions int, issueRate float64) error {
	const most = 1_000_000
	rateInRange := issueRate >= 0.001 && issueRate <= 1000 // false for NaN too
	switch {
	case latency < 0 || latency > most:
		return fmt.Errorf("the latency must be from 0 to %d cycles, not %d", most, latency)
	case instructions < 1 || instructions > most:
		return fmt.Errorf("a warp must issue from 1 to %d instructions between waits, not %d", most, instructions)
	case !rateInRange:
		return fmt.Errorf("the issue rate must be from 0.001 to 1000 instructions a cycle, not %v; "+
			"for one in 4 cycles, write 0.25", issueRate)
	}
	return nil
}

// IdleShare returns the share of cycles, from 0 to 1, in which none of so many
// warps is ready.
func (h LatencyHiding) IdleShare(warps int) float64 {
	if warps >= h.WarpsToHide {
		return 0
	}
	// A round lasts until the first warp is ready again, and each warp has one turn in it.
	round := h.TurnCycles + float64(h.Latency)
	busy := float64(max(warps, 0)) * h.TurnCycles
	return 1 - busy/round
}

// Turn is one warp's run of instructions and the wait that follows, in cycles.
type Turn struct {
	Warp  int     `json:"warp"`
	Start float64 `json:"start"`
	End   float64 `json:"end"`   // it stops issuing and starts to wait
	Ready float64 `json:"ready"` // its data has arrived
}

// Turns returns the first rounds of so many warps, in time order. Both counts
// are capped at 256.
func (h LatencyHiding) Turns(warps, rounds int) []Turn {
	const most = 256
	warps = min(max(warps, 0), most)
	rounds = min(max(rounds, 0), most)
	turns := make([]Turn, 0, warps*rounds)
	warpReady := make([]float64, warps)
	smFree := 0.0
	for range rounds {
		for warp := range warps {
			start := max(smFree, warpReady[warp])
			smFree = start + h.TurnCycles
			warpReady[warp] = smFree + float64(h.Latency)
			turns = append(turns, Turn{Warp: warp, Start: start, End: smFree, Ready: warpReady[warp]})
		}
	}
	return turns
}

func (h LatencyHiding) String() string { return h.explain().String() }

// Markdown explains the illustration for a notebook.
func (h LatencyHiding) Markdown() string { return h.explain().Markdown() }

func (h LatencyHiding) explain() *prose.Doc {
	var doc prose.Doc
	doc.Lead("A wait of %s is hidden by %s.", prose.Count(h.Latency, "cycle"), prose.Count(h.WarpsToHide, "warp"))
	doc.Lines(
		fmt.Sprintf("A warp's turn is %s at %.4g a cycle: %.6g cycles.",
			prose.Count(h.Instructions, "instruction"), h.IssueRate, h.TurnCycles),
		fmt.Sprintf("While it waits, %d ÷ %.6g, rounded up, is %s to fill the gap. "+
			"With the waiting warp itself that is %d; some books give the first figure.",
			h.Latency, h.TurnCycles, prose.Count(h.WarpsToHide-1, "other warp"), h.WarpsToHide),
		"Switching costs nothing, because every resident warp keeps its own registers.")
	rows := [][]string{{"Resident warps", "Idle cycles"}}
	for warps := 1; warps < h.WarpsToHide; warps *= 2 {
		rows = append(rows, prose.Row(warps, prose.Percent(h.IdleShare(warps))))
	}
	doc.Table(append(rows, prose.Row(h.WarpsToHide, prose.Percent(0))))
	doc.Say("This is an illustration, not a measurement: real warps differ, and memory has a limited bandwidth too.")
	return &doc
}
