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
	g80, h100 := gpumodel.MustDevice("G80"), gpumodel.MustDevice("H100")
	launch := gpumodel.Launch1D
	for question, c := range map[string]struct {
		answer fmt.Stringer
		says   []string
	}{
		"1 × 256 or 2 × 128":          {h100.Compare(launch(1, 256), launch(2, 128)), []string{"1 of 132", "2 of 132", "lives on one SM"}},
		"five blocks":                 {g80.Check(launch(5, 64)), []string{"5 of 16 SMs", "11 stay idle", "promises neither"}},
		"a warp of 16":                {g80.Check(launch(1, 16)), []string{"16 idle lanes", "whole warp's slot"}},
		"two of 512 on one SM":        {g80.WithSMs(1).Check(launch(2, 512)), []string{"never split", "2 waves"}},
		"switching warps":             {must(gpumodel.HideLatency(200, 4, 0.25)), []string{"14 warps", "13 other warps", "costs nothing", "illustration"}},
		"512 against 768":             {g80, []string{"512 is for one block", "768 for one SM", "24 warps"}},
		"mixed block sizes":           {launch(2, 512), []string{"one blockDim"}},
		"a 64 × 64 block":             {g80.Check(gpumodel.NewLaunch(gpumodel.Dim(1), gpumodel.Dim(64, 64))), []string{"4096 threads", "4 × 4 grid of 16 × 16", "cudaGetLastError"}},
		"all registers in one thread": {g80.Occupancy(1, 8192, 0), []string{"124 for a thread"}},
		"4 × 256 or 2 × 512":          {g80.Compare(launch(4, 256), launch(2, 512)), []string{"100%", "67%", "4 of 16"}},
		"shared memory of 4 blocks":   {g80.Occupancy(192, 0, 0), []string{"With 4 blocks", "4 KiB"}},
		"a full register file":        {g80.Occupancy(256, 32, 0), []string{"33% occupancy", "8192   8192  100%", "not always faster"}},
		"a launch for N":              {must(h100.ChooseLaunch(1000000, 0, 0)), []string{"<<<3907, 256>>>", "192 threads past the end"}},
		"a launch for 20":             {must(h100.ChooseLaunch(20, 0, 0)), []string{"<<<1, 32>>>"}},
		"the GTX 260's axes":          {gpumodel.MustDevice("GTX 260"), []string{"512, 512, 64", "65535, 65535, 1", "product"}},
		"the book's answer":           {gpumodel.MustDevice("7.0").Occupancy(256, 34, 0), []string{"gives 7 blocks", "holds 6", "give up 2 registers"}},
		"split warps":                 {gpumodel.Cover(gpumodel.Dim(600, 799), gpumodel.Dim(16, 16)).Over(gpumodel.Dim(600, 799)), []string{"splits 437", "right edge"}},
		"no SM count":                 {gpumodel.MustDevice("8.6").Check(launch(9, 64)), []string{"--sms"}},
		"a 32-bit index":              {h100.Check(launch(math.MaxInt32, 1024)), []string{"2199023254528 threads", "8134408 waves", "overflow"}},
		"a product past 64 bits":      {h100.Check(gpumodel.NewLaunch(gpumodel.Dim(1), gpumodel.Dim(1<<32, 1<<32))), []string{"18446744073709551616 threads"}},
	} {
		t.Run(question, func(t *testing.T) { testenv.Says(t, c.answer.String(), c.says...) })
	}
}

func TestMadeUpCardsUsePlainDivision(t *testing.T) {
	for _, c := range []struct {
		sm                       gpumodel.SM
		block, regs, smem, holds int
	}{
		{gpumodel.SM{Threads: 1536, Blocks: 4}, 256, 0, 0, 4},
		{gpumodel.SM{Threads: 1536}, 100, 999, 1 << 30, 15},
		{gpumodel.SM{Threads: 2048, Regs: 65536}, 256, 34, 0, 7},
		{gpumodel.SM{Threads: 8192, SharedMem: 1000}, 2048, 0, 333, 3},
		{gpumodel.SM{Threads: 768}, 1024, 0, 0, 0},
		{gpumodel.SM{Blocks: 8, ThreadsPerBlock: 512}, 1024, 0, 0, 0},
		{gpumodel.SM{Blocks: 8, ThreadsPerBlock: 512}, 512, 0, 0, 8},
	} {
		if o := gpumodel.MadeUp(c.sm).Occupancy(c.block, c.regs, c.smem); o.BlocksPerSM != c.holds || o.TextbookBlocks != c.holds {
			t.Errorf("%+v: got %v", c, o)
		}
	}
}

func TestIdleShareMatchesTheTurns(t *testing.T) {
	hiding := must(gpumodel.HideLatency(200, 4, 0.25))
	for warps := 1; warps < 20; warps++ {
		round := hiding.Turns(warps, 2)[warps].Start
		if idle := 1 - float64(warps)*hiding.TurnCycles/round; math.Abs(idle-hiding.IdleShare(warps)) > 1e-9 {
			t.Errorf("%d warps idle %v of their turns, but IdleShare is %v", warps, idle, hiding.IdleShare(warps))
		}
	}
}
