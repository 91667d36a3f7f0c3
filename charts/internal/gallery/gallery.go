// Package gallery lists one example of every figure. The docs' gallery and the
// golden tests are both made from it.
package gallery

//go:generate go run ./write ../../../docs

import (
	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// Entry is a figure, with the call that makes it and its command if it has one.
type Entry struct {
	Name, Heading string
	Command       string // the arguments of warpbook chart
	Make          func() *charts.Figure
}

func globalIndex(t gpumodel.Thread) int { return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X }

func wrongIndex(t gpumodel.Thread) int { return t.BlockIdx.X*t.GridDim.X + t.ThreadIdx.X }

// Entries returns the gallery, in the order of the course.
func Entries() []Entry {
	t4, a100, h100, g80 := gpumodel.MustDevice("T4"), gpumodel.MustDevice("A100"), gpumodel.MustDevice("H100"), gpumodel.MustDevice("G80")
	return []Entry{
		{"occupancy", "Occupancy against block size", "occupancy --device A100 --block 256 --regs 40 --smem 8K", func() *charts.Figure {
			return charts.Occupancy(a100, 256, 40, 8192)
		}},
		{"regs", "Occupancy against registers", "regs --device A100 --block 256 --regs 40", func() *charts.Figure {
			return charts.OccupancyByRegs(a100, 256, 40, 0)
		}},
		{"smem", "Occupancy against shared memory", "smem --device H100 --block 128 --regs 32 --smem 24K", func() *charts.Figure {
			return charts.OccupancyBySharedMem(h100, 128, 32, 24*1024)
		}},
		{"compare", "Devices or kernels compared", "compare T4 A100 RTX4090 --regs 48", func() *charts.Figure {
			return charts.Compare(t4.Occupancy(0, 48, 0), a100.Occupancy(0, 48, 0), gpumodel.MustDevice("RTX4090").Occupancy(0, 48, 0))
		}},
		{"heatmap", "Block size and registers together", "heatmap --device A100 --block 256 --regs 40", func() *charts.Figure {
			return charts.HeatMap(a100, 256, 40, 0)
		}},
		{"sm", "What fills one SM", "sm --device A100 --block 200 --regs 42 --smem 12000", func() *charts.Figure {
			return charts.SM(a100, 200, 42, 12000)
		}},
		{"grid-1d", "A 1D grid over its data", "grid --data 1000 --block 256", func() *charts.Figure {
			return charts.Grid(gpumodel.Launch1D(4, 256), gpumodel.Dim(1000))
		}},
		{"grid-2d", "A 2D grid over its data", "grid --data 10,7 --block 4,4", func() *charts.Figure {
			return charts.Grid(gpumodel.Cover(gpumodel.Dim(10, 7), gpumodel.Dim(4, 4)), gpumodel.Dim(10, 7))
		}},
		{"grid-large", "A large grid, summarised", "grid --data 600,799 --block 16,16", func() *charts.Figure {
			return charts.Grid(gpumodel.Cover(gpumodel.Dim(600, 799), gpumodel.Dim(16, 16)), gpumodel.Dim(600, 799))
		}},
		{"map", "Threads to elements", "map --grid 2 --block 128 --data 256", func() *charts.Figure {
			return charts.ThreadMap(gpumodel.Launch1D(2, 128), 256, globalIndex)
		}},
		{"beside", "A wrong mapping beside the right one", "", func() *charts.Figure {
			return charts.Beside(
				charts.ThreadMap(gpumodel.Launch1D(3, 4), 12, wrongIndex).Title("Yours"),
				charts.ThreadMap(gpumodel.Launch1D(3, 4), 12, globalIndex).Title("Right"))
		}},
		{"warps", "Warps and lanes", "warps --grid 2 --block 80 --data 140", func() *charts.Figure {
			return charts.Warps(gpumodel.Launch1D(2, 80), func(t gpumodel.Thread) bool { return globalIndex(t) < 140 })
		}},
		{"waves", "Blocks on SMs over time", "waves --device G80 --sms 4 --grid 29 --block 256", func() *charts.Figure {
			return charts.Waves(g80.WithSMs(4), gpumodel.Launch1D(29, 256))
		}},
		{"waves-large", "Waves on a large card", "waves --device H100 --grid 3200 --block 256", func() *charts.Figure {
			return charts.Waves(h100, gpumodel.Launch1D(3200, 256))
		}},
		{"latency", "Latency hiding", "latency --latency 40 --instructions 8 --warps 4", func() *charts.Figure {
			return charts.Latency(40, 8, 1, 4)
		}},
		{"latency-curve", "Idle cycles against warps", "latency --latency 200 --instructions 4 --issue-rate 0.25", func() *charts.Figure {
			return charts.LatencyCurve(200, 4, 0.25)
		}},
		{"sectors", "A warp's addresses over sectors", "sectors --stride 2", func() *charts.Figure {
			return charts.Sectors(sim.Strided(4, 0, 2))
		}},
		{"banks", "A warp's addresses over banks", "banks --stride 4", func() *charts.Figure {
			return charts.Banks(sim.Strided(4, 0, 4))
		}},
		{"accesses", "Reads and writes of a simulated launch", "", func() *charts.Figure {
			gpu := sim.New(t4)
			a, b, c := gpu.Float32s("A", 10), gpu.Float32s("B", 10), gpu.Float32s("C", 10)
			a.Fill(2) // but B is never copied in, and there is no guard
			return charts.Accesses(gpu.Launch(gpumodel.Launch1D(2, 8), func(t *sim.Thread) {
				i := globalIndex(t.Thread)
				c.Set(i, a.Get(i)*b.Get(i))
			}))
		}},
		{"roofline", "Roofline", "roofline --peak 19500 --bandwidth 1555 naive=0.25 tiled=4 blocked=32", func() *charts.Figure {
			return charts.Roofline(19500, 1555, 0.25, 4, 32).Names("naive", "tiled", "blocked")
		}},
		{"source", "Annotated source", "", func() *charts.Figure {
			return charts.Source([]charts.SourceLine{
				{Text: "__global__ void sum(float *in, float *out) {"},
				{Text: "  __shared__ float part[256];"},
				{Text: "  int t = threadIdx.x;", LaneUse: 1},
				{Text: "  part[t] = in[blockIdx.x * 256 + t];", LaneUse: 1, Note: "4 sectors a request"},
				{Text: "  for (int s = 1; s < 256; s *= 2)", LaneUse: 1},
				{Text: "    if (t % (2 * s) == 0)", LaneUse: 1},
				{Text: "      part[t] += part[t + s];", LaneUse: 0.17, Note: "1 wavefront", Finding: "race: no barrier between the steps"},
				{Text: "  if (t == 0) out[blockIdx.x] = part[0];", LaneUse: 0.03},
				{Text: "}"},
			})
		}},
		{"bars", "Plain bars", "", func() *charts.Figure {
			return charts.Bars([]string{"multiplies blockIdx by gridDim where blockDim is meant", "leaves out the block", "rounds the block count down"},
				[]float64{31, 18, 7}, "students").Title("The commonest mistakes")
		}},
	}
}
