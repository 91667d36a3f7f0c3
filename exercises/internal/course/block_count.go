package course

import (
	"math"
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func coveringCases() []trial.Input {
	// The last is past what a float32 holds exactly.
	return append(combinations([]int{1, 2, 3, 4, 5, 6, 7, 9, 10, 255, 256, 257, 1000, 1024, 1025, 3001}, []int{1, 2, 3, 4, 5, 32, 100, 256, 1024}), numbers(1<<24+1, 1024))
}

func randomCovering(r *rand.Rand) trial.Input {
	size := between(r, 1, 1024)
	return numbers(size*between(r, 1, 50)+oneOf(r, 0, 1, r.IntN(size)), size)
}

func init() {
	right := of2(ceilDiv)
	add(judge.Exercise{
		ID: "block-count", Lesson: 2, Title: "Enough blocks",
		Declares: "func blockCount(n, blockSize int) int",
		Prompt:   "Return the fewest blocks of `blockSize` threads that give each of `n` elements a thread. `n` is at least 1.",
		Hints: []string{
			"Try 8, 9 and 12 elements with blocks of 4. In Go, as in C, `9 / 4` is 2.",
			"You need one more block than the division gives, but only if it leaves a remainder. `%` gives the remainder.",
		},
		Rules: judge.Function{
			Right: right, Cases: coveringCases, Random: randomCovering,
			Mistakes: lazily(func() []judge.Mistake {
				typed := typedArg(right, 1)
				for _, k := range constants() {
					typed = append(typed, of2(func(n, size int) int { return (n + k - 1) / size }), of2(func(n, size int) int { return (n + size - 1) / k }),
						of2(func(n, _ int) int { return n / k }), of2(func(n, _ int) int { return n/k + 1 }))
				}
				return []judge.Mistake{
					roundsDown(of2(func(n, size int) int { return n / size }), of2(func(n, size int) int { return max(1, n/size) }), of2(func(n, size int) int { return (n - 1) / size })),
					spare("spare-block", of2(func(n, size int) int { return n/size + 1 }), of2(func(n, size int) int { return ceilDiv(n, size) + 1 }),
						of2(func(n, size int) int { return (n+1)/size + 1 })),
					mistake("threads-for-blocks", "That counts threads, but a launch's first number counts blocks.",
						of2(func(n, size int) int { return ceilDiv(n, size) * size }), of2(func(n, size int) int { return n / size * size }),
						of2(func(n, size int) int { return (n/size + 1) * size }), of2(func(n, _ int) int { return n })),
					notDivided(of2(func(n, size int) int { return n + size - 1 }), of2(func(n, size int) int { return n + size }), of2(func(n, _ int) int { return n - 1 })),
					mistake("rounds-to-nearest", "A small remainder is rounded away, but even one element left over needs a block.",
						of2(func(n, size int) int { return (n + size/2) / size }), of2(func(n, size int) int { return max(1, (n+size/2)/size) })),
					mistake("missing-parentheses", "The division is done before the addition, and so applies only to the last term.",
						of2(func(n, size int) int { return n + size - 1/size }), of2(func(n, size int) int { return n + (size-1)/size })),
					mistake("remainder-added", "Each element left over gets a block to itself, though they would all fit in one.", of2(func(n, size int) int { return n/size + n%size })),
					mistake("float-precision", "A float32 cannot hold every whole number above 16777216, so a large n is rounded first. Stay with ints.",
						of2(func(n, size int) int { return int(math.Ceil(float64(float32(n) / float32(size)))) })),
					boundOffByOne(of2(func(n, size int) int { return (n + size - 2) / size }), of2(func(n, size int) int { return (n + 1) / size })),
					hardCoded(append(typed, typedArg(right, 0)...)...),
				}
			}),
		},
	})
}
