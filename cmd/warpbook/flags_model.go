package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/paste"
	"github.com/warpbook/warpbook/internal/usertext"
)

// deviceFlags choose a real card, or describe a made-up one.
type deviceFlags struct {
	name  string
	index int
	sms   int
	sm    gpumodel.SM
}

// register adds the flags; fallback is the device when none is named.
func (f *deviceFlags) register(cmd *cobra.Command, fallback string) {
	flags := cmd.Flags()
	flags.StringVar(&f.name, "device", fallback, "a card's name, a compute capability such as 8.6, or a file of deviceQuery output")
	flags.IntVar(&f.index, "device-index", -1, "which card of a deviceQuery file, from 0")
	flags.Lookup("device-index").DefValue = "0"
	flags.Var(sizeFlag{&f.sms, 1}, "sms", "the number of SMs, in place of the card's")
	flags.Var(sizeFlag{&f.sm.Threads, 1}, "sm-threads", "a made-up SM: the threads that it holds")
	flags.Var(sizeFlag{&f.sm.Blocks, 1}, "sm-blocks", "a made-up SM: the blocks that it holds")
	flags.Var(sizeFlag{&f.sm.Regs, 1}, "sm-regs", "a made-up SM: its registers")
	flags.Var(sizeFlag{&f.sm.SharedMem, 1}, "sm-smem", "a made-up SM: its bytes of shared memory")
	flags.Var(sizeFlag{&f.sm.ThreadsPerBlock, 1}, "sm-max-block", "a made-up SM: the most threads in a block")
}

func (f *deviceFlags) device(cmd *cobra.Command) (device gpumodel.Device, err error) {
	switch madeUp := f.sm != (gpumodel.SM{}); {
	case madeUp && cmd.Flags().Changed("device"):
		return device, errors.New("--device names a real card and the --sm-… flags make one up; give one or the other")
	case madeUp:
		device = gpumodel.MadeUp(f.sm)
	case f.name == "":
		return device, errors.New("name a card with --device, such as --device T4, or make one up with --sm-threads; `warpbook devices` lists the cards")
	default:
		device, err = findDevice(f.name, f.index)
	}
	if f.sms > 0 {
		device = device.WithSMs(f.sms)
	}
	return device, err
}

// findDevice resolves a DEVICE argument. An index below 0 takes a file's first card.
func findDevice(name string, index int) (gpumodel.Device, error) {
	if !isDeviceFile(name) {
		return gpumodel.FindDevice(name)
	}
	devices, err := readPaste(name, paste.DeviceQuery)
	if err != nil {
		return gpumodel.Device{}, err
	}
	if index >= len(devices) {
		return gpumodel.Device{}, fmt.Errorf("%s has no card %d; --device-index runs from 0 to %d", name, index, len(devices)-1)
	}
	device := devices[max(index, 0)]
	if index < 0 && len(devices) > 1 {
		device.Note = strings.TrimSpace(fmt.Sprintf("%s The file has %d cards and the first, %s, is taken; --device-index chooses another.", device.Note, len(devices), device.Name))
	}
	return device, nil
}

func isDeviceFile(name string) bool {
	if info, err := os.Stat(name); err == nil {
		return !info.IsDir()
	}
	return strings.ContainsAny(name, `/\`) || strings.HasSuffix(strings.ToLower(name), ".txt")
}

func readPaste[T any](path string, read func(text string) (T, error)) (found T, err error) {
	text, err := usertext.ReadFile(path, paste.MaxBytes)
	if err != nil {
		return found, err
	}
	if found, err = read(text); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return found, err
}

// kernelFlags say what a kernel needs of an SM, by number or from a compiler's log.
type kernelFlags struct {
	regs, sharedMem int
	ptxas, name     string
}

func (f *kernelFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(sizeFlag{&f.regs, 0}, "regs", "registers for each thread")
	flags.Var(sizeFlag{&f.sharedMem, 0}, "smem", "bytes of shared memory for each block; with --ptxas, the dynamic part")
	flags.StringVar(&f.ptxas, "ptxas", "", "a file of nvcc -Xptxas -v output, to take registers and static shared memory from")
	flags.StringVar(&f.name, "kernel", "", "which kernel of the --ptxas file")
}

// needs returns the registers and shared memory, and says where they came from.
func (f *kernelFlags) needs(cmd *cobra.Command, device gpumodel.Device) (regs, sharedMem int, err error) {
	if f.ptxas == "" {
		if f.name != "" {
			return 0, 0, errors.New("--kernel chooses from a compiler's log; name the log with --ptxas")
		}
		return f.regs, f.sharedMem, nil
	}
	kernels, err := readPaste(f.ptxas, paste.Ptxas)
	if err != nil {
		return 0, 0, err
	}
	kernel, err := kernels.Find(f.name, device)
	if err != nil {
		return 0, 0, fmt.Errorf("%s: %w", f.ptxas, err)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), kernel)
	if cmd.Flags().Changed("regs") {
		kernel.Regs = f.regs
	}
	return kernel.Regs, max(kernel.SharedMem+f.sharedMem, f.sharedMem), nil // the sum may wrap
}

// launchFlags describe a launch, by its grid or by the data that it covers.
type launchFlags struct {
	grid, block, data gpumodel.Dim3
	kernel            kernelFlags
	optIn             bool
}

func (f *launchFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(dimFlag{&f.grid, 1}, "grid", "the grid, in blocks")
	flags.Var(dimFlag{&f.block, 1}, "block", "the block, in threads")
	flags.Var(dimFlag{&f.data, 1}, "data", "the data's width, height and depth; without --grid, the smallest grid that covers it")
	flags.BoolVar(&f.optIn, "opt-in", false, "the kernel opted in to shared memory over the default limit")
	f.kernel.register(cmd)
}

func (f *launchFlags) launch(cmd *cobra.Command, device gpumodel.Device) (launch gpumodel.Launch, err error) {
	switch given := cmd.Flags().Changed; {
	case !given("block") || !given("grid") && !given("data"):
		return launch, errors.New("give --block with --grid or --data, as in --grid 4 --block 256")
	case given("data") && f.data.Count() == 0:
		return launch, fmt.Errorf("--data is %s, which has no elements; every axis must be at least 1", f.data.Shape())
	case given("grid"):
		launch = gpumodel.NewLaunch(f.grid, f.block)
	default:
		launch = gpumodel.Cover(f.data, f.block)
	}
	launch.OptIn = f.optIn
	launch.Regs, launch.SharedMem, err = f.kernel.needs(cmd, device)
	return launch, err
}
