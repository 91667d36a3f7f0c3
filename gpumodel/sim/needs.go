package sim

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/timing"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file has the words for each need: its working, and the factors by which two launches' needs can differ.

type needWords struct {
	need    Need
	title   string
	working func(*timing.Estimate, timing.Bound) string
	// factors come in the same order for every launch, with the most telling first.
	factors func(*timing.Estimate, timing.Bound) []factor
	advice  func(*timing.Estimate) string
}

// A factor is one reason for the size of a bound.
type factor struct {
	weight float64 // The bound grows in step with it.
	clause string  // with the launch as its subject, as in "uses 4 of the 132 SMs"
}

func factorOf(weight float64, format string, args ...any) factor {
	return factor{weight: weight, clause: fmt.Sprintf(format, args...)}
}

var needs = [timing.KindCount]needWords{
	timing.Launching: {
		need:    NeedLaunch,
		title:   "the launch itself",
		working: func(*timing.Estimate, timing.Bound) string { return "the same for every launch" },
		factors: func(*timing.Estimate, timing.Bound) []factor { return nil },
		advice:  func(*timing.Estimate) string { return "To compare kernels, give them more work." },
	},
	timing.Blocks: {
		need:  NeedBlocks,
		title: "starting blocks",
		working: func(t *timing.Estimate, _ timing.Bound) string {
			return prose.Count(t.Blocks, "block") + ", started one at a time"
		},
		factors: func(t *timing.Estimate, b timing.Bound) []factor {
			return []factor{factorOf(b.Count, "starts %s", prose.Count(t.Blocks, "block"))}
		},
		advice: adviceOnBlocks,
	},
	timing.Instructions: {
		need:  NeedInstructions,
		title: "issuing instructions",
		working: func(t *timing.Estimate, b timing.Bound) string {
			if doublesBind(t) {
				return onBusiest(t, t.Total.Doubles, "warp instructions on doubles",
					float64(t.Rates.DoublesPerSM)/gpumodel.WarpSize)
			}
			return onBusiest(t, b.Count, "warp instructions", t.IssueRate())
		},
		factors: func(t *timing.Estimate, b timing.Bound) []factor {
			return []factor{
				spreadFactor(t),
				laneFactor(t, b),
				doublesFactor(t),
				factorOf(b.Count, "issues %s warp instructions", about(b.Count)),
			}
		},
		advice: adviceOnInstructions,
	},
	timing.Bandwidth: {
		need:  NeedBandwidth,
		title: "memory bandwidth",
		working: func(t *timing.Estimate, b timing.Bound) string {
			if t.Total.HostBytes > 0 {
				return fmt.Sprintf("%s bytes, %s of them over the link to the host",
					about(b.Count), about(t.Total.HostBytes))
			}
			if t.IsGuessed {
				return about(b.Count) + " bytes"
			}
			return fmt.Sprintf("%s bytes, at %d GB/s", about(b.Count), t.Rates.BandwidthGBs)
		},
		factors: func(t *timing.Estimate, b timing.Bound) []factor {
			return []factor{
				factorOf(t.Total.HostBytes, "moves %s bytes of the host's memory", about(t.Total.HostBytes)),
				factorOf(b.Count, "moves %s bytes", about(b.Count)),
			}
		},
		advice: adviceOnBandwidth,
	},
	timing.Sectors: {
		need:  NeedSectors,
		title: "sectors through the caches",
		working: func(t *timing.Estimate, b timing.Bound) string {
			if t.FarCacheBinds() {
				return fmt.Sprintf("%s passes through the L2 cache, at one a cycle for each SM", about(b.Count))
			}
			return onBusiest(t, b.Count, "passes through the L1 cache", 1)
		},
		factors: func(t *timing.Estimate, _ timing.Bound) []factor {
			global := t.Total.Global
			requests := float64(global.Requests)
			sectors := perRequest(global.Transactions, global.Requests)
			return []factor{
				spreadFactor(t),
				constantFactor(t),
				factorOf(sectors, "touches %s a request", quantity(sectors, "sector")),
				factorOf(requests, "makes %s requests to global memory", about(requests)),
			}
		},
		advice: adviceOnSectors,
	},
	timing.Banks: {
		need:    NeedBanks,
		title:   "shared memory's banks",
		working: func(t *timing.Estimate, b timing.Bound) string { return onBusiest(t, b.Count, "wavefronts", 1) },
		factors: func(t *timing.Estimate, _ timing.Bound) []factor {
			shared := t.Total.Shared
			requests := factorOf(float64(shared.Requests), "makes %s requests to shared memory",
				about(float64(shared.Requests)))
			if shared.Requests == 0 {
				requests.clause = "uses no shared memory"
				return []factor{spreadFactor(t), {weight: 1, clause: requests.clause}, requests}
			}
			wavefronts := perRequest(shared.Transactions, shared.Requests)
			conflicts := factorOf(wavefronts, "takes %s a request", quantity(wavefronts, "wavefront"))
			return []factor{spreadFactor(t), conflicts, requests}
		},
		advice: adviceOnBanks,
	},
	timing.Atomics: {
		need:  NeedAtomics,
		title: "atomics that meet",
		working: func(t *timing.Estimate, b timing.Bound) string {
			if atomicsAreShared(t) {
				return about(b.Count*t.BusiestShare) + " turns in the busiest SM's shared memory"
			}
			return about(t.Total.QueuedTurns) + " turns at the busiest place in global memory"
		},
		factors: func(t *timing.Estimate, b timing.Bound) []factor {
			switch {
			case b.Count == 0:
				return []factor{{clause: "has none that take turns"}}
			case atomicsAreShared(t):
				return []factor{factorOf(b.Nanoseconds, "has %s that take turns in shared memory", about(b.Count))}
			}
			return []factor{factorOf(b.Nanoseconds, "has %s that take turns at one place", about(t.Total.QueuedTurns))}
		},
		advice: adviceOnAtomics,
	},
	timing.Waiting: {
		need:  NeedWaiting,
		title: "waits that are not hidden",
		working: func(t *timing.Estimate, b timing.Bound) string {
			return fmt.Sprintf("%s of up to %s on an SM, each of %s cycles",
				quantity(t.Waves, "wave"), prose.Count(t.AtOnce*t.WarpsPerBlock, "warp"), about(b.Count))
		},
		factors: func(t *timing.Estimate, b timing.Bound) []factor {
			warps := min(t.Blocks, t.AtOnce*t.SMs) * t.WarpsPerBlock
			waits := t.Total.Waits / float64(t.Blocks*t.WarpsPerBlock)
			return []factor{
				laneFactor(t, b),
				factorOf(1/float64(warps), "has %s on the card at once", prose.Count(warps, "warp")),
				factorOf(waits, "waits for memory %s in each warp", quantity(waits, "time")),
				factorOf(t.Waves, "runs in %s", quantity(t.Waves, "wave")),
				factorOf(b.Count, "takes %s cycles for a block", about(b.Count)),
			}
		},
		advice: adviceOnWaiting,
	},
	timing.LongestWarp: {
		need:    NeedLongestWarp,
		title:   "the longest warp",
		working: func(_ *timing.Estimate, b timing.Bound) string { return about(b.Count) + " cycles" },
		factors: func(_ *timing.Estimate, b timing.Bound) []factor {
			return []factor{factorOf(b.Count, "has one of %s cycles", about(b.Count))}
		},
		advice: func(*timing.Estimate) string {
			return "A few warps have far more to do than the rest. Share their work among more threads."
		},
	},
}

