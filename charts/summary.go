// A launch may have billions of threads, and a figure has room for a few hundred cells. So
// a diagram picks the rows and the columns to draw, and asks only for the cells where they
// cross. From 100 rows, with room for 9 and an interest in row 40, it would draw:
//
//	0 1 … 39 40 41 … 98 99

package charts

import (
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
)

// leftOut stands in a list of indices for a stretch that is not drawn.
const leftOut = -1

// ellipsis is drawn for such a stretch.
const ellipsis = "…"

const summaryNote = "This is a summary: … stands for what is left out."

// upTo returns every index below n, for an axis from which nothing is left out.
func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// pick chooses what to draw of n things when there is room for limit: both
// ends, and the neighbours of those of interest, the first of which matter most.
// An index of interest that is out of range is not drawn.
func pick(n, limit int, interesting ...int) []int {
	if n <= limit {
		return upTo(n)
	}
	var chosen []int // in order
	chooseIfRoom := func(i int) {
		at, isChosen := slices.BinarySearch(chosen, i)
		if isChosen || i < 0 || i >= n {
			return
		}
		more := slices.Insert(slices.Clone(chosen), at, i)
		if len(markGaps(more)) <= limit {
			chosen = more
		}
	}
	centres := append([]int{0, n - 1}, interesting...)
	for distance := range limit {
		for _, centre := range centres {
			chooseIfRoom(centre - distance)
			chooseIfRoom(centre + distance)
		}
	}
	return markGaps(chosen)
}

// markGaps returns the indices with leftOut wherever they skip several.
func markGaps(sorted []int) []int {
	var marked []int
	for i, index := range sorted {
		switch {
		case i > 0 && index == sorted[i-1]+2: // an ellipsis would take as much room
			marked = append(marked, index-1)
		case i > 0 && index > sorted[i-1]+2:
			marked = append(marked, leftOut)
		}
		marked = append(marked, index)
	}
	return marked
}

// isSummary reports whether anything was left out of what was picked.
func isSummary(picked ...[]int) bool {
	return slices.Contains(slices.Concat(picked...), leftOut)
}

// newGrid returns the picked rows and columns of a table too large to hold.
func newGrid(columns, rows []int, rowLabel func(row int) string, cell func(column, row int) figure.Cell) figure.Grid {
	g := figure.Grid{Columns: labelsOf(columns, strconv.Itoa), Rows: labelsOf(rows, rowLabel)}
	for _, row := range rows {
		for _, column := range columns {
			if row == leftOut || column == leftOut {
				g.Cells = append(g.Cells, figure.Cell{Text: ellipsis})
			} else {
				g.Cells = append(g.Cells, cell(column, row))
			}
		}
	}
	return g
}

// labelsOf names each picked index. A stretch that is left out has no label.
func labelsOf(picked []int, name func(int) string) []string {
	labels := make([]string, len(picked))
	for i, index := range picked {
		if index != leftOut {
			labels[i] = name(index)
		}
	}
	return labels
}

// keysIn returns those of keys whose tone one of the cells has.
func keysIn(cells []figure.Cell, keys []figure.Key) []figure.Key {
	var used []figure.Key
	for _, key := range keys {
		if slices.ContainsFunc(cells, func(c figure.Cell) bool { return c.Tone == key.Tone }) {
			used = append(used, key)
		}
	}
	return used
}
