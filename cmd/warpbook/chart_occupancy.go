package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
)

func kernelChart(name, short string, needsBlock bool, draw func(d gpumodel.Device, blockSize, regs, sharedMem int) *charts.Figure) *cobra.Command {
	var (
		card   deviceFlags
		kernel kernelFlags
		block  gpumodel.Dim3
	)
	cmd := figureCommand(name, short, "--device A100 --block 256 --regs 40 --smem 8K", func(cmd *cobra.Command, _ []string) (*charts.Figure, error) {
		device, err := chartDevice(cmd, &card)
		if err != nil {
			return nil, err
		}
		if block.Count() == 0 && (needsBlock || cmd.Flags().Changed("block")) {
			return nil, errors.New("give the threads in a block, at least 1, as in --block 256")
		}
		regs, sharedMem, err := kernel.needs(cmd, device)
		return draw(device, block.Count(), regs, sharedMem), err
	})
	card.register(cmd, "")
	kernel.register(cmd)
	cmd.Flags().Var(dimFlag{&block, 1}, "block", "the block, in threads")
	return cmd
}

func compareChart() *cobra.Command {
	var regs, sharedMem int
	var names []string
	cmd := figureCommand("compare DEVICE[:REGS[:SMEM]]...", "Occupancy of several devices or kernels on one plot", "T4 A100 RTX4090 --regs 48",
		func(cmd *cobra.Command, args []string) (*charts.Figure, error) {
			if len(args) == 0 {
				return nil, errors.New("name what to compare, as in `compare T4 A100 --regs 48` or `compare T4:32 T4:96:16K`")
			}
			var kernels []gpumodel.Occupancy
			for _, arg := range args {
				kernel, err := comparedKernel(cmd, arg, regs, sharedMem)
				if err != nil {
					return nil, err
				}
				kernels = append(kernels, kernel)
			}
			if names != nil {
				return charts.Compare(kernels...).Names(names...), nil
			}
			return charts.Compare(kernels...), nil
		})
	cmd.Args = cobra.ArbitraryArgs
	cmd.Example += "\n  warpbook chart compare A100:32 A100:72:16K --names naive,tiled -o kernels.pptx"
	cmd.Flags().Var(sizeFlag{&regs, 0}, "regs", "registers for each thread, where a line gives none")
	cmd.Flags().Var(sizeFlag{&sharedMem, 0}, "smem", "bytes of shared memory for each block, where a line gives none")
	cmd.Flags().StringSliceVar(&names, "names", nil, "a name for each line")
	return cmd
}

// comparedKernel reads DEVICE[:REGS[:SMEM]].
func comparedKernel(cmd *cobra.Command, arg string, regs, sharedMem int) (gpumodel.Occupancy, error) {
	volume := filepath.VolumeName(arg) // C: is part of a file's name
	parts := strings.SplitN(arg[len(volume):], ":", 3)
	for i, part := range parts[1:] {
		if err := (sizeFlag{[]*int{&regs, &sharedMem}[i], 0}).Set(part); err != nil {
			return gpumodel.Occupancy{}, fmt.Errorf("%s is not DEVICE:REGS:SMEM: %w", arg, err)
		}
	}
	device, err := chartDevice(cmd, &deviceFlags{name: volume + parts[0], index: -1})
	return device.Occupancy(0, regs, sharedMem), err
}