// quantity is [prose.Count] for a number that is rounded.
func quantity(x float64, noun string) string {
	if twoDigits(x) == 1 {
		return "1 " + noun
	}
	return about(x) + " " + noun + "s"
}

func perRequest(count, requests int) float64 { return float64(count) / float64(max(requests, 1)) }

// onBusiest gives the working of something that each SM does for its own blocks.
func onBusiest(t *timing.Estimate, all float64, what string, perCycle float64) string {
	return fmt.Sprintf("%s %s on the busiest SM, at %s a cycle", about(all*t.BusiestShare), what, about(perCycle))
}

func spreadFactor(t *timing.Estimate) factor {
	spread := factor{weight: t.BusiestShare}
	switch {
	case t.Blocks > t.SMs && isUneven(t):
		spread.clause = fmt.Sprintf("gives its busiest SM %s times an even share", about(unevenness(t)))
	case t.GuessedSMs:
		spread.clause = "has " + prose.Count(t.Blocks, "block") + " to share among the SMs"
	default:
		spread.clause = fmt.Sprintf("uses %d of the %s", t.SMsInUse, prose.Count(t.SMs, "SM"))
	}
	return spread
}

// unevenness returns how many times its even share the busiest SM has, among those in use.
func unevenness(t *timing.Estimate) float64 { return t.BusiestShare * float64(t.SMsInUse) }

func isUneven(t *timing.Estimate) bool { return unevenness(t) > 1.3 }

// laneUse returns the share of a warp's 32 lanes that were active on a bound's line, or 1 if that is not known.
func laneUse(b timing.Bound) float64 {
	if b.Line == nil || b.Line.Runs == 0 {
		return 1
	}
	return float64(b.Line.Lanes) / float64(b.Line.Runs*gpumodel.WarpSize)
}

// threadUse is laneUse among the lanes that have a thread. It is below 1 where threads part at a branch.
func threadUse(t *timing.Estimate, b timing.Bound) float64 {
	return min(laneUse(b)*float64(t.WarpsPerBlock*gpumodel.WarpSize)/float64(t.ThreadsPerBlock), 1)
}

func laneFactor(t *timing.Estimate, b timing.Bound) factor {
	const nearlyAll = 0.9
	use := threadUse(t, b)
	if use > nearlyAll {
		return factor{weight: 1 / use, clause: "keeps each warp's threads together"}
	}
	return factorOf(1/use, "has %s of a warp's threads at work, since they part at a branch", prose.Percent(use))
}

func doublesBind(t *timing.Estimate) bool {
	return t.DoubleCycles(&t.Total) > t.Bounds[timing.Instructions].Count/t.IssueRate()
}

func doublesFactor(t *timing.Estimate) factor {
	weight := max(t.DoubleCycles(&t.Total)/(t.Bounds[timing.Instructions].Count/t.IssueRate()), 1)
	if t.Total.Doubles == 0 {
		return factor{weight: weight, clause: "uses no doubles"}
	}
	return factorOf(weight, "issues %s warp instructions on doubles", about(t.Total.Doubles))
}

func constantFactor(t *timing.Estimate) factor {
	addresses := max(perRequest(t.Total.Constant.Turns, t.Total.Constant.Requests), 1)
	if t.Total.Constant.Requests == 0 {
		return factor{weight: 1, clause: "has no such reads"}
	}
	return factorOf(addresses, "reads %s of constant memory in a request", quantity(addresses, "place"))
}

func atomicsAreShared(t *timing.Estimate) bool {
	return t.Total.SharedAtomics*t.BusiestShare > t.Total.AtomicCycles
}
