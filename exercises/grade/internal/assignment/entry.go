package assignment

import (
	"context"
	"fmt"
	"go/token"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/tomlfile"
	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
)

// entry is one [[exercise]]: a built-in one, a function or a question.
type entry struct {
	ID     string   `toml:"id"`
	Points *float64 `toml:"points"`
	Title  string   `toml:"title"`
	Prompt string   `toml:"prompt"`

	Reference string     `toml:"reference"`
	Declares  string     `toml:"declares"`
	Cases     []testCase `toml:"cases"`
	Examples  *int       `toml:"examples"`

	Variable  string   `toml:"variable"`
	Answer    any      `toml:"answer"`
	Tolerance float64  `toml:"tolerance"`
	Choices   []string `toml:"choices"`
	Working   string   `toml:"working"`
}

type entryReader struct {
	entry
	source *tomlfile.File
	key    string
	seed   uint64
	worker []string
}

func (r entryReader) errorf(key, format string, args ...any) error {
	return r.source.Errorf(r.key+"."+key, format, args...)
}

var (
	idPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,59}$`)
	// Reserved are the other columns of grades.csv.
	reserved = []string{"student", "status", "score", "max_score", "name", "days_late", "file", "notes"}
)

func (r entryReader) task(ctx context.Context) (task Task, err error) {
	if task.Points = 1; r.Points != nil {
		task.Points = *r.Points
	}
	exercise, unknown := course.Find(r.ID)
	isFunction, isQuestion := r.Reference != "" || r.Cases != nil, r.Answer != nil || r.Choices != nil
	switch own := isFunction || isQuestion || r.Prompt != ""; {
	case !within(task.Points, 0, 1e6):
		return task, r.errorf("points", "points must be from 0 to a million, not %v", task.Points)
	case !idPattern.MatchString(r.ID) || slices.Contains(reserved, strings.ToLower(r.ID)):
		return task, r.errorf("id", `each exercise needs an id of letters, digits and hyphens, such as id = "index-1d", that is not one of %s`, strings.Join(reserved, ", "))
	case !own && unknown != nil:
		return task, r.errorf("id", "%v", unknown)
	case own && unknown == nil:
		return task, r.errorf("id", "%s is a built-in exercise, which takes only points; give your own exercise another id", r.ID)
	case own && (isFunction == isQuestion || r.Prompt == ""):
		return task, r.errorf("id", "your own exercise needs a prompt, and then either a reference with cases, or an answer")
	case isFunction:
		exercise, task.SelfCheck, err = r.function(ctx)
	case isQuestion:
		exercise, task.SelfCheck, err = r.question()
	}
	if err == nil {
		task.Paper = exercise.Paper(r.seed)
	}
	return task, err
}

func (r entryReader) own(declares string, rules judge.Rules) (*judge.Exercise, *judge.SelfCheck) {
	title := r.Title
	if title == "" {
		title = r.ID
	}
	return &judge.Exercise{ID: r.ID, Title: title, Prompt: r.Prompt, Declares: declares, Rules: rules},
		&judge.SelfCheck{Version: judge.SelfCheckVersion, ID: r.ID, Declares: declares, Choices: r.Choices}
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9]`)

func (r entryReader) question() (*judge.Exercise, *judge.SelfCheck, error) {
	variable := r.Variable
	if variable == "" {
		variable = "answer_" + notInName.ReplaceAllString(r.ID, "_")
	}
	q := judge.Question{Choices: r.Choices, Tolerance: r.Tolerance, Working: r.Working}
	key, err := q.Read(fmt.Sprint(r.Answer))
	switch {
	case !token.IsIdentifier(variable) || slices.Contains([]string{"_", "exercises", "gpumodel", "sim"}, variable):
		return nil, nil, r.errorf("variable", "%q cannot name the student's variable; use letters and digits, such as blocksPerSM", variable)
	case len(r.Choices) == 1 || len(r.Choices) > 26:
		return nil, nil, r.errorf("choices", "a question has from 2 to 26 choices")
	case !within(r.Tolerance, 0, math.MaxFloat64) || r.Tolerance > 0 && len(r.Choices) > 0:
		return nil, nil, r.errorf("tolerance", "a tolerance is 0 or more, and only a number can have one")
	case r.Answer == nil:
		return nil, nil, r.errorf("choices", `the question has no answer; add answer = "a" or another letter`)
	case err != nil:
		return nil, nil, r.errorf("answer", "%v", err)
	}
	q.Key = func() float64 { return key }
	exercise, selfCheck := r.own(variable, q)
	return exercise, selfCheck, nil
}
