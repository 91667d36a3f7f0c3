package grade

import "slices"

// forGroup turns a member's sheet into one that all the members may see. It keeps
// what holds for every one of them, and so leaves out anyone's own comments, points,
// lateness or excuse.
func (s sheet) forGroup(members []*student) sheet {
	first := members[0].result
	s.Name = members[0].group
	s.IsGroup = true
	s.Scored = first.Status == Graded
	s.LateRule, _ = shared(members, func(m *student) string { return m.lateRule(s.Deadline) })
	s.Result = StudentResult{Status: first.Status, Files: first.Files}
	s.Result.Comment, _ = shared(members, func(m *student) string { return m.result.Comment })
	s.Result.Excused, _ = shared(members, func(m *student) bool { return m.result.Excused })
	for _, note := range first.Notes {
		lacksIt := func(m *student) bool { return !slices.Contains(m.result.Notes, note) }
		if !slices.ContainsFunc(members, lacksIt) {
			s.Result.Notes = append(s.Result.Notes, note)
		}
	}

	s.Sections = slices.Clone(s.Sections)
	for i := range s.Sections {
		section := &s.Sections[i]
		section.Mark.Comment, _ = shared(members, func(m *student) string { return m.result.Marks[i].Comment })
		section.Mark.Overridden, _ = shared(members, func(m *student) bool { return m.result.Marks[i].Overridden })
		if _, same := shared(members, func(m *student) float64 { return m.result.Marks[i].Points }); !same {
			section.Mark.Points = pointsEarned(section.Verdict, section.Task, s.PartialCredit)
			section.Mark.Overridden = false
		}
		s.Result.Score += section.Mark.Points
		s.Result.Marks = append(s.Result.Marks, section.Mark)
	}
	if score, same := shared(members, func(m *student) float64 { return m.result.Score }); same {
		s.Result.Score = score
		s.Scored = s.Scored || score > 0
	}
	return s
}

// shared returns a value that is the same for all the members, or else zero.
func shared[T comparable](members []*student, of func(m *student) T) (value T, same bool) {
	for _, m := range members {
		if of(m) != of(members[0]) {
			return value, false
		}
	}
	return of(members[0]), true
}
