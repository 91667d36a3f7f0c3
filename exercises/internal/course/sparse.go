package course

import (
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has the three exercises that multiply a sparse matrix by a vector.

func init() {
	add(judge.Exercise{
		ID:       "csr-rows",
		Title:    "A thread for each row",
		Declares: "func threadPerRow(t *sim.Thread, starts, columns *sim.Int32s, values, x, y *sim.Float32s, rows int)",
		Prompt: "A matrix of `rows` rows is stored in CSR form, in `starts`, `columns` and `values`. Compute " +
			"`y = matrix × x`, one thread to a row. A row may be empty, and its result is then 0.",
		Hints: []string{
			"The thread's global index is its row. That row's entries are numbered from `starts[row]` up to " +
				"`starts[row + 1]`, which is left out.",
			"Entry k adds `values[k] * x[columns[k]]`. Keep the sum in a variable, and store it after the loop.",
		},
		Rules: judge.Kernel{
			Right:      csrProduct,
			Cases:      csrByThread.chosen,
			Random:     csrByThread.random,
			Share:      func(in trial.Input) judge.Share { return csrShare(in, 1) },
			HowToShare: "Let each thread take the one row at its global index.",
			Cures: map[judge.Fault]string{
				{Kind: sim.OutOfBounds, In: judge.Input}: "Check that the row is guarded, that its entries " +
					"end before `starts[row + 1]`, and that `x` is indexed by an entry's column, `columns[k]`, and " +
					"not by `k`.",
			},
			Checks: "`x` is indexed by an entry's column, and not by its number.",
		},
	})
	add(judge.Exercise{
		ID:       "ell-rows",
		Title:    "The same product in ELL form",
		Declares: "func paddedRows(t *sim.Thread, columns *sim.Int32s, values, x, y *sim.Float32s, rows, width int)",
		Prompt: "Each of a matrix's `rows` rows is padded to `width` entries, and entry `k` of row `r` is at " +
			"`k * rows + r` in `columns` and `values`. Padding has the column −1 and the value 0. " +
			"Compute `y = matrix × x`, one thread to a row.",
		Hints: []string{
			"Every thread loops over k from 0 up to `width`, and its entry is number `k * rows + row`.",
			"Read the column first. If it is negative, the entry is padding, and `x` must not be read.",
		},
		Rules: judge.Kernel{
			Right:      ellProduct,
			Cases:      ellCases.chosen,
			Random:     ellCases.random,
			Share:      func(in trial.Input) judge.Share { return judge.Share{Reads: 3 * in.Args[1], Writes: 1} },
			HowToShare: "Let each thread take the one row at its global index.",
			Checks:     "The first entries of all the rows come first, then all the second entries, and so on.",
		},
	})
	add(judge.Exercise{
		ID:       "csr-warps",
		Title:    "A warp for each row",
		Declares: "func warpPerRow(t *sim.Thread, starts, columns *sim.Int32s, values, x, y *sim.Float32s, rows int)",
		Prompt: "Compute `y = matrix × x` from CSR form again, for rows of up to hundreds of entries. The launch has " +
			"a warp for each row, in order, and may have some warps too many. Its blocks are whole warps. " +
			"The lanes of a warp must share their row's entries.",
		Hints: []string{
			"With the global index `i`, the row is `i / 32` and the lane is `i % 32`. A warp past the last row " +
				"may return, since all its lanes do so together.",
			"A lane starts at entry `starts[row] + lane`, and steps by 32.",
			"Add up the lanes' sums with the five shuffles of lesson 14, and let lane 0 store the result.",
		},
		Rules: judge.Kernel{
			Right:      csrProduct,
			Cases:      csrByWarp.chosen,
			Random:     csrByWarp.random,
			Share:      func(in trial.Input) judge.Share { return csrShare(in, gpumodel.WarpSize) },
			HowToShare: "Let lane k take entries k, k + 32 and so on of its warp's row.",
			Checks:     "Check that each entry is taken by exactly one lane, and that lane 0 ends with the whole sum.",
		},
	})
}

func csrProduct(in trial.Input) []float64 {
	starts, columns, values, x := in.Arrays[0].Values, in.Arrays[1].Values, in.Arrays[2].Values, in.Arrays[3].Values
	y := make([]float64, in.Args[0])
	for row := range y {
		for k := int(starts[row]); k < int(starts[row+1]); k++ {
			y[row] += values[k] * x[int(columns[k])]
		}
	}
	return y
}

func ellProduct(in trial.Input) []float64 {
	columns, values, x := in.Arrays[0].Values, in.Arrays[1].Values, in.Arrays[2].Values
	y := make([]float64, in.Args[0])
	for k, column := range columns {
		if column >= 0 {
			y[k%len(y)] += values[k] * x[int(column)]
		}
	}
	return y
}

// csrShare is for a kernel in which so many threads share a row. An entry takes three reads, and a row two more.
func csrShare(in trial.Input, threads int) judge.Share {
	starts := in.Arrays[0].Values
	longest := 0
	for row := range in.Args[0] {
		longest = max(longest, int(starts[row+1]-starts[row]))
	}
	return judge.Share{Reads: 3*ceilDiv(longest, threads) + 2, Writes: 1}
}

// sparseRows draws the columns of each row's entries, and the vector. One row is of the longest length, and
// about one in five is empty.
func sparseRows(r *rand.Rand, count, longest int) (rows [][]int, x trial.Array) {
	x = floats(r, longest+2)
	fullRow := r.IntN(count)
	for row := range count {
		length := max(between(r, -longest/5, longest), 0)
		if row == fullRow {
			length = longest
		}
		rows = append(rows, slices.Sorted(slices.Values(r.Perm(x.Len)[:length])))
	}
	return rows, x
}

func csrInput(r *rand.Rand, size vectorSize, longest int) trial.Input {
	rows, x := sparseRows(r, size.n, longest)
	starts := []float64{0}
	var columns []float64
	for _, row := range rows {
		for _, column := range row {
			columns = append(columns, float64(column))
		}
		starts = append(starts, float64(len(columns)))
	}
	return size.input(filled(starts), filled(columns), floats(r, len(columns)), x, unset(size.n))
}

var csrByThread = vectorCases{
	sizes: []vectorSize{{1, 1}, {3, 2}, {12, 4}, {5, 8}, {50, 7}, {257, 256}, {1030, 1024}},
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		if size.n == 50 {
			return csrInput(r, size, 70) // longer than a warp or two
		}
		return csrInput(r, size, min(size.n+1, 6))
	},
}

var csrByWarp = vectorCases{
	sizes: []vectorSize{{1, 32}, {3, 64}, {10, 96}, {17, 256}, {35, 1024}},
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		const mostRows = 40
		size.n = min(size.n, mostRows)
		longest := min(3*size.n*size.n, 300)
		if size.n == 17 {
			longest = 900
		}
		input := csrInput(r, size, longest)
		input.Launch = gpumodel.Cover(dim(size.n*gpumodel.WarpSize), dim(size.blockSize))
		return input
	},
}

var ellCases = vectorCases{
	sizes: csrByThread.sizes,
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		width := min(size.n+1, between(r, 5, 9))
		rows, x := sparseRows(r, size.n, width)
		columns := slices.Repeat([]float64{-1}, size.n*width)
		values := floats(r, size.n*width)
		for i := range columns {
			if row, k := rows[i%size.n], i/size.n; k < len(row) {
				columns[i] = float64(row[k])
			} else {
				values.Values[i] = 0
			}
		}
		input := size.input(filled(columns), values, x, unset(size.n))
		input.Args = append(input.Args, width)
		return input
	},
}
