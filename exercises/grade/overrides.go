package grade

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/tomlfile"
)

const (
	overridesFile    = "overrides.toml"
	overridesVersion = 1
)

const overridesStarter = `# Your own marks and comments. Grading reads this file and never changes it,
# so they survive a regrade. Remove the # from an example, then grade again.
version = 1

# [[override]]
# student = "as in the student column of grades.csv"
# exercise = "index-1d"    # leave this out to set the total, with no late penalty
# points = 1.5
# comment = "Right idea; see me about the guard."

# [[override]]
# student = "as in the student column of grades.csv"
# days_late = 0            # or: excused = true
`

// override is the instructor's last word on an exercise, or on a student's whole grade.
type override struct {
	Student  string   `toml:"student"`
	Exercise string   `toml:"exercise"`
	Points   *float64 `toml:"points"`
	Comment  string   `toml:"comment"`
	DaysLate *int     `toml:"days_late"`
	Excused  bool     `toml:"excused"`
}

func readOverrides(path string, a *assignment.Assignment) ([]override, error) {
	var file struct {
		Version   int        `toml:"version"`
		Overrides []override `toml:"override"`
	}
	source, err := tomlfile.Read(path, overridesVersion, &file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for i, o := range file.Overrides {
		key := fmt.Sprint("override.", i)
		switch sane := o.Points == nil || *o.Points >= 0 && *o.Points <= 1e6; {
		case o.Student == "":
			return nil, source.Errorf(key, `an override needs student = "…"`)
		case o.Exercise != "" && !a.Has(o.Exercise):
			return nil, source.Errorf(key+".exercise", "%q is not set in this assignment, which has %s", o.Exercise, strings.Join(exerciseIDs(a), ", "))
		case !sane || o.DaysLate != nil && *o.DaysLate < 0:
			return nil, source.Errorf(key, "points and days_late must be 0 or more")
		case o.Exercise != "" && (o.DaysLate != nil || o.Excused):
			return nil, source.Errorf(key+".exercise", "days_late and excused are for the whole assignment; put them in an override with no exercise")
		}
	}
	return file.Overrides, nil
}
