package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/kernel"
)

// A Check is one finding of [Doctor].
type Check struct {
	Name   string // of what was checked
	OK     bool
	Detail string // what was found
	Cure   string // what to do, if anything; a check that is OK and has one is a warning
}

func (c Check) String() string {
	switch {
	case !c.OK:
		return fmt.Sprintf("FAIL  %s: %s\n      %s", c.Name, c.Detail, c.Cure)
	case c.Cure != "":
		return fmt.Sprintf("warn  %s: %s\n      %s", c.Name, c.Detail, c.Cure)
	}
	return fmt.Sprintf("ok    %s: %s", c.Name, c.Detail)
}

// Doctor checks JupyterLab and its widgets, the kernel spec under prefix (or the user's own),
// and a round trip through the kernel that the spec starts.
func Doctor(ctx context.Context, prefix string) []Check {
	return append(checkJupyter(ctx), checkKernel(ctx, prefix)...)
}

func checkJupyter(ctx context.Context) []Check {
	const name = "JupyterLab"
	command, version := findJupyter(ctx)
	if command == nil {
		return []Check{{
			Name:   name,
			Detail: "not found",
			Cure:   "Run `warpbook lab`, which installs it. `warpbook run` works without it.",
		}}
	}
	return []Check{
		{Name: name, OK: true, Detail: fmt.Sprintf("version %s, from %s", version, command[0])},
		checkWidgets(ctx, command),
	}
}

// checkWidgets at most warns, since every lesson runs without widgets.
func checkWidgets(ctx context.Context, jupyter commandLine) Check {
	check := Check{Name: "widgets", OK: true}
	folders, err := askFolders(ctx, jupyter)
	switch {
	case err != nil:
		check.Detail = fmt.Sprintf("cannot tell whether %s is installed (%v)", widgetsPackage, err)
	case slices.ContainsFunc(folders.Data, hasWidgets):
		check.Detail = widgetsPackage + " is installed"
		return check
	default:
		check.Detail = widgetsPackage + " is not installed, so a slider shows only as a still picture"
	}
	check.Cure = fmt.Sprintf("In JupyterLab's environment, run `pip install %[1]s` or "+
		"`conda install -c conda-forge %[1]s`, and start JupyterLab again.", widgetsPackage)
	if privateEnvironmentOf(jupyter) != "" {
		check.Cure = "Run `warpbook lab`, which installs it."
	}
	return check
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
