// Package judge decides whether an answer is right and names its mistake, from
// what the answer did on the exercise's cases. It never sees source text.
//
// An [Exercise] has [Rules] of one kind. Given a seed, they draw a list of inputs,
// which makes a [Paper]. Package trial tries the answer on the paper's request,
// often in another process, and [Paper.Judge] turns the result into a [Verdict].
package judge

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudafunc"
	"github.com/warpbook/warpbook/internal/language"
)

// Exercise is a task with the means to judge an answer to it.
type Exercise struct {
	ID     string // never changes, since it seeds the cases and stands in assignments
	Lesson int    // 0 for an instructor's own
	Title  string
	Prompt string // Markdown
	// Declares is the heading of the function, or the name of a question's variable. Otherwise it is the id.
	Declares string
	// AlsoAllowed is names of ours that an answer may use, beyond the usual ones.
	AlsoAllowed []string
	// Hints each give more away than the one before.
	Hints []string
	Rules Rules

	InCUDA   *cudafunc.Heading // that Declares was made from, or nil
	Starter  string            // if not the usual one
	Criteria []Criterion

	// TaughtInCUDA says that its lesson is in CUDA C in both courses.
	TaughtInCUDA bool
	// forCUDA is the same exercise in the words of CUDA C, or nil if it has only one wording.
	forCUDA *Exercise
}

// InBothLanguages returns an exercise whose prompt and hints have choices of words, with Go's chosen.
func (e Exercise) InBothLanguages() *Exercise {
	inGo := e.worded(language.Go)
	inGo.forCUDA = e.worded(language.CUDA)
	return inGo
}

func (e Exercise) worded(l language.Language) *Exercise {
	e.Prompt = l.Words(e.Prompt)
	e.Hints = slices.Clone(e.Hints)
	for i, hint := range e.Hints {
		e.Hints[i] = l.Words(hint)
	}
	return &e
}

// ForCUDA returns the exercise as it is put to a student who answers in CUDA C.
func (e *Exercise) ForCUDA() *Exercise { return cmp.Or(e.forCUDA, e) }

// Rules are a kind of exercise: [Function], [Kernel], [Question], [Examples], [Program] or [Written].
type Rules interface {
	// inputs returns the cases, smallest first, and how many of them decide the
	// verdict. The rest only help to name a mistake.
	inputs(random *rand.Rand) (inputs []trial.Input, deciding int)
	// verdict judges a result that is of the shape asked for, and that did not
	// fail before the end of the deciding cases.
	verdict(p *Paper, result trial.Result) Verdict
}

// Verdict has the fields of exercises.Verdict, which documents them.
type Verdict struct {
	Exercise       string
	Passed         bool
	Mistake        string
	Message        string
	Counterexample string
	Credit         float64
	Figure         *charts.Figure
	InCUDA         bool
}

// Names of mistakes that belong to no one exercise.
const (
	Other      = "other" // the answer is wrong, in no way that has a name
	Unanswered = string(trial.Missing)
)

// Signature returns what the student declares. Declares must be valid.
func (e *Exercise) Signature() trial.Signature {
	isFunction := strings.HasPrefix(e.Declares, "func") && strings.Contains(e.Declares, "(")
	if !isFunction {
		return trial.Signature{Name: e.Declares}
	}
	signature, err := trial.ParseSignature(e.Declares)
	if err != nil {
		panic(err)
	}
	signature.InCUDA = e.InCUDA
	return signature
}

// IsQuestion reports whether the answer is a number or a choice.
func (e *Exercise) IsQuestion() bool {
	_, is := e.Rules.(Question)
	return is
}

// IsPrediction reports whether it is a question of the course's, which is asked before it is taught.
func (e *Exercise) IsPrediction() bool { return e.IsQuestion() && e.IsBuiltIn() }

// IsBuiltIn reports whether it is the course's, and not an instructor's own.
func (e *Exercise) IsBuiltIn() bool { return e.Lesson > 0 }

// IsProgram reports whether the answer is a whole program.
func (e *Exercise) IsProgram() bool {
	_, is := e.Rules.(*Program)
	return is
}

// IsWritten reports whether a person marks the answer.
func (e *Exercise) IsWritten() bool {
	_, is := e.Rules.(Written)
	return is
}

// Allowed returns the names of ours that an answer may use.
func (e *Exercise) Allowed() []string {
	allowed := []string{"gpumodel.Thread", "gpumodel.Dim3", "gpumodel.Dim", "gpumodel.Idx", "gpumodel.WarpSize"}
	if e.Signature().Takes(trial.KernelThread) {
		allowed = append(allowed,
			"sim.Thread", "sim.Float32s", "sim.Float64s", "sim.Int32s", "sim.Uint32s", "sim.Ints", "sim.Bytes")
	}
	return append(allowed, e.AlsoAllowed...)
}

// FullPrompt returns the prompt in Markdown, with a question's choices.
func (e *Exercise) FullPrompt() string {
	if q, isQuestion := e.Rules.(Question); isQuestion {
		return e.Prompt + q.choiceList()
	}
	return e.Prompt
}
