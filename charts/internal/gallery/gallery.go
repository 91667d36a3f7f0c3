// Package gallery lists one example of every figure. The docs' gallery and the
// golden tests are both made from it.
package gallery

import (
	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

//go:generate go run ./write ../../../docs

// Entry is a figure, with the call that makes it and its command if it has one.
type Entry struct {
	Name    string // of its picture's file
	Heading string
	Command string // the arguments of warpbook chart
	// Make is a function literal, whose body the page shows as the cell that draws the figure.
	Make func() *charts.Figure
}

func globalIndex(t gpumodel.Thread) int { return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X }

func wrongIndex(t gpumodel.Thread) int { return t.BlockIdx.X*t.GridDim.X + t.ThreadIdx.X }

// Entries returns the gallery, in the order of the course.
func Entries() []Entry {
	t4 := gpumodel.MustDevice("T4")
	a100 := gpumodel.MustDevice("A100")
	h100 := gpumodel.MustDevice("H100")
	g80 := gpumodel.MustDevice("G80")
	return []Entry{
		{
			Name:    "occupancy",
			Heading: "Occupancy against block size",
			Command: "occupancy --device A100 --block 256 --regs 40 --smem 8K",
			Make: func() *charts.Figure {
				return charts.Occupancy(a100, 256, 40, 8192)
			},
		},
		{
			Name:    "regs",
			Heading: "Occupancy against registers",
			Command: "regs --device A100 --block 256 --regs 40",
			Make: func() *charts.Figure {
				return charts.OccupancyByRegs(a100, 256, 40, 0)
			},
		},
		{
			Name:    "smem",
			Heading: "Occupancy against shared memory",
			Command: "smem --device H100 --block 128 --regs 32 --smem 24K",
			Make: func() *charts.Figure {
				return charts.OccupancyBySharedMem(h100, 128, 32, 24*1024)
			},
		},
		{
			Name:    "compare",
			Heading: "Devices or kernels compared",
			Command: "compare T4 A100 RTX4090 --regs 48",
			Make: func() *charts.Figure {
				return charts.Compare(
					t4.Occupancy(0, 48, 0),
					a100.Occupancy(0, 48, 0),
					gpumodel.MustDevice("RTX4090").Occupancy(0, 48, 0))
			},
		},
		{
			Name:    "heatmap",
			Heading: "Block size and registers together",
			Command: "heatmap --device A100 --block 256 --regs 40",
			Make: func() *charts.Figure {
				return charts.HeatMap(a100, 256, 40, 0)
			},
		},
		{
			Name:    "sm",
			Heading: "What fills one SM",
			Command: "sm --device A100 --block 200 --regs 42 --smem 12000",
			Make: func() *charts.Figure {
				return charts.SM(a100, 200, 42, 12000)
			},
		},
		{
			Name:    "grid-1d",
			Heading: "A 1D grid over its data",
			Command: "grid --data 1000 --block 256",
			Make: func() *charts.Figure {
				return charts.Grid(gpumodel.Launch1D(4, 256), gpumodel.Dim(1000))
			},
		},
		{
			Name:    "grid-2d",
			Heading: "A 2D grid over its data",
			Command: "grid --data 10,7 --block 4,4",
			Make: func() *charts.Figure {
				return charts.Grid(gpumodel.Cover(gpumodel.Dim(10, 7), gpumodel.Dim(4, 4)), gpumodel.Dim(10, 7))
			},
		},
		{
			Name:    "grid-large",
			Heading: "A large grid, summarised",
			Command: "grid --data 600,799 --block 16,16",
			Make: func() *charts.Figure {
				return charts.Grid(gpumodel.Cover(gpumodel.Dim(600, 799), gpumodel.Dim(16, 16)), gpumodel.Dim(600, 799))
			},
		},
		{
			Name:    "map",
			Heading: "Threads to elements",
			Command: "map --grid 2 --block 128 --data 256",
			Make: func() *charts.Figure {
				return charts.ThreadMap(gpumodel.Launch1D(2, 128), 256, globalIndex)
			},
		},
		{
			Name:    "beside",
			Heading: "A wrong mapping beside the right one",
			Make: func() *charts.Figure {
				return charts.Beside(
					charts.ThreadMap(gpumodel.Launch1D(3, 4), 12, wrongIndex).Title("Yours"),
					charts.ThreadMap(gpumodel.Launch1D(3, 4), 12, globalIndex).Title("Right"))
			},
		},
		{
			Name:    "warps",
			Heading: "Warps and lanes",
			Command: "warps --grid 2 --block 80 --data 140",
			Make: func() *charts.Figure {
				return charts.Warps(gpumodel.Launch1D(2, 80), func(t gpumodel.Thread) bool {
					return globalIndex(t) < 140
				})
			},
		},
		{
			Name:    "waves",
			Heading: "Blocks on SMs over time",
			Command: "waves --device G80 --sms 4 --grid 29 --block 256",
			Make: func() *charts.Figure {
				return charts.Waves(g80.WithSMs(4), gpumodel.Launch1D(29, 256))
			},
		},
		{
			Name:    "waves-large",
			Heading: "Waves on a large card",
			Command: "waves --device H100 --grid 3200 --block 256",
			Make: func() *charts.Figure {
				return charts.Waves(h100, gpumodel.Launch1D(3200, 256))
			},
		},
		{
			Name:    "latency",
			Heading: "Latency hiding",
			Command: "latency --latency 40 --instructions 8 --warps 4",
			Make: func() *charts.Figure {
				return charts.Latency(40, 8, 1, 4)
			},
		},
		{
			Name:    "latency-curve",
			Heading: "Idle cycles against warps",
			Command: "latency --latency 200 --instructions 4 --issue-rate 0.25",
			Make: func() *charts.Figure {
				return charts.LatencyCurve(200, 4, 0.25)
			},
		},
		{
			Name:    "sectors",
			Heading: "A warp's addresses over sectors",
			Command: "sectors --stride 2",
			Make: func() *charts.Figure {
				return charts.Sectors(sim.Strided(4, 0, 2))
			},
		},
		{
			Name:    "banks",
			Heading: "A warp's addresses over banks",
			Command: "banks --stride 4",
			Make: func() *charts.Figure {
				return charts.Banks(sim.Strided(4, 0, 4))
			},
		},
		{
			Name:    "accesses",
			Heading: "Reads and writes of a simulated launch",
			Make: func() *charts.Figure {
				gpu := sim.New(t4)
				a := gpu.Float32s("A", 10)
				b := gpu.Float32s("B", 10)
				c := gpu.Float32s("C", 10)
				a.Fill(2) // but B is never copied in, and there is no guard
				return charts.Accesses(gpu.Launch(gpumodel.Launch1D(2, 8), func(t *sim.Thread) {
					i := globalIndex(t.Thread)
					c.Set(i, a.Get(i)*b.Get(i))
				}))
			},
		},
		{
			Name:    "roofline",
			Heading: "Roofline",
			Command: "roofline --peak 19500 --bandwidth 1555 naive=0.25 tiled=4 blocked=32",
			Make: func() *charts.Figure {
				return charts.Roofline(19500, 1555, 0.25, 4, 32).Names("naive", "tiled", "blocked")
			},
		},
		{
			Name:    "estimates",
			Heading: "Estimated times, bound by bound",
			Make: func() *charts.Figure {
				const side = 512
				gpu := sim.New(t4)
				image := gpu.Float32s("image", side*side)
				image.Fill(1)
				brighten := func(threads, rowStep, columnStep int) *sim.Report {
					return gpu.Launch(gpumodel.Launch1D(side*side/threads, threads), func(t *sim.Thread) {
						i := globalIndex(t.Thread)
						at := i/side*rowStep + i%side*columnStep
						image.Set(at, 2*image.Get(at))
					})
				}
				comparison := sim.Compare(brighten(256, side, 1), brighten(256, 1, side), brighten(8, side, 1))
				return charts.Estimates(comparison.Names("by rows", "by columns", "in blocks of 8"))
			},
		},
		{
			Name:    "estimates-cuda",
			Heading: "The launches of a CUDA C program",
			Command: "estimates docs/examples/brighten.cu",
			Make: func() *charts.Figure {
				result, _ := cuda.Run(`
					__global__ void byRows(float *image) { image[blockIdx.x * 512 + threadIdx.x] *= 2; }
					__global__ void byColumns(float *image) { image[threadIdx.x * 512 + blockIdx.x] *= 2; }
					int main() {
						float *image;
						cudaMalloc(&image, 512 * 512 * sizeof(float));
						cudaMemset(image, 0, 512 * 512 * sizeof(float));
						byRows<<<512, 512>>>(image);
						byColumns<<<512, 512>>>(image);
					}`)
				return charts.Estimates(result.Compare())
			},
		},
		{
			Name:    "source",
			Heading: "Annotated source",
			Make: func() *charts.Figure {
				return charts.Source([]charts.SourceLine{
					{Text: "__global__ void sum(float *in, float *out) {"},
					{Text: "  __shared__ float part[256];"},
					{Text: "  int t = threadIdx.x;", LaneUse: 1},
					{Text: "  part[t] = in[blockIdx.x * 256 + t];", LaneUse: 1, Note: "4 sectors a request"},
					{Text: "  for (int s = 1; s < 256; s *= 2)", LaneUse: 1},
					{Text: "    if (t % (2 * s) == 0)", LaneUse: 1},
					{
						Text:    "      part[t] += part[t + s];",
						LaneUse: 0.17,
						Note:    "1 wavefront",
						Finding: "race: no barrier between the steps",
					},
					{Text: "  if (t == 0) out[blockIdx.x] = part[0];", LaneUse: 0.03},
					{Text: "}"},
				})
			},
		},
		{
			Name:    "bars",
			Heading: "Plain bars",
			Make: func() *charts.Figure {
				mistakes := []string{
					"multiplies blockIdx by gridDim where blockDim is meant",
					"leaves out the block",
					"rounds the block count down",
				}
				return charts.Bars(mistakes, []float64{31, 18, 7}, "students").Title("The commonest mistakes")
			},
		},
	}
}
