package kernel

// This file finds the user's own Jupyter data as the Python package jupyter_core does, so that a kernel can be
// installed before Jupyter is.

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// jupyterDataFolder returns the folder in which Jupyter looks for the user's own data. system is a value of GOOS.
func jupyterDataFolder(system string) (string, error) {
	if folder := os.Getenv("JUPYTER_DATA_DIR"); folder != "" {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot find your home folder (%w); name a folder with --prefix", err)
	}
	if isSwitchedOn("JUPYTER_PLATFORM_DIRS") {
		return platformDataFolder(system, home), nil
	}
	return classicDataFolder(system, home), nil
}

// isSwitchedOn reads a variable by Jupyter's rule: any value but a word for no is yes, even an empty one.
func isSwitchedOn(variable string) bool {
	value, isSet := os.LookupEnv(variable)
	wordsForNo := []string{"no", "n", "false", "off", "0", "0.0"}
	return isSet && !slices.Contains(wordsForNo, strings.ToLower(value))
}

func classicDataFolder(system, home string) string {
	switch system {
	case "darwin":
		return filepath.Join(home, "Library", "Jupyter")
	case "windows":
		data := cmp.Or(os.Getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming"))
		return filepath.Join(data, "jupyter")
	default:
		data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
		return filepath.Join(data, "jupyter")
	}
}

// platformDataFolder follows the Python package platformdirs, to which Jupyter then leaves the choice.
func platformDataFolder(system, home string) string {
	chosen := strings.TrimSpace(os.Getenv("XDG_DATA_HOME"))
	if !path.IsAbs(chosen) {
		chosen = ""
	}
	switch system {
	case "darwin":
		data := cmp.Or(chosen, filepath.Join(home, "Library", "Application Support"))
		return filepath.Join(data, "Jupyter")
	case "windows":
		data := cmp.Or(os.Getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local"))
		return filepath.Join(data, "Jupyter")
	default:
		data := cmp.Or(chosen, filepath.Join(home, ".local", "share"))
		return filepath.Join(data, "jupyter")
	}
}
