package timing

import (
	"cmp"

	"github.com/warpbook/warpbook/gpumodel"
)

// What every card is taken to have in common. The figures are rounded from timings on an H100.
const (
	launchNanoseconds = 2000
	memoryNanoseconds = 380 // for a load that no cache holds

	cyclesPerBlock   = 1.2 // The whole card starts one block at a time.
	blockStartCycles = 300 // from a block's end until the next runs in its place
	warpInstructions = 8   // to read the built-in variables and the arguments, and to end

	nearCacheCycles = 35 // for a load from an SM's own cache, or from shared memory
	farCacheCycles  = 260
	nearCacheBytes  = 128 << 10

	// A load takes a cycle for each line in the SM's own cache. What goes past that takes one for each line and each
	// sector in the far cache, which keeps pace with all the SMs. A store goes through both, and its lines take longer.
	nearCyclesPerStore = 2
	farCyclesPerStore  = 4
	cyclesPerConstant  = 2 // for each address of a request

	cyclesPerAtomic      = 1.5 // for each turn at one sector of global memory
	cyclesPerFloatAtomic = 3.5 // if each adds to what the one before left
	bytesPerAtomicQueue  = 512 // Atomics so far apart do not wait for each other.
	sharedFloatTries     = 10  // Shared memory adds floats in a loop that swaps until it succeeds.

	copyNanoseconds = 6000
	pinnedShare     = 0.7 // of the link's published rate
	pageableGBs     = 10  // at which the driver stages memory that is not pinned
)

// A Card is a device, with a stand-in for whatever is not known of it.
type Card struct {
	gpumodel.Device
	// IsGuessed says that it has a stand-in, so that only ratios of its times mean anything.
	IsGuessed  bool
	GuessedSMs bool
}

// The figures of a middling card, which stand in for those that are not known.
const (
	standInSMs        = 40
	standInCores      = 64
	standInClockMHz   = 1500
	standInGBsPerSM   = 10
	standInDoubles    = 8
	standInLinkGBs    = 16
	standInWarpsPerSM = 32
)

// CardOf returns the card for a device.
func CardOf(d gpumodel.Device) Card {
	c := Card{Device: d, IsGuessed: min(d.SMs, d.CoresPerSM, d.Rates.ClockMHz, d.Rates.BandwidthGBs) <= 0}
	or := func(figure, standIn int) int { return cmp.Or(max(figure, 0), standIn) }
	c.GuessedSMs = d.SMs <= 0
	c.SMs = or(d.SMs, standInSMs)
	c.CoresPerSM = or(d.CoresPerSM, standInCores)
	c.Rates = gpumodel.Rates{
		ClockMHz:     or(d.Rates.ClockMHz, standInClockMHz),
		BandwidthGBs: or(d.Rates.BandwidthGBs, standInGBsPerSM*c.SMs),
		DoublesPerSM: or(d.Rates.DoublesPerSM, standInDoubles),
		LinkGBs:      or(d.Rates.LinkGBs, standInLinkGBs),
	}
	return c
}

// IsChecked reports whether the estimate has been compared with a real card of these figures.
func (c Card) IsChecked() bool {
	return c.CC == "9.0" && c.SMs == 132 && c.Rates.ClockMHz == 1980 && c.Rates.BandwidthGBs == 3352
}

func (c Card) cyclesPerNanosecond() float64 { return float64(c.Rates.ClockMHz) / 1000 }

// nanosecondsToMove is for bytes of global memory. A GB/s is a byte in a nanosecond.
func (c Card) nanosecondsToMove(bytes float64) float64 { return bytes / float64(c.Rates.BandwidthGBs) }

func (c Card) linkRate() float64 { return pinnedShare * float64(c.Rates.LinkGBs) }

// OverLink returns the nanoseconds of a copy between the host and the device.
func (c Card) OverLink(bytes float64, isPinned bool) float64 {
	rate := c.linkRate()
	if !isPinned {
		rate = 1 / (1/rate + 1.0/pageableGBs)
	}
	return copyNanoseconds + bytes/rate
}

// AtPeak returns the nanoseconds of work that the simulator does not follow, such as a memset or a product in cuBLAS.
// It reads and writes so many bytes in all, and does so many multiply-adds.
func (c Card) AtPeak(bytes, multiplyAdds float64, onDoubles bool) float64 {
	perSM := c.CoresPerSM
	if onDoubles {
		perSM = c.Rates.DoublesPerSM
	}
	computing := multiplyAdds / float64(perSM*c.SMs) / c.cyclesPerNanosecond()
	return launchNanoseconds + max(c.nanosecondsToMove(bytes), computing)
}
