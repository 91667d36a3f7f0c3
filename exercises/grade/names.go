package grade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/warpbook/warpbook/internal/prose"
)

// directory holds the students under the [nameKey] of all that an instructor might call them.
type directory struct {
	people map[string][]*student
	groups map[string][]*student // by the group's name, and by the download's name for its work
}

func newDirectory(students []*student) directory {
	d := directory{people: map[string][]*student{}, groups: map[string][]*student{}}
	for _, s := range students {
		addUnder(d.people, s, s.names()...)
		if s.group != "" {
			addUnder(d.groups, s, s.group, s.work.Student)
		}
	}
	return d
}

func addUnder(index map[string][]*student, s *student, names ...string) {
	for _, name := range names {
		key := nameKey(name)
		listed := index[key]
		isListed := len(listed) > 0 && listed[len(listed)-1] == s
		if key != "" && !isListed {
			index[key] = append(listed, s)
		}
	}
}

// composed joins accents to their letters, which a Mac may keep apart in a name that is copied from a file's.
func composed(name string) string {
	return norm.NFC.String(strings.TrimSpace(name))
}

func nameKey(name string) string {
	return strings.ToLower(composed(name))
}

func (s *student) names() []string {
	names := []string{s.result.Student, s.result.Name}
	if s.work != nil && s.group == "" {
		names = append(names, s.work.ID, s.work.Name, s.work.Origin)
	}
	if s.person != nil {
		names = append(names, s.person.Label)
		names = append(names, s.person.Logins()...)
	}
	return names
}

// find returns the one student who goes by name, or else the members of the group
// that does. A student's name in grades.csv always finds them.
func (d directory) find(name string) ([]*student, error) {
	fitting := d.people[nameKey(name)]
	for _, s := range fitting {
		if s.result.Student == composed(name) {
			return []*student{s}, nil
		}
	}
	members := d.groups[nameKey(name)]
	isOneGroup := len(members) > 0 && !slices.ContainsFunc(members, func(s *student) bool {
		return s.work != members[0].work
	})
	switch {
	case len(fitting) == 1:
		return fitting, nil
	case len(fitting) == 0 && isOneGroup:
		return members, nil
	default:
		return nil, fmt.Errorf("that fits %s. Use the student column of grades.csv",
			prose.Count(len(fitting)+len(members), "student"))
	}
}

var (
	unsafeInFileName = regexp.MustCompile(`[^\pL\pN_-]+`)
	windowsDevice    = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

func nameFeedbackPages(students []*student) {
	var names []string
	for _, s := range students {
		names = append(names, s.result.Student)
	}
	for i, name := range distinctFileNames(names) {
		students[i].result.Feedback = feedbackFolder + "/" + name + ".html"
	}
}

// distinctFileNames gives each student a file name that is distinct even where letter case is ignored.
func distinctFileNames(students []string) (names []string) {
	taken := map[string]bool{}
	for _, student := range students {
		base := safeFileName(student)
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		taken[strings.ToLower(name)] = true
		names = append(names, name)
	}
	return names
}

// safeFileName makes of a student's name one that every system allows for a file.
func safeFileName(student string) string {
	const maxLength = 60
	name := unsafeInFileName.ReplaceAllString(prose.Clip(student, maxLength), "_")
	name = strings.Trim(name, "_-")
	if name == "" || windowsDevice.MatchString(name) {
		return "student_" + name
	}
	return name
}
