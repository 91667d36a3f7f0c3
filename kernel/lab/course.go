package lab

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/warpbook/warpbook/internal/atomicfile"
)

// recordName is the file that remembers which notebooks were handed out.
const recordName = ".warpbook-course.json"

const recordVersion = 1

type record struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"` // the SHA-256 of the latest edition handed out
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// CopyCourse puts the course's notebooks in folder, and returns their names. One
// that the student has changed is never touched: a new edition goes beside it.
func CopyCourse(course fs.FS, folder string, notices io.Writer) ([]string, error) {
	names, err := fs.Glob(course, "*.ipynb")
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; name a folder for the course", folder)
	}
	var handed record
	if text, err := os.ReadFile(filepath.Join(folder, recordName)); err != nil || json.Unmarshal(text, &handed) != nil || handed.Version != recordVersion {
		handed = record{} // every notebook that differs then counts as the student's
	}
	now := record{recordVersion, map[string]string{}}
	for _, name := range names {
		edition, err := fs.ReadFile(course, name)
		if err != nil {
			return nil, err
		}
		now.Files[name] = digest(edition)
		path := filepath.Join(folder, name)
		switch existing, err := os.ReadFile(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case handed.Files[name] == now.Files[name] || digest(existing) == now.Files[name]:
			continue
		case digest(existing) != handed.Files[name]:
			path = besides(path, edition)
			fmt.Fprintf(notices, "Kept your %s. The course's new edition of it is %s.\n", name, filepath.Base(path))
		}
		if err := atomicfile.Write(path, edition, 0o644); err != nil {
			return nil, err
		}
	}
	text, _ := json.MarshalIndent(now, "", "  ") // strings and a number always encode
	return names, atomicfile.Write(filepath.Join(folder, recordName), text, 0o644)
}

// besides returns a name near path that is free, or that holds edition already.
func besides(path string, edition []byte) string {
	stem := strings.TrimSuffix(path, ".ipynb")
	for n, candidate := 2, stem+"-new.ipynb"; ; n++ {
		if existing, err := os.ReadFile(candidate); err != nil || digest(existing) == digest(edition) {
			return candidate
		}
		candidate = fmt.Sprintf("%s-new%d.ipynb", stem, n)
	}
}
