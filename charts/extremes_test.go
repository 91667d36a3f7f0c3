package charts_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

var longLabel = strings.Repeat("a very long label ", 12)

// extremes returns figures of the least, the most and the oddest input. Those
// whose name starts with "huge" must say that they are summaries.
func extremes() map[string]*charts.Figure {
	all := extremePlots()
	maps.Copy(all, extremeLaunches())
	maps.Copy(all, extremeTimelines())
	maps.Copy(all, extremeAccesses())
	maps.Copy(all, extremeLists())
	return all
}

func extremePlots() map[string]*charts.Figure {
	return map[string]*charts.Figure{
		"long title":    charts.Occupancy(t4, 100, 128, 0).Title(longLabel),
		"large font":    charts.Occupancy(h100, 1024, 32, 0).FontSize(36),
		"portrait":      charts.Occupancy(g80, 256, 16, 4096).Size(600, 1000),
		"banner":        charts.HeatMap(g80, 100, 11, 0).Size(2000, 600),
		"made-up card":  charts.Occupancy(textbook, 300, 0, 0),
		"cannot launch": charts.Occupancy(h100, 1024, 128, 0),
		"made-up sm":    charts.SM(textbook, 256, 0, 0),
		"crowded roof":  charts.Roofline(100, 100, 1, 1, 1.1, 1.2, 1e-5, 1e6),
		"long wait":     charts.LatencyCurve(1_000_000, 1, 4),
		"six lines": charts.Compare(
			g80.Occupancy(0, 10, 0),
			t4.Occupancy(0, 32, 0),
			t4.Occupancy(0, 128, 0),
			h100.Occupancy(0, 32, 0),
			h100.Occupancy(0, 64, 9000),
			textbook.Occupancy(0, 0, 0)),
	}
}

func extremeLaunches() map[string]*charts.Figure {
	small2D := gpumodel.Cover(dim(7, 5), dim(4, 2))
	huge2D := gpumodel.NewLaunch(dim(65535, 65535, 2), dim(32, 32))
	wild := func(t gpumodel.Thread) int {
		return []int{math.MinInt, -3, globalIndex(t), 1000 * globalIndex(t)}[t.ThreadIdx.X]
	}
	slipsHalfway := func(t gpumodel.Thread) int { return globalIndex(t) - t.BlockIdx.X/200 }
	everyFourth := func(t gpumodel.Thread) bool { return t.ThreadIdx.X%4 == 0 && t.ThreadIdx.X < 500 }
	return map[string]*charts.Figure{
		"one thread":   charts.Grid(launch1D(1, 1), dim(1)),
		"small grid":   charts.Grid(launch1D(2, 4), dim(11)),
		"huge 1d grid": charts.Grid(launch1D(math.MaxInt32, 1024), dim(1<<40+5)),
		"huge 2d grid": charts.Grid(huge2D, dim(3_000_000, 1_000_001)),
		"dense grid":   charts.Grid(gpumodel.Cover(dim(30, 13), dim(16, 16)), dim(30, 13)),
		"wild indices": charts.ThreadMap(launch1D(4, 4), 10, wild),
		"huge map":     charts.ThreadMap(launch1D(400, 256), 100_000, slipsHalfway),
		"grid-stride":  charts.ThreadMapOf(launch1D(2, 2), dim(11), [][]int{{0, 4, 8}, {1, 5, 9}, {2, 6, 10}, {3, 7}}),
		"one warp":     charts.Warps(launch1D(1, 16), nil),
		"huge warps":   charts.Warps(launch1D(1<<30, 1024), everyFourth),
		"two launches": charts.Beside(
			charts.ThreadMap(launch1D(1, 256), 256, globalIndex),
			charts.ThreadMap(launch1D(2, 128), 256, globalIndex)),
		"2d beside": charts.Beside(
			charts.ThreadMap2D(small2D, 7, 5, pixel(5)).Title("Yours"),
			charts.ThreadMap2D(small2D, 8, 5, pixel(8)).Title("Right")),
	}
}

func extremeTimelines() map[string]*charts.Figure {
	return map[string]*charts.Figure{
		"one block":      charts.Waves(h100, launch1D(1, 512)),
		"huge waves":     charts.Waves(h100, launch1D(math.MaxInt32, 32)),
		"unequal blocks": charts.Waves(g80.WithSMs(3), launch1D(16, 384), 1, 2.5, 0.7, 4),
		"huge unequal":   charts.Waves(t4, launch1D(20000, 64), 1, 3, 2),
		"huge latency":   charts.Latency(400, 1, 0.25, 101),
		"no latency":     charts.Latency(0, 1, 1, 1),
	}
}

func extremeAccesses() map[string]*charts.Figure {
	return map[string]*charts.Figure{
		"two strides":    charts.Beside(charts.Sectors(sim.Strided(4, 1, 1)), charts.Sectors(sim.Strided(4, 0, 1024))),
		"huge conflict":  charts.Banks(sim.Strided(4, 0, 32)),
		"wide broadcast": charts.Banks(sim.Strided(16, 3, 0)),
		"reduction":      charts.Accesses(reduction(1, 8, true), "part"),
		"huge race":      charts.Accesses(reduction(50, 256, false)),
	}
}

func extremeLists() map[string]*charts.Figure {
	var lines []charts.SourceLine
	var labels []string
	var values []float64
	for i := range 300 {
		lines = append(lines, charts.SourceLine{
			Text:    "\tsum += a[row * n + k] * b[k * n + column];" + longLabel[:i%60],
			LaneUse: float64(i%5) / 4,
		})
		labels = append(labels, fmt.Sprint(i))
		values = append(values, float64(i*i%17))
	}
	lines[140].Finding = longLabel
	lines[200].Note = longLabel
	return map[string]*charts.Figure{
		"huge source":     charts.Source(lines),
		"scores":          charts.Bars(labels[:21], values[:21], "students"),
		"huge bars":       charts.Bars(slices.Repeat([]string{longLabel}, 300), values, "students"),
		"bars below zero": charts.Bars([]string{"a", "b", "c"}, []float64{-2.5, 0, 1e-3}, ""),
	}
}
