package grade

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/prose"
)

// WriteStarter writes an assignment to edit. It never replaces a file.
func WriteStarter(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists already; choose another name, or remove it first", path)
	}
	return atomicfile.Write(path, []byte(assignment.Starter()), 0o600)
}

// Handout is what a release wrote.
type Handout struct {
	// Path is the notebook, or else the folder that has a folder for each student.
	Path string
	// IsFolder says that students need the files beside their notebook too.
	IsFolder bool
	// Students counts the variants. It is 0 if everybody gets the same.
	Students int
}

// String tells the instructor what to give out.
func (h Handout) String() string {
	switch {
	case h.Students > 0:
		return fmt.Sprintf("Wrote a folder for each of %s in %s. Give each student their own, and no other.",
			prose.Count(h.Students, "student"), h.Path)
	case h.IsFolder:
		return fmt.Sprintf("Wrote %s, and the files that go with it. Give students all of %s.",
			h.Path, filepath.Dir(h.Path))
	}
	return fmt.Sprintf("Wrote %s. Give students that file.", h.Path)
}

// Release is [Grader.WriteHandout], and returns only the path.
func (g Grader) Release(ctx context.Context, assignmentPath, dir string) (string, error) {
	handout, err := g.WriteHandout(ctx, assignmentPath, dir)
	return handout.Path, err
}

// WriteHandout writes in dir what students get of an assignment: a notebook, and for a program also plain files. Those
// have no solution, key, seed or hidden case. It replaces an earlier release only if nobody has worked in it.
func (g Grader) WriteHandout(ctx context.Context, assignmentPath, dir string) (Handout, error) {
	a, err := assignment.Read(ctx, assignmentPath, g.Worker)
	if err != nil {
		return Handout{}, err
	}
	if err := g.review(ctx, a); err != nil {
		return Handout{}, err
	}
	handout := Handout{Path: filepath.Join(dir, a.Name+".ipynb")}
	copies := map[string]*assignment.Assignment{dir: a} // by their folders
	if a.Varies() {
		if copies, err = copiesForStudents(ctx, a, dir); err != nil {
			return Handout{}, err
		}
		handout = Handout{Path: dir, Students: len(copies)}
	}

	var folders []*releasedFolder
	for _, path := range slices.Sorted(maps.Keys(copies)) {
		folder, err := newReleasedFolder(copies[path], path)
		if err != nil {
			return Handout{}, err
		}
		handout.IsFolder = handout.IsFolder || len(folder.files) > 0
		if len(folder.files) > 0 && isWithin(path, assignmentPath) {
			return Handout{}, fmt.Errorf("students get the whole folder, and %s holds your assignment and its "+
				"solutions; release into another, as with -o handout", path)
		}
		if err := folder.requireNoWork(); err != nil {
			return Handout{}, err
		}
		folders = append(folders, folder)
	}
	for _, folder := range folders {
		if err := folder.write(); err != nil {
			return Handout{}, err
		}
	}
	return handout, nil
}

// review tells the instructor what to look at before an assignment goes out.
func (g Grader) review(ctx context.Context, a *assignment.Assignment) error {
	if g.Warn == nil {
		return nil
	}
	warnings, err := a.Review(ctx)
	for _, warning := range warnings {
		g.Warn(warning)
	}
	return err
}

// copiesForStudents returns everybody's variant, by the path of their folder.
func copiesForStudents(
	ctx context.Context, a *assignment.Assignment, dir string,
) (map[string]*assignment.Assignment, error) {
	v, err := readAllVariants(ctx, a)
	if err != nil {
		return nil, err
	}
	copies := map[string]*assignment.Assignment{}
	for i, name := range distinctFileNames(v.labels) {
		copies[filepath.Join(dir, name)] = v.byLabel[v.labels[i]]
	}
	return copies, nil
}

// isWithin reports whether a file is in a folder, or below it.
func isWithin(folder, file string) bool {
	target, err := os.Stat(folder)
	file, absErr := filepath.Abs(file)
	for err == nil && absErr == nil && file != filepath.Dir(file) {
		file = filepath.Dir(file)
		if info, err := os.Stat(file); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}
