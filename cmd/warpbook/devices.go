package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/paste"
)

func devicesCommand() *cobra.Command {
	var output jsonFlag
	var capabilities bool
	cmd := &cobra.Command{
		Use:   "devices [DEVICE]",
		Short: "List the known cards, or explain one card's limits",
		Example: `  warpbook devices
  warpbook devices rtx3060
  warpbook devices my-devicequery.txt --json`,
		ValidArgsFunction: completeDevice,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			devices, name := gpumodel.Devices(), strings.Join(args, " ")
			switch {
			case isDeviceFile(name):
				devices, err = readPaste(name, paste.DeviceQuery)
			case len(args) > 0:
				devices, err = gpumodel.MatchDevices(name)
			case capabilities:
				devices = gpumodel.Capabilities()
			}
			if err != nil {
				return err
			}
			if len(devices) == 1 {
				return output.print(cmd, devices, devices[0])
			}
			return output.print(cmd, devices, devices)
		},
	}
	cmd.Flags().BoolVar(&capabilities, "capabilities", false, "list compute capabilities in place of cards")
	output.register(cmd)
	return cmd
}
