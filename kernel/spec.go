package kernel

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/warpbook/warpbook/internal/atomicfile"
)

// The names of the two kernel specs.
const (
	SpecName            = "warpbook"
	GophernotesSpecName = "warpbook-gophernotes"
)

// A Spec tells Jupyter how to start a kernel.
type Spec struct {
	Argv          []string `json:"argv"`
	DisplayName   string   `json:"display_name"`
	Language      string   `json:"language"`
	InterruptMode string   `json:"interrupt_mode"`
}

const specFile = "kernel.json"

// SpecFolder returns where the spec of the given name goes: under prefix, or
// among the user's own if that is empty.
func SpecFolder(prefix, name string) (string, error) {
	if prefix != "" {
		return filepath.Abs(filepath.Join(prefix, "share", "jupyter", "kernels", name))
	}
	data := os.Getenv("JUPYTER_DATA_DIR")
	if data == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("cannot find your home folder (%w); name a folder with --prefix", err)
		}
		switch runtime.GOOS {
		case "darwin":
			data = filepath.Join(home, "Library", "Jupyter")
		case "windows":
			data = filepath.Join(cmp.Or(os.Getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming")), "jupyter")
		default:
			data = filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter")
		}
	}
	return filepath.Abs(filepath.Join(data, "kernels", name))
}

// ReadSpec reads the spec in a folder.
func ReadSpec(folder string) (Spec, error) {
	var spec Spec
	text, err := os.ReadFile(filepath.Join(folder, specFile))
	if err == nil && (json.Unmarshal(text, &spec) != nil || len(spec.Argv) == 0) {
		err = fmt.Errorf("%s is damaged", filepath.Join(folder, specFile))
	}
	return spec, err
}

// Install writes the spec of the running program's kernel, and returns its
// folder. The spec starts a copy of the program, as `go run` deletes its own.
func Install(prefix string) (folder string, err error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	return install(prefix, SpecName, program, Spec{Argv: []string{"kernel", "{connection_file}"}, DisplayName: "Go (warpbook)", InterruptMode: "message"})
}

// install copies program into the spec's folder, and puts it before the spec's arguments.
func install(prefix, name, program string, spec Spec) (string, error) {
	folder, err := SpecFolder(prefix, name)
	if err != nil {
		return "", err
	}
	stable := filepath.Join(folder, name)
	if runtime.GOOS == "windows" {
		stable += ".exe"
	}
	if err := copyProgram(program, stable); err != nil {
		return "", err
	}
	spec.Argv, spec.Language = append([]string{stable}, spec.Argv...), "go"
	text, err := json.MarshalIndent(spec, "", "  ")
	if err != nil {
		return "", err
	}
	return folder, writeShared(filepath.Join(folder, specFile), text, 0o644)
}

func copyProgram(from, to string) error {
	program, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if installed, err := os.ReadFile(to); err == nil && bytes.Equal(installed, program) {
		return os.Chmod(to, 0o755)
	} else if err == nil && runtime.GOOS == "windows" {
		// Windows lets a running program be renamed, but not replaced.
		_ = os.Remove(to + ".old")
		_ = os.Rename(to, to+".old")
	}
	return writeShared(to, program, 0o755)
}

func writeShared(path string, data []byte, perm os.FileMode) error {
	if err := atomicfile.Write(path, data, perm); errors.Is(err, os.ErrPermission) {
		return fmt.Errorf("%w; choose a folder that you may write to, with --prefix", err)
	} else if err != nil {
		return err
	}
	return os.Chmod(path, perm)
}

// Uninstall removes both kernel specs, and returns the folders that there were.
func Uninstall(prefix string) (removed []string, err error) {
	for _, name := range []string{SpecName, GophernotesSpecName} {
		folder, err := SpecFolder(prefix, name)
		if err != nil {
			return removed, err
		}
		if _, err := os.Stat(folder); err != nil {
			continue
		}
		if err := os.RemoveAll(folder); err != nil {
			return removed, fmt.Errorf("cannot remove %s (%w); close Jupyter and try again", folder, err)
		}
		removed = append(removed, folder)
	}
	return removed, nil
}
