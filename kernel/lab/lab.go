// Package lab hands out the course and opens JupyterLab on it. It also checks
// an installation, and removes one.
package lab

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"

	"github.com/warpbook/warpbook/kernel"
)

// Options say what [Start] opens, and how.
type Options struct {
	Course    fs.FS     // the notebooks
	Folder    string    // where the student's copies go
	Port      int       // 0 lets Jupyter choose
	NoBrowser bool      // only print the address
	Log       io.Writer // for progress, and Jupyter's own messages
}

// Start copies the course, installs the kernel, and runs JupyterLab on loopback
// until it is closed or ctx ends. It installs JupyterLab if there is none.
func Start(ctx context.Context, options Options) error {
	folder, err := filepath.Abs(options.Folder)
	if err != nil {
		return err
	}
	notebooks, err := CopyCourse(options.Course, folder, options.Log)
	if err != nil {
		return err
	}
	fmt.Fprintln(options.Log, "The course is in", folder)
	if _, err := kernel.Install(""); err != nil {
		return err
	}
	jupyter, _ := findJupyter(ctx)
	if jupyter == nil {
		jupyter, err = installJupyter(ctx, options.Log)
		if err != nil {
			return err
		}
	} else if environment := privateEnvironmentOf(jupyter); environment != "" {
		addWidgets(ctx, environment, options.Log)
	}
	first := notebookToOpen(options.Course, notebooks, folder)
	return runJupyter(ctx, jupyter, jupyterFlags(options, folder, first), options.Log)
}

// jupyterFlags has JupyterLab serve folder, and open on the given notebook unless that is "".
func jupyterFlags(options Options, folder, notebook string) []string {
	flags := []string{
		"--ServerApp.ip=127.0.0.1",
		"--ServerApp.root_dir=" + folder,
		"--ServerApp.answer_yes=True", // stop without asking
		"--MappingKernelManager.default_kernel_name=" + kernel.SpecName,
		// These two keep it off the network.
		"--LabApp.news_url=None",
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
	}
	if notebook != "" {
		flags = append(flags, "--LabApp.default_url=/lab/tree/"+url.PathEscape(notebook))
	}
	if options.Port != 0 {
		flags = append(flags, "--ServerApp.port="+strconv.Itoa(options.Port), "--ServerApp.port_retries=0")
	}
	if options.NoBrowser {
		flags = append(flags, "--no-browser")
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--allow-root")
	}
	return flags
}

func runJupyter(ctx context.Context, jupyter commandLine, flags []string, log io.Writer) error {
	fmt.Fprintln(log, "Starting JupyterLab. Press Ctrl-C here to stop it.")
	settings, err := os.MkdirTemp("", "warpbook-lab")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(settings) }()
	theirs, _ := askFolders(ctx, jupyter) // If it cannot say, it is taken to have no defaults of its own.
	if err := writeSettings(settings, theirs); err != nil {
		return err
	}

	err = jupyter.with(flags...).run(ctx, log, settingsVariables(settings)...)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("JupyterLab stopped (%w); its messages are above, "+
			"and `warpbook doctor` checks the installation", err)
	}
	return nil
}

// Uninstall removes the kernel specs and, without a prefix, the JupyterLab that
// [Start] installed. It returns the folders that it removed, and never touches a course.
func Uninstall(prefix string) ([]string, error) {
	removed, err := kernel.Uninstall(prefix)
	if err != nil || prefix != "" {
		return removed, err
	}
	if environment, err := privateEnvironment(); err == nil && exists(environment) {
		return append(removed, environment), os.RemoveAll(environment)
	}
	return removed, nil
}
