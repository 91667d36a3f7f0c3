package assignment

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/usertext"
)

const defaultPoints = 1

// MaxPoints is the most that an exercise can be worth, or an override can give.
const MaxPoints = 1e6

// entry is one [[exercise]]: a built-in one, or one of the instructor's own.
type entry struct {
	ID     string   `toml:"id"`
	Points *float64 `toml:"points"`

	// Any of the instructor's own:
	Title  string         `toml:"title"`
	Prompt string         `toml:"prompt"` // Markdown
	Hints  []string       `toml:"hints"`
	Vary   map[string]any `toml:"vary"`

	// A function or a program:
	Starter   string      `toml:"starter"` // code, or a file's path
	Cases     []testCase  `toml:"cases"`
	ShareWork *bool       `toml:"share_work"` // false lets a few threads do it all
	Tolerance float64     `toml:"tolerance"`  // of a question too
	Criteria  []criterion `toml:"criterion"`

	// A function:
	Reference string    `toml:"reference"` // the solution, in Go or CUDA C
	Declares  string    `toml:"declares"`  // its name or its Go heading, if the reference does not make that plain
	Examples  *int      `toml:"examples"`  // how many of the first cases students see
	Values    valueKind `toml:"values"`    // that a kernel's buffers hold

	// A program:
	Solution      string   `toml:"solution"`
	Harness       any      `toml:"harness"` // one, or a list
	Files         []string `toml:"files"`
	AllowFindings []string `toml:"allow_findings"`

	// A question:
	Variable string   `toml:"variable"` // that students put their answer in
	Answer   any      `toml:"answer"`   // a number, or a choice's letter
	Key      string   `toml:"key"`      // Go that computes the answer
	Choices  []string `toml:"choices"`
	Working  string   `toml:"working"` // explains the answer

	// A written answer:
	Manual bool   `toml:"manual"`
	Rubric string `toml:"rubric"` // Markdown
}

// A kind is a kind of exercise, as a message calls it.
type kind string

const (
	builtInKind  kind = "a built-in exercise"
	functionKind kind = "a function"
	kernelKind   kind = "a kernel"
	programKind  kind = "a program"
	questionKind kind = "a question"
	writtenKind  kind = "a written answer"
)

// ownKinds returns those of which the entry has the marks. A kernel counts as a function.
func (e entry) ownKinds() (kinds []kind) {
	isProgram := e.Solution != ""
	if isProgram {
		kinds = append(kinds, programKind)
	}
	if e.Reference != "" || e.Cases != nil && !isProgram {
		kinds = append(kinds, functionKind)
	}
	if e.Answer != nil || e.Choices != nil || e.Key != "" {
		kinds = append(kinds, questionKind)
	}
	if e.Manual {
		kinds = append(kinds, writtenKind)
	}
	return kinds
}

func (e entry) isOwn() bool { return e.ownKinds() != nil || e.Prompt != "" }

func (e entry) isProgram() bool {
	if e.isOwn() {
		return e.Solution != ""
	}
	builtIn, err := course.Find(e.ID)
	return err == nil && builtIn.IsProgram()
}

// entryReader turns an entry into a task.
type entryReader struct {
	entry // with its variant filled in
	*reading
	key     string // the entry's in source, such as "exercise.2"
	variant variant
	doubts  *[]error
}

func entryKey(index int) string { return fmt.Sprint("exercise.", index) }

// doubt notes a warning, at the line of one of the entry's keys.
func (r entryReader) doubt(key, format string, args ...any) {
	*r.doubts = append(*r.doubts, r.errorf(key, format, args...))
}

// errorf returns an error at the line of one of the entry's keys.
func (r entryReader) errorf(key, format string, args ...any) error {
	return r.source.Errorf(r.key+"."+key, format, args...)
}

