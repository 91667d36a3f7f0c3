package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID: "occupancy-warps", Lesson: 6, Title: "Occupancy by hand: slots",
		Declares: "func blocksBySlots(blockSize, maxWarps, maxBlocks int) int",
		Prompt:   "An SM has slots for `maxWarps` warps and for `maxBlocks` blocks. Return how many blocks of `blockSize` threads it holds at once.",
		Hints:    []string{"A block takes whole warps.", "Each limit allows some number of blocks. Both must hold."},
		Rules: judge.Function{
			Right: of3(func(size, warps, blocks int) int { return min(warps/ceilDiv(size, 32), blocks) }),
			Cases: func() []trial.Input {
				return combinations([]int{1, 32, 33, 64, 65, 100, 192, 256, 400, 512}, []int{24, 32, 48, 64}, []int{8, 16, 32})
			},
			Random: func(r *rand.Rand) trial.Input {
				return numbers(between(r, 1, 1024), oneOf(r, 32, 48, 64), oneOf(r, 8, 16, 24, 32))
			},
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					mistake("limit-ignored", "One limit is left out. Small blocks run out of block slots, and large ones run out of warp slots.",
						of3(func(size, warps, _ int) int { return warps / ceilDiv(size, 32) }), of3(func(_, _, blocks int) int { return blocks })),
					mistake("plain-division", "Threads are counted singly, as in a textbook. On a card a block's last, partly filled warp takes a whole slot.",
						of3(func(size, warps, blocks int) int { return min(warps*32/size, blocks) })),
					mistake("threads-for-warps", "The SM's warps are divided by a block's threads. Count the block in warps too.", of3(func(size, warps, blocks int) int { return min(warps/size, blocks) })),
					roundsUp(of3(func(size, warps, blocks int) int { return min(ceilDiv(warps, ceilDiv(size, 32)), blocks) })),
					mistake("larger-limit", "The more generous limit is taken, but it is the tighter one that binds.", of3(func(size, warps, blocks int) int { return max(warps/ceilDiv(size, 32), blocks) })),
				}
			}),
		},
	})
}
