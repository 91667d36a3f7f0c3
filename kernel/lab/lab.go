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
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/kernel"
)

// Options say what [Start] opens, and how.
type Options struct {
	Course    fs.FS  // the notebooks
	Folder    string // where the student's copies go
	Port      int    // 0 lets Jupyter choose
	NoBrowser bool
	Log       io.Writer // for progress, and Jupyter's own messages
}

// Start copies the course, installs the kernel, and runs JupyterLab on loopback
// until it is closed or ctx ends. It installs JupyterLab if there is none.
func Start(ctx context.Context, options Options) error {
	folder, err := filepath.Abs(options.Folder)
	if err != nil {
		return err
	}
	names, err := CopyCourse(options.Course, folder, options.Log)
	if err != nil {
		return err
	}
	fmt.Fprintln(options.Log, "The course is in", folder)
	if _, err := kernel.Install(""); err != nil {
		return err
	}
	command, _ := findJupyter(ctx)
	if command == nil {
		if command, err = installJupyter(ctx, options.Log); err != nil {
			return err
		}
	}
	command = append(command, "--ServerApp.ip=127.0.0.1", "--ServerApp.root_dir="+folder, "--ServerApp.answer_yes=True",
		"--MappingKernelManager.default_kernel_name="+kernel.SpecName, "--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
	if first := slices.IndexFunc(names, func(name string) bool { return !strings.HasPrefix(name, "00-") }); first >= 0 { // 00 is the index
		command = append(command, "--LabApp.default_url=/lab/tree/"+url.PathEscape(names[first]))
	}
	if options.Port != 0 {
		command = append(command, "--ServerApp.port="+strconv.Itoa(options.Port), "--ServerApp.port_retries=0")
	}
	if options.NoBrowser {
		command = append(command, "--no-browser")
	}
	if os.Geteuid() == 0 {
		command = append(command, "--allow-root")
	}
	fmt.Fprintln(options.Log, "Starting JupyterLab. Press Ctrl-C here to stop it.")
	quiet, err := os.MkdirTemp("", "warpbook-lab")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(quiet) }()
	if err := run(ctx, command, options.Log, withoutNews(quiet)); err != nil && ctx.Err() == nil {
		return fmt.Errorf("JupyterLab stopped (%w); its messages are above, and `warpbook doctor` checks the installation", err)
	}
	return nil
}

// withoutNews writes settings that keep JupyterLab from asking a new student about
// its news feed, and returns the variable that adds them to the user's own.
func withoutNews(folder string) string {
	const settings = `{"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": true}}`
	_ = atomicfile.Write(filepath.Join(folder, "labconfig", "page_config.json"), []byte(settings), 0o644) // the question is harmless
	return "JUPYTER_CONFIG_PATH=" + strings.Join(append(filepath.SplitList(os.Getenv("JUPYTER_CONFIG_PATH")), folder), string(os.PathListSeparator))
}

// run runs a command to its end. When ctx ends, it gets time to stop its own children.
func run(ctx context.Context, args []string, output io.Writer, variables ...string) error {
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Env = append(os.Environ(), variables...)
	command.Stdout, command.Stderr, command.WaitDelay = output, output, 10*time.Second
	stopGently(command)
	return command.Run()
}

// Uninstall removes the kernel specs and, without a prefix, the JupyterLab that
// [Start] installed. It returns the folders that it removed, and never touches a course.
func Uninstall(prefix string) ([]string, error) {
	removed, err := kernel.Uninstall(prefix)
	if environment, unknown := privateEnvironment(); err == nil && unknown == nil && prefix == "" {
		if _, missing := os.Stat(environment); missing == nil {
			return append(removed, environment), os.RemoveAll(environment)
		}
	}
	return removed, err
}
