package grade

// A student is made for each person whom a submission belongs to, so a group's work
// makes several. Work that fits nobody is a student too, under the download's name for
// it, and so is each person who has no work. Whatever is doubtful about either is flagged.

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
)

// enrol makes the class's students from the download and the list, which may be nil.
func (c *class) enrol(list *gradebook.Book, overrides []override) {
	if list == nil {
		for _, work := range c.download.Submissions {
			c.addStudent(work, nil)
		}
		c.warnOfAnonymity()
		if slices.ContainsFunc(overrides, func(o override) bool { return o.Login != "" }) {
			c.warn("No override's login was applied, since there is no --gradebook or --roster to find it in.")
		}
		return
	}

	c.warnings = append(c.warnings, list.Warnings...)
	identities := identify(c.download.Submissions, overrides)
	matches := list.Match(identities)
	for i, work := range c.download.Submissions {
		switch match := matches[i]; {
		case len(match.People) == 0:
			c.addUnmatched(work, identities[i], match, list)
		case match.Group != "":
			c.addGroup(work, match)
		default:
			s := c.addStudent(work, match.People[0])
			s.flag(match.Doubts...)
		}
	}
	c.warnOfAnonymity()
	hasHiddenGroups := c.flagCanvasGroups(list)
	c.addAbsent(list, matches, hasHiddenGroups)
	c.flagStandings()
}

// identify returns who handed in each submission: as the download says, unless an override gives a login.
func identify(submissions []*submission.Submission, overrides []override) []submission.Identity {
	logins := map[string]string{} // by student
	for _, o := range overrides {
		if o.Login != "" {
			logins[nameKey(o.Student)] = composed(o.Login)
		}
	}
	var identities []submission.Identity
	for _, work := range submissions {
		who := work.Identity
		if login, found := logins[nameKey(who.Student)]; found {
			who = identityOfLogin(login)
		}
		identities = append(identities, who)
	}
	return identities
}

func identityOfLogin(login string) submission.Identity {
	return submission.Identity{Student: login, Layout: submission.Plain, Name: login}
}

// addStudent takes work, a person, or both.
func (c *class) addStudent(work *submission.Submission, person *gradebook.Person) *student {
	s := &student{work: work, listing: listing{person: person}}
	if person != nil {
		s.result.Student = person.Label
		s.result.Name = person.Name
	}
	if work != nil {
		s.result.Student = work.Student
		s.result.Files = work.Files()
		s.note(work.Notes...)
		s.flag(work.Doubts...)
	}
	c.students = append(c.students, s)
	return s
}

func (c *class) addGroup(work *submission.Submission, match gradebook.Match) {
	for _, person := range match.People {
		s := c.addStudent(work, person)
		s.result.Student = person.Label
		s.group = match.Group
		s.note(fmt.Sprintf("This is the work of the group %s.", match.Group))
	}
}

func (c *class) addUnmatched(
	work *submission.Submission, who submission.Identity, match gradebook.Match, list *gradebook.Book,
) {
	s := c.addStudent(work, nil)
	if who.IsAnonymous() {
		return // they are warned of together
	}
	wayOut := fmt.Sprintf("To say whose it is, give it a login in %s.", overridesFile)
	if hasLogin := who != work.Identity; hasLogin {
		wayOut = fmt.Sprintf("Check the login that %s gives it, %q.", overridesFile, who.Name)
	}
	cause := fmt.Sprintf("in %s, %s, so the grade is only in %s. %s",
		filepath.Base(list.Path), match.Problem, gradesFile, wayOut)
	c.warn("%s is unmatched: %s", work.Student, cause)
	s.remarks = append(s.remarks, "Unmatched: "+cause)
}

func (s *student) isAnonymous() bool {
	return s.person == nil && s.work != nil && s.work.IsAnonymous()
}

func (c *class) warnOfAnonymity() {
	for _, s := range c.students {
		if s.isAnonymous() {
			s.flag("Canvas hides whose this is, and imports no grades for an anonymous assignment until they are " +
				"posted. Enter the grade in SpeedGrader, or else post the grades, download again and grade that.")
		}
	}
}

// flagCanvasGroups finds work whose name is not that of the user whose number it has, and
// reports whether there is any. That is all that shows a group's work in Canvas.
func (c *class) flagCanvasGroups(list *gradebook.Book) (found bool) {
	wayOut := "To grade every member, give --groups."
	if list.HasGroupsFile {
		wayOut = "If it is a group's, add its members to the table of groups."
	}
	for _, s := range c.students {
		isByNumber := list.Layout == submission.Canvas && s.person != nil && s.person.ID == s.work.ID
		if !isByNumber || s.group != "" || list.IsSpelled(s.person, s.work.Name) {
			continue
		}
		found = true
		s.flag("This work does not bear its student's name, so it may be a group's. Canvas's download holds " +
			"one member of each group, and only they were graded. " + wayOut)
	}
	return found
}

// addAbsent adds the people on the list who have no work, and says where it may be.
func (c *class) addAbsent(list *gradebook.Book, matches []gradebook.Match, hasHiddenGroups bool) {
	if slices.ContainsFunc(c.students, (*student).isAnonymous) {
		return // any of them may have handed it in
	}
	hasWork := map[*gradebook.Person]bool{}
	mayHaveWork := map[*gradebook.Person]bool{}
	groupHasWork := map[string]bool{}
	for _, match := range matches {
		for _, person := range match.People {
			hasWork[person] = true
			groupHasWork[person.Group] = person.Group != ""
		}
		for _, person := range match.Candidates {
			mayHaveWork[person] = true
		}
	}
	if len(hasWork) == 0 {
		c.warn("No work fits any row of %s. Check that it is for the same course and assignment as the download.",
			filepath.Base(list.Path))
	}

	for _, person := range list.People {
		if hasWork[person] || person.IsTest {
			continue
		}
		s := c.addStudent(nil, person)
		switch {
		case mayHaveWork[person]:
			s.flag("Some of the unmatched work may be this student's.")
		case person.Standing.HandedIn != "":
			s.flag("The worksheet has a submission that was not found in the download. Download both again.")
		case groupHasWork[person.Group]:
			s.flag("Others in this student's group handed in work of their own, and none of it was given to them.")
		case hasHiddenGroups:
			s.flag("No file has this student's number, but they may be a member of a group that handed in.")
		}
	}
}

// flagStandings flags work that a Moodle worksheet does not call submitted. In any
// language, that is work whose status differs from most of the class's.
func (c *class) flagStandings() {
	var listed []*student
	count := map[string]int{} // by status
	for _, s := range c.students {
		if s.work != nil && s.person != nil {
			listed = append(listed, s)
			count[s.person.Standing.Status]++
		}
	}
	for _, s := range listed {
		standing := s.person.Standing
		isUnusual := standing.Status != "" && 2*count[standing.Status] <= len(listed)
		switch {
		case standing.IsDraft:
			s.flag(fmt.Sprintf("This is a draft, which was never submitted, and it was graded as it stands. "+
				"If drafts do not count, set the points in %s.", overridesFile))
		case isUnusual && !standing.IsSubmitted:
			s.flag(fmt.Sprintf("Moodle's status for this is %q, and the files were graded all the same. "+
				"Check that they should count.", standing.Status))
		}
	}
}
