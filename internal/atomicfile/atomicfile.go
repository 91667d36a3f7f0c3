// Package atomicfile writes a file so that a reader, or a crash, sees either
// the old contents or the new ones.
//
// The data goes to a temporary file beside the target, which is synced to the
// disk and then renamed over the target. Without the sync, a power cut could keep
// the rename and lose the data.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/warpbook/warpbook/internal/oserror"
)

// Write replaces the file at path with data, making its folder if need be.
// A file that exists keeps its permissions, and a link keeps its target.
func Write(path string, data []byte, perm fs.FileMode) error {
	if err := write(path, data, perm); err != nil {
		// The error may name the temporary file, which would only confuse.
		return fmt.Errorf("cannot write %s: %w", path, oserror.Cause(err))
	}
	return nil
}

// Stage writes and syncs a file that the caller will rename into place itself.
func Stage(path string, data []byte, perm fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, perm)
	if err != nil {
		return err
	}
	return fillAndClose(file, data)
}

func write(path string, data []byte, perm fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	existing, err := os.Stat(path)
	switch {
	case err != nil:
		return replace(path, data, perm)
	case existing.IsDir():
		return errors.New("it is a folder; name a file inside it")
	case existing.Mode().IsRegular():
		return replace(path, data, existing.Mode().Perm())
	default:
		return os.WriteFile(path, data, perm) // a device or pipe must not be renamed over
	}
}

func replace(path string, data []byte, perm fs.FileMode) (err error) {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, ".warpbook-*")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temp.Name())
		}
	}()

	if err := fillAndClose(temp, data); err != nil {
		return err
	}
	if err := os.Chmod(temp.Name(), perm); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

// diskFile is the part of an [os.File] that fillAndClose uses.
type diskFile interface {
	io.WriteCloser
	Sync() error
}

// fillAndClose writes data, and returns once it is on the disk.
func fillAndClose(file diskFile, data []byte) error {
	_, err := file.Write(data)
	if err == nil {
		err = syncIfPossible(file)
	}
	return errors.Join(err, file.Close())
}

// syncIfPossible forgives a file system that cannot sync, as some network drives cannot.
func syncIfPossible(file diskFile) error {
	err := file.Sync()
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		return nil
	}
	return err
}
