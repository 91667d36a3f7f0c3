package grade

import (
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/judge"
)

// gatherResults collects the marked students, and enters them in the LMS's export.
func (c *class) gatherResults() *Results {
	c.warnOfUnreadableWork()
	c.warnOfUnmarkedWork()
	c.warnOfUnmatchedOutputs()
	if c.export != nil {
		c.fillInExport()
	}
	c.warnOfFlags()

	// The lists are never nil, so that JSON shows an empty one as [].
	results := &Results{
		Version:     resultsVersion,
		Title:       c.assignment.Title,
		Exercises:   c.assignment.IDs(),
		MaxScore:    c.assignment.MaxScore(),
		Warnings:    append([]string{}, c.warnings...),
		Protections: []string{},
	}
	for _, s := range c.students {
		results.Students = append(results.Students, s.resultForInstructor())
		if s.protections != nil {
			results.Protections = s.protections // every worker has the same
		}
	}
	return results
}

func (c *class) warnOfUnreadableWork() {
	for _, s := range c.students {
		if s.result.Status == Unreadable {
			c.warn("%s is unreadable: %s", s.result.Student, strings.Join(s.result.Notes, " "))
		}
	}
}

// warnOfUnmatchedOutputs tells of a program that most of the class runs soundly and gets wrong.
func (c *class) warnOfUnmatchedOutputs() {
	const enough = 5
	authors := c.authors()
	for i, task := range c.assignment.Tasks {
		wrong := 0
		for _, s := range authors {
			if s.result.Marks[i].Mistake == judge.WrongOutput {
				wrong++
			}
		}
		if wrong >= enough && 2*wrong > len(authors) {
			c.warn("In %s, %d of %d have a wrong output. Check on their pages that it does not come of something "+
				"that they were free to choose, such as a block's size in a log.", task.ID, wrong, len(authors))
		}
	}
}
