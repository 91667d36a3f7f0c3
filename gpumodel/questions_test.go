package gpumodel_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Each of the things that learners ask is answered by what one call prints.
func TestLearnersQuestions(t *testing.T) {
	ask := func(question string, answer fmt.Stringer, phrases ...string) {
		t.Run(question, func(t *testing.T) { testenv.Says(t, answer.String(), phrases...) })
	}
	g80 := gpumodel.MustDevice("G80")
	h100 := gpumodel.MustDevice("H100")
	launch := gpumodel.Launch1D
	oneBlock := func(x, y int) gpumodel.Launch { return gpumodel.NewLaunch(gpumodel.Dim(1), gpumodel.Dim(x, y)) }
	image := gpumodel.Dim(600, 799)

	// Blocks and SMs.
	ask("1 × 256 or 2 × 128", h100.Compare(launch(1, 256), launch(2, 128)), "1 of 132", "2 of 132", "lives on one SM")
	ask("five blocks", g80.Check(launch(5, 64)), "5 of 16 SMs", "11 stay idle", "promises neither")
	ask("two of 512 on one SM", g80.WithSMs(1).Check(launch(2, 512)), "never split", "2 waves")
	ask("mixed block sizes", launch(2, 512), "one blockDim")
	ask("no SM count", gpumodel.MustDevice("8.6").Check(launch(9, 64)), "--sms")

	// Warps.
	ask("a warp of 16", g80.Check(launch(1, 16)), "16 idle lanes", "whole warp's slot")
	ask("split warps", gpumodel.Cover(image, gpumodel.Dim(16, 16)).Over(image), "splits 437", "right edge")
	ask("switching warps", must(gpumodel.HideLatency(200, 4, 0.25)),
		"14 warps", "13 other warps", "costs nothing", "illustration")

	// Limits.
	ask("512 against 768", g80, "512 is for one block", "768 for one SM", "24 warps")
	ask("a 64 × 64 block", g80.Check(oneBlock(64, 64)), "4096 threads", "4 × 4 grid of 16 × 16", "cudaGetLastError")
	ask("the GTX 260's axes", gpumodel.MustDevice("GTX 260"), "512, 512, 64", "65535, 65535, 1", "product")
	ask("a 32-bit index", h100.Check(launch(math.MaxInt32, 1024)), "2199023254528 threads", "8134408 waves", "overflow")
	ask("a product past 64 bits", h100.Check(oneBlock(1<<32, 1<<32)), "18446744073709551616 threads")

	// Occupancy.
	ask("all registers in one thread", g80.Occupancy(1, 8192, 0), "124 for a thread")
	ask("4 × 256 or 2 × 512", g80.Compare(launch(4, 256), launch(2, 512)), "100%", "67%", "4 of 16")
	ask("shared memory of 4 blocks", g80.Occupancy(192, 0, 0), "With 4 blocks", "4 KiB")
	ask("a full register file", g80.Occupancy(256, 32, 0), "33% occupancy", "8192   8192  100%", "not always faster")
	ask("the book's answer", gpumodel.MustDevice("7.0").Occupancy(256, 34, 0),
		"gives 7 blocks", "holds 6", "give up 2 registers")

	// Choosing a launch.
	ask("a launch for N", must(h100.ChooseLaunch(1000000, 0, 0)), "<<<3907, 256>>>", "192 threads past the end")
	ask("a launch for 20", must(h100.ChooseLaunch(20, 0, 0)), "<<<1, 32>>>")
}

func TestMadeUpCardsUsePlainDivision(t *testing.T) {
	tests := []struct {
		sm                     gpumodel.SM
		block, regs, sharedMem int
		want                   int // blocks on an SM
	}{
		{sm: gpumodel.SM{Threads: 1536, Blocks: 4}, block: 256, want: 4},
		{sm: gpumodel.SM{Threads: 1536}, block: 100, regs: 999, sharedMem: 1 << 30, want: 15},
		{sm: gpumodel.SM{Threads: 2048, Regs: 65536}, block: 256, regs: 34, want: 7},
		{sm: gpumodel.SM{Threads: 8192, SharedMem: 1000}, block: 2048, sharedMem: 333, want: 3},
		{sm: gpumodel.SM{Threads: 768}, block: 1024, want: 0},
		{sm: gpumodel.SM{Blocks: 8, ThreadsPerBlock: 512}, block: 1024, want: 0},
		{sm: gpumodel.SM{Blocks: 8, ThreadsPerBlock: 512}, block: 512, want: 8},
	}
	for _, test := range tests {
		o := gpumodel.MadeUp(test.sm).Occupancy(test.block, test.regs, test.sharedMem)
		if o.BlocksPerSM != test.want || o.TextbookBlocks != test.want {
			t.Errorf("%+v: got %v", test, o)
		}
	}
}

func TestIdleShareMatchesTheTurns(t *testing.T) {
	hiding := must(gpumodel.HideLatency(200, 4, 0.25))
	for warps := 1; warps < 20; warps++ {
		round := hiding.Turns(warps, 2)[warps].Start
		idle := 1 - float64(warps)*hiding.TurnCycles/round
		if math.Abs(idle-hiding.IdleShare(warps)) > 1e-9 {
			t.Errorf("%d warps idle %v of their turns, but IdleShare is %v", warps, idle, hiding.IdleShare(warps))
		}
	}
}
