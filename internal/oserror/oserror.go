// Package oserror trims the system's errors for messages that name the file themselves.
package oserror

import (
	"errors"
	"io/fs"
)

// Cause returns err without the operation and path that package os puts before it.
func Cause(err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		return pathErr.Err
	}
	return err
}
