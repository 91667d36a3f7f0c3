package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
)

// shapeChart returns a figure of a launch's shape, which needs no device. Data
// is zero if no size was given.
func shapeChart(name, short, example string, draw func(l gpumodel.Launch, data gpumodel.Dim3) (*charts.Figure, error)) *cobra.Command {
	var f launchFlags
	cmd := figureCommand(name, short, example, func(cmd *cobra.Command, _ []string) (*charts.Figure, error) {
		if given := cmd.Flags().Changed; given("block") && !given("grid") && !given("data") {
			_ = cmd.Flags().Set("grid", "1") // a valid value
		}
		launch, err := f.launch(cmd, gpumodel.Device{})
		if err != nil {
			return nil, err
		}
		return draw(launch, f.data)
	})
	f.register(cmd)
	for _, unused := range []string{"regs", "smem", "ptxas", "kernel", "opt-in"} {
		cmd.Flags().Lookup(unused).Hidden = true
	}
	return cmd
}

// spanned returns the data that has an element for each thread.
func spanned(l gpumodel.Launch) gpumodel.Dim3 {
	return gpumodel.Dim(gpumodel.Dim(l.Grid.X, l.Block.X).Count(), gpumodel.Dim(l.Grid.Y, l.Block.Y).Count(), gpumodel.Dim(l.Grid.Z, l.Block.Z).Count())
}

func gridChart() *cobra.Command {
	return shapeChart("grid", "Blocks and threads over the data, with those past the end", "--data 10,7 --block 4,4",
		func(l gpumodel.Launch, data gpumodel.Dim3) (*charts.Figure, error) {
			return charts.Grid(l, cmp.Or(data, spanned(l))), nil
		})
}

func mapChart() *cobra.Command {
	return shapeChart("map", "Which thread takes which element", "--grid 3 --block 4 --data 10",
		func(l gpumodel.Launch, data gpumodel.Dim3) (*charts.Figure, error) {
			if data = cmp.Or(data, spanned(l)); data.Z > 1 {
				return nil, errors.New("a map is of 1D or 2D data; `warpbook chart grid` draws a layer of 3D data")
			}
			return charts.ThreadMap2D(l, data.X, data.Y, func(t gpumodel.Thread) (int, bool) {
				place, _ := l.Over(data).ElementOf(t.BlockIdx, t.ThreadIdx) // t is of this launch
				return place.Index, place.Inside
			}), nil
		})
}

func warpsChart() *cobra.Command {
	return shapeChart("warps", "Warps and lanes; with --data, those that the guard splits", "--block 80 --data 140",
		func(l gpumodel.Launch, data gpumodel.Dim3) (*charts.Figure, error) {
			if data.Count() == 0 {
				return charts.Warps(l, nil), nil
			}
			return charts.Warps(l, func(t gpumodel.Thread) bool {
				place, _ := l.Over(data).ElementOf(t.BlockIdx, t.ThreadIdx) // t is of this launch
				return place.Inside
			}), nil
		})
}

func wavesChart() *cobra.Command {
	var (
		card      deviceFlags
		shape     launchFlags
		durations []float64
	)
	cmd := figureCommand("waves", "Blocks on SMs over time: waves, waiting blocks and the tail", "--device G80 --sms 4 --grid 29 --block 256",
		func(cmd *cobra.Command, _ []string) (*charts.Figure, error) {
			device, err := chartDevice(cmd, &card)
			if err != nil {
				return nil, err
			}
			launch, err := shape.launch(cmd, device)
			return charts.Waves(device, launch, durations...), err
		})
	card.register(cmd, "")
	shape.register(cmd)
	cmd.Flags().Float64SliceVar(&durations, "durations", nil, "how long each block takes in the timeline, repeated as needed")
	return cmd
}
