package grade

import "strings"

// gatherResults collects the marked students, and enters them in the LMS's export.
func (c *class) gatherResults() *Results {
	c.warnOfUnreadableWork()
	c.warnOfUnmarkedWork()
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
