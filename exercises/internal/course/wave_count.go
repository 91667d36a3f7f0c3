package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	waves := func(count func(blocks, slots int) int, slots func(sms, each int) int) model {
		return func(c call) []int {
			blocks, wave := c.Args[0], slots(c.Args[1], c.Args[2])
			n := count(blocks, wave)
			return []int{n, blocks - (n-1)*wave}
		}
	}
	all := func(sms, each int) int { return sms * each }
	right := waves(ceilDiv, all)
	add(judge.Exercise{
		ID: "wave-count", Lesson: 5, Title: "Waves",
		Declares: "func waves(blocks, sms, blocksPerSM int) (count, last int)",
		Prompt:   "A card has `sms` SMs, each of which holds `blocksPerSM` blocks at once. All blocks take as long. Return how many waves a grid of `blocks` needs, and how many blocks run in the last wave.",
		Hints:    []string{"How many blocks does the whole card hold at once?", "A last wave that is exactly full has that many blocks, not 0."},
		Rules: judge.Function{
			Right: right,
			Cases: func() []trial.Input {
				return combinations([]int{1, 2, 5, 6, 7, 12, 160, 161, 1056, 4231}, []int{1, 2, 40, 132}, []int{1, 3, 4, 8})
			},
			Random: func(r *rand.Rand) trial.Input {
				return numbers(between(r, 1, 20000), between(r, 1, 150), between(r, 1, 32))
			},
			Mistakes: lazily(func() []judge.Mistake {
				remainder := func(count func(blocks, slots int) int) model {
					return func(c call) []int { return []int{waves(count, all)(c)[0], c.Args[0] % (c.Args[1] * c.Args[2])} }
				}
				down, oneMore := func(n, slots int) int { return n / slots }, func(n, slots int) int { return n/slots + 1 }
				return []judge.Mistake{
					resultsSwapped(right),
					roundsDown(waves(down, all)),
					mistake("rounds-down", "A partly filled last wave is not counted, and one that is exactly full is given as empty.", remainder(down)),
					spare("spare-wave", waves(oneMore, all)),
					mistake("empty-last-wave", "When the waves come out even, the last is given as empty. It is full.", remainder(ceilDiv)),
					mistake("one-block-per-sm", "Each SM is given one block at a time, but it holds several at once.", waves(ceilDiv, func(sms, _ int) int { return sms })),
				}
			}),
		},
	})
}
