package assignment

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/oserror"
	"github.com/warpbook/warpbook/internal/usertext"
)

// Limits of all the files that an assignment names.
const (
	maxFiles     = 2000
	maxFileBytes = 32 << 20
)

// A folder reads the files beside an assignment's own, each once.
type folder struct {
	dir     string
	ownName string // of the assignment's file

	mu    sync.Mutex
	files map[string][]byte // by their clean names
	bytes int
}

func newFolder(assignmentPath string) *folder {
	return &folder{
		dir:     filepath.Dir(assignmentPath),
		ownName: filepath.Base(assignmentPath),
		files:   map[string][]byte{},
	}
}

// cleanName takes backslashes too, so that an assignment from Windows can be graded elsewhere.
func cleanName(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func (f *folder) pathOf(name string) (string, error) {
	local := filepath.FromSlash(cleanName(name))
	if !filepath.IsLocal(local) {
		return "", fmt.Errorf("%s is not in the assignment's folder, or below it; copy it there", name)
	}
	return filepath.Join(f.dir, local), nil
}

func (f *folder) read(name string) (cudalab.File, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	name = cleanName(name)
	if data, wasRead := f.files[name]; wasRead {
		return cudalab.File{Name: name, Data: data}, nil
	}
	onDisk, err := f.pathOf(name)
	if err != nil {
		return cudalab.File{}, err
	}
	data, err := usertext.ReadBytes(onDisk, maxFileBytes)
	if err != nil {
		return cudalab.File{}, err
	}
	f.bytes += len(data)
	if f.bytes > maxFileBytes || len(f.files) == maxFiles {
		return cudalab.File{}, errTooManyFiles
	}
	f.files[name] = data
	return cudalab.File{Name: name, Data: data}, nil
}

var errTooManyFiles = fmt.Errorf("an assignment may name %d files, of %d MiB in all; use smaller data",
	maxFiles, maxFileBytes>>20)

// list returns the name of a file, or else of those in and below a folder. It leaves out the hidden ones.
func (f *folder) list(name string) (names []string, err error) {
	if _, err := f.pathOf(name); err != nil {
		return nil, err
	}
	top := cleanName(name)
	err = fs.WalkDir(os.DirFS(f.dir), top, func(found string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("cannot read %s: %w", found, oserror.Cause(err))
		case found != top && strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case found != top && strings.HasPrefix(entry.Name(), "."), entry.IsDir():
			return nil
		case len(names) == maxFiles:
			return errTooManyFiles
		}
		names = append(names, found)
		return nil
	})
	if err == nil && names == nil {
		err = errors.New(name + " holds no file")
	}
	return names, err
}

func (f *folder) filesRead() (files []cudalab.File) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		files = append(files, cudalab.File{Name: name, Data: f.files[name]})
	}
	return files
}
