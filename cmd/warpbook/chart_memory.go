package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func latencyChart() *cobra.Command {
	var latency, instructions, warps int
	var issueRate float64
	cmd := figureCommand("latency", "Latency hiding: warps taking turns, or idle cycles against warps", "--latency 40 --instructions 8 --warps 4",
		func(cmd *cobra.Command, _ []string) (*charts.Figure, error) {
			if cmd.Flags().Changed("warps") {
				return charts.Latency(latency, instructions, issueRate, warps), nil
			}
			return charts.LatencyCurve(latency, instructions, issueRate), nil
		})
	cmd.Flags().IntVar(&latency, "latency", 40, "cycles that a warp waits for memory")
	cmd.Flags().IntVar(&instructions, "instructions", 8, "instructions that a warp issues between waits")
	cmd.Flags().Float64Var(&issueRate, "issue-rate", 1, "warp instructions that the SM issues in a cycle")
	cmd.Flags().IntVar(&warps, "warps", 0, "show the turns of so many warps; without it, plot every number")
	return cmd
}

func accessChart(name, short string, draw func(sim.WarpAccess) *charts.Figure) *cobra.Command {
	var bytes, first int
	var strides []int
	cmd := figureCommand(name, short, "--stride 2", func(*cobra.Command, []string) (*charts.Figure, error) {
		var figures []*charts.Figure
		for _, stride := range strides {
			figures = append(figures, draw(sim.Strided(bytes, first, stride)))
		}
		if len(figures) == 1 {
			return figures[0], nil
		}
		return charts.Beside(figures...), nil
	})
	cmd.Flags().IntSliceVar(&strides, "stride", []int{1}, "elements from one lane's to the next; give several, as in 1,2, to compare them")
	cmd.Flags().IntVar(&first, "first", 0, "the element of lane 0")
	cmd.Flags().IntVar(&bytes, "bytes", 4, "the size of an element: 1, 2, 4, 8 or 16")
	return cmd
}

func rooflineChart() *cobra.Command {
	var peak, bandwidth float64
	cmd := figureCommand("roofline [NAME=FLOP_PER_BYTE]...", "A roofline, with kernels placed on it", "--peak 19500 --bandwidth 1555 naive=0.25 tiled=4",
		func(cmd *cobra.Command, args []string) (*charts.Figure, error) {
			if !cmd.Flags().Changed("peak") || !cmd.Flags().Changed("bandwidth") {
				return nil, errors.New("give the card's --peak in GFLOP/s and its --bandwidth in GB/s, from its data sheet")
			}
			var names []string
			var intensities []float64
			for _, arg := range args {
				at := strings.LastIndex(arg, "=")
				intensity, err := strconv.ParseFloat(arg[at+1:], 64)
				if err != nil || at < 1 {
					return nil, fmt.Errorf("%q is not a kernel; give its name and its FLOP per byte, as in naive=0.25", arg)
				}
				names, intensities = append(names, arg[:at]), append(intensities, intensity)
			}
			if names == nil {
				return charts.Roofline(peak, bandwidth), nil
			}
			return charts.Roofline(peak, bandwidth, intensities...).Names(names...), nil
		})
	cmd.Args = cobra.ArbitraryArgs
	cmd.Flags().Float64Var(&peak, "peak", 0, "the card's peak rate, in GFLOP/s")
	cmd.Flags().Float64Var(&bandwidth, "bandwidth", 0, "the card's memory bandwidth, in GB/s")
	return cmd
}
