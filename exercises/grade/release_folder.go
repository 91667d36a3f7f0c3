package grade

// A notebook carries its own checks while they are small, so that it can be handed out alone. An assignment with a
// program also gets plain files: the starters, the harness, the data of the visible cases, the checks, and the text. A
// record of those tells an earlier release, which may be replaced, from somebody's work.

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/internal/checks"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

const (
	// releaseKey is the notebook metadata that tells a released notebook from an edited one.
	releaseKey = "warpbook_release"
	// maxPackedBytes is the most that the checks may take in a notebook: half of the code that the grader reads.
	maxPackedBytes = 1 << 20
	recordVersion  = 1
)

// A releasedFolder is what one student, or everybody, gets.
type releasedFolder struct {
	path     string
	name     string // the assignment's
	notebook *ipynb.Notebook
	files    map[string][]byte // beside it, by their paths with forward slashes
	err      error             // the first
}

// A releaseRecord has the hash of each file that was released.
type releaseRecord struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"`
}

func newReleasedFolder(a *assignment.Assignment, path string) (*releasedFolder, error) {
	f := &releasedFolder{path: path, name: a.Name, files: map[string][]byte{}}
	hasPlainFiles := a.HasAny((*judge.Exercise).IsProgram)
	var small []*judge.SelfCheck
	room := maxPackedBytes
	for _, task := range a.Tasks {
		if task.SelfCheck == nil {
			continue
		}
		packed, err := checks.Pack([]*judge.SelfCheck{task.SelfCheck})
		if err != nil {
			return nil, err
		}
		fits := len(packed) <= room
		if fits {
			small = append(small, task.SelfCheck)
			room -= len(packed)
		}
		if !fits || hasPlainFiles {
			f.addJSON(checks.FileName(task.ID), task.SelfCheck)
		}
	}
	var packed string
	if small != nil {
		var err error
		if packed, err = checks.Pack(small); err != nil {
			return nil, err
		}
	}
	f.notebook = releasedNotebook(a, packed)
	f.notebook.Metadata[releaseKey] = digest(f.notebook)
	if hasPlainFiles {
		f.addPlainFiles(a)
	}
	return f, f.err
}

func (f *releasedFolder) add(name string, data []byte) {
	if earlier, isTaken := f.files[name]; isTaken && !bytes.Equal(earlier, data) && f.err == nil {
		f.err = fmt.Errorf("students would get two different files as %s; rename one, or its exercise", name)
	}
	f.files[name] = data
}

func (f *releasedFolder) addJSON(name string, value any) {
	data, err := json.Marshal(value)
	f.err = errors.Join(f.err, err)
	f.add(name, data)
}

func (f *releasedFolder) addPlainFiles(a *assignment.Assignment) {
	starterPaths := map[string]string{}
	for _, task := range a.Tasks {
		if task.IsWritten() {
			continue
		}
		starter, inCUDA := markedStarter(a, task)
		starterPaths[task.ID] = starterPath(task, inCUDA)
		f.add(starterPaths[task.ID], []byte(starter+"\n"))
		program := studentsProgram(task)
		if program == nil {
			continue
		}
		isStarter := func(file cudalab.File) bool { return file.Name == starterPaths[task.ID] }
		for _, file := range slices.DeleteFunc(slices.Concat(program.Harness, program.Files), isStarter) {
			f.add(file.Name, file.Data)
		}
		for _, c := range program.Cases {
			if c.Stdin != "" {
				f.add(inputName(task, c), []byte(c.Stdin))
			}
		}
	}
	f.add(a.Name+".md", []byte(releasedText(a, starterPaths)))
}

func (f *releasedFolder) pathOf(name string) string {
	return filepath.Join(f.path, filepath.FromSlash(name))
}

func (f *releasedFolder) recordPath() string { return f.pathOf("." + f.name + ".release.json") }

// earlierFiles returns those of the last release that nobody has changed.
func (f *releasedFolder) earlierFiles() map[string]bool {
	var record releaseRecord
	data, _ := os.ReadFile(f.recordPath())
	_ = json.Unmarshal(data, &record) // With no record, every file may be somebody's work.
	untouched := map[string]bool{}
	for name, hash := range record.Files {
		now, err := os.ReadFile(f.pathOf(name))
		if err == nil && filepath.IsLocal(name) && hashOf(now) == hash {
			untouched[name] = true
		}
	}
	return untouched
}

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// requireNoWork refuses to replace anything but an untouched release.
func (f *releasedFolder) requireNoWork() error {
	const refusal = "%s exists and may hold somebody's work; move it, or release into another folder"
	path := f.pathOf(f.name + ".ipynb")
	earlier, err := ipynb.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) || err == nil && earlier.Metadata[releaseKey] != digest(earlier) {
		return fmt.Errorf(refusal, path)
	}
	untouched := f.earlierFiles()
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		now, err := os.ReadFile(f.pathOf(name))
		if !errors.Is(err, fs.ErrNotExist) && !untouched[name] && !bytes.Equal(now, f.files[name]) {
			return fmt.Errorf(refusal, f.pathOf(name))
		}
	}
	return nil
}

// write also removes what is left of the last release, since a case that was visible then may be hidden now.
func (f *releasedFolder) write() error {
	stale := f.earlierFiles()
	record := releaseRecord{Version: recordVersion, Files: map[string]string{}}
	for name, data := range f.files {
		if err := atomicfile.Write(f.pathOf(name), data, 0o644); err != nil {
			return err
		}
		record.Files[name] = hashOf(data)
		delete(stale, name)
	}
	for name := range stale {
		if err := os.Remove(f.pathOf(name)); err != nil {
			return err
		}
	}
	if len(f.files) > 0 {
		data, err := json.MarshalIndent(record, "", " ")
		if err := errors.Join(err, atomicfile.Write(f.recordPath(), data, 0o644)); err != nil {
			return err
		}
	}
	return f.notebook.WriteFile(f.pathOf(f.name + ".ipynb"))
}

// digest changes whenever the source of a cell does.
func digest(notebook *ipynb.Notebook) string {
	hash := sha256.New()
	for _, cell := range notebook.Cells {
		fmt.Fprintf(hash, "%q", cell.Source)
	}
	return fmt.Sprintf("v1:%x", hash.Sum(nil)[:12])
}
