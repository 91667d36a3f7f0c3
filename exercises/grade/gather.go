package grade

import (
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/internal/prose"
)

// gatherResults collects the marked students, and enters them in the LMS's export.
func (c *class) gatherResults() *Results {
	c.warnOfUnreadableWork()
	c.warnOfUnknownTimes()
	if c.export != nil {
		c.fillInExport()
	}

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
		results.Students = append(results.Students, s.result)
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

func (c *class) warnOfUnknownTimes() {
	var names []string
	for _, s := range c.students {
		if s.timeNotKnown {
			names = append(names, s.result.Student)
		}
	}
	if len(names) > 0 {
		c.warn("The download does not say when %s handed in, so check their lateness, and set days_late in %s: %s.",
			prose.Count(len(names), "student"), overridesFile, listSome(names))
	}
}

// fillInExport enters every grade. Work that was not graded is left blank rather
// than given 0, unless the instructor has given it points.
func (c *class) fillInExport() {
	maxScore := c.assignment.MaxScore()
	var blank []string
	for _, s := range c.students {
		switch {
		case s.person == nil:
			// They have no row, and the instructor has been warned.
		case s.result.Excused:
			c.export.Excuse(s.person)
		case s.result.Status == Graded || s.hasPointsOverride():
			c.export.Set(s.person, s.result.Score, maxScore, s.result.Comment)
		default:
			blank = append(blank, s.result.Student)
		}
	}

	if len(blank) > 0 {
		c.warn("In %s, missing and unreadable work is left for you to decide: %s.", uploadFile, listSome(blank))
	}
	if possible := c.export.Possible(); possible > 0 && possible != maxScore {
		c.warn("In %s, scores are scaled from %s points to the gradebook's %s.",
			uploadFile, gradebook.Points(maxScore), gradebook.Points(possible))
	}
}
