package assignment

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"math"
	"regexp"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

// maxChoices is the number of letters.
const maxChoices = 26

var (
	notInName = regexp.MustCompile(`[^A-Za-z0-9]`)
	// A variable of one of these names could not be read, or would hide a package from the notebook.
	reservedNames = []string{"_", "exercises", "gpumodel", "sim"}
)

// question reads an exercise whose answer is a number or a choice.
func (r entryReader) question(ctx context.Context) (*judge.Exercise, *judge.SelfCheck, error) {
	variable := r.Variable
	if variable == "" {
		variable = "answer_" + notInName.ReplaceAllString(r.ID, "_")
	}
	if err := r.checkQuestion(variable); err != nil {
		return nil, nil, err
	}

	// The instructor's answer is read just as a student's will be.
	question := judge.Question{Choices: r.Choices, Tolerance: r.Tolerance, Working: r.Working}
	setting, answer := "answer", fmt.Sprint(r.Answer)
	if r.Key != "" {
		computed, err := r.computeKey(ctx)
		if err != nil {
			return nil, nil, err
		}
		setting, answer = "key", computed
	}
	key, err := question.Read(answer)
	if err != nil {
		return nil, nil, r.errorf(setting, "%v", err)
	}
	if key != 0 && math.Abs(key) <= r.Tolerance {
		r.doubt("tolerance", "the tolerance is so wide that an answer of 0 would pass")
	}
	question.Key = func() float64 { return key }

	exercise, selfCheck := r.newExercise(variable, question)
	return exercise, selfCheck, nil
}

func (r entryReader) checkQuestion(variable string) error {
	if !token.IsIdentifier(variable) || slices.Contains(reservedNames, variable) {
		return r.errorf("variable", "%q cannot name the student's variable; "+
			"use letters and digits, such as blocksPerSM", variable)
	}
	if len(r.Choices) == 1 || len(r.Choices) > maxChoices {
		return r.errorf("choices", "a question has from 2 to %d choices", maxChoices)
	}
	if len(r.Choices) > 0 && r.Tolerance > 0 {
		return r.errorf("tolerance", "a tolerance is 0 or more, and only a number can have one")
	}
	if r.Answer != nil && r.Key != "" {
		return r.errorf("key", "give an answer, or a key that computes it, but not both")
	}
	if r.Answer == nil && r.Key == "" {
		return r.errorf("choices", `the question has no answer; add answer = "a" or another letter`)
	}
	return nil
}

// computeKey runs the key, an expression or the body of a function, in a worker that may use the whole model.
func (r entryReader) computeKey(ctx context.Context) (string, error) {
	const name = "key_"
	// The key keeps its own lines, so what opens it stands on the first.
	opening, closing := "", ""
	if _, err := parser.ParseExpr(r.Key); err == nil {
		opening, closing = "answer_ :=", "return answer_"
	}
	cell := r.cellOf("key", r.Key)
	cell.Source = fmt.Sprintf("var %s = fmt.Sprint(func() any { %s%s\n%s }())\n%s",
		name, opening, cell.Source, closing, r.variant.declarations())
	request := trial.Request{
		Signature: trial.Signature{Name: name},
		Allowed:   []string{"gpumodel.*", "sim.*"},
		Cells: []trial.Cell{
			{Name: "the imports", Source: `import ("fmt"; "math"; "math/bits"; "slices"; "strings")`},
			cell,
		},
	}
	worker := &trial.Remote{Command: r.worker}
	defer worker.Close()
	result, err := worker.Try(ctx, request)
	if err == nil && result.Failure != nil {
		err = r.errorInCode("key", "the key cannot be computed", result.Failure.Message)
	}
	return result.Value, err
}
