package charts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// leftOut stands in a list of indices for a stretch that is not drawn.
const leftOut = -1

// ellipsis is drawn for such a stretch.
const ellipsis = "…"

// pick chooses what to draw of n things when there is room for limit: both
// ends, and the neighbours of those of interest, the first of which matter most.
func pick(n, limit int, interesting ...int) []int {
	if n <= limit {
		all := make([]int, n)
		for i := range all {
			all[i] = i
		}
		return all
	}
	var chosen, drawn []int
	seeds := append([]int{0, n - 1}, interesting...)
	for reach := range limit {
		for _, seed := range seeds {
			for _, i := range [2]int{seed - reach, seed + reach} {
				at, found := slices.BinarySearch(chosen, i)
				if found || i < 0 || i >= n {
					continue
				}
				more := slices.Insert(slices.Clone(chosen), at, i)
				if withGaps := markGaps(more); len(withGaps) <= limit {
					chosen, drawn = more, withGaps
				}
			}
		}
	}
	return drawn
}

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

func isSummary(picked ...[]int) bool {
	return slices.Contains(slices.Concat(picked...), leftOut)
}

// newGrid returns the picked rows and columns of a table too large to hold.
func newGrid(columns, rows []int, rowLabel func(row int) string, cell func(column, row int) figure.Cell) figure.Grid {
	g := figure.Grid{Columns: names(columns, strconv.Itoa), Rows: names(rows, rowLabel)}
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

func names(picked []int, name func(int) string) []string {
	labels := make([]string, len(picked))
	for i, index := range picked {
		if index != leftOut {
			labels[i] = name(index)
		}
	}
	return labels
}

// keysIn returns those of keys whose tone one of the cells has.
func keysIn(cells []figure.Cell, keys ...figure.Key) []figure.Key {
	return slices.DeleteFunc(keys, func(key figure.Key) bool {
		return !slices.ContainsFunc(cells, func(c figure.Cell) bool { return c.Tone == key.Tone })
	})
}

// sentences joins the parts that are not empty, giving each its full stop.
func sentences(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			if !strings.ContainsAny(part[len(part)-1:], ".?!") {
				part += "."
			}
			kept = append(kept, prose.Capital(part))
		}
	}
	return strings.Join(kept, " ")
}

// label makes a user's text fit to draw: one line, of bounded length.
func label(text string) string {
	return prose.Clip(strings.Join(strings.Fields(scene.Clean(text)), " "), maxText)
}

// count is prose.Count with commas in large numbers.
func count(n int, noun string) string {
	return figure.Count(n) + strings.TrimPrefix(prose.Count(n, noun), strconv.Itoa(n))
}

// over words a launch over its data.
func over(l gpumodel.Launch, data gpumodel.Dim3) string {
	if data.X == data.Count() {
		return l.CUDA() + " over " + count(data.X, "element")
	}
	return l.CUDA() + " over " + data.Shape() + " elements"
}

func byteSize(n int) string {
	if n >= 1024 && n%512 == 0 {
		return figure.Number(float64(n)/1024) + " KiB"
	}
	return count(n, "byte")
}

// position writes an index with as many axes as size uses.
func position(index, size gpumodel.Dim3) string {
	switch {
	case size.Z > 1:
		return fmt.Sprintf("%d,%d,%d", index.X, index.Y, index.Z)
	case size.Y > 1:
		return fmt.Sprintf("%d,%d", index.X, index.Y)
	}
	return strconv.Itoa(index.X)
}

// unflatten returns the i-th index of a size, counting along x first.
func unflatten(i int, size gpumodel.Dim3) gpumodel.Dim3 {
	return gpumodel.Idx(i%size.X, i/size.X%size.Y, i/size.X/size.Y)
}

// blockTone gives neighbouring blocks different tones, along both axes.
func blockTone(block, grid gpumodel.Dim3) figure.Tone {
	if grid.Count() <= len(figure.Hues) {
		return figure.Hue(block.X + grid.X*(block.Y+grid.Y*block.Z))
	}
	return figure.Hue(block.X%6 + block.Y%2*3 + block.Z%3*2)
}

// blockTag names a cell's block, where lightness alone cannot tell them apart.
func blockTag(block, grid gpumodel.Dim3) string {
	if grid.Count() <= 2 {
		return ""
	}
	return "b" + position(block, grid)
}

// blockKeys names the tones of a grid whose blocks each have their own.
func blockKeys(grid gpumodel.Dim3) []figure.Key {
	var keys []figure.Key
	for i := 0; i < grid.Count() && grid.Count() <= len(figure.Hues); i++ {
		keys = append(keys, figure.Key{Label: "block " + position(unflatten(i, grid), grid), Tone: figure.Hue(i)})
	}
	return keys
}
