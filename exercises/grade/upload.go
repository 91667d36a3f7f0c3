package grade

import "github.com/warpbook/warpbook/internal/prose"

// applyExcusals excuses those whom the export does, so that their work stays out of the class's statistics.
func (c *class) applyExcusals() {
	for _, s := range c.students {
		if c.export != nil && s.person != nil && c.export.IsExcused(s.person) {
			s.result.Excused = true
		}
	}
}

// fillInExport enters every grade. Work that was not graded is left as it is rather
// than given 0, unless the instructor has given it points. So is work that waits for a mark.
func (c *class) fillInExport() {
	var left, pending []string
	for _, s := range c.students {
		switch {
		case s.person == nil:
			// They have no row, and the instructor has been warned.
		case s.result.Excused:
			isEntered := c.export.Excuse(s.person)
			if !isEntered {
				s.flag("Only Canvas can import an excusal, so " + uploadFile + " leaves this grade as it was. " +
					"Exclude it in the gradebook.")
			}
		case s.result.isScored() && s.result.pending() != nil:
			pending = append(pending, s.result.Student)
		case s.result.isScored():
			doubts := c.export.Set(s.person, s.result.Score, s.result.Comment)
			s.flag(doubts...)
		default:
			left = append(left, s.result.Student)
		}
	}
	if len(pending) > 0 {
		c.warn("In %s, grades that have a mark pending are left as they were: %s.",
			uploadFile, prose.JoinSome(pending, namesShown))
	}
	if len(left) > 0 {
		c.warn("In %s, missing and unreadable work is left for you to decide: %s.",
			uploadFile, prose.JoinSome(left, namesShown))
	}
}
