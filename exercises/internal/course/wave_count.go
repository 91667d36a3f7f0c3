package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "wave-count",
		Title:    "Waves",
		Declares: "func waves(blocks, sms, blocksPerSM int) (count, last int)",
		Prompt: "A card has `sms` SMs, each of which holds `blocksPerSM` blocks at once. All blocks take as long. " +
			"Return how many waves a grid of `blocks` needs, and how many blocks run in the last wave.",
		Hints: []string{
			"How many blocks does the whole card hold at once?",
			"A last wave that is exactly full has that many blocks, not 0.",
		},
		Rules: judge.Function{
			Right:    modelOf(waves),
			Cases:    wavesCases,
			Random:   wavesRandom,
			Mistakes: sync.OnceValue(wavesMistakes),
		},
	})
}

func waves(blocks, sms, blocksPerSM int) (count, last int) {
	slots := sms * blocksPerSM
	return withLastWave(blocks, slots, ceilDiv(blocks, slots))
}

// withLastWave returns a count of waves, right or wrong, and the blocks that it leaves for the last.
func withLastWave(blocks, slots, count int) (int, int) {
	return count, blocks - (count-1)*slots
}

func wavesCases() []trial.Input {
	blocks := []int{1, 2, 5, 6, 7, 12, 160, 161, 1056, 4231}
	sms := []int{1, 2, 40, 132}
	blocksPerSM := []int{1, 3, 4, 8}
	return combinations(blocks, sms, blocksPerSM)
}

func wavesRandom(r *rand.Rand) trial.Input {
	blocks := between(r, 1, 20000)
	sms := between(r, 1, 150)
	blocksPerSM := between(r, 1, 32)
	return numbers(blocks, sms, blocksPerSM)
}

// withRightSlots returns the model that counts the card's slots rightly, and goes on by a wrong formula.
func withRightSlots(formula func(blocks, slots int) (count, last int)) []model {
	return models(func(blocks, sms, blocksPerSM int) (int, int) { return formula(blocks, sms*blocksPerSM) })
}

func wavesMistakes() []judge.Mistake {
	return []judge.Mistake{
		resultsSwapped(modelOf(waves)),
		roundsDown(withRightSlots(
			func(blocks, slots int) (int, int) { return withLastWave(blocks, slots, blocks/slots) },
		)),
		{
			Name:   "rounds-down",
			Lesson: "A partly filled last wave is not counted, and one that is exactly full is given as empty.",
			Models: withRightSlots(func(blocks, slots int) (int, int) { return blocks / slots, blocks % slots }),
		},
		oneTooMany("spare-wave", withRightSlots(
			func(blocks, slots int) (int, int) { return withLastWave(blocks, slots, blocks/slots+1) },
		)),
		{
			Name:   "empty-last-wave",
			Lesson: "When the waves come out even, the last is given as empty. It is full.",
			Models: withRightSlots(func(blocks, slots int) (int, int) {
				return ceilDiv(blocks, slots), blocks % slots
			}),
		},
		{
			Name:   "one-block-per-sm",
			Lesson: "Each SM is given one block at a time, but it holds several at once.",
			Models: models(func(blocks, sms, _ int) (int, int) { return waves(blocks, sms, 1) }),
		},
	}
}
