// Package atomicfile writes a file so that a reader, or a crash, sees either
// the old contents or the new ones.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/warpbook/warpbook/internal/oserror"
)

// Write replaces the file at path with data, making its folder if need be.
// A file that exists keeps its permissions, and a link keeps its target.
func Write(path string, data []byte, perm fs.FileMode) error {
	if err := write(path, data, perm); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, oserror.Cause(err)) // the temporary name would only confuse
	}
	return nil
}

func write(path string, data []byte, perm fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		if info.IsDir() {
			return errors.New("it is a folder; name a file inside it")
		}
		if !info.Mode().IsRegular() {
			return os.WriteFile(path, data, perm) // a device or pipe must not be renamed over
		}
		perm = info.Mode().Perm()
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, ".warpbook-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Close(), os.Chmod(temp.Name(), perm)); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}
