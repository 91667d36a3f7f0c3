package course

import (
	"github.com/warpbook/warpbook/exercises/internal/judge"
)

func init() {
	right := of2(func(n, size int) int { return ceilDiv(n, size)*size - n })
	add(judge.Exercise{
		ID: "spare-threads", Lesson: 2, Title: "Threads past the end",
		Declares: "func spareThreads(n, blockSize int) int",
		Prompt:   "The fewest blocks of `blockSize` threads are launched to cover `n` elements. Return how many threads have no element.",
		Hints:    []string{"First count all the threads that are launched. Your `blockCount` can help.", "Check your answer where n is a multiple of the block size."},
		Rules: judge.Function{
			Right: right, Cases: coveringCases, Random: randomCovering,
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					mistake("used-for-spare", "That is how many threads of the last block do have an element.", of2(func(n, size int) int { return n % size })),
					mistake("spare-block", "When the blocks fit exactly, a whole block is counted as spare. None would be launched.", of2(func(n, size int) int { return size - n%size })),
					roundsDown(of2(func(n, size int) int { return n/size*size - n })),
					hardCoded(typedArg(right, 1)...),
				}
			}),
		},
	})
}
