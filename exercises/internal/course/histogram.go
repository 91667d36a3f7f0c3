package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	const bins = 10
	cases, random := vectorCases(func(r *rand.Rand, n, size int) trial.Input {
		values := trial.Array{Len: n}
		for i := range n {
			values.Values = append(values.Values, float64(oneOf(r, r.IntN(bins), i%bins)))
		}
		return kernelCase(dim(n), dim(size), oneArg(n), values, trial.Array{Len: bins, Values: make([]float64, bins)})
	}, [2]int{1, 16}, [2]int{12, 16}, [2]int{64, 32}, [2]int{75, 20}, [2]int{300, 256})
	add(judge.Exercise{
		ID: "histogram", Lesson: 8, Title: "A histogram",
		Declares: "func histogram(t *sim.Thread, digits, counts *sim.Int32s, n int)",
		Prompt:   "`digits` holds `n` values from 0 to 9. Count how often each occurs, in the ten elements of `counts`, which start at 0. There is a thread for each value, in blocks of at least 16.",
		Hints:    []string{"Many threads will want the same counter. A read followed by a write is a race.", "`counts.AtomicAdd(bin, 1)` does both in one step. An index is an `int`, so convert: `int(digits.Get(i))`."},
		Rules: judge.Kernel{
			Cases: cases, Random: random,
			Cures: map[sim.Kind]string{sim.OutOfBounds: "Guard the read of `digits` by `n`. Then index `counts` by the digit that was read, not by the thread's index."},
			Right: func(in trial.Input) []float64 {
				counts := make([]float64, bins)
				for _, digit := range in.Arrays[0].Values {
					counts[int(digit)]++
				}
				return counts
			},
		},
	})
}
