package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

func chartCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "chart",
		Short: "Export a figure as svg, png, pdf, html, csv or pptx",
		Example: `  warpbook chart occupancy --device A100 --block 256 --regs 40 -o occupancy.pptx
  warpbook chart grid --data 10,7 --block 4,4 --title "A 2D launch" -o grid.svg`,
		Args: cobra.ArbitraryArgs,
		// The flags belong to the figures, and a mistyped figure is the thing to report.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			var names []string
			for _, figure := range cmd.Commands() {
				names = append(names, figure.Name())
			}
			if len(args) == 0 {
				return fmt.Errorf("name a figure: %s", prose.Join(names, "or"))
			}
			return fmt.Errorf("there is no figure %q; the figures are %s", args[0], prose.Join(names, "and"))
		},
	}
	cmd.AddCommand(
		kernelChart("occupancy", "Occupancy against block size, and the limit that binds", false, charts.Occupancy),
		kernelChart("regs", "Occupancy against registers", true, charts.OccupancyByRegs),
		kernelChart("smem", "Occupancy against shared memory", true, charts.OccupancyBySharedMem),
		kernelChart("heatmap", "Occupancy over block size and registers", false, charts.HeatMap),
		kernelChart("sm", "What fills one SM, and what is wasted", true, charts.SM),
		compareChart(), gridChart(), mapChart(), warpsChart(), wavesChart(), latencyChart(),
		accessChart("sectors", "A warp's addresses over the sectors of global memory", charts.Sectors),
		accessChart("banks", "A warp's addresses over the banks of shared memory", charts.Banks),
		rooflineChart())
	return cmd
}

// figureCommand returns a subcommand of chart that saves what draw returns.
func figureCommand(use, short, example string, draw func(cmd *cobra.Command, args []string) (*charts.Figure, error)) *cobra.Command {
	var (
		outputs  []string
		title    string
		size     gpumodel.Dim3
		fontSize float64
	)
	cmd := &cobra.Command{Use: use + " -o FILE", Short: short, Args: cobra.NoArgs}
	cmd.Example = fmt.Sprintf("  warpbook chart %s %s -o %[1]s.png", cmd.Name(), example)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(outputs) == 0 {
			return errors.New("name the file to write with -o, ending in .svg, .png, .pdf, .html, .csv or .pptx")
		}
		figure, err := draw(cmd, args)
		if err != nil {
			return err
		}
		given := cmd.Flags().Changed
		if given("title") {
			figure = figure.Title(title)
		}
		if given("size") {
			figure = figure.Size(size.X, size.Y)
		}
		if given("font-size") {
			figure = figure.FontSize(fontSize)
		}
		for _, output := range outputs {
			if err := figure.Save(output); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "Wrote", output)
		}
		return nil
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&outputs, "output", "o", nil, "the file to write, whose extension chooses the format; may be repeated")
	flags.StringVar(&title, "title", "", "a title in place of the usual one")
	flags.Var(dimFlag{&size, 0}, "size", "width and height in pixels, as in 1920x1080")
	flags.Float64Var(&fontSize, "font-size", 18, "the size of the text, in points on a full slide")
	return cmd
}

// chartDevice resolves the device, and tells of any guess that it took.
func chartDevice(cmd *cobra.Command, flags *deviceFlags) (gpumodel.Device, error) {
	device, err := flags.device(cmd)
	if err == nil && device.Note != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), device.Note)
	}
	return device, err
}
