package grade

import (
	"cmp"
	"slices"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func markingPageName(task assignment.Task) string { return "marking-" + task.ID + ".html" }

// markingPage is what the template "marking" shows.
type markingPage struct {
	assignment.Task
	Rubric  string
	Answers []answerToMark
	Pending int
}

type answerToMark struct {
	Mark
	State   string
	Student string // as the marking sheet has them
	Values  string // of their variant
	Answer  *trial.Answer
	Files   []string
}

// newMarkingPage gathers the answers to the task of an index.
func newMarkingPage(c *class, index int) markingPage {
	task := c.assignment.Tasks[index]
	page := markingPage{Task: task, Rubric: task.Rules.(judge.Written).Rubric}
	for _, s := range c.authors() {
		mark := s.result.Marks[index]
		page.Answers = append(page.Answers, answerToMark{
			Mark:    mark,
			State:   mark.state(),
			Student: s.author(),
			Values:  cmp.Or(s.variant.assignment, c.assignment).Tasks[index].Values,
			Answer:  s.answerAt(index),
			Files:   s.result.Files,
		})
		page.Pending += trial.Truth(mark.Pending)
	}
	return page
}

// author returns whose the student's work is: theirs, or their group's.
func (s *student) author() string { return cmp.Or(s.group, s.result.Student) }

// authors returns one student for each piece of work that was handed in.
func (c *class) authors() []*student {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(c.students), func(s *student) bool {
		isRepeated := seen[s.author()]
		seen[s.author()] = true
		return s.work == nil || isRepeated
	})
}
