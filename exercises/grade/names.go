package grade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/prose"
)

// directory holds the students under all that an instructor might call them, in lower case.
type directory map[string][]*student

func newDirectory(students []*student) directory {
	d := directory{}
	for _, s := range students {
		for _, name := range s.names() {
			name = strings.ToLower(name)
			if name != "" && !slices.Contains(d[name], s) {
				d[name] = append(d[name], s)
			}
		}
	}
	return d
}

func (s *student) names() []string {
	names := []string{s.result.Student, s.result.Name}
	if s.work != nil {
		names = append(names, s.work.ID, s.work.Name)
	}
	if s.person != nil {
		names = append(names, s.person.Logins()...)
	}
	return names
}

// find returns the one student who goes by name. Their name in grades.csv always finds them.
func (d directory) find(name string) (*student, error) {
	fitting := d[strings.ToLower(strings.TrimSpace(name))]
	for _, s := range fitting {
		if s.result.Student == name {
			return s, nil
		}
	}
	if len(fitting) != 1 {
		return nil, fmt.Errorf("that fits %s. Use the student column of grades.csv",
			prose.Count(len(fitting), "student"))
	}
	return fitting[0], nil
}

var (
	unsafeInFileName = regexp.MustCompile(`[^\pL\pN_-]+`)
	windowsDevice    = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// nameFeedbackPages gives each student a file name that is distinct even where
// letter case is ignored.
func nameFeedbackPages(students []*student) {
	taken := map[string]bool{}
	for _, s := range students {
		base := safeFileName(s.result.Student)
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		taken[strings.ToLower(name)] = true
		s.result.Feedback = feedbackFolder + "/" + name + ".html"
	}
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