var (
	idPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,59}$`)
	// An id heads a column of grades.csv, so it must differ from the other headings there.
	reservedIDs = []string{"student", "status", "score", "max_score", "name", "days_late", "file", "notes"}
)

func (r entryReader) task(ctx context.Context) (Task, error) {
	points := float64(defaultPoints)
	if r.Points != nil {
		points = *r.Points
	}
	if !within(points, 0, MaxPoints) {
		return Task{}, r.errorf("points", "points must be from 0 to a million, not %v", points)
	}
	if !idPattern.MatchString(r.ID) || slices.Contains(reservedIDs, strings.ToLower(r.ID)) {
		return Task{}, r.errorf("id", "each exercise needs an id of letters, digits and hyphens, "+
			`such as id = "index-1d", that is not one of %s`, strings.Join(reservedIDs, ", "))
	}

	if !within(r.Tolerance, 0, math.MaxFloat64) {
		return Task{}, r.errorf("tolerance", "a tolerance is 0 or more")
	}

	exercise, selfCheck, err := r.exercise(ctx)
	if err != nil {
		return Task{}, err
	}
	task := Task{Paper: exercise.Paper(r.seed), Points: points, SelfCheck: selfCheck, Values: r.variant.String()}
	if len(r.Criteria) > 0 {
		exercise.Criteria, err = r.criteria(task)
		if err != nil {
			return Task{}, err
		}
		selfCheck.Criteria = exercise.Criteria
		exercise.Prompt += r.describeCriteria()
	}
	if r.Values == "" && r.drawsUnaskedFractions(task.Request) {
		task.OnDigits = r.onDigits(ctx)
	}
	task.doubts = *r.doubts
	return task, ctx.Err()
}

// kindOf tells a kernel from other functions, as the entry alone cannot.
func kindOf(task Task) kind {
	switch {
	case task.IsWritten():
		return writtenKind
	case task.SelfCheck == nil:
		return builtInKind
	case task.IsProgram():
		return programKind
	case task.IsQuestion():
		return questionKind
	case task.Request.Signature.Takes(trial.KernelThread):
		return kernelKind
	}
	return functionKind
}

// exercise returns what the entry sets. A built-in exercise or a written answer needs no self-check.
func (r entryReader) exercise(ctx context.Context) (*judge.Exercise, *judge.SelfCheck, error) {
	builtIn, err := course.Find(r.ID)
	if !r.isOwn() {
		if err != nil {
			return nil, nil, r.errorf("id", "%v", err)
		}
		if r.language == CUDA {
			builtIn = builtIn.ForCUDA()
		}
		return builtIn, nil, nil
	}

	kinds := r.ownKinds()
	switch {
	case course.IsReserved(r.ID):
		return nil, nil, r.errorf("id", "%s is a built-in exercise, which takes only points; "+
			"give your own exercise another id", r.ID)
	case r.Prompt == "" || len(kinds) != 1:
		return nil, nil, r.errorf("id", "your own exercise needs a prompt, and then either a reference with cases, "+
			"or a solution with cases, or an answer, or manual = true")
	}
	switch kinds[0] {
	case functionKind:
		return r.function(ctx)
	case programKind:
		return r.program(ctx)
	case questionKind:
		return r.question(ctx)
	}
	exercise, _ := r.newExercise(r.ID, judge.Written{Rubric: r.Rubric})
	return exercise, nil, nil
}

// newExercise returns the instructor's own exercise, and a self-check with no examples yet.
func (r entryReader) newExercise(declares string, rules judge.Rules) (*judge.Exercise, *judge.SelfCheck) {
	exercise := &judge.Exercise{
		ID:       r.ID,
		Title:    cmp.Or(r.Title, r.ID),
		Prompt:   r.Prompt,
		Declares: declares,
		Hints:    r.Hints,
		Rules:    rules,
	}
	selfCheck := &judge.SelfCheck{
		Version:  judge.SelfCheckVersion,
		ID:       r.ID,
		Declares: declares,
		Choices:  r.Choices,
		Hints:    r.Hints,
	}
	return exercise, selfCheck
}

// code returns the text of a setting that is either code or the path of a file, with the variant filled in.
func (r entryReader) code(key, setting string) (string, error) {
	if setting == "" || isCode(setting) {
		return setting, nil
	}
	file, err := r.folder.read(setting)
	if err != nil {
		return "", r.errorf(key, "%v", err)
	}
	return r.variant.fill(usertext.Decode(file.Data)), nil
}

func isCode(setting string) bool { return strings.ContainsAny(setting, "{\n") }
