package usertext

import (
	"fmt"
	"io"
	"os"

	"github.com/warpbook/warpbook/internal/oserror"
)

// ReadFile reads and decodes a file of at most limit bytes.
func ReadFile(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	return Decode(data), nil
}

// ReadBytes reads a file of at most limit bytes, with errors fit for a user.
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, readError(path, err)
	}
	defer func() { _ = file.Close() }()

	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, readError(path, err)
	}
	if int64(len(data)) > limit {
		mebibytes := float64(limit) / (1 << 20)
		return nil, fmt.Errorf("%s is over the limit of %g MiB; check that it is the right file", path, mebibytes)
	}
	return data, nil
}

func readError(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w", path, oserror.Cause(err))
}
