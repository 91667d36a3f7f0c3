package main

// "warpbook chart" has a subcommand for each figure. They are in the files
// chart_*.go, and each says only how its own flags make a figure. figureCommand,
// here, adds what they share: the style flags, and saving to the files named by -o.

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
		RunE:               explainMissingFigure,
	}
	cmd.AddCommand(kernelCharts()...)
	cmd.AddCommand(compareChart())
	cmd.AddCommand(gridChart(), mapChart(), warpsChart(), wavesChart())
	cmd.AddCommand(latencyChart(), sectorsChart(), banksChart(), rooflineChart(), estimatesChart())
	return cmd
}

// explainMissingFigure runs only if no subcommand matched.
func explainMissingFigure(cmd *cobra.Command, args []string) error {
	var names []string
	for _, figure := range cmd.Commands() {
		names = append(names, figure.Name())
	}
	if len(args) == 0 {
		return fmt.Errorf("name a figure: %s", prose.Join(names, "or"))
	}
	return fmt.Errorf("there is no figure %q; the figures are %s", args[0], prose.Join(names, "and"))
}

// figureHelp is what the help says of a figure's command.
type figureHelp struct {
	use     string // its name, and any arguments
	short   string
	example string // what comes between its name and -o
}

// A drawFunc makes a figure from a command's flags and arguments.
type drawFunc func(cmd *cobra.Command, args []string) (*charts.Figure, error)

// figureCommand returns a subcommand of chart that saves what draw returns.
func figureCommand(help figureHelp, draw drawFunc) *cobra.Command {
	var outputs []string
	var style styleFlags
	cmd := &cobra.Command{
		Use:   help.use + " -o FILE",
		Short: help.short,
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(outputs) == 0 {
				return errors.New("name the file to write with -o, ending in .svg, .png, .pdf, .html, .csv or .pptx")
			}
			figure, err := draw(cmd, args)
			if err != nil {
				return err
			}
			return saveFigure(cmd, style.apply(cmd, figure), outputs)
		},
	}
	cmd.Example = fmt.Sprintf("  warpbook chart %s %s -o %s.png", cmd.Name(), help.example, cmd.Name())
	addOutputsFlag(cmd, &outputs)
	style.register(cmd)
	return cmd
}

func saveFigure(cmd *cobra.Command, figure *charts.Figure, paths []string) error {
	for _, path := range paths {
		if err := figure.Save(path); err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Wrote", path)
	}
	return nil
}

// styleFlags change how any figure looks.
type styleFlags struct {
	title    string
	size     gpumodel.Dim3
	fontSize float64
}

func (f *styleFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.title, "title", "", "a title in place of the usual one")
	// A height that is left out stays 0, so that the figure refuses it.
	flags.Var(coordinates(&f.size), "size", "width and height in pixels, as in 1920x1080")
	flags.Float64Var(&f.fontSize, "font-size", 18, "the size of the text, in points on a full slide")
}

func (f *styleFlags) apply(cmd *cobra.Command, figure *charts.Figure) *charts.Figure {
	given := cmd.Flags().Changed
	if given("title") {
		figure = figure.Title(f.title)
	}
	if given("size") {
		figure = figure.Size(f.size.X, f.size.Y)
	}
	if given("font-size") {
		figure = figure.FontSize(f.fontSize)
	}
	return figure
}

// chartDevice resolves the device, and tells of any guess that it took.
func chartDevice(cmd *cobra.Command, flags *deviceFlags) (gpumodel.Device, error) {
	device, err := flags.resolve(cmd)
	if err == nil && device.Note != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), device.Note)
	}
	return device, err
}
