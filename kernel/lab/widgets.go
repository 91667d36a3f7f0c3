package lab

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"time"
)

// widgetsPackage is the extension with which JupyterLab draws sliders. PyPI and conda-forge give it the same name.
const widgetsPackage = "jupyterlab_widgets"

// hasWidgets reports whether one of Jupyter's data folders holds that extension.
func hasWidgets(dataFolder string) bool {
	return exists(filepath.Join(dataFolder, "labextensions", "@jupyter-widgets", "jupyterlab-manager", "package.json"))
}

// addWidgets brings a private environment from an earlier version up to date. A failure is only reported, since the
// student may be offline, and the lessons run without widgets.
func addWidgets(ctx context.Context, environment string, progress io.Writer) {
	data := filepath.Join(environment, "share", "jupyter")
	if hasWidgets(data) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	fmt.Fprintf(progress, "Adding %s, which draws sliders, to %s.\n", widgetsPackage, environment)
	for _, install := range packageInstallers(environment) {
		err := install.with(widgetsPackage).run(ctx, progress)
		if err == nil && hasWidgets(data) {
			return
		}
	}
	fmt.Fprintln(progress, "It could not be installed, so a slider shows only as a still picture. "+
		"The next `warpbook lab` tries again.")
}

// packageInstallers lists the commands that may be able to add a package to an environment. The tool that made it may
// have gone since, and one that uv made has no pip.
func packageInstallers(environment string) (commands []commandLine) {
	if exists(filepath.Join(environment, "conda-meta")) {
		for _, tool := range condaTools {
			commands = append(commands, condaCommand(tool, "install", environment))
		}
	}
	return append(commands, uvInstall(environment), pipInstall(environment))
}
