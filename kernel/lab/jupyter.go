package lab

// JupyterLab is a Python program, which a student may not have. If there is none
// on PATH, it is installed into a private environment in the user's cache folder,
// by whichever of the usual tools is there and works.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// readyMark is a file that is written last, so an installation that was cut short is made again.
const readyMark = ".ready"

// privateEnvironment returns the folder in which we may install JupyterLab.
func privateEnvironment() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(cache, "warpbook", "jupyter"), nil
}

// pythonIn returns the path of an environment's Python.
func pythonIn(environment string) string {
	if runtime.GOOS != "windows" {
		return filepath.Join(environment, "bin", "python")
	}
	if ofConda := filepath.Join(environment, "python.exe"); exists(ofConda) {
		return ofConda
	}
	return filepath.Join(environment, "Scripts", "python.exe")
}

// jupyterIn starts an environment's JupyterLab through Python, as a script's #! line cannot hold every path.
func jupyterIn(environment string) commandLine {
	return commandLine{pythonIn(environment), "-m", "jupyterlab"}
}

// privateEnvironmentOf returns the folder of a JupyterLab that we installed, or "" if it is the user's own.
func privateEnvironmentOf(jupyter commandLine) string {
	environment, err := privateEnvironment()
	if err != nil || !slices.Equal(jupyter, jupyterIn(environment)) {
		return ""
	}
	return environment
}

// findJupyter returns the command that starts JupyterLab and its version, or nil if there is none.
func findJupyter(ctx context.Context) (command commandLine, version string) {
	candidates := []commandLine{{"jupyter-lab"}, {"jupyter", "lab"}}
	if environment, err := privateEnvironment(); err == nil && exists(filepath.Join(environment, readyMark)) {
		candidates = append(candidates, jupyterIn(environment))
	}
	for _, candidate := range candidates {
		if output, err := candidate.with("--version").command(ctx).Output(); err == nil {
			return candidate, strings.TrimSpace(string(output))
		}
	}
	return nil, ""
}

// An installer is one way to make an environment that has JupyterLab.
type installer struct {
	tool  string // the program that it needs on PATH
	steps []commandLine
}

// installers lists the ways in the order in which they are tried.
func installers(environment string) []installer {
	packages := []string{"jupyterlab>=4", widgetsPackage}
	all := []installer{{tool: "uv", steps: []commandLine{
		{"uv", "venv", environment},
		uvInstall(environment).with(packages...),
	}}}
	pythons := []string{"python3", "python", "py"}
	if first := slices.IndexFunc(pythons, isOnPath); first >= 0 {
		all = append(all, installer{tool: pythons[first], steps: []commandLine{
			{pythons[first], "-m", "venv", environment},
			pipInstall(environment).with(packages...),
		}})
	}
	for _, tool := range condaTools {
		create := condaCommand(tool, "create", environment).with(packages...)
		all = append(all, installer{tool: tool, steps: []commandLine{create}})
	}
	return all
}

var condaTools = []string{"micromamba", "mamba", "conda"}

// These three commands lack only the names of the packages.

func uvInstall(environment string) commandLine {
	return commandLine{"uv", "pip", "install", "--python", pythonIn(environment)}
}

func pipInstall(environment string) commandLine {
	return commandLine{pythonIn(environment), "-m", "pip", "install", "--retries", "1"}
}

func condaCommand(tool, action, environment string) commandLine {
	command := commandLine{tool, action, "--yes", "--prefix", environment}
	return command.with("--override-channels", "--channel", "conda-forge")
}

// install makes the environment afresh, and checks that its JupyterLab starts.
func (in installer) install(ctx context.Context, environment string, progress io.Writer) error {
	if err := os.RemoveAll(environment); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(environment), 0o755); err != nil {
		return err
	}
	for _, step := range in.steps {
		if err := step.run(ctx, progress); err != nil {
			return err
		}
	}
	return jupyterIn(environment).with("--version").run(ctx, progress)
}

var errNoJupyter = errors.New(`JupyterLab is not installed, and no tool here could install it.
Install uv (https://docs.astral.sh/uv/), Python 3 or micromamba, check the network, and run this again.
Meanwhile a lesson runs without Jupyter: warpbook run LESSON.ipynb -o lesson.html`)

// installJupyter makes the private environment with the first tool that works,
// and returns the command that starts its JupyterLab.
func installJupyter(ctx context.Context, progress io.Writer) (commandLine, error) {
	environment, err := privateEnvironment()
	if err != nil {
		return nil, errors.Join(errNoJupyter, err)
	}
	for _, in := range installers(environment) {
		if !isOnPath(in.tool) {
			continue
		}
		fmt.Fprintf(progress, "JupyterLab was not found. Installing it with %s into %s "+
			"(a few hundred MB; `warpbook uninstall` removes it).\n", in.tool, environment)
		err := in.install(ctx, environment, progress)
		if err == nil {
			return jupyterIn(environment), os.WriteFile(filepath.Join(environment, readyMark), nil, 0o644)
		}
		_ = os.RemoveAll(environment) // what is left of it has no ready mark, and does no harm
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		fmt.Fprintf(progress, "%s could not install it (%v).\n", in.tool, err)
	}
	return nil, errNoJupyter
}

func isOnPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
