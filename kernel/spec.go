package kernel

import (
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
	data, err := jupyterDataFolder(runtime.GOOS)
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(data, "kernels", name))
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
