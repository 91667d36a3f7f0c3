package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	// fits takes the least size of an axis, which of the axes are tested, and a test of the whole.
	fits := func(least, tested, slack int, whole func(x, y, z, most int) bool) model {
		return func(c call) []int {
			ok := whole(c.Args[0], c.Args[1], c.Args[2], c.Args[6]+slack)
			for axis := range 3 {
				ok = ok && c.Args[axis] >= least && (axis >= tested || c.Args[axis] <= c.Args[3+axis]+slack)
			}
			return truth(ok)
		}
	}
	product := func(x, y, z, most int) bool { return x*y*z <= most }
	add(judge.Exercise{
		ID: "block-fits", Lesson: 3, Title: "Will the card take this block?",
		Declares: "func blockFits(block, maxDim gpumodel.Dim3, maxThreads int) bool",
		Prompt:   "A card has a limit for each axis of a block, `maxDim`, and one on its threads in all, `maxThreads`. Return whether it accepts `block`. An axis of 0 is refused too.",
		Hints:    []string{"There are three rules: nothing below 1, each axis within its own limit, and the whole within `maxThreads`.", "A block that is exactly at a limit is allowed."},
		Rules: judge.Function{
			Right: fits(1, 3, 0, product),
			Cases: func() []trial.Input {
				return append(combinations([]int{0, 1, 2, 64, 512, 513}, []int{0, 1, 8, 64, 512, 513}, []int{0, 1, 4, 64, 65}, []int{512}, []int{512}, []int{64}, []int{512}),
					combinations([]int{1, 8, 9}, []int{1, 6, 7}, []int{1, 4, 5}, []int{8}, []int{6}, []int{4}, []int{47, 48})...)
			},
			Random: func(r *rand.Rand) trial.Input {
				return numbers(between(r, 1, 40), between(r, 1, 20), between(r, 1, 4), 32, 16, 3, oneOf(r, 256, 512, 1024))
			},
			Mistakes: lazily(func() []judge.Mistake {
				var noProduct, noAxes, sum, strict []model
				for least := range 2 {
					noProduct = append(noProduct, fits(least, 3, 0, func(_, _, _, _ int) bool { return true }))
					noAxes = append(noAxes, fits(least, 0, 0, product), fits(least, 2, 0, product))
					sum = append(sum, fits(least, 3, 0, func(x, y, z, most int) bool { return x+y+z <= most }))
					strict = append(strict, fits(least, 3, -1, product), fits(least, 3, 0, func(x, y, z, most int) bool { return x*y*z < most }))
				}
				return []judge.Mistake{
					mistake("product-ignored", "Each axis is within its limit, but the block as a whole can still have too many threads.", noProduct...),
					mistake("axis-ignored", "An axis is not held to its own limit. A block can be small in all and still too long along one.", noAxes...),
					mistake("sum-for-product", "The axes are added, but a 4 × 3 block has 12 threads, not 7.", sum...),
					mistake(offByOne, "A block that is exactly at a limit is refused, but the limit itself is allowed.", strict...),
					mistake("zero-axis", "A block with an axis of 0 is accepted. It has no threads, and a card refuses it.", fits(0, 3, 0, product)),
				}
			}),
		},
	})
}
