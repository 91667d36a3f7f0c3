package sim

import (
	"fmt"

	"github.com/warpbook/warpbook/internal/prose"
)

// Roofline places a kernel between a card's two ceilings, arithmetic and memory.
type Roofline struct {
	FLOPs       float64 `json:"flops"`
	Bytes       float64 `json:"bytes"`        // of global memory, loaded and stored
	Peak        float64 `json:"peak"`         // GFLOP/s
	Bandwidth   float64 `json:"bandwidth"`    // GB/s
	Intensity   float64 `json:"intensity"`    // FLOP per byte
	Ridge       float64 `json:"ridge"`        // the intensity at which the ceilings meet
	Attainable  float64 `json:"attainable"`   // GFLOP/s, at best
	MemoryBound bool    `json:"memory_bound"` // bandwidth binds, not the peak rate
}

// NewRoofline places a kernel of so many FLOPs and bytes on a card with a peak
// rate in GFLOP/s and a bandwidth in GB/s.
func NewRoofline(flops, bytes, peak, bandwidth float64) (Roofline, error) {
	for _, figure := range []struct {
		name  string
		value float64
	}{
		{"FLOP count", flops},
		{"count of global bytes", bytes},
		{"peak rate", peak},
		{"bandwidth", bandwidth},
	} {
		inRange := figure.value >= 1e-9 && figure.value <= 1e30 // and so not NaN
		if !inRange {
			return Roofline{}, fmt.Errorf("a roofline needs a %s above 0 and below 1e30, not %v",
				figure.name, figure.value)
		}
	}
	intensity := flops / bytes
	ridge := peak / bandwidth
	return Roofline{
		FLOPs:       flops,
		Bytes:       bytes,
		Peak:        peak,
		Bandwidth:   bandwidth,
		Intensity:   intensity,
		Ridge:       ridge,
		Attainable:  min(peak, intensity*bandwidth),
		MemoryBound: intensity < ridge,
	}, nil
}

// Roofline is [NewRoofline] with the bytes that this launch loaded and stored.
func (r *Report) Roofline(flops, peak, bandwidth float64) (Roofline, error) {
	return NewRoofline(flops, float64(r.BytesLoaded()+r.BytesStored()), peak, bandwidth)
}

func (r Roofline) String() string { return r.explain().String() }

// Markdown shows the working for a notebook.
func (r Roofline) Markdown() string { return r.explain().Markdown() }

func (r Roofline) explain() *prose.Doc {
	binds := "arithmetic"
	if r.MemoryBound {
		binds = "memory bandwidth"
	}
	var doc prose.Doc
	doc.Lead("At %.3g FLOP per byte, %s binds.", r.Intensity, binds)
	doc.List(
		fmt.Sprintf("%.0f FLOPs ÷ %.0f bytes of global memory = %.3g FLOP per byte.", r.FLOPs, r.Bytes, r.Intensity),
		fmt.Sprintf("The ceilings meet at %.6g GFLOP/s ÷ %.6g GB/s = %.3g FLOP per byte.",
			r.Peak, r.Bandwidth, r.Ridge),
		fmt.Sprintf("So the kernel can reach at most %.6g GFLOP/s, %s of the peak.",
			r.Attainable, prose.Percent(r.Attainable/r.Peak)))
	doc.Say("This is a bound from counts, not a timing. " +
		"It takes every load to reach memory; a real card's caches serve some.")
	return &doc
}
