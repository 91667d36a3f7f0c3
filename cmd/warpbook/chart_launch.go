package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
)

// A drawShapeFunc draws a launch over its data, which is zero if no size was given.
type drawShapeFunc func(launch gpumodel.Launch, data gpumodel.Dim3) (*charts.Figure, error)

// shapeChart returns the command for a figure of a launch's shape, which needs no device.
func shapeChart(help figureHelp, draw drawShapeFunc) *cobra.Command {
	var shape launchFlags
	cmd := figureCommand(help, func(cmd *cobra.Command, _ []string) (*charts.Figure, error) {
		given := cmd.Flags().Changed
		blockAlone := given("block") && !given("grid") && !given("data")
		if blockAlone {
			_ = cmd.Flags().Set("grid", "1") // a valid value
		}
		launch, err := shape.resolve(cmd, gpumodel.Device{})
		if err != nil {
			return nil, err
		}
		return draw(launch, shape.data)
	})
	shape.register(cmd)
	for _, unused := range []string{"regs", "smem", "ptxas", "kernel", "opt-in"} {
		cmd.Flags().Lookup(unused).Hidden = true
	}
	return cmd
}

// elementPerThread returns the size of the data that a launch covers exactly.
func elementPerThread(launch gpumodel.Launch) gpumodel.Dim3 {
	threads := func(blocks, threadsPerBlock int) int {
		return gpumodel.Dim(blocks, threadsPerBlock).Count() // a product that cannot wrap
	}
	return gpumodel.Dim(
		threads(launch.Grid.X, launch.Block.X),
		threads(launch.Grid.Y, launch.Block.Y),
		threads(launch.Grid.Z, launch.Block.Z),
	)
}

// elementOf returns where in the data a thread of the launch falls.
func elementOf(launch gpumodel.Launch, data gpumodel.Dim3, t gpumodel.Thread) gpumodel.Placement {
	place, _ := launch.Over(data).ElementOf(t.BlockIdx, t.ThreadIdx) // it fails only for another launch's thread
	return place
}

func gridChart() *cobra.Command {
	help := figureHelp{
		use:     "grid",
		short:   "Blocks and threads over the data, with those past the end",
		example: "--data 10,7 --block 4,4",
	}
	return shapeChart(help, func(launch gpumodel.Launch, data gpumodel.Dim3) (*charts.Figure, error) {
		return charts.Grid(launch, cmp.Or(data, elementPerThread(launch))), nil
	})
}

func mapChart() *cobra.Command {
	help := figureHelp{
		use:     "map",
		short:   "Which thread takes which element",
		example: "--grid 3 --block 4 --data 10",
	}
	return shapeChart(help, func(launch gpumodel.Launch, data gpumodel.Dim3) (*charts.Figure, error) {
		data = cmp.Or(data, elementPerThread(launch))
		if data.Z > 1 {
			return nil, errors.New("a map is of 1D or 2D data; `warpbook chart grid` draws a layer of 3D data")
		}
		index := func(t gpumodel.Thread) (int, bool) {
			place := elementOf(launch, data, t)
			return place.Index, place.Inside
		}
		return charts.ThreadMap2D(launch, data.X, data.Y, index), nil
	})
}

func warpsChart() *cobra.Command {
	help := figureHelp{
		use:     "warps",
		short:   "Warps and lanes; with --data, those that the guard splits",
		example: "--block 80 --data 140",
	}
	return shapeChart(help, func(launch gpumodel.Launch, data gpumodel.Dim3) (*charts.Figure, error) {
		if data.Count() == 0 {
			return charts.Warps(launch, nil), nil
		}
		guard := func(t gpumodel.Thread) bool { return elementOf(launch, data, t).Inside }
		return charts.Warps(launch, guard), nil
	})
}

func wavesChart() *cobra.Command {
	var (
		card      deviceFlags
		shape     launchFlags
		durations []float64
	)
	help := figureHelp{
		use:     "waves",
		short:   "Blocks on SMs over time: waves, waiting blocks and the tail",
		example: "--device G80 --sms 4 --grid 29 --block 256",
	}
	cmd := figureCommand(help, func(cmd *cobra.Command, _ []string) (*charts.Figure, error) {
		device, err := chartDevice(cmd, &card)
		if err != nil {
			return nil, err
		}
		launch, err := shape.resolve(cmd, device)
		if err != nil {
			return nil, err
		}
		return charts.Waves(device, launch, durations...), nil
	})
	card.register(cmd, "")
	shape.register(cmd)
	addDurationsFlag(cmd, &durations)
	return cmd
}
