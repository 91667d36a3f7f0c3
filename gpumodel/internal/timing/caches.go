package timing

import "github.com/warpbook/warpbook/gpumodel/internal/engine"

// A load finds its sector in one of three places. The first time in a launch, it is in memory. The first time in a
// block, it is in the far cache, which all the SMs share. After that it is in the SM's own cache, and so is all of an
// allocation that fits there. No cache is taken to run out of room.

// misses says which shares of an allocation's loads go past the SM's own cache, and past the far one too.
type misses struct{ near, far float64 }

func missesOf(run *engine.Run, spread Spread, track *engine.Track, loads engine.Cost) misses {
	if loads.Transactions == 0 {
		return misses{}
	}
	sectors := float64(loads.Transactions)
	distinct := track.Distinct[engine.Load]
	m := misses{near: 1}
	if sample := track.Sample; sample.Sectors > 0 {
		m.near = float64(sample.Distinct) / float64(sample.Sectors)
	}
	if distinct*run.SegmentSize <= nearCacheBytes {
		m.near = min(m.near, float64(distinct*spread.SMsInUse)/sectors)
	}
	fetches := bytesMoved(run, track, engine.Load) / fetchBytes
	asked := max(float64(loads.Lines), sectors*float64(run.SegmentSize)/fetchBytes)
	m.far = min(fetches/asked, 1)
	m.near = max(m.near, m.far)
	return m
}

// fetchBytes is the least that the memory gives at once.
const fetchBytes = 64

func bytesMoved(run *engine.Run, track *engine.Track, op engine.Op) float64 {
	if op != engine.Store && 2*run.SegmentSize == fetchBytes {
		return float64(track.Pairs[op] * fetchBytes)
	}
	return float64(track.Distinct[op] * run.SegmentSize)
}

// setWaitCycles gives each wait its time. A wait lasts as long as its slowest load, and the slow loads are taken to be
// spread over as many of the waits as they can be.
func (c *Counts) setWaitCycles(card Card) {
	var waits, pastNear, pastFar float64
	for _, line := range c.Lines {
		if line.loadsGlobal {
			waits += line.Waits
			pastNear += line.pastNear
			pastFar += line.pastFar
		}
		if line.Waits > 0 {
			pastNear += line.atomicRequests // They are carried out in the far cache.
		}
	}
	pastFar = min(pastFar, waits)
	pastNear = min(pastNear, waits)
	all := pastFar*memoryNanoseconds*card.cyclesPerNanosecond() +
		(pastNear-pastFar)*farCacheCycles +
		(waits-pastNear)*nearCacheCycles
	for _, line := range c.Lines {
		switch {
		case line.loadsGlobal && waits > 0:
			line.WaitCycles = all * line.Waits / waits
		case line.Shared.Requests+line.Constant.Requests > 0: // by way of a pointer that might have led anywhere
			line.WaitCycles = nearCacheCycles * line.Waits
		}
	}
}
