package assignment

import (
	"maps"
	"math"
	"slices"
	"time"
	_ "time/tzdata" // Windows has no zone database of its own

	"github.com/pelletier/go-toml/v2"

	"github.com/warpbook/warpbook/exercises/grade/internal/tomlfile"
)

type latePolicy struct {
	PercentPerDay float64 `toml:"percent_per_day"`
	GraceMinutes  int     `toml:"grace_minutes"`
	MaxDays       *int    `toml:"max_days"`
}

// Deadline is when work is due, and what lateness costs.
type Deadline struct {
	Due        time.Time      // zero if there is none
	Zone       *time.Location // of times that name no zone
	Extensions map[string]time.Time
	policy     latePolicy
}

// DaysLate returns the days, each counted once begun, from due to handedIn.
func (d Deadline) DaysLate(due, handedIn time.Time) int {
	if late := handedIn.Sub(due); late > time.Duration(d.policy.GraceMinutes)*time.Minute {
		return int(math.Ceil(late.Hours() / 24))
	}
	return 0
}

// Penalty returns the share of a score, from 0 to 1, that so many days cost.
func (d Deadline) Penalty(days int) float64 {
	if d.policy.MaxDays != nil && days > *d.policy.MaxDays {
		return 1
	}
	return min(1, float64(days)*d.policy.PercentPerDay/100)
}

func readDeadline(source *tomlfile.File, f file) (d Deadline, err error) {
	d = Deadline{policy: f.Late, Extensions: map[string]time.Time{}}
	d.Zone, err = time.LoadLocation(f.TimeZone)
	switch withOffset, hasOffset := f.Due.(time.Time); {
	case err != nil || f.TimeZone == "Local":
		return d, source.Errorf("time_zone", `%q is not a time zone; write one such as "Europe/Paris" or "America/New_York"`, f.TimeZone)
	case f.Due == nil && (f.Late != latePolicy{} || len(f.Extensions) > 0):
		return d, source.Errorf(map[bool]string{true: "extensions", false: "late"}[len(f.Extensions) > 0], "this needs a due date; add due = 2027-03-04T17:00:00Z above the first [heading]")
	case f.Due == nil:
		return d, nil
	case !within(f.Late.PercentPerDay, 0, 100):
		return d, source.Errorf("late.percent_per_day", "percent_per_day runs from 0 to 100")
	case !within(float64(f.Late.GraceMinutes), 0, 1e6) || f.Late.MaxDays != nil && *f.Late.MaxDays < 0:
		return d, source.Errorf("late", "grace_minutes and max_days cannot be negative, or absurdly large")
	case f.TimeZone == "" && hasOffset:
		d.Zone = withOffset.Location()
	case f.TimeZone == "":
		d.Zone = nil
	}
	if d.Due, err = d.readTime(source, "due", f.Due); err != nil {
		return d, err
	}
	for _, student := range slices.Sorted(maps.Keys(f.Extensions)) {
		if d.Extensions[student], err = d.readTime(source, "extensions."+student, f.Extensions[student]); err != nil {
			return d, err
		}
	}
	return d, nil
}

func (d Deadline) readTime(source *tomlfile.File, key string, value any) (time.Time, error) {
	if date, ok := value.(toml.LocalDate); ok { // a day lasts to its end
		value = toml.LocalDateTime{LocalDate: date, LocalTime: toml.LocalTime{Hour: 23, Minute: 59, Second: 59}}
	}
	switch value := value.(type) {
	case time.Time:
		return value, nil
	case toml.LocalDateTime:
		if d.Zone == nil { // the grader's own zone would make grades differ between machines
			return time.Time{}, source.Errorf(key, `this time has no zone; add time_zone = "Europe/Paris" or the like, or end it with an offset such as -05:00`)
		}
		return value.AsTime(d.Zone), nil
	}
	return time.Time{}, source.Errorf(key, "this must be a date and time with no quotes, such as 2027-03-04T17:00:00; for a student's name with a dot or a space, put the name in quotes")
}
