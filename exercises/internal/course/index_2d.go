package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

// pixel is a thread's view of an image.
type pixel struct {
	call
	x, y, w, h int
}

func (p pixel) index() int   { return p.y*p.w + p.x }
func (p pixel) inside() bool { return p.x < p.w && p.y < p.h }

func pixelModel(index func(pixel) int, ok func(pixel) bool) placed {
	return func(c call, at position) []int {
		p := pixel{c, at[0], at[1], c.Args[0], c.Args[1]}
		return []int{index(p), trial.Truth(ok(p))}
	}
}

func init() {
	right := pixelModel(pixel.index, pixel.inside)
	add(judge.Exercise{
		ID: "index-2d", Lesson: 3, Title: "A pixel's index",
		Declares: "func pixelIndex(t gpumodel.Thread, width, height int) (index int, ok bool)",
		Prompt:   "An image is stored row by row. In a 2D launch, x runs across it and y runs down. Return the index of thread `t`'s pixel, and whether the thread is inside the image at all. When `ok` is false, `index` is ignored.",
		Hints: []string{
			"Work out a global x and a global y, each as in one dimension.",
			"How many pixels lie in the rows above this one?",
			"A thread can be past the right edge while its index is still below width × height. Guard each axis by itself.",
		},
		Rules: judge.Function{
			Right: right.model(),
			Cases: func() (inputs []trial.Input) {
				for _, s := range [][4]int{{1, 1, 1, 1}, {2, 1, 1, 1}, {1, 2, 1, 1}, {1, 1, 2, 1}, {1, 1, 1, 2}, {2, 2, 1, 1}, {2, 2, 2, 2}, {1, 2, 2, 2}, {3, 2, 2, 1}, {2, 3, 1, 2},
					{5, 3, 3, 2}, {3, 5, 2, 3}, {6, 4, 3, 2}, {7, 5, 4, 3}, {9, 7, 2, 5}, {5, 9, 4, 4}, {32, 32, 16, 16}, {600, 799, 16, 16}, {100, 37, 32, 8}} {
					inputs = append(inputs, over(dim(s[0], s[1]), dim(s[2], s[3]), 2))
				}
				return append(inputs, launch(dim(3, 3), dim(2, 3), 3, 4))
			},
			Random: func(r *rand.Rand) trial.Input {
				return over(dim(between(r, 1, oneOf(r, 9, 200)), between(r, 1, oneOf(r, 9, 200))), dim(between(r, 1, 7), between(r, 1, 7)), 2)
			},
			Probes:   axisProbes(func(n int) []int { return []int{n, 60 / n * 3} }),
			Mistakes: lazily(func() []judge.Mistake { return append(pixelMistakes(right.model()), coordinateMistakes(2, right)...) }),
			Data:     firstArgs(2), Takes: takesIfOK, WhyUsual: whyNeighbours,
		},
	})
}
