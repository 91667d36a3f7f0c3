// Package probe lets the grader watch a simulated GPU's launches and change their order, and lets a
// notebook lend the GPU its cells, without that being a part of the GPU's API.
package probe

// Probes is what a GPU's later launches are asked to do. Request is the simulator's type for a
// warp-wide access.
type Probes[Request any] struct {
	// OnWait is called whenever a thread of a Go kernel is about to wait at a barrier.
	OnWait func()
	// OnRequest is shown the requests of every block, traced or not. Of a Go thread's accesses from
	// one place between two barriers, it sees the first few thousand.
	OnRequest func(Request)
	// Backwards takes the blocks from last to first, and likewise a block's threads in Go, or its
	// warps in CUDA C.
	Backwards bool
	// Overlapping has the blocks take turns at each barrier, in Go at each atomic too, and in CUDA C
	// before an atomicExch of anything but a constant.
	Overlapping bool
	// Source returns the text of a cell, for the stepper to list. It may be nil.
	Source func(name string) string
	// Show, unless it is nil, takes a finding that would otherwise be printed on standard error.
	Show func(finding any)
}

// A Handle holds probes. It has no exported method, so a type that embeds it under an unexported
// alias adds nothing to its own API. It is used only through [Holder], which the linter cannot see.
type Handle[Request any] struct{ held Probes[Request] } //nolint:unused

func (h *Handle[Request]) probes() *Probes[Request] { return &h.held } //nolint:unused

// A Holder is a pointer to a struct that embeds a [Handle].
type Holder[Request any] interface{ probes() *Probes[Request] }

// Of returns a holder's probes, to read or to set.
func Of[Request any](holder Holder[Request]) *Probes[Request] { return holder.probes() }
