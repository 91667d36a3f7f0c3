package exercises_test

import "testing"

// otherForms has answers that the samples lack: unusual right ones, and each
// mistake written in more ways. A body is as [checker.withBody] takes it.
var otherForms = []struct{ id, mistake, body string }{
	{"index-1d", noMistake, `
		n := 0
		for b := 0; b < t.GridDim.X; b++ {
			for k := 0; k < t.BlockDim.X; k++ {
				if b == t.BlockIdx.X && k == t.ThreadIdx.X {
					return n
				}
				n++
			}
		}
		return -1`},
	{"index-1d", noMistake, `
		block := t.BlockIdx.Z*t.GridDim.Y*t.GridDim.X + t.BlockIdx.Y*t.GridDim.X + t.BlockIdx.X
		return block*t.BlockDim.X*t.BlockDim.Y + t.ThreadIdx.Y*t.BlockDim.X + t.ThreadIdx.X`},
	{"index-1d", "hard-coded-size", "return t.BlockIdx.X<<7 + t.ThreadIdx.X"},
	{"index-1d", "hard-coded-size", "return 1000*t.BlockIdx.X + t.ThreadIdx.X"},
	{"index-1d", "wrong-axis", "return t.BlockIdx.Z*t.BlockDim.X + t.ThreadIdx.X"},
	{"index-1d", "wrong-axis", "return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.Y"},
	{"index-1d", "wrong-axis", "return globalY"},
	{"index-1d", "off-by-one", "return (t.BlockIdx.X+1)*t.BlockDim.X + t.ThreadIdx.X"},
	{"index-1d", "off-by-one", "return globalX - 1"},
	{"index-1d", "thread-ignored", "return t.BlockDim.X * t.BlockIdx.X"},
	{"index-1d", "other", "return int(int16(globalX))"},
	{"index-1d", "other", "return globalX + 5"},

	{"block-count", noMistake, `
		blocks := 0
		for i := 0; i < n; i++ {
			if i%blockSize == 0 {
				blocks++
			}
		}
		return blocks`},
	{"block-count", noMistake, `
		if n <= blockSize {
			return 1
		}
		return 1 + blockCount(n-blockSize, blockSize)`},
	{"block-count", "spare-block", "return (n + blockSize) / blockSize"},
	{"block-count", "hard-coded-size", "return (n + 1023) >> 10"},
	{"block-count", "missing-parentheses", "return n + blockSize - 1/blockSize"},
	{"block-count", "division-missing", "return (n + blockSize - 1) // blockSize"},
	{"block-count", "hard-coded-size", "return n/256 + 1"},

	{"guard-1d", "off-by-one", "return globalX < n-1"},
	{"guard-1d", "guard-inverted", "return globalX > n"},
	{"guard-1d", "guard-missing", "return globalX < t.GridDim.X*t.BlockDim.X"},
	{"guard-1d", "hard-coded-size", "return globalX < 1000"},
	{"guard-1d", "hard-coded-size", "return t.BlockIdx.X*32+t.ThreadIdx.X < n"},
	{"guard-1d", "wrong-axis", "return globalY < n"},
	{"guard-1d", "grid-size-for-block-size", "return t.BlockIdx.X*t.GridDim.X+t.ThreadIdx.X < n"},

	{"index-2d", "guard-needs-both-axes", "return globalY*width + globalX, globalY < height"},
	{"index-2d", "off-by-one", "return globalY*width + globalX, globalX <= width && globalY <= height"},
	{"index-2d", "wrong-row-length", "return globalY*t.BlockDim.X + globalX, globalX < width && globalY < height"},
	{"index-2d", "wrong-axis", `
		x := t.BlockIdx.X*t.BlockDim.Y + t.ThreadIdx.X
		return globalY*width + x, x < width && globalY < height`},
	{"index-2d", "wrong-axis", `
		y := t.BlockIdx.X*t.BlockDim.Y + t.ThreadIdx.Y
		return y*width + globalX, globalX < width && y < height`},
	{"index-2d", "hard-coded-size", `
		x, y := t.BlockIdx.X*32+t.ThreadIdx.X, t.BlockIdx.Y*8+t.ThreadIdx.Y
		return y*width + x, x < width && y < height`},
	{"index-2d", "block-ignored", `
		x, y := t.ThreadIdx.X, t.ThreadIdx.Y
		return y*width + x, x < width && y < height`},
	{"index-2d", "axes-swapped", "return globalY*width + globalX, globalX < height && globalY < width"},

	{"grid-stride", noMistake, `
		for i := n - 1; i >= 0; i-- {
			if i%(t.BlockDim.X*t.GridDim.X) == globalX {
				visit(i)
			}
		}`},
	{"grid-stride", "wrong-stride", `
		for i := globalX; i < n; i++ {
			visit(i)
		}`},
	{"grid-stride", "wrong-stride", `
		for i := globalX; i < n; i += t.GridDim.X {
			visit(i)
		}`},
	{"grid-stride", "wrong-stride", `
		for i := globalX; i < n; i += t.GridDim.X + t.BlockDim.X {
			visit(i)
		}`},
	{"grid-stride", "wrong-stride", `
		for i := globalX; i < n; i += 1024 {
			visit(i)
		}`},
	{"grid-stride", "hard-coded-size", `
		for i := globalX; i < n; i += 1024 * t.GridDim.X {
			visit(i)
		}`},
	{"grid-stride", "wrong-axis", `
		for i := globalX; i < n; i += t.GridDim.Y * t.BlockDim.X {
			visit(i)
		}`},
	{"grid-stride", "block-not-scaled", `
		for i := t.BlockIdx.X + t.ThreadIdx.X; i < n; i += t.BlockDim.X * t.GridDim.X {
			visit(i)
		}`},
	{"grid-stride", "thread-ignored", `
		for i := t.BlockIdx.X * t.BlockDim.X; i < n; i += t.BlockDim.X * t.GridDim.X {
			visit(i)
		}`},
	{"grid-stride", "off-by-one", `
		for i := globalX + 1; i < n; i += t.BlockDim.X * t.GridDim.X {
			visit(i)
		}`},
	{"grid-stride", "loop-missing", "visit(globalX)"},
	{"grid-stride", "endless-loop", `
		for i := globalX; i < n; i += t.BlockIdx.X * t.GridDim.X {
			visit(i)
		}`},

	{"warp-lane", "axis-ignored", `
		id := t.ThreadIdx.Y*t.BlockDim.X + t.ThreadIdx.X
		return id >> 5, id & 31`},
	{"warp-lane", "wrong-warp-size", `
		id := t.ThreadIdx.X + t.BlockDim.X*(t.ThreadIdx.Y+t.BlockDim.Y*t.ThreadIdx.Z)
		return id / 16, id % 16`},

	{"whole-warps", noMistake, "return t.ThreadIdx.X/32%2 == 1"},
	{"whole-warps", "divergence", "return t.ThreadIdx.X%2 == 0"},
	{"whole-warps", "not-half", "return t.BlockIdx.X%2 == 0"},

	{"tune-block-size", "low-occupancy", "return 32"},

	{"choose-launch", "launch-refused", "return (n + 1023) / 1024, 1024"},

	{"multiply", "out-of-bounds", "c.Set(globalX, a.Get(globalX)*b.Get(globalX))"},
	{"multiply", "other", `
		if globalX < n {
			c.Set(globalX, a.Get(globalX)/0.0e0+b.Get(globalX))
		}`},

	{"histogram", "race", `
		if globalX < n {
			d := int(digits.Get(globalX))
			counts.Set(d, counts.Get(d)+1)
		}`},

	{"reduction", noMistake, `
		if t.ThreadIdx.X == 0 {
			var s float32
			for i := globalX; i < n && i < globalX+t.BlockDim.X; i++ {
				s += in.Get(i)
			}
			sums.Set(t.BlockIdx.X, s)
		}`},

	{"transpose", "uncoalesced", `
		if globalX < width && globalY < height {
			out.Set(globalX*height+globalY, in.Get(globalY*width+globalX))
		}`},

	{"tiled-matmul", "not-tiled", `
		if globalX < n && globalY < n {
			var s float32
			for k := 0; k < n; k++ {
				s += a.Get(globalY*n+k) * b.Get(k*n+globalX)
			}
			c.Set(globalY*n+globalX, s)
		}`},
}

func TestOtherFormsOfEachMistake(t *testing.T) {
	c := newChecker(t)
	for _, form := range otherForms {
		c.expectOfBody(form.id, form.mistake, form.body)
	}
}
