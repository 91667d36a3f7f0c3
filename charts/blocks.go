// These helpers show threads and blocks in the same way in every diagram.

package charts

import (
	"fmt"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
)

// isFlat reports whether a size has only its x axis.
func isFlat(size gpumodel.Dim3) bool { return size.X == size.Count() }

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

// blockTone gives neighbouring blocks different tones, along every axis.
func blockTone(block, grid gpumodel.Dim3) figure.Tone {
	if eachHasOwnTone(grid) {
		return figure.Hue(block.X + grid.X*(block.Y+grid.Y*block.Z))
	}
	// A step along x moves on by one hue, along y by three and along z by two.
	return figure.Hue(block.X%6 + block.Y%2*3 + block.Z%3*2)
}

func eachHasOwnTone(grid gpumodel.Dim3) bool { return grid.Count() <= len(figure.Hues) }

// blockTag names a cell's block, where lightness alone cannot tell them apart.
func blockTag(block, grid gpumodel.Dim3) string {
	if grid.Count() <= 2 {
		return ""
	}
	return "b" + position(block, grid)
}

// blockKeys names the tones of a grid whose blocks each have their own.
func blockKeys(grid gpumodel.Dim3) []figure.Key {
	if !eachHasOwnTone(grid) {
		return nil
	}
	var keys []figure.Key
	for i := range grid.Count() {
		keys = append(keys, figure.Key{Label: "block " + position(unflatten(i, grid), grid), Tone: figure.Hue(i)})
	}
	return keys
}
