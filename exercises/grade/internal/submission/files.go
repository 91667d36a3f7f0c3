package submission

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

const maxEntries = 200_000

// file is one file of a download. A zip's are read in memory and never unpacked,
// so no name in it can write anywhere.
type file struct {
	path string // with slashes, from the download's root
	open func() (io.ReadCloser, error)
}

func (f file) read(limit int) ([]byte, error) {
	reader, err := f.open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	data, err := io.ReadAll(io.LimitReader(reader, int64(limit)+1))
	if err == nil && len(data) > limit {
		err = fmt.Errorf("it is over the limit of %d MiB; clear the notebook's outputs", MaxFileBytes>>20)
	}
	return data, err
}

func isClutter(name string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") && part != ".." || strings.HasSuffix(part, "-checkpoint.ipynb") ||
			slices.Contains([]string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}, part)
	})
}

// list returns the files of a folder or a zip, or the one file that root is.
// It leaves out the folder skip.
func list(root, skip string) ([]file, io.Closer, error) {
	info, err := os.Stat(root)
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("cannot read the submissions at %s: %w", root, errors.Unwrap(err))
	case info.IsDir():
		files, err := listFolder(root, skip)
		return files, nil, err
	case isCode(root):
		return []file{{filepath.Base(root), func() (io.ReadCloser, error) { return os.Open(root) }}}, nil, nil
	}
	archive, err := zip.OpenReader(root)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, nil, fmt.Errorf("%s is neither a folder nor a whole zip file (%w); download it again", root, err)
	}
	files, err := listZip(&archive.Reader)
	return files, archive, err
}

func listFolder(root, skip string) (files []file, err error) {
	skipped, _ := os.Stat(skip)
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case len(files) > maxEntries:
			return fmt.Errorf("%s holds over %d files; check that it is the right folder", root, maxEntries)
		case err != nil:
			files = append(files, file{name + "/(folder)", func() (io.ReadCloser, error) { return nil, err }})
		case entry.IsDir():
			if info, _ := entry.Info(); isClutter(name) || os.SameFile(info, skipped) {
				return fs.SkipDir
			}
		case !isClutter(name):
			files = append(files, file{norm.NFC.String(name), func() (io.ReadCloser, error) {
				if !entry.Type().IsRegular() { // it could point at another student's work, or at the key
					return nil, errors.New("it is a link or a device, not a file; put the file itself here")
				}
				return os.Open(filepath.Join(root, filepath.FromSlash(name)))
			}})
		}
		return nil
	})
	return files, err
}

func listZip(archive *zip.Reader) (files []file, err error) {
	if len(archive.File) > maxEntries {
		return nil, fmt.Errorf("the zip holds over %d files; check that it is the right one", maxEntries)
	}
	for _, entry := range archive.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if !utf8.ValidString(name) { // as Windows wrote zips for years
			name, _ = charmap.CodePage437.NewDecoder().String(name)
		}
		if cleaned := path.Clean("/" + name)[1:]; !strings.HasSuffix(name, "/") && !isClutter(cleaned) {
			files = append(files, file{norm.NFC.String(cleaned), entry.Open})
		}
	}
	slices.SortStableFunc(files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	return files, nil
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// codeInZip returns the code files of a zip that a student handed in. Zips within
// it are not opened.
func codeInZip(data []byte) ([]file, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	files, err := listZip(archive)
	return slices.DeleteFunc(files, func(f file) bool { return !isCode(f.path) }), err
}
