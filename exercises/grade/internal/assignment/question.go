package assignment

import (
	"fmt"
	"go/token"
	"math"
	"regexp"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
)

// maxChoices is the number of letters.
const maxChoices = 26

var (
	notInName = regexp.MustCompile(`[^A-Za-z0-9]`)
	// A variable of one of these names could not be read, or would hide a package from the notebook.
	reservedNames = []string{"_", "exercises", "gpumodel", "sim"}
)

// question reads an exercise whose answer is a number or a choice.
func (r entryReader) question() (*judge.Exercise, *judge.SelfCheck, error) {
	variable := r.Variable
	if variable == "" {
		variable = "answer_" + notInName.ReplaceAllString(r.ID, "_")
	}
	if err := r.checkQuestion(variable); err != nil {
		return nil, nil, err
	}

	// The instructor's answer is read just as a student's will be.
	question := judge.Question{Choices: r.Choices, Tolerance: r.Tolerance, Working: r.Working}
	key, err := question.Read(fmt.Sprint(r.Answer))
	if err != nil {
		return nil, nil, r.errorf("answer", "%v", err)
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
	choiceHasTolerance := len(r.Choices) > 0 && r.Tolerance > 0
	if !within(r.Tolerance, 0, math.MaxFloat64) || choiceHasTolerance {
		return r.errorf("tolerance", "a tolerance is 0 or more, and only a number can have one")
	}
	if r.Answer == nil {
		return r.errorf("choices", `the question has no answer; add answer = "a" or another letter`)
	}
	return nil
}
