package sim_test

import (
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/testenv"
)

// addVectors is the sum that was timed on an H100, as vector_add.cu of package cuda's tests, at a quarter of its size.
func addVectors(card string, blocks, threads int) *sim.Report {
	const n = 1 << 20
	gpu := sim.New(gpumodel.MustDevice(card))
	a, b, c := gpu.Float32s("a", n), gpu.Float32s("b", n), gpu.Float32s("c", n)
	a.Fill(1)
	b.Fill(2)
	return gpu.Launch(gpumodel.Launch1D(blocks, threads), func(t *sim.Thread) {
		for i := t.BlockIdx.X*threads + t.ThreadIdx.X; i < n; i += blocks * threads {
			c.Set(i, a.Get(i)+b.Get(i))
		}
	})
}

func TestAGoKernelIsEstimatedAsItsTwinWasTimed(t *testing.T) {
	for _, c := range []struct {
		blocks, threads int
		measured        float64 // for four times as many elements
		bound           sim.Need
	}{
		{1, 256, 6986, sim.NeedWaiting},
		{132, 256, 59.5, sim.NeedWaiting},
		{1 << 15, 32, 81.3, sim.NeedBlocks},
		{1 << 12, 256, 16.9, sim.NeedBandwidth},
	} {
		report := addVectors("H100", c.blocks, c.threads)
		e := report.Estimate
		want := 2 + (c.measured-2)/4
		if e.Bound != c.bound || e.Microseconds > 1.5*want || e.Microseconds < want/1.5 {
			t.Errorf("%s should take about %g µs, bound by %s:\n%v", e.Name, want, c.bound, e)
		}
		testenv.Says(t, report.String(), "Estimated time: about "+e.Time(), e.Advice, "not the arithmetic")
	}
}

func TestAComparisonSaysWhyOrWhyNot(t *testing.T) {
	one, many := addVectors("T4", 1, 256), addVectors("T4", 4096, 256)
	refused := addVectors("T4", 1, 2048)
	testenv.Says(t, refused.Estimate.String(), "did not run to its end")
	var missing *sim.Report
	for want, comparison := range map[string]sim.Comparison{
		"the slower has 8 warps on the card at once": sim.Compare(one, many),
		"`all` is about":                      sim.Compare(one, many).Names("one", "all"),
		"#2` take about as long":              sim.Compare(many, many),
		"`<<<4096, 256>>> on A100` is about":  sim.Compare(many, addVectors("A100", 4096, 256)),
		"has no rival":                        sim.Compare(one),
		"no launch to compare":                sim.Compare(),
		"no launch":                           {},
		"Launch 2 has no report":              sim.Compare(one, missing),
		"did not run to its end":              sim.Compare(one, refused),
		"a name for each of the 2 launches":   sim.Compare(one, many).Names("one"),
		"only if the rates of both are known": sim.Compare(many, addVectors("sm_80", 4096, 256)),
	} {
		if !strings.Contains(comparison.Verdict(), want) || !strings.Contains(comparison.String(), want) {
			t.Errorf("want %q in\n%v", want, comparison)
		}
	}
}
