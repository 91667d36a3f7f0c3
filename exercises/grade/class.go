package grade

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/prose"
)

// student is somebody who handed work in, is on the class list, or both.
type student struct {
	work      *submission.Submission // nil if missing
	person    *gradebook.Person      // nil if not on the list
	extension time.Time
	overrides []override

	result       StudentResult
	diagnoses    []string // each verdict's message, for the class report
	protections  []string
	timeNotKnown bool
}

// class is everyone to be graded.
type class struct {
	assignment *assignment.Assignment
	students   []*student
	book       *gradebook.Book // the class list, if there is one
	upload     bool            // book is to be filled in
	warnings   []string
}

func newClass(job Job, a *assignment.Assignment, download *submission.Download) (*class, error) {
	c := &class{assignment: a, upload: job.Gradebook != "", warnings: []string{}}
	for _, work := range download.Submissions {
		c.students = append(c.students, &student{work: work, result: StudentResult{Student: work.Student, Files: work.Files(), Notes: work.Notes}})
	}
	if len(c.students) == 0 {
		return nil, fmt.Errorf("%s holds no submissions: no notebook, .go or .cu file; check that it is the right folder or zip", job.Submissions)
	}
	if ignored := download.Ignored; len(ignored) > 0 {
		c.warn("Not taken for anybody's work: %s.", some(ignored))
	}
	if err := c.readList(job); err != nil {
		return nil, err
	}
	c.nameFeedbackPages()
	known := c.byName()
	for _, name := range slices.Sorted(maps.Keys(a.Deadline.Extensions)) {
		if s := c.find(known, name, "The extension"); s != nil {
			s.extension = a.Deadline.Extensions[name]
		}
	}
	overrides, err := readOverrides(filepath.Join(job.Out, overridesFile), a)
	for _, o := range overrides {
		if s := c.find(known, o.Student, "The override"); s != nil {
			s.overrides = append(s.overrides, o)
		}
	}
	return c, err
}

func (c *class) warn(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

func some(names []string) string {
	const shown = 8
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return prose.Join(names, "and")
}

// readList pairs the students with the class list, and adds those who are absent.
func (c *class) readList(job Job) (err error) {
	switch {
	case job.Roster != "" && job.Gradebook != "":
		return errors.New("a gradebook serves as the roster too; give --roster or --gradebook, not both")
	case job.Roster == "" && job.Gradebook == "":
		return nil
	}
	if c.book, err = gradebook.Read(cmp.Or(job.Gradebook, job.Roster)); err != nil {
		return err
	}
	if c.upload {
		if err := c.book.ChooseColumn(job.Column, c.assignment.Title); err != nil {
			return err
		}
	}
	identities := make([]submission.Identity, len(c.students))
	for i, s := range c.students {
		identities[i] = s.work.Identity
	}
	present := map[*gradebook.Person]bool{}
	for i, person := range c.book.Match(identities) {
		if s := c.students[i]; person == nil {
			c.warn("%s is unmatched: no single row of %s fits, so the grade is only in grades.csv.", s.result.Student, filepath.Base(c.book.Path))
		} else {
			s.person, s.result.Name, present[person] = person, person.Name, true
		}
	}
	for _, person := range c.book.People {
		if !present[person] {
			c.students = append(c.students, &student{person: person, result: StudentResult{Student: person.Label, Name: person.Name, Status: Missing}})
		}
	}
	slices.SortStableFunc(c.students, func(a, b *student) int {
		return cmp.Compare(strings.ToLower(a.result.Student), strings.ToLower(b.result.Student))
	})
	return nil
}

var (
	unsafeInFileName = regexp.MustCompile(`[^\pL\pN_-]+`)
	windowsDevice    = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)?$`)
)

// nameFeedbackPages gives each student a file name that is safe, and distinct
// even where letter case is ignored.
func (c *class) nameFeedbackPages() {
	taken := map[string]bool{}
	for _, s := range c.students {
		base := strings.Trim(unsafeInFileName.ReplaceAllString(prose.Clip(s.result.Student, 60), "_"), "_-")
		if windowsDevice.MatchString(base) {
			base = "student_" + base
		}
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprint(base, "-", n)
		}
		taken[strings.ToLower(name)], s.result.Feedback = true, feedbackFolder+"/"+name+".html"
	}
}

// byName indexes the students by all that an instructor might call them.
func (c *class) byName() map[string][]*student {
	known := map[string][]*student{}
	for _, s := range c.students {
		names := []string{s.result.Student, s.result.Name}
		if s.work != nil {
			names = append(names, s.work.ID, s.work.Name)
		}
		if s.person != nil {
			names = append(names, s.person.Logins()...)
		}
		for _, name := range names {
			if name = strings.ToLower(name); name != "" && !slices.Contains(known[name], s) {
				known[name] = append(known[name], s)
			}
		}
	}
	return known
}

func (c *class) find(known map[string][]*student, name, what string) *student {
	fitting := known[strings.ToLower(strings.TrimSpace(name))]
	if i := slices.IndexFunc(fitting, func(s *student) bool { return s.result.Student == name }); i >= 0 {
		return fitting[i]
	}
	if len(fitting) != 1 {
		c.warn("%s for %q was not applied: that fits %s. Use the student column of grades.csv.", what, name, prose.Count(len(fitting), "student"))
		return nil
	}
	return fitting[0]
}

// results gathers the marked students, and enters them in the gradebook.
func (c *class) results() *Results {
	a := c.assignment
	r := &Results{Version: resultsVersion, Title: a.Title, MaxScore: a.MaxScore(), Exercises: exerciseIDs(a), Protections: []string{}}
	var timeless, blank []string
	for _, s := range c.students {
		if r.Students = append(r.Students, s.result); s.protections != nil {
			r.Protections = s.protections
		}
		if s.result.Status == Unreadable {
			c.warn("%s is unreadable: %s", s.result.Student, strings.Join(s.result.Notes, " "))
		}
		if s.timeNotKnown {
			timeless = append(timeless, s.result.Student)
		}
		if c.upload && s.person != nil && !c.enter(s) {
			blank = append(blank, s.result.Student)
		}
	}
	if len(timeless) > 0 {
		c.warn("The download does not say when %s handed in, so check their lateness, and set days_late in %s: %s.", prose.Count(len(timeless), "student"), overridesFile, some(timeless))
	}
	if len(blank) > 0 {
		c.warn("In %s, missing and unreadable work is left for you to decide: %s.", uploadFile, some(blank))
	}
	if c.upload && c.book.Possible() > 0 && c.book.Possible() != r.MaxScore {
		c.warn("In %s, scores are scaled from %s points to the gradebook's %s.", uploadFile, gradebook.Points(r.MaxScore), gradebook.Points(c.book.Possible()))
	}
	r.Warnings = c.warnings
	return r
}

// enter puts a student in the gradebook, if there is a grade to put.
func (c *class) enter(s *student) bool {
	switch {
	case s.result.Excused:
		c.book.Excuse(s.person)
	case s.result.Status == Graded || slices.ContainsFunc(s.overrides, func(o override) bool { return o.Points != nil }):
		c.book.Set(s.person, s.result.Score, c.assignment.MaxScore(), s.result.Comment)
	default:
		return false
	}
	return true
}
