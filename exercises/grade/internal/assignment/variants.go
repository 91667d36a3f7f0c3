package assignment

// An exercise with a [exercise.vary] table has names that take other values for each student. A value is chosen by a
// keyed hash of the student, the exercise and the name, with the seed as the key. So no record is needed of who got
// what, a student cannot work out another's, and nobody's changes when the class list does.
//
// The values are filled in wherever the exercise has {{…}}, and it is then read like any other. Students who have the
// same values share that reading.

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Varies reports whether some exercise differs from student to student.
func (a *Assignment) Varies() bool {
	return slices.ContainsFunc(a.Tasks, func(task Task) bool { return task.Values != "" })
}

func (a *Assignment) readRoster(name string) error {
	varied := slices.IndexFunc(a.entries, func(e entry) bool { return len(e.Vary) > 0 })
	if name == "" {
		if varied < 0 {
			return nil
		}
		return a.source.Errorf(entryKey(varied)+".vary", `to vary an exercise by student, name the class list `+
			`at the top of the file, as in roster = "class.csv"`)
	}
	file, err := a.folder.read(name)
	if err != nil {
		return a.source.Errorf("roster", "%v", err)
	}
	a.rosterName = file.Name
	a.Roster, err = a.folder.pathOf(name)
	return err
}

// For returns the assignment as it is set to the student of a label in its roster. Calls may overlap.
func (a *Assignment) For(ctx context.Context, student string) (*Assignment, error) {
	theirs := *a
	theirs.Variant = a.CodeOf(student)
	theirs.Tasks = slices.Clone(a.Tasks)
	for i := range a.Tasks {
		task, err := a.taskFor(ctx, i, student)
		if err != nil {
			return nil, err
		}
		theirs.Tasks[i] = task
	}
	return &theirs, nil
}

// CodeOf returns the code that marks a student's copy of the assignment.
func (a *Assignment) CodeOf(student string) string {
	hash := a.hash(student)
	return fmt.Sprintf("%04x-%04x-%04x", uint16(hash), uint16(hash>>16), uint16(hash>>32))
}

func (r *reading) hash(student string, more ...string) uint64 {
	mac := hmac.New(sha256.New, binary.LittleEndian.AppendUint64(nil, r.seed))
	fmt.Fprintf(mac, "%q %q", strings.ToLower(student), more)
	return binary.LittleEndian.Uint64(mac.Sum(nil))
}

type variantKey struct {
	entry  int
	values string
}

// taskFor reads the entry of an index, unless that has been done for a student with the same values.
func (r *reading) taskFor(ctx context.Context, index int, student string) (Task, error) {
	e := r.entries[index]
	v := variant{}
	for _, name := range slices.Sorted(maps.Keys(e.Vary)) {
		value, err := choose(e.Vary[name], r.hash(student, e.ID, name))
		if err == nil && !isPlainName(name) {
			err = errors.New("its name must be of letters and digits")
		}
		if err != nil {
			return Task{}, r.source.Errorf(entryKey(index)+".vary."+name, "%s cannot vary: %v", name, err)
		}
		v[name] = value
	}

	key := variantKey{entry: index, values: v.String()}
	read, _ := r.variants.LoadOrStore(key, sync.OnceValues(func() (Task, error) {
		reader := entryReader{entry: v.fillEntry(e), reading: r, key: entryKey(index), variant: v, doubts: new([]error)}
		task, err := reader.task(ctx)
		if err == nil && len(v) > 0 && r.elementsKept.Add(elementsOf(task)) > maxElementsKept {
			return task, reader.errorf("vary", "the variants' buffers would have over %d million elements in all; "+
				"give vary fewer values, or make the cases smaller", maxElementsKept/1_000_000)
		}
		if err != nil && len(v) > 0 {
			err = fmt.Errorf("%w\nThat is in the variant with %v.", err, v)
		}
		return task, err
	}))
	return read.(func() (Task, error))()
}

// maxElementsKept holds the variants, which are all in memory at once, to about a gigabyte.
const maxElementsKept = 32_000_000

func elementsOf(task Task) (elements int64) {
	for _, input := range task.Request.Inputs {
		for _, array := range input.Arrays {
			elements += int64(array.Len)
		}
	}
	return elements
}

var errChoices = errors.New("give a list of numbers or texts, or whole numbers as { from = 100, to = 900, step = 50 }")

// choose picks one of the values that a name may take.
func choose(choices any, hash uint64) (any, error) {
	switch choices := choices.(type) {
	case []any:
		isOdd := func(value any) bool {
			_, isNumber := number(value)
			_, isText := value.(string)
			return !isNumber && !isText
		}
		if len(choices) > 0 && !slices.ContainsFunc(choices, isOdd) {
			return choices[hash%uint64(len(choices))], nil
		}
	case map[string]any:
		from, hasFrom := choices["from"].(int64)
		to, hasTo := choices["to"].(int64)
		step, hasStep := choices["step"].(int64)
		settings := 3
		if !hasStep {
			step, settings = 1, 2
		}
		if hasFrom && hasTo && len(choices) == settings && from <= to && to-from >= 0 && step > 0 {
			return from + step*int64(hash%(uint64((to-from)/step)+1)), nil
		}
	}
	return nil, errChoices
}
