package grade

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/prose"
)

// class is everyone to be graded.
type class struct {
	assignment *assignment.Assignment
	download   *submission.Download
	students   []*student      // sorted by name
	export     *gradebook.Book // the LMS's export that is to be filled in, or nil
	marking    *markingSheet
	warnings   []string // for the instructor
}

// listing is what the class list and the instructor's own files say of a student.
type listing struct {
	person    *gradebook.Person // nil if not on the list
	group     string            // the group whose work is theirs, or ""
	extension time.Time         // from the assignment's file, or zero
	ownDue    time.Time         // the worksheet's for them, if that is not the assignment's
	overrides []override        // their group's and then their own, each in the file's order
}

// openClass finds out who the students are, and what applies to each. It runs no answer.
// The caller closes the class's download.
func openClass(job Job, a *assignment.Assignment) (*class, error) {
	list, err := readClassList(job, a)
	if err != nil {
		return nil, err
	}
	overrides, err := readOverrides(filepath.Join(job.Out, overridesFile), a)
	if err != nil {
		return nil, err
	}
	marking, err := readMarkingSheet(filepath.Join(job.Out, markingFile), a)
	if err != nil {
		return nil, err
	}
	download, err := openDownload(job, a, list)
	if err != nil {
		return nil, err
	}

	c := &class{assignment: a, download: download, marking: marking}
	if job.Gradebook != "" {
		c.export = list
	}
	c.warnOfDownload()
	c.enrol(list, overrides)
	c.sortStudents()
	nameFeedbackPages(c.students)
	c.assignExceptions(overrides)
	c.assignEnteredMarks()
	c.applyExcusals()
	c.settleDueDates()
	return c, nil
}

func (c *class) warn(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

// namesShown is the most students or files that one warning names.
const namesShown = 8

// readClassList returns the job's gradebook or roster, or else the assignment's roster, or nil.
func readClassList(job Job, a *assignment.Assignment) (*gradebook.Book, error) {
	path := cmp.Or(job.Gradebook, job.Roster, a.Roster)
	switch {
	case job.Roster != "" && job.Gradebook != "":
		return nil, errors.New("a gradebook serves as the roster too; give --roster or --gradebook, not both")
	case job.Scale != "" && job.Gradebook == "":
		return nil, errors.New("--scale is for a Moodle worksheet; give one with --gradebook")
	case job.Groups != "" && path == "":
		return nil, errors.New("--groups needs a class list; give --gradebook, or the same file as --roster")
	case path == "":
		return nil, nil
	}

	list, err := gradebook.Read(path)
	if err != nil {
		return nil, err
	}
	if job.Gradebook != "" {
		target := gradebook.Target{Title: a.Title, MaxScore: a.MaxScore(), Column: job.Column, Scale: job.Scale}
		if err := list.ChooseColumn(target); err != nil {
			return nil, err
		}
	}
	if job.Groups != "" {
		if err := list.ReadGroups(job.Groups); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// openDownload lets the class list, which may be nil, tell students' folders from others.
func openDownload(job Job, a *assignment.Assignment, list *gradebook.Book) (*submission.Download, error) {
	options := submission.Options{Skip: job.Out, Assignment: a.Name, Zone: a.Deadline.Zone}
	options.TakesText = a.HasAny((*judge.Exercise).IsWritten)
	if list != nil {
		options.IsListed = list.Lister()
	}
	download, err := submission.Open(job.Submissions, options)
	if err != nil {
		return nil, err
	}
	if len(download.Submissions) > 0 {
		return download, nil
	}
	download.Close()
	if len(download.Warnings) > 0 {
		return nil, fmt.Errorf("%s holds no submissions. %s", job.Submissions, strings.Join(download.Warnings, " "))
	}
	return nil, fmt.Errorf("%s holds no submissions: no notebook, .go or .cu file; "+
		"check that it is the right folder or zip", job.Submissions)
}

func (c *class) warnOfDownload() {
	c.warnings = append(c.warnings, c.download.Warnings...)
	if len(c.download.Ignored) > 0 {
		c.warn("Not taken for anybody's work: %s.", prose.JoinSome(c.download.Ignored, namesShown))
	}
	var repeated []string
	for _, work := range c.download.Submissions {
		if work.Attempts > 1 {
			repeated = append(repeated, work.Student)
		}
	}
	if len(repeated) > 0 {
		c.warn("%s: Of several attempts, the latest counts, with its own lateness.",
			prose.JoinSome(repeated, namesShown))
	}
}

// sortStudents also numbers those who would have the same name in grades.csv, by which overrides find them.
func (c *class) sortStudents() {
	seen := map[string]int{}
	for _, s := range c.students {
		name := s.result.Student
		seen[name]++
		if seen[name] > 1 {
			s.result.Student = fmt.Sprintf("%s #%d", name, seen[name])
		}
	}
	slices.SortStableFunc(c.students, func(a, b *student) int {
		return cmp.Compare(strings.ToLower(a.result.Student), strings.ToLower(b.result.Student))
	})
}

// assignExceptions gives the extensions and overrides to the students whom they name.
func (c *class) assignExceptions(overrides []override) {
	directory := newDirectory(c.students)

	extensions := c.assignment.Deadline.Extensions
	for _, name := range slices.Sorted(maps.Keys(extensions)) {
		students, err := directory.find(name)
		if err != nil {
			c.warn("The extension for %q was not applied: %v.", name, err)
		}
		for _, s := range students {
			s.extension = later(s.extension, extensions[name]) // their group may have one too
		}
	}

	own := map[*student][]override{}
	for _, o := range overrides {
		students, err := directory.find(o.Student)
		if err != nil {
			c.warn("The override for %q was not applied: %v.", o.Student, err)
		}
		for _, s := range students {
			if len(students) == 1 {
				own[s] = append(own[s], o)
			} else {
				s.overrides = append(s.overrides, o)
			}
		}
	}
	for s, theirs := range own {
		s.overrides = append(s.overrides, theirs...)
	}
}
