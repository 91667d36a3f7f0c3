package lab

import (
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
)

// jupyterFolders are where a Jupyter looks for its settings and its extensions.
type jupyterFolders struct {
	Config []string `json:"config"`
	Data   []string `json:"data"`
}

// askFolders asks Jupyter itself, since its folders depend on its Python, and on variables such as
// JUPYTER_PLATFORM_DIRS.
func askFolders(ctx context.Context, lab commandLine) (jupyterFolders, error) {
	var folders jupyterFolders
	output, err := jupyterOf(lab).with("--paths", "--json").command(ctx).Output()
	if err != nil {
		return folders, err
	}
	err = json.Unmarshal(output, &folders)
	return folders, err
}

// jupyterOf returns the command jupyter of the environment that a JupyterLab is in. The one on PATH may be another's,
// or missing: pipx links only jupyter-lab into PATH.
func jupyterOf(lab commandLine) commandLine {
	if slices.Contains(lab, "-m") {
		return commandLine{lab[0], "-m", "jupyter"}
	}
	program, err := exec.LookPath(lab[0])
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if beside := filepath.Join(filepath.Dir(program), "jupyter"); err == nil && isOnPath(beside) {
		return commandLine{beside}
	}
	return commandLine{"jupyter"}
}
