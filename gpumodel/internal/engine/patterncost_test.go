package engine

import (
	"math/rand/v2"
	"testing"
)

// slowCost counts one request's lines and turns straight from their definitions.
func slowCost(space Space, start int, offsets []int32) (lines, turns int) {
	const sectorBytes = 32
	linesSeen := map[int]bool{}
	onAddress, inBank, inSector := map[int]int{}, map[int]int{}, map[int]int{}
	for _, offset := range offsets {
		at := start + int(offset)
		linesSeen[(at/sectorBytes-(start+int(offsets[0]))/sectorBytes)>>lineShift] = true
		onAddress[at]++
		inBank[at/BankBytes%banks]++
		inSector[at/sectorBytes] = max(inSector[at/sectorBytes], onAddress[at])
	}
	if space == Shared {
		for _, lanes := range inBank {
			turns = max(turns, lanes)
		}
		return 0, turns
	}
	for _, lanes := range inSector {
		turns += lanes
	}
	return len(linesSeen), turns
}

func TestTablesCountWhatThePlainPathDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	run := &Run{segmentShift: 5}
	var costing Costing
	for range 5000 {
		p := Pattern{Size: BankBytes}
		p.Threads[random.IntN(3)] = random.Uint32() | 1<<random.IntN(warpSize)
		words := 1 << random.IntN(15)
		for range lanes(p.Threads[0] | p.Threads[1] | p.Threads[2]) {
			p.Offsets = append(p.Offsets, int32(p.Size*random.IntN(words)))
		}
		p.Span = p.Size * words
		space := []Space{Global, Shared}[random.IntN(2)]
		op := Op(random.IntN(opCount))
		start := p.Size * random.IntN(8)

		got := costing.Of(run, space, op, &p, start)
		if plain := costing.Of(run, space, op, p.LastingCopy(), start); got != plain {
			t.Fatalf("%v from %d costs %+v by the tables, and %+v without", p.Offsets, start, got, plain)
		}
		lines, turns := slowCost(space, start, p.Offsets)
		if got.Lines != lines || op == Atomic && got.Turns != turns {
			t.Fatalf("%v from %d costs %+v, want %d lines and %d turns", p.Offsets, start, got, lines, turns)
		}
	}
}
