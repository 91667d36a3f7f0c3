package lab

// A student edits the lessons in place, and an upgrade brings new editions of
// them. To tell an edited lesson from one that is merely old, the course's folder
// has a record of the digest of each edition that was handed out. A file that
// still has that digest is untouched, and may be replaced.

import (
	"bytes"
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

const (
	recordName    = ".warpbook-course.json"
	recordVersion = 1
	indexName     = "00-start-here.ipynb"
)

// A record remembers which notebooks were handed out.
type record struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"` // by name, the SHA-256 of the latest edition handed out
	// Language is that of the exercises. The first release wrote none, and had only Go.
	Language string `json:"language,omitempty"`
}

// LanguageOf returns that of the course in a folder, "go" or "cuda", or "" if nothing there says.
func LanguageOf(folder string) string {
	if language := readRecord(folder).Language; language != "" {
		return language
	}
	index, _ := os.ReadFile(filepath.Join(folder, indexName)) // The record is a hidden file, which a copy may lose.
	return languageOfEdition(index)
}

func languageOfEdition(notebook []byte) string {
	var fields struct {
		Metadata struct{ Warpbook struct{ Language string } }
	}
	_ = json.Unmarshal(notebook, &fields) // Anything else has none.
	return fields.Metadata.Warpbook.Language
}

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
	previous := readRecord(folder)
	current := record{Version: recordVersion, Files: map[string]string{}}
	for _, name := range names {
		edition, err := fs.ReadFile(course, name)
		if err != nil {
			return nil, err
		}
		if err := handOut(filepath.Join(folder, name), edition, previous.Files[name], notices); err != nil {
			return nil, err
		}
		current.Files[name] = digest(edition)
		if name == indexName {
			current.Language = languageOfEdition(edition)
		}
	}
	text, _ := json.MarshalIndent(current, "", "  ") // strings and a number always encode
	return names, atomicfile.Write(filepath.Join(folder, recordName), text, 0o644)
}

// readRecord returns an empty record if the folder's is missing or damaged. That
// is safe, since every notebook that differs from the course's then counts as edited.
func readRecord(folder string) record {
	text, err := os.ReadFile(filepath.Join(folder, recordName))
	if err != nil {
		return record{}
	}
	var r record
	if err := json.Unmarshal(text, &r); err != nil || r.Version != recordVersion {
		return record{}
	}
	return r
}

// handOut gives the student an edition of the notebook at path. previousDigest is
// that of the edition that they were given before, or "".
func handOut(path string, edition []byte, previousDigest string, notices io.Writer) error {
	existing, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return atomicfile.Write(path, edition, 0o644)
	}
	if err != nil {
		return err
	}
	alreadyGiven := previousDigest == digest(edition) || bytes.Equal(existing, edition)
	if alreadyGiven {
		return nil
	}
	untouched := digest(existing) == previousDigest
	if untouched {
		return atomicfile.Write(path, edition, 0o644)
	}
	beside := pathBeside(path, edition)
	fmt.Fprintf(notices, "Kept your %s. The course's new edition of it is %s.\n",
		filepath.Base(path), filepath.Base(beside))
	return atomicfile.Write(beside, edition, 0o644)
}

// pathBeside returns a name near path that is free, or that holds edition already.
func pathBeside(path string, edition []byte) string {
	stem := strings.TrimSuffix(path, ".ipynb")
	candidate := stem + "-new.ipynb"
	for n := 2; ; n++ {
		if existing, err := os.ReadFile(candidate); err != nil || bytes.Equal(existing, edition) {
			return candidate
		}
		candidate = fmt.Sprintf("%s-new%d.ipynb", stem, n)
	}
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
