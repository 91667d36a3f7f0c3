package kernel

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// The names of the two kernel specs.
const (
	SpecName            = "warpbook"
	GophernotesSpecName = "warpbook-gophernotes"
)

// A Spec tells Jupyter how to start a kernel.
type Spec struct {
	// Argv is the command. Jupyter replaces "{connection_file}" in it with a path.
	Argv        []string `json:"argv"`
	DisplayName string   `json:"display_name"`
	Language    string   `json:"language"`
	// InterruptMode says whether the stop button sends a "message" or a "signal".
	InterruptMode string `json:"interrupt_mode"`
}

const specFile = "kernel.json"

// SpecFolder returns where the spec of the given name goes: under prefix, or
// among the user's own if that is empty.
func SpecFolder(prefix, name string) (string, error) {
	if prefix != "" {
		return filepath.Abs(filepath.Join(prefix, "share", "jupyter", "kernels", name))
	}
	data, err := jupyterDataFolder()
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(data, "kernels", name))
}

// jupyterDataFolder returns the folder in which Jupyter looks for the user's own data.
func jupyterDataFolder() (string, error) {
	if folder := os.Getenv("JUPYTER_DATA_DIR"); folder != "" {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot find your home folder (%w); name a folder with --prefix", err)
	}
	switch runtime.GOOS {
	case "darwin":
		return filepath.Join(home, "Library", "Jupyter"), nil
	case "windows":
		data := cmp.Or(os.Getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming"))
		return filepath.Join(data, "jupyter"), nil
	default:
		data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
		return filepath.Join(data, "jupyter"), nil
	}
}

// ReadSpec reads the spec in a folder.
func ReadSpec(folder string) (Spec, error) {
	var spec Spec
	path := filepath.Join(folder, specFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return spec, err
	}
	if err := json.Unmarshal(text, &spec); err != nil || len(spec.Argv) == 0 {
		return spec, fmt.Errorf("%s is damaged", path)
	}
	return spec, nil
}
