package lab

import (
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
	Name   string
	OK     bool
	Detail string
	Cure   string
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
	reinstall := "Run `warpbook install`."
	if prefix != "" {
		reinstall = fmt.Sprintf("Run `warpbook install --prefix %q`.", prefix)
	}
	jupyter := Check{Name: "JupyterLab", Detail: "not found", Cure: "Run `warpbook lab`, which installs it. `warpbook run` works without it."}
	if command, version := findJupyter(ctx); command != nil {
		jupyter = Check{Name: jupyter.Name, OK: true, Detail: fmt.Sprintf("version %s, from %s", version, command[0])}
	}
	check := func(name, detail string, err error) Check {
		if err != nil {
			return Check{name, false, err.Error(), reinstall}
		}
		return Check{name, true, detail, ""}
	}
	folder, err := kernel.SpecFolder(prefix, kernel.SpecName)
	var spec kernel.Spec
	if err == nil {
		spec, err = kernel.ReadSpec(folder)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is none in %s", folder)
	}
	if err != nil {
		return []Check{jupyter, check("kernel spec", "", err)}
	}
	return []Check{jupyter, check("kernel spec", folder, sameProgram(spec.Argv[0])), check("round trip", "the kernel ran a cell", roundTrip(ctx, spec))}
}

func sameProgram(installed string) error {
	theirs, err := os.ReadFile(installed)
	if err != nil {
		return fmt.Errorf("it starts %s, which cannot be read", installed)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if ours, err := os.ReadFile(self); err == nil && digest(ours) != digest(theirs) {
		return fmt.Errorf("it starts %s, which is another build of warpbook than this one", installed)
	}
	return nil
}

func roundTrip(ctx context.Context, spec kernel.Spec) error {
	result, err := tryKernel(ctx, spec, "6 * 7")
	if err == nil && strings.TrimSpace(result) != "42" {
		err = fmt.Errorf("6 * 7 gave %q", result)
	}
	return err
}
