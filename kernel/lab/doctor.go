package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/warpbook/warpbook/kernel"
)

// A Check is one finding of [Doctor].
type Check struct {
	Name   string // of what was checked
	OK     bool
	Detail string // what was found
	Cure   string // what to do, if it is not OK
}

func (c Check) String() string {
	if c.OK {
		return fmt.Sprintf("ok    %s: %s", c.Name, c.Detail)
	}
	return fmt.Sprintf("FAIL  %s: %s\n      %s", c.Name, c.Detail, c.Cure)
}

// Doctor checks JupyterLab, the kernel spec under prefix (or the user's own),
// and a round trip through the kernel that the spec starts.
func Doctor(ctx context.Context, prefix string) []Check {
	return append([]Check{checkJupyter(ctx)}, checkKernel(ctx, prefix)...)
}

func checkJupyter(ctx context.Context) Check {
	const name = "JupyterLab"
	command, version := findJupyter(ctx)
	if command == nil {
		return Check{
			Name:   name,
			Detail: "not found",
			Cure:   "Run `warpbook lab`, which installs it. `warpbook run` works without it.",
		}
	}
	return Check{Name: name, OK: true, Detail: fmt.Sprintf("version %s, from %s", version, command[0])}
}

func checkKernel(ctx context.Context, prefix string) []Check {
	// Whatever is wrong with the kernel, installing it again mends it.
	cure := "Run `warpbook install`."
	if prefix != "" {
		cure = fmt.Sprintf("Run `warpbook install --prefix %q`.", prefix)
	}
	outcome := func(name, detailIfOK string, err error) Check {
		if err != nil {
			return Check{Name: name, Detail: err.Error(), Cure: cure}
		}
		return Check{Name: name, OK: true, Detail: detailIfOK}
	}

	spec, folder, err := installedSpec(prefix)
	if err != nil {
		return []Check{outcome("kernel spec", folder, err)}
	}
	return []Check{
		outcome("kernel spec", folder, requireSameBuild(spec.Argv[0])),
		outcome("round trip", "the kernel ran a cell", roundTrip(ctx, spec)),
	}
}

func installedSpec(prefix string) (spec kernel.Spec, folder string, err error) {
	folder, err = kernel.SpecFolder(prefix, kernel.SpecName)
	if err != nil {
		return spec, "", err
	}
	spec, err = kernel.ReadSpec(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is none in %s", folder)
	}
	return spec, folder, err
}

// requireSameBuild finds a kernel that an upgrade has left behind.
func requireSameBuild(installed string) error {
	theirs, err := os.ReadFile(installed)
	if err != nil {
		return fmt.Errorf("it starts %s, which cannot be read", installed)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if ours, err := os.ReadFile(self); err == nil && !bytes.Equal(ours, theirs) {
		return fmt.Errorf("it starts %s, which is another build of warpbook than this one", installed)
	}
	return nil
}

func roundTrip(ctx context.Context, spec kernel.Spec) error {
	result, err := tryKernel(ctx, spec, "6 * 7")
	if err != nil {
		return err
	}
	if strings.TrimSpace(result) != "42" {
		return fmt.Errorf("6 * 7 gave %q", result)
	}
	return nil
}
