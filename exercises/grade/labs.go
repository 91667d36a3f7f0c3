package grade

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/prose"
)

//go:embed labs
var labFiles embed.FS

// Examples returns the names of the labs that [WriteExample] has.
func Examples() (names []string) {
	entries, _ := labFiles.ReadDir("labs") // It is embedded.
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// WriteExample writes a lab in a folder, and returns the path of its assignment. That may be given in place of the
// folder, to choose its name. It never replaces a file.
func WriteExample(name, dir string) (string, error) {
	if !slices.Contains(Examples(), name) {
		return "", fmt.Errorf("the example is %s, not %q", prose.Join(Examples(), "or"), name)
	}
	assignmentPath := filepath.Join(dir, name+".toml")
	if strings.EqualFold(filepath.Ext(dir), ".toml") {
		assignmentPath, dir = dir, filepath.Dir(dir)
	}

	top := "labs/" + name
	contents := map[string][]byte{} // by the path to write
	err := fs.WalkDir(labFiles, top, func(embedded string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := labFiles.ReadFile(embedded)
		path := filepath.Join(dir, strings.TrimPrefix(embedded, top))
		if entry.Name() == name+".toml" {
			path, data = assignmentPath, []byte(assignment.WithNewSeed(string(data)))
		}
		if _, statErr := os.Lstat(path); statErr == nil {
			return fmt.Errorf("%s exists already; choose another folder, or remove it first", path)
		}
		contents[path] = data
		return err
	})
	if err != nil {
		return "", err
	}
	for path, data := range contents {
		if err := atomicfile.Write(path, data, 0o600); err != nil {
			return "", err
		}
	}
	return assignmentPath, nil
}
