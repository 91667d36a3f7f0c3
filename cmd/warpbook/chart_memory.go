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
	help := figureHelp{
		use:     "latency",
		short:   "Latency hiding: warps taking turns, or idle cycles against warps",
		example: "--latency 40 --instructions 8 --warps 4",
	}
	cmd := figureCommand(help, func(cmd *cobra.Command, _ []string) (*charts.Figure, error) {
		if cmd.Flags().Changed("warps") {
			return charts.Latency(latency, instructions, issueRate, warps), nil
		}
		return charts.LatencyCurve(latency, instructions, issueRate), nil
	})
	flags := cmd.Flags()
	flags.IntVar(&latency, "latency", 40, "cycles that a warp waits for memory")
	flags.IntVar(&instructions, "instructions", 8, "instructions that a warp issues between waits")
	flags.Float64Var(&issueRate, "issue-rate", 1, "warp instructions that the SM issues in a cycle")
	flags.IntVar(&warps, "warps", 0, "show the turns of so many warps; without it, plot every number")
	return cmd
}

func sectorsChart() *cobra.Command {
	return accessChart("sectors", "A warp's addresses over the sectors of global memory", charts.Sectors)
}

func banksChart() *cobra.Command {
	return accessChart("banks", "A warp's addresses over the banks of shared memory", charts.Banks)
}

// accessChart returns the command for a figure of one warp's strided access.
func accessChart(name, short string, draw func(sim.WarpAccess) *charts.Figure) *cobra.Command {
	var elementBytes, first int
	var strides []int
	help := figureHelp{use: name, short: short, example: "--stride 2"}
	cmd := figureCommand(help, func(*cobra.Command, []string) (*charts.Figure, error) {
		var figures []*charts.Figure
		for _, stride := range strides {
			figures = append(figures, draw(sim.Strided(elementBytes, first, stride)))
		}
		if len(figures) == 1 {
			return figures[0], nil
		}
		return charts.Beside(figures...), nil
	})
	flags := cmd.Flags()
	flags.IntSliceVar(&strides, "stride", []int{1},
		"elements from one lane's to the next; give several, as in 1,2, to compare them")
	flags.IntVar(&first, "first", 0, "the element of lane 0")
	flags.IntVar(&elementBytes, "bytes", 4, "the size of an element: 1, 2, 4, 8 or 16")
	return cmd
}

func rooflineChart() *cobra.Command {
	var peak, bandwidth float64
	help := figureHelp{
		use:     "roofline [NAME=FLOP_PER_BYTE]...",
		short:   "A roofline, with kernels placed on it",
		example: "--peak 19500 --bandwidth 1555 naive=0.25 tiled=4",
	}
	cmd := figureCommand(help, func(cmd *cobra.Command, args []string) (*charts.Figure, error) {
		if !cmd.Flags().Changed("peak") || !cmd.Flags().Changed("bandwidth") {
			return nil, errors.New("give the card's --peak in GFLOP/s and its --bandwidth in GB/s, from its data sheet")
		}
		if len(args) == 0 {
			return charts.Roofline(peak, bandwidth), nil
		}
		names, intensities, err := parseIntensities(args)
		if err != nil {
			return nil, err
		}
		return charts.Roofline(peak, bandwidth, intensities...).Names(names...), nil
	})
	cmd.Args = cobra.ArbitraryArgs
	cmd.Flags().Float64Var(&peak, "peak", 0, "the card's peak rate, in GFLOP/s")
	cmd.Flags().Float64Var(&bandwidth, "bandwidth", 0, "the card's memory bandwidth, in GB/s")
	return cmd
}

// parseIntensities reads arguments of the form NAME=FLOP_PER_BYTE. A name may itself hold "=".
func parseIntensities(args []string) (names []string, intensities []float64, err error) {
	for _, arg := range args {
		equals := strings.LastIndex(arg, "=")
		hasName := equals > 0
		intensity, err := strconv.ParseFloat(arg[equals+1:], 64)
		if err != nil || !hasName {
			return nil, nil, fmt.Errorf("%q is not a kernel; "+
				"give its name and its FLOP per byte, as in naive=0.25", arg)
		}
		names = append(names, arg[:equals])
		intensities = append(intensities, intensity)
	}
	return names, intensities, nil
}
