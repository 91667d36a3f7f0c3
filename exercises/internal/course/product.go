package course

import (
	"fmt"
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file has what the exercises on tiled matrix products share.

// These are parts of their prompts.
const (
	loadOnceTogether = "Each block may load an element of `a` or `b` from global memory only once. " +
		"Its threads share both the loading and the arithmetic."
	reuseTiles = "whole rows would not fit in shared memory, so go through them one tile at a time."
)

// A productShape is the sizes of c = a × b. The matrix a is rows × inner, and b is inner × cols.
type productShape struct{ rows, inner, cols int }

// shapeOf reads a kernel's arguments, which are the three sizes or one that stands for them all.
func shapeOf(sizes []int) productShape {
	if len(sizes) == 1 {
		return productShape{sizes[0], sizes[0], sizes[0]}
	}
	return productShape{sizes[0], sizes[1], sizes[2]}
}

func matMul(in trial.Input) []float64 {
	s := shapeOf(in.Args)
	a, b := in.Arrays[0].Values, in.Arrays[1].Values
	c := make([]float64, s.rows*s.cols)
	for row := range s.rows {
		for col := range s.cols {
			for k := range s.inner {
				c[row*s.cols+col] += a[row*s.inner+k] * b[k*s.cols+col]
			}
		}
	}
	return c
}

// A tiledProduct is a kernel whose blocks of 16 × 16 threads each work out a square tile of c.
type tiledProduct struct {
	side  int // of that tile
	sizes int // how many the kernel takes: one or three
}

// rules are given the sizes of the chosen cases. The last is one past the deepest tile that the prompt allows.
func (p tiledProduct) rules(chosen [][]int) judge.Kernel {
	return judge.Kernel{
		Right:    matMul,
		Property: p.problem,
		Scales:   p.scales,
		Cases: func(r *rand.Rand) (cases []trial.Input) {
			for _, sizes := range chosen {
				cases = append(cases, p.input(r, sizes...))
			}
			return cases
		},
		Random: p.random,
		Share:  p.share,
		HowToShare: "In each step, let each thread load its own part of each tile. " +
			"Let it work out its own part of `c`.",
		Checks: "Check that a tile's places outside the matrix hold 0, and that each matrix has a tile " +
			"of its own, under its own name.",
		Cures: map[judge.Fault]string{
			{Kind: sim.OutOfBounds, In: judge.Input}: "Each matrix has its own sizes. Multiply its row " +
				"by the length of its own rows, and guard both its row and its column.",
			{Kind: sim.Race, In: judge.Output}: "Two threads store to one element of `c`. Check " +
				"how many rows and columns a block covers, where its tile starts, and how long a row of `c` is.",
			{Kind: sim.Race, In: judge.OwnArray}: "Each step needs two barriers: after the tiles are loaded, " +
				"and after they are used. If both are there, two threads have one place in a tile: " +
				"an index runs past the end of its row, or two tiles have one name.",
		},
	}
}

// problem fails a kernel that loads more from global memory than tiles need.
func (p tiledProduct) problem(in trial.Input, out trial.Output) (name, problem string) {
	s, grid := shapeOf(in.Args), in.Launch.Grid
	limit := loadLimit{
		// Each element of a is needed by a row of blocks, and each of b by a column.
		enough: s.inner * (s.rows*grid.X + s.cols*grid.Y),
		// A tile that overhangs the matrix may take in other blocks' elements, once each.
		allowed: 2 * p.side * roundUp(s.inner, p.side) * grid.Count(),
		wayOut:  "Let a block load only its own rows of `a` and columns of `b`, into shared memory.",
	}
	// The prompt sets no limit on reading c.
	return limit.problem(elementsLoaded(out)-out.Work.OutputLoads-out.Work.OutputAtomics, out.Work.Reread)
}

// scales fails a kernel that keeps a block's whole strip of a or b in an array of fixed size.
// One whose room follows the sizes goes as far as the card lets it, and passes.
func (p tiledProduct) scales(in trial.Input, smallest, largest trial.Output) (name, problem string) {
	holding := largest.Work.Holding
	holdsStrip := holding.Elements >= p.side*shapeOf(in.Args).inner
	followsSize := holding.HasAllRoom || holding.Declared > smallest.Work.Holding.Declared
	if !holdsStrip || followsSize {
		return "", ""
	}
	return notTiled, fmt.Sprintf("But one block stores %d elements in `%s`, and reuses none of its places. "+
		"That array has a fixed size, so a larger matrix would not fit. "+
		"Load one tile, use it, and after a barrier load the next tile into the same places.",
		holding.Elements, prose.Clip(holding.Array, 20))
}

// share has a thread load its part of two tiles in each step, and read the rows and columns of its results.
func (p tiledProduct) share(in trial.Input) judge.Share {
	each := p.side / tileSize // of a thread's results, along one side
	steps := ceilDiv(shapeOf(in.Args).inner, tileSize)
	return judge.Share{Reads: 2 * each * steps, Writes: each * each, SharedReads: 2 * each * steps * tileSize}
}

func (p tiledProduct) input(r *rand.Rand, sizes ...int) trial.Input {
	s := shapeOf(sizes)
	grid := dim(ceilDiv(s.cols, p.side), ceilDiv(s.rows, p.side))
	return trial.Input{
		Launch: gpumodel.NewLaunch(grid, dim(tileSize, tileSize)),
		Args:   sizes,
		Arrays: []trial.Array{floats(r, s.rows*s.inner), floats(r, s.inner*s.cols), unset(s.rows * s.cols)},
	}
}

func (p tiledProduct) random(r *rand.Rand) trial.Input {
	sizes := make([]int, p.sizes)
	for i := range sizes {
		sizes[i] = between(r, 3, p.side*3/2)
	}
	return p.input(r, sizes...)
}
