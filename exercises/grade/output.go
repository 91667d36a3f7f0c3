package grade

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/warpbook/warpbook/internal/atomicfile"
)

// The files of a results folder.
const (
	gradesFile     = "grades.csv"
	resultsFile    = "results.json"
	uploadFile     = "upload.csv"
	reportFile     = "report.html"
	deckFile       = "report.pptx"
	feedbackFolder = "feedback"
)

// output gathers a run's files in a hidden folder, and moves them into place
// only when all are made.
type output struct{ dir, staging string }

func newOutput(dir string) (*output, error) {
	if dir == "" {
		return nil, errors.New("name a folder for the results, with -o")
	}
	err := os.MkdirAll(filepath.Join(dir, feedbackFolder), 0o755)
	o := &output{dir: dir, staging: filepath.Join(dir, ".unfinished")}
	if err == nil {
		o.discard() // what a run that was killed left
		err = os.MkdirAll(filepath.Join(o.staging, feedbackFolder), 0o755)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write results in %s: %w", dir, errors.Unwrap(err))
	}
	return o, nil
}

func (o *output) stage(name string, data []byte) error {
	return os.WriteFile(filepath.Join(o.staging, name), data, 0o644)
}

func (o *output) discard() { _ = os.RemoveAll(o.staging) }

func (o *output) publish(c *class, results *Results) error {
	files := map[string][]byte{gradesFile: results.csv()}
	var err error
	if files[reportFile], files[deckFile], err = classReport(c, results); err != nil {
		return err
	}
	if files[resultsFile], err = json.MarshalIndent(results, "", " "); err != nil {
		return err
	}
	if c.upload {
		files[uploadFile] = c.book.Bytes()
	}
	if _, err := os.Lstat(filepath.Join(o.dir, overridesFile)); errors.Is(err, fs.ErrNotExist) {
		files[overridesFile] = []byte(overridesStarter)
	}
	// The spreadsheets go first: on Windows, one that is open in Excel cannot be replaced.
	stale := o.earlierPages()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := atomicfile.Write(filepath.Join(o.dir, name), files[name], 0o644); err != nil {
			return fmt.Errorf("%w; if it is open in another program, close it and grade again", err)
		}
	}
	for _, s := range results.Students {
		delete(stale, s.Feedback)
		if err := os.Rename(filepath.Join(o.staging, s.Feedback), filepath.Join(o.dir, s.Feedback)); err != nil {
			return err
		}
	}
	for name := range stale {
		_ = os.Remove(filepath.Join(o.dir, name)) // it may be gone already
	}
	if _, err := os.Stat(filepath.Join(o.dir, uploadFile)); err == nil && !c.upload {
		results.Warnings = append(results.Warnings, uploadFile+" is from an earlier run. Grade with --gradebook to bring it up to date.")
	}
	return nil
}

// earlierPages returns the feedback that the last run wrote, so that nothing else is removed.
func (o *output) earlierPages() map[string]bool {
	var earlier Results
	data, _ := os.ReadFile(filepath.Join(o.dir, resultsFile))
	_ = json.Unmarshal(data, &earlier) // with no earlier run, there is nothing to remove
	pages := map[string]bool{}
	for _, s := range earlier.Students {
		if path.Dir(s.Feedback) == feedbackFolder && filepath.IsLocal(s.Feedback) {
			pages[s.Feedback] = true
		}
	}
	return pages
}
