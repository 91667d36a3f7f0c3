package grade

// This file turns the rows of the marking sheet into students' marks.

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// assignEnteredMarks gives the rows to the students whose they are.
func (c *class) assignEnteredMarks() {
	taken := map[markKey]bool{}
	for _, s := range c.students {
		s.entered = map[string]enteredMark{}
		for _, task := range c.assignment.Tasks {
			key := keyOf(s.author(), task.ID)
			if entry, found := c.marking.entries[key]; found && task.IsWritten() {
				s.entered[task.ID] = entry
				taken[key] = true
			}
		}
	}
	var strays []int
	for key, entry := range c.marking.entries {
		if entry.isMarked && !taken[key] {
			strays = append(strays, c.marking.Rows[entry.row].Line)
		}
	}
	if slices.Sort(strays); strays != nil {
		c.warn("In %s, the points on %s %s fit no student's written answer, and were not used.", markingFile,
			prose.Agree(len(strays), "line", "lines"), prose.JoinSome(prose.Numbers(strays), namesShown))
	}
}

// fingerprintOf starts with a letter, so that no spreadsheet takes it for a number. The answer may be nil.
func fingerprintOf(answer *trial.Answer) string {
	var words []string
	if answer != nil {
		words = strings.Fields(answer.Source)
	}
	hash := sha256.Sum256([]byte(strings.Join(words, " ")))
	return fmt.Sprintf("h%x", hash[:4])
}

// writtenMark returns the mark for a written answer, which may be nil.
func (s *student) writtenMark(task assignment.Task, answer *trial.Answer) Mark {
	entry := s.entered[task.ID]
	if !entry.isMarked {
		return Mark{Exercise: task.ID, Pending: s.work != nil}
	}
	if entry.fingerprint != "" && entry.fingerprint != fingerprintOf(answer) {
		s.flag(fmt.Sprintf("The answer to %s has changed since it was marked, and its points stand. "+
			"Read it again in %s, and then clear its %s in %s.",
			task.ID, markingPageName(task), fingerprintColumn, markingFile))
	}
	if entry.points > task.Points {
		s.flag(fmt.Sprintf("The mark of %s for %s is above its maximum of %s. It stands; if it is not extra credit, "+
			"correct it in %s.", gradebook.Points(entry.points), task.ID, gradebook.Points(task.Points), markingFile))
	}
	return Mark{
		Exercise:   task.ID,
		Points:     entry.points,
		Passed:     entry.points >= task.Points,
		Comment:    entry.comment,
		isByMarker: true,
	}
}

func (c *class) warnOfUnmarkedWork() {
	authors := c.authors()
	for i, task := range c.assignment.Tasks {
		isMarked := func(s *student) bool { return !s.result.Marks[i].Pending }
		if pending := len(slices.DeleteFunc(slices.Clone(authors), isMarked)); pending > 0 && task.IsWritten() {
			c.warn("%s is pending for %d of %d. Read the answers in %s, enter points in %s, and grade again.",
				task.ID, pending, len(authors), markingPageName(task), markingFile)
		}
	}
}
