// Package judge decides whether an answer is right and names its mistake, from
// what the answer did on the exercise's cases. It never sees source text.
package judge

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// Exercise is a task with the means to judge an answer to it.
type Exercise struct {
	ID     string
	Lesson int // 0 for an instructor's own
	Title  string
	Prompt string // Markdown
	// Declares is the heading of the function, or the name of a question's variable.
	Declares string
	// AlsoAllowed is names of ours that an answer may use, beyond the usual ones.
	AlsoAllowed []string
	Hints       []string
	Rules       Rules
}

// Rules are a kind of exercise: [Function], [Kernel], [Question] or [Examples].
type Rules interface {
	// inputs returns the cases, smallest first, and how many of them decide the
	// verdict. The rest only help to name a mistake.
	inputs(random *rand.Rand) (inputs []trial.Input, deciding int)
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
}

// Names of mistakes that belong to no one exercise.
const (
	Other      = "other"
	Unanswered = string(trial.Missing)
)

// Signature returns what the student declares. Declares must be valid.
func (e *Exercise) Signature() trial.Signature {
	if !strings.HasPrefix(e.Declares, "func") || !strings.Contains(e.Declares, "(") {
		return trial.Signature{Name: e.Declares}
	}
	signature, err := trial.ParseSignature(e.Declares)
	if err != nil {
		panic(err)
	}
	return signature
}

// Allowed returns the names of ours that an answer may use.
func (e *Exercise) Allowed() []string {
	allowed := []string{"gpumodel.Thread", "gpumodel.Dim3", "gpumodel.Dim", "gpumodel.Idx", "gpumodel.WarpSize"}
	if e.Signature().Takes(trial.KernelThread) {
		allowed = append(allowed, "sim.Thread", "sim.Float32s", "sim.Float64s", "sim.Int32s", "sim.Uint32s", "sim.Ints", "sim.Bytes")
	}
	return append(allowed, e.AlsoAllowed...)
}

// FullPrompt returns the prompt in Markdown, with what an answer may use.
func (e *Exercise) FullPrompt() string {
	if q, isQuestion := e.Rules.(Question); isQuestion {
		return e.Prompt + q.choiceList()
	}
	names := map[string][]string{}
	for _, allowed := range e.Allowed() {
		pkg, name, _ := strings.Cut(allowed, ".")
		names[pkg] = append(names[pkg], name)
	}
	usable := "gpumodel's " + prose.Join(names["gpumodel"], "and")
	if len(names["sim"]) > 0 {
		usable += ", and sim's " + prose.Join(names["sim"], "and")
	}
	return fmt.Sprintf("%s\n\n*From warpbook, a graded answer may use only %s.*", e.Prompt, usable)
}

// Paper is an exercise with its cases drawn. Any number of answers can be judged
// by it, at the same time too.
type Paper struct {
	*Exercise
	Request  trial.Request // with no cells yet
	deciding int
}

// Paper draws the cases. Students' own checks use seed 0.
func (e *Exercise) Paper(seed uint64) *Paper {
	id := fnv.New64a()
	id.Write([]byte(e.ID))
	p := &Paper{Exercise: e, Request: trial.Request{Signature: e.Signature(), Allowed: e.Allowed()}}
	p.Request.Inputs, p.deciding = e.Rules.inputs(rand.New(rand.NewPCG(seed, id.Sum64())))
	return p
}

// Judge gives the verdict on what an answer did.
func (p *Paper) Judge(result trial.Result) Verdict {
	var v Verdict
	switch reached := len(result.Outputs); {
	case !p.wellFormed(result):
		v = p.failed(trial.Fail(trial.Crashed, "its results were not of the shape asked for"))
	case result.Failure != nil && (reached < p.deciding || reached == 0):
		v = p.failed(result)
	default:
		v = p.Rules.verdict(p, result)
	}
	if v.Exercise = p.ID; v.Passed {
		v.Credit = 1
	} else if result.Note != "" {
		v.Message += " " + prose.Clip(result.Note, 200)
	}
	return v
}

func (p *Paper) wellFormed(result trial.Result) bool {
	s, inputs := p.Request.Signature, p.Request.Inputs
	if len(result.Outputs) > len(inputs) {
		return false
	}
	ended, width := result.Failure != nil, trial.Width(s.Results)
	for i, output := range result.Outputs {
		if s.Takes(trial.KernelThread) {
			ended = ended || len(output.Findings) > 0
			if !slices.EqualFunc(output.Arrays, inputs[i].Arrays, func(got []float64, a trial.Array) bool { return len(got) == a.Len }) {
				return false
			}
		} else if len(output.Calls) != callCount(inputs[i]) || width > 0 && slices.ContainsFunc(output.Calls, func(c []int) bool { return len(c) != width }) {
			return false
		}
	}
	return ended || len(result.Outputs) == len(inputs)
}

func callCount(in trial.Input) int {
	if len(in.Sample) > 0 {
		return len(in.Sample)
	}
	return max(in.Launch.Threads(), 1)
}

// failed explains an answer that did not get through the deciding cases.
func (p *Paper) failed(result trial.Result) Verdict {
	f, name := result.Failure, "`"+p.Request.Signature.Name+"`"
	detail := prose.Clip(f.Message, 2000)
	v := Verdict{Mistake: string(f.Kind), Message: detail}
	switch f.Kind {
	case trial.Missing, trial.WrongSignature, trial.NotAllowed:
		return v
	case trial.DoesNotCompile:
		v.Message, v.Counterexample = name+" does not compile, so it could not be tried.", detail
		return v
	case trial.Panicked:
		v.Message = fmt.Sprintf("%s stopped with a panic: %s. Work through it by hand with the numbers of that case.", name, detail)
		if strings.Contains(detail, "divide by zero") {
			v.Message += " A divisor that came from another division may have been rounded down to 0."
		}
	case trial.Endless:
		v.Message = fmt.Sprintf("%s does not finish: %s. Check that each loop moves towards its end, by a step above 0.", name, detail)
	case trial.TooLarge:
		v.Message = fmt.Sprintf("%s asked for more memory than an answer may have: %s. Look for a slice that grows for ever.", name, detail)
	default:
		v.Mistake, v.Message = string(trial.Crashed), fmt.Sprintf("%s could not be tried: %s.", name, detail)
	}
	if reached := len(result.Outputs); reached < p.deciding && f.Call >= 0 && f.Call < callCount(p.Request.Inputs[reached]) {
		input := p.Request.Inputs[reached]
		v.Counterexample = p.describeCall(input, input.Threads()[f.Call]) + " gave no result."
	}
	return v
}

func (p *Paper) unanswered() Verdict {
	return Verdict{Mistake: Unanswered, Message: fmt.Sprintf("`%s` does nothing or gives only zeros, as its starter does. Write your code in it, and check that it returns what it works out.", p.Request.Signature.Name)}
}

func (p *Paper) passed() Verdict {
	return Verdict{Passed: true, Message: fmt.Sprintf("`%s` is right on all %s.", p.Request.Signature.Name, prose.Count(p.deciding, "case"))}
}
