package grade

// A run that fails or is interrupted must leave earlier results as they were. So
// the feedback pages and their zip are written to a hidden staging folder, and the
// class's own files are made in memory. Nothing is replaced until all exist.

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
	"sync"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/oserror"
)

// The files of a results folder.
const (
	gradesFile     = "grades.csv"
	resultsFile    = "results.json"
	uploadFile     = "upload.csv"
	reportFile     = "report.html"
	deckFile       = "report.pptx"
	feedbackZip    = "feedback.zip"
	feedbackFolder = "feedback"
	stagingFolder  = ".unfinished"
)

const closeAndRetry = "if it is open in another program, close it and grade again"

// output is a results folder that is being written.
type output struct {
	dir     string
	staging string // within dir, so that its files can be renamed into place

	// These keep the little that is needed of the verdicts, once the pages are made.
	examples    mistakeExamples
	groupSheets sync.Map // a member's sheet for each *submission.Submission of a group
}

func newOutput(dir string) (*output, error) {
	if dir == "" {
		return nil, errors.New("name a folder for the results, with -o")
	}
	o := &output{dir: dir, staging: filepath.Join(dir, stagingFolder)}
	o.discardStaging() // a run that was killed may have left some
	for _, parent := range []string{o.dir, o.staging} {
		if err := os.MkdirAll(filepath.Join(parent, feedbackFolder), 0o755); err != nil {
			return nil, fmt.Errorf("cannot write results in %s: %w", dir, oserror.Cause(err))
		}
	}
	return o, nil
}

func (o *output) path(name string) string {
	return filepath.Join(o.dir, name)
}

func (o *output) staged(name string) string {
	return filepath.Join(o.staging, name)
}

// stage writes the page of a student who has been marked. Calls may overlap.
func (o *output) stage(a *assignment.Assignment, s *student, judgements []judgement) error {
	if !showsKeys(a) {
		judgements = withoutKeys(a, judgements)
	}
	sheet := newSheet(a, s, judgements)
	o.examples.offer(a, s, judgements)
	if s.group != "" {
		o.groupSheets.Store(s.work, sheet)
	}
	return atomicfile.Stage(o.staged(s.result.Feedback), sheet.page(), 0o644)
}

// discardStaging ignores errors, since what cannot be removed does no harm.
func (o *output) discardStaging() {
	_ = os.RemoveAll(o.staging)
	// On Windows, RemoveAll deletes by a newer system call than Remove does, which Wine lacks.
	_ = os.Remove(o.staged(feedbackFolder))
	_ = os.Remove(o.staging)
}

// publish puts this run's files in place of the last run's.
func (o *output) publish(c *class, results *Results) error {
	parcels, warnings := addressPages(c.students)
	results.Warnings = append(results.Warnings, warnings...)
	if err := o.stageZip(parcels); err != nil {
		return fmt.Errorf("cannot write %s: %w", o.path(feedbackZip), oserror.Cause(err))
	}
	files, err := classFiles(c, results, newReport(c, results, &o.examples, parcels))
	if err != nil {
		return err
	}
	if _, err := os.Lstat(o.path(overridesFile)); errors.Is(err, fs.ErrNotExist) {
		files[overridesFile] = []byte(overridesStarter)
	}
	if sheet, hasChanged := c.marking.updated(c); hasChanged {
		files[markingFile] = sheet
	}
	earlierPages := o.earlierPages() // before results.json is replaced

	// These go before the pages: on Windows, a file that is open in Excel cannot be replaced.
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := atomicfile.Write(o.path(name), files[name], 0o644); err != nil {
			return fmt.Errorf("%w; %s", err, closeAndRetry)
		}
	}
	if len(parcels) > 0 {
		if err := os.Rename(o.staged(feedbackZip), o.path(feedbackZip)); err != nil {
			return fmt.Errorf("cannot write %s: %w; %s", o.path(feedbackZip), oserror.Cause(err), closeAndRetry)
		}
	}
	if err := o.replacePages(earlierPages, results.Students); err != nil {
		return err
	}

	if _, err := os.Stat(o.path(uploadFile)); err == nil && c.export == nil {
		warning := uploadFile + " is from an earlier run. Grade with --gradebook to bring it up to date."
		results.Warnings = append(results.Warnings, warning)
	}
	if _, err := os.Stat(o.path(feedbackZip)); err == nil && len(parcels) == 0 {
		warning := feedbackZip + " is from an earlier run, and does not hold this run's pages."
		results.Warnings = append(results.Warnings, warning)
	}
	return nil
}

// classFiles returns the files that are about the whole class, by name.
func classFiles(c *class, results *Results, r *report) (map[string][]byte, error) {
	deck, err := r.deck()
	if err != nil {
		return nil, err
	}
	resultsJSON, err := json.MarshalIndent(results, "", " ")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{
		gradesFile:  results.csv(),
		resultsFile: resultsJSON,
		reportFile:  renderPage("report", r),
		deckFile:    deck,
	}
	if c.export != nil {
		files[uploadFile] = c.export.Bytes()
	}
	for i, task := range c.assignment.Tasks {
		if task.IsWritten() {
			files[markingPageName(task)] = renderPage("marking", newMarkingPage(c, i))
		}
	}
	return files, nil
}

// replacePages moves the staged pages into place, and removes the earlier ones of students who are gone.
func (o *output) replacePages(earlier map[string]bool, students []StudentResult) error {
	for _, s := range students {
		if err := os.Rename(o.staged(s.Feedback), o.path(s.Feedback)); err != nil {
			return err
		}
		delete(earlier, s.Feedback)
	}
	for name := range earlier {
		_ = os.Remove(o.path(name)) // it may be gone already
	}
	return nil
}

// earlierPages returns the feedback that the last run wrote, so that nothing else is removed.
func (o *output) earlierPages() map[string]bool {
	var earlier Results
	data, _ := os.ReadFile(o.path(resultsFile))
	_ = json.Unmarshal(data, &earlier) // with no earlier run, there is nothing to remove

	pages := map[string]bool{}
	for _, s := range earlier.Students {
		if path.Dir(s.Feedback) == feedbackFolder && filepath.IsLocal(s.Feedback) {
			pages[s.Feedback] = true
		}
	}
	return pages
}
