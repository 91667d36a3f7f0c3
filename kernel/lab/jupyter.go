package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// privateEnvironment returns the folder in which we may install JupyterLab.
func privateEnvironment() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "warpbook", "jupyter"), err
}

// readyMark is written last, so an installation that was cut short is made again.
const readyMark = ".ready"

// inEnvironment finds a program of a Python or conda environment.
func inEnvironment(environment, name string) string {
	if runtime.GOOS != "windows" {
		return filepath.Join(environment, "bin", name)
	}
	if _, err := os.Stat(filepath.Join(environment, name+".exe")); err == nil {
		return filepath.Join(environment, name+".exe")
	}
	return filepath.Join(environment, "Scripts", name+".exe")
}

// findJupyter returns the command that starts JupyterLab, and its version.
func findJupyter(ctx context.Context) (command []string, version string) {
	candidates := [][]string{{"jupyter-lab"}, {"jupyter", "lab"}}
	if environment, err := privateEnvironment(); err == nil {
		if _, err := os.Stat(filepath.Join(environment, readyMark)); err == nil {
			candidates = append(candidates, privateCommand(environment))
		}
	}
	for _, command := range candidates {
		if output, err := exec.CommandContext(ctx, command[0], append(command[1:], "--version")...).Output(); err == nil {
			return command, strings.TrimSpace(string(output))
		}
	}
	return nil, ""
}

// privateCommand goes through Python, as a script's #! line cannot hold every path.
func privateCommand(environment string) []string {
	return []string{inEnvironment(environment, "python"), "-m", "jupyterlab"}
}

// installers lists the ways to make an environment, each a series of commands.
func installers(environment string) [][][]string {
	const requirement = "jupyterlab>=4"
	python := inEnvironment(environment, "python")
	all := [][][]string{{{"uv", "venv", environment}, {"uv", "pip", "install", "--python", python, requirement}}}
	for _, name := range []string{"python3", "python", "py"} {
		if _, err := exec.LookPath(name); err == nil {
			all = append(all, [][]string{{name, "-m", "venv", environment}, {python, "-m", "pip", "install", "--retries", "1", requirement}})
			break
		}
	}
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		all = append(all, [][]string{{name, "create", "--yes", "--prefix", environment, "--override-channels", "--channel", "conda-forge", requirement}})
	}
	return all
}

var errNoJupyter = errors.New(`JupyterLab is not installed, and no tool here could install it.
Install uv (https://docs.astral.sh/uv/), Python 3 or micromamba, check the network, and run this again.
Meanwhile a lesson runs without Jupyter: warpbook run LESSON.ipynb -o lesson.html`)

// installJupyter makes the private environment with the first tool that works.
func installJupyter(ctx context.Context, progress io.Writer) ([]string, error) {
	environment, err := privateEnvironment()
	if err != nil {
		return nil, errors.Join(errNoJupyter, err)
	}
	for _, steps := range installers(environment) {
		tool := steps[0][0]
		if _, err := exec.LookPath(tool); err != nil {
			continue
		}
		fmt.Fprintf(progress, "JupyterLab was not found. Installing it with %s into %s (a few hundred MB; `warpbook uninstall` removes it).\n", tool, environment)
		err := errors.Join(os.RemoveAll(environment), os.MkdirAll(filepath.Dir(environment), 0o755))
		for _, step := range append(steps, append(privateCommand(environment), "--version")) {
			if err == nil {
				err = run(ctx, step, progress)
			}
		}
		if err == nil {
			return privateCommand(environment), os.WriteFile(filepath.Join(environment, readyMark), nil, 0o644)
		}
		if _ = os.RemoveAll(environment); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		fmt.Fprintf(progress, "%s could not install it (%v).\n", tool, err)
	}
	return nil, errNoJupyter
}
