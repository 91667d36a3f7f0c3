package grade

// The report explains each mistake to the whole class. Where a verdict's words are the
// same for everybody, or hold only numbers, one student's verdict serves as the example.
// Where they may quote a student's code or files, as a compiler's or the simulator's do,
// the course's general words take their place.

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

// explanation is a mistake in words that are about no one student.
type explanation struct {
	course.Explanation
	isGeneral bool           // it is the same in every exercise
	figure    *charts.Figure // may be nil
}

// explain puts a mistake in a task into words. The example may be zero.
func explain(task assignment.Task, name string, example exercises.Verdict) explanation {
	if general, found := course.Failures[name]; found {
		return explanation{Explanation: general, isGeneral: true}
	}
	if ofLab, found := course.InLab(task.Exercise, name); found {
		return explanation{Explanation: ofLab}
	}
	e := explanation{figure: example.Figure}
	if fault, found := course.Fault(task.Exercise, name); found {
		e.Explanation = fault
		return e
	}

	e.What = example.Message
	e.Why = cmp.Or(course.Why(task.Exercise, name), example.Counterexample)
	e.WayOut = course.WayOut(task.Exercise, name)
	switch name {
	case judge.Other:
		e.What = "The results are wrong, in a way that fits no common mistake."
	case judge.WrongAnswer:
		e.What = "The answer has the right form, but not the right value."
		e.Why = example.Message
	}
	if task.Values != "" {
		e.Why = "" // It would be of one student's variant.
	}
	return e
}

// mistakeExamples keeps one verdict for each mistake in each exercise. It is that of
// the first student by name, so that the order of marking makes no difference.
type mistakeExamples struct {
	mu   sync.Mutex
	kept map[mistakeKey]mistakeExample
}

type mistakeKey struct{ exercise, mistake string }

type mistakeExample struct {
	student string
	verdict exercises.Verdict
}

// offer keeps those of a student's verdicts that are the best examples so far.
func (m *mistakeExamples) offer(a *assignment.Assignment, s *student, judgements []judgement) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.kept == nil {
		m.kept = map[mistakeKey]mistakeExample{}
	}
	for i, judged := range judgements {
		verdict := judged.verdict()
		key := mistakeKey{a.Tasks[i].ID, verdict.Mistake}
		kept, found := m.kept[key]
		isFirst := !found || s.result.Student < kept.student
		if !verdict.Passed && isFirst && !s.isRecognisable(a.Tasks[i], s.answers[i], verdict) {
			m.kept[key] = mistakeExample{student: s.result.Student, verdict: verdict}
		}
	}
}

// of returns the example of a mistake, or zero. Marking must have ended.
func (m *mistakeExamples) of(exercise, mistake string) exercises.Verdict {
	return m.kept[mistakeKey{exercise, mistake}].verdict
}

// isRecognisable reports whether a verdict might tell the class whose it is.
func (s *student) isRecognisable(task assignment.Task, answer *trial.Answer, verdict exercises.Verdict) bool {
	const shortestName = 3 // shorter ones are part of too many words
	signature := task.Request.Signature
	if task.IsQuestion() {
		return false // a key and its working are the instructor's words
	}
	words := strings.ToLower(verdict.Message + " " + verdict.Counterexample)
	if strings.Contains(words, "\n") {
		return true // it quotes code
	}
	var telltales []string
	for _, file := range s.result.Files {
		telltales = append(telltales, path.Base(file))
	}
	if answer != nil {
		telltales = append(telltales, answer.Cell) // a verdict that says where also quotes the line
	}
	// Only a verdict on a kernel can hold names that the student gave to things.
	if signature.Takes(trial.KernelThread) {
		isSeparator := func(r rune) bool { return !unicode.IsLetter(r) }
		telltales = append(telltales, strings.FieldsFunc(strings.Join(s.names(), " "), isSeparator)...)
	}
	return slices.ContainsFunc(telltales, func(telltale string) bool {
		return utf8.RuneCountInString(telltale) >= shortestName && strings.Contains(words, strings.ToLower(telltale))
	})
}
