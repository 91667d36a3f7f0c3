package course

import (
	"fmt"
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "transpose",
		Title:    "A coalesced transpose",
		Declares: "func transpose(t *sim.Thread, in, out *sim.Float32s, width, height int)",
		Prompt: "`in` has `height` rows of `width` elements; make `out` its transpose, " +
			"with `width` rows of `height`. Blocks of 16 × 16 cover `in`, one thread to an element. " +
			"Both the loads and the stores must be coalesced: about 4 sectors a request.",
		Hints: []string{
			"A direct copy reads along a row but writes down a column. Go through a 16 × 16 tile of shared memory.",
			"After the barrier, swap the block's x and y to find the tile's place in `out`, " +
				"but let {{`t.ThreadIdx.X`|`threadIdx.x`}} still run along a row.",
			"The turn happens in shared memory: write the tile by rows and read it by columns. " +
				"Guard the two halves separately.",
		},
		Rules: judge.Kernel{
			Right:      transpose,
			Property:   transposeProblem,
			Cases:      transposeCases,
			Random:     transposeRandom,
			Share:      evenShare(judge.Share{Reads: 1, Writes: 1, SharedReads: 1}),
			HowToShare: "Let each block move its own tile, and each thread one element of that.",
			Checks:     "Check that the tile is read turned, and that its place in `out` is turned too.",
			Cures: map[judge.Fault]string{
				{Kind: sim.OutOfBounds, In: judge.OwnArray}: "The tile has 16 rows. Give it room for all of " +
					"them, with their padding if they have any.",
				{Kind: sim.Uninitialized, In: judge.OwnArray}: "The thread reads a place in the tile " +
					"that no thread filled. It must read the tile turned, with row and column swapped, " +
					"under a guard for `out`'s own shape.",
				{Kind: sim.Race, In: judge.Output}: "Two threads store to the same element. A row of `out` has " +
					"`height` elements, and it has `width` rows: index it so, and guard the store by that shape.",
			},
		},
	})
}

func transpose(in trial.Input) []float64 {
	width, height := in.Args[0], in.Args[1]
	values := in.Arrays[0].Values
	out := make([]float64, width*height)
	for y := range height {
		for x := range width {
			out[x*height+y] = values[y*width+x]
		}
	}
	return out
}

// transposeProblem fails a kernel whose loads or stores take over half as many
// sectors again as the rows of its tiles have.
func transposeProblem(in trial.Input, out trial.Output) (name, problem string) {
	width, height := in.Args[0], in.Args[1]
	ragged := width%tileSize != 0 || height%tileSize != 0
	sides := []struct {
		name    string
		traffic sim.Traffic
		enough  int
	}{
		{"loads", out.Global.Loads, tileSectors(width, height)},
		{"stores", out.Global.Stores, tileSectors(height, width)},
		{"atomics", out.Global.Atomics, tileSectors(height, width)},
	}
	for _, side := range sides {
		if side.traffic.Transactions <= side.enough*3/2 {
			continue
		}
		// A thin matrix can be moved in many small requests, each of which is as the prompt asks.
		if ragged && side.traffic.PerRequest() <= raggedRequest {
			continue
		}
		return "uncoalesced", fmt.Sprintf("But the %s take %d sectors, %.3g a request, where %d would do. "+
			"Neighbouring threads must use neighbouring elements on both sides, in every tile.",
			side.name, side.traffic.Transactions, side.traffic.PerRequest(), side.enough)
	}
	return "", ""
}

// raggedRequest is the most sectors of a coalesced request: two rows of a tile that straddle three each.
const raggedRequest = 6

// tileSectors returns the sectors that it takes to move a matrix by one row of a tile at a time.
func tileSectors(width, height int) int {
	const perSector = sim.SectorSize / floatSize
	sectors := 0
	for y := range height {
		for x := 0; x < width; x += tileSize {
			first := y*width + x
			last := y*width + min(x+tileSize, width) - 1
			sectors += last/perSector - first/perSector + 1
		}
	}
	return sectors
}

func transposeCase(r *rand.Rand, width, height int) trial.Input {
	matrix := floats(r, width*height)
	return trial.Input{
		Launch: tiledLaunch(width, height),
		Args:   []int{width, height},
		Arrays: []trial.Array{matrix, unset(matrix.Len)},
	}
}

func transposeCases(r *rand.Rand) []trial.Input {
	return []trial.Input{
		transposeCase(r, 3, 2),
		transposeCase(r, 16, 16),
		transposeCase(r, 48, 32),
		transposeCase(r, 17, 35),
		transposeCase(r, 1, 20),
		transposeCase(r, 31, 30), // Its tiles at the edges are nearly full, so their traffic shows.
	}
}

func transposeRandom(r *rand.Rand) trial.Input {
	width := between(r, 1, 40)
	height := between(r, 1, 40)
	return transposeCase(r, width, height)
}
