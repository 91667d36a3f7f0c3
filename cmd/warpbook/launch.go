package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/gpumodel"
)

type launchCommandFlags struct {
	device                deviceFlags
	launch                launchFlags
	output                jsonFlag
	element               gpumodel.Dim3
	columnMajor, timeline bool
	durations             []float64
}

// launchJSON joins the parts of the answer that the flags asked for.
type launchJSON struct {
	gpumodel.LaunchCheck
	*gpumodel.Guard
	Element  *gpumodel.Placement `json:"element,omitempty"`
	Timeline *gpumodel.Timeline  `json:"timeline,omitempty"`
}

func launchCommand() *cobra.Command {
	var f launchCommandFlags
	cmd := &cobra.Command{
		Use:   "launch",
		Short: "Check a launch against a card, and count its warps and waves",
		Example: `  warpbook launch --device G80 --grid 1 --block 64,64
  warpbook launch --device T4 --data 600,799 --block 16,16 --element 599,10
  warpbook launch --device G80 --sms 1 --grid 2 --block 512 --timeline
  warpbook launch --device H100 --data 1000000    # suggests block sizes`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			device, err := f.device.device(cmd)
			if err != nil {
				return err
			}
			if given := cmd.Flags().Changed; given("data") && !given("block") && !given("grid") && f.launch.data.X == f.launch.data.Count() {
				return f.choose(cmd, device)
			}
			return f.check(cmd, device)
		},
	}
	f.device.register(cmd, "")
	f.launch.register(cmd)
	f.output.register(cmd)
	cmd.Flags().Var(dimFlag{&f.element, 0}, "element", "with --data, show which thread takes the element at this position")
	cmd.Flags().BoolVar(&f.columnMajor, "column-major", false, "the data is stored column by column")
	cmd.Flags().BoolVar(&f.timeline, "timeline", false, "show one possible order for the blocks")
	cmd.Flags().Float64SliceVar(&f.durations, "durations", nil, "how long each block takes in the timeline, repeated as needed")
	return cmd
}

func (f *launchCommandFlags) choose(cmd *cobra.Command, device gpumodel.Device) error {
	regs, sharedMem, err := f.launch.kernel.needs(cmd, device)
	if err != nil {
		return err
	}
	choice, err := device.ChooseLaunch(f.launch.data.X, regs, sharedMem)
	if err != nil {
		return err
	}
	return f.output.print(cmd, choice, choice)
}

func (f *launchCommandFlags) check(cmd *cobra.Command, device gpumodel.Device) error {
	launch, err := f.launch.launch(cmd, device)
	if err != nil {
		return err
	}
	result := launchJSON{LaunchCheck: device.Check(launch)}
	if !result.OK {
		return errors.Join(f.output.print(cmd, result, result.LaunchCheck), errNegative)
	}
	var details []fmt.Stringer
	mapping := gpumodel.Mapping{Launch: launch, Data: f.launch.data, ColumnMajor: f.columnMajor}
	if cmd.Flags().Changed("data") {
		if guard, err := mapping.Guard(); err != nil {
			result.Warnings = append(result.Warnings, fmt.Sprintf("Warps are not counted: %v.", err))
		} else {
			result.Guard, details = &guard, append(details, guard)
		}
	}
	if cmd.Flags().Changed("element") {
		if !cmd.Flags().Changed("data") {
			return errors.New("--element needs the data's size; add --data")
		}
		placement, err := mapping.ThreadAt(f.element)
		if err != nil {
			return err
		}
		result.Element, details = &placement, append(details, placement)
	}
	if f.timeline || len(f.durations) > 0 {
		timeline, err := device.Timeline(launch, f.durations...)
		if err != nil {
			return err
		}
		result.Timeline, details = &timeline, append(details, timeline)
	}
	return f.output.print(cmd, result, append([]fmt.Stringer{result.LaunchCheck}, details...)...)
}
