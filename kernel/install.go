package kernel

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/warpbook/warpbook/internal/atomicfile"
)

// Install writes the spec of the running program's kernel, and returns its
// folder. The spec starts a copy of the program, as `go run` deletes its own.
func Install(prefix string) (folder string, err error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	return install(prefix, SpecName, Spec{
		Argv:          []string{program, "kernel", "{connection_file}"},
		DisplayName:   "Go (warpbook)",
		Language:      "go",
		InterruptMode: "message",
	})
}

// install writes a spec, and returns its folder. The program that the spec starts
// is copied into that folder, and the spec that is written starts the copy.
func install(prefix, name string, spec Spec) (string, error) {
	folder, err := SpecFolder(prefix, name)
	if err != nil {
		return "", err
	}
	installed := filepath.Join(folder, name)
	if runtime.GOOS == "windows" {
		installed += ".exe"
	}
	if err := copyProgram(spec.Argv[0], installed); err != nil {
		return "", err
	}
	spec.Argv[0] = installed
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
	installed, err := os.ReadFile(to)
	exists := err == nil
	if exists && bytes.Equal(installed, program) {
		return os.Chmod(to, 0o755)
	}
	if exists && runtime.GOOS == "windows" {
		// Windows lets a running program be renamed, but not replaced.
		_ = os.Remove(to + ".old")
		_ = os.Rename(to, to+".old")
	}
	return writeShared(to, program, 0o755)
}

// writeShared writes a file with exactly the given permissions, whatever the umask,
// because on a server one user installs a kernel for all the others.
func writeShared(path string, data []byte, perm os.FileMode) error {
	err := atomicfile.Write(path, data, perm)
	if errors.Is(err, os.ErrPermission) {
		return fmt.Errorf("%w; choose a folder that you may write to, with --prefix", err)
	}
	if err != nil {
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
