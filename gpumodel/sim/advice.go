package sim

import (
	"cmp"
	"fmt"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/timing"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file says what to try against the bound that binds. Each piece of advice is given only where the counts show
// that the launch does not follow it yet.

func adviceOnBlocks(t *timing.Estimate) string {
	const usualThreads = 256
	if t.ThreadsPerBlock < usualThreads {
		return fmt.Sprintf("Blocks of %s end sooner than the card can start new ones. Try blocks of %d.",
			prose.Count(t.ThreadsPerBlock, "thread"), usualThreads)
	}
	return "Each block has little to do. Give each thread several elements, so that fewer blocks are needed."
}

// adviceOnSpread is empty if the SMs share the work evenly.
func adviceOnSpread(t *timing.Estimate) string {
	const fewInUse = 0.75
	cure := "Launch more blocks: make them smaller, or give each thread less to do."
	if t.WarpsPerBlock == 1 {
		cure = "Launch more blocks, and give each thread less to do."
	}
	switch {
	case float64(t.SMsInUse) < fewInUse*float64(t.SMs) && t.GuessedSMs:
		return fmt.Sprintf("A block runs on one SM, so this launch can use only %d. %s", t.SMsInUse, cure)
	case float64(t.SMsInUse) < fewInUse*float64(t.SMs):
		return fmt.Sprintf("A block runs on one SM, so only %d of the %d SMs %s work. %s",
			t.SMsInUse, t.SMs, prose.Agree(t.SMsInUse, "has", "have"), cure)
	case isUneven(t):
		return fmt.Sprintf("The busiest SM has %s times an even share of the work, and the others wait for it. %s",
			about(unevenness(t)), cure)
	}
	return ""
}

// fewAtWork is the share of lanes below which their idleness is worth a word.
const fewAtWork = 0.6

// adviceOnLanes is empty if most lanes are at work on the bound's line.
func adviceOnLanes(t *timing.Estimate) string {
	bound := t.Bounds[t.Binding]
	switch {
	case threadUse(t, bound) < fewAtWork:
		return fmt.Sprintf("Only %s of a warp's threads are at work there, since they part at a branch or a loop. "+
			"Let neighbouring threads take the same path.", prose.Percent(threadUse(t, bound)))
	case laneUse(bound) < fewAtWork && t.ThreadsPerBlock%gpumodel.WarpSize != 0:
		return fmt.Sprintf("A warp has 32 lanes, and blocks of %s leave many idle. Use a multiple of 32.",
			prose.Count(t.ThreadsPerBlock, "thread"))
	}
	return ""
}

func adviceOnInstructions(t *timing.Estimate) string {
	last := "The SMs are kept busy, so only less arithmetic would help: fewer turns, divisions or library functions."
	if line := t.Bounds[timing.Instructions].Line; line != nil && line.Doubles > 0 {
		last = "That line computes in doubles, which take longer than floats, as does each conversion. " +
			"Use floats if they are exact enough, and write their constants as `0.5f`."
	}
	return cmp.Or(adviceOnSpread(t), adviceOnLanes(t), last)
}

func adviceOnBandwidth(t *timing.Estimate) string {
	if t.Bounds[timing.Bandwidth].Line.HostBytes > 0 {
		return "That memory is the host's, and the link to it is far slower than the card's own memory. " +
			"Keep the data on the device if it is used more than once."
	}
	const muchWaste = 1.5
	used := float64(t.Total.Global.Bytes)
	if used > 0 && t.Total.Bytes > muchWaste*used {
		return fmt.Sprintf("Memory moves whole sectors, and the threads use only %s of the bytes that are moved. "+
			"Keep the elements that they use side by side.", prose.Percent(used/t.Total.Bytes))
	}
	return "The launch is near the memory's limit, so only moving fewer bytes would help: " +
		"use smaller types, or join it with the kernel before or after."
}

func adviceOnSectors(t *timing.Estimate) string {
	line := t.Bounds[timing.Sectors].Line
	global, constant := line.Global, line.Constant
	switch {
	case constant.Turns > 2*constant.Requests && constant.Turns > global.Lines:
		return "Constant memory gives a warp one address at a time. " +
			"Keep a table whose index differs between threads in shared or global memory."
	case global.Lines > 2*global.Requests && global.Transactions > global.Ideal:
		return fmt.Sprintf("A request there touches %s, where %s could carry its bytes. "+
			"Let threads with neighbouring `threadIdx.x` use neighbouring elements, "+
			"by way of shared memory if need be.",
			quantity(perRequest(global.Transactions, global.Requests), "sector"),
			about(perRequest(global.Ideal, global.Requests)))
	case float64(global.Bytes) < 2*line.Bytes:
		return cmp.Or(adviceOnSpread(t), adviceOnLanes(t),
			"Each request carries little. Let a thread take several neighbouring elements in one access.")
	}
	return cmp.Or(adviceOnSpread(t),
		"The accesses are not scattered, but the same elements are used again and again. "+
			"Keep them in a thread's own variables, or in shared memory.")
}

func adviceOnBanks(t *timing.Estimate) string {
	const manyConflicts = 1.5
	shared := t.Bounds[timing.Banks].Line.Shared
	if float64(shared.Transactions) > manyConflicts*float64(shared.Ideal) {
		return fmt.Sprintf("Bank conflicts make a request there take %s. "+
			"Let neighbouring threads use neighbouring words, or pad each row of a tile by one element.",
			quantity(perRequest(shared.Transactions, shared.Requests), "wavefront"))
	}
	return cmp.Or(adviceOnSpread(t), adviceOnLanes(t),
		"There are few bank conflicts, but many accesses. "+
			"Let each thread keep what it reads, and use it several times.")
}

func adviceOnAtomics(t *timing.Estimate) string {
	if !t.Bounds[timing.Atomics].Line.AtomicsMeet {
		return "These atomics seldom meet, but each takes longer than a plain access. " +
			"Sum in a variable and make one at the end, or none where only one thread updates an element."
	}
	if atomicsAreShared(t) {
		return "Lanes that update one word of shared memory take turns. " +
			"Combine a warp's values first, with shuffles or a tree."
	}
	if t.Total.Shared.Requests > 0 {
		return "Atomics on the same few addresses take turns. Launch fewer blocks, and let each combine more elements."
	}
	return "Atomics on the same few addresses take turns. " +
		"Combine a block's values in shared memory first, and let it make one atomic for each result."
}

func adviceOnWaiting(t *timing.Estimate) string {
	warps := t.AtOnce * t.WarpsPerBlock
	hasRoom := 2*warps <= t.MaxWarpsPerSM()
	isOneWarp := t.Blocks*t.WarpsPerBlock == 1
	switch {
	case isOneWarp && threadUse(t, t.Bounds[timing.Waiting]) < fewAtWork:
		return "The threads of one warp take turns where they part at a branch. Put those that part in different warps."
	case hasRoom && t.Waves == 1:
		return fmt.Sprintf("The busiest SM has %s and room for %d, so little runs while one waits. "+
			"Launch more threads, and give each less to do.", prose.Count(warps, "warp"), t.MaxWarpsPerSM())
	case hasRoom && t.Occupancy.IsLimitedBy(gpumodel.LimitBlocks):
		return fmt.Sprintf("An SM holds at most %d blocks, and so only %s of these. Use larger blocks.",
			t.MaxBlocksPerSM, prose.Count(warps, "warp"))
	case hasRoom && t.Occupancy.IsLimitedBy(gpumodel.LimitSharedMem):
		return fmt.Sprintf("Shared memory leaves room for only %s on an SM. Use less of it in a block.",
			prose.Count(warps, "warp"))
	case hasRoom && t.Occupancy.IsLimitedBy(gpumodel.LimitRegisters):
		return fmt.Sprintf("Registers leave room for only %s on an SM. Use fewer in a thread.",
			prose.Count(warps, "warp"))
	case t.Total.WaitCycles > t.Total.Cycles:
		return cmp.Or(adviceOnLanes(t),
			"Each warp mostly waits for memory. Let a thread load several elements before it uses any.")
	}
	return cmp.Or(adviceOnLanes(t),
		"Each block is a long chain of steps that wait for each other. Shorten it, or share it among more threads.")
}
