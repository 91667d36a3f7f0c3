package judge

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// Question is the rules for a number or a choice.
type Question struct {
	// Key returns the right answer: a number, or the place of a choice from 0.
	// It is nil in a student's copy of an instructor's question, which can only
	// be checked for its form.
	Key       func() float64
	Tolerance float64
	Choices   []string // lettered from a; empty if the answer is a number
	Working   string   // the feedback
}

func (Question) inputs(*rand.Rand) ([]trial.Input, int) { return nil, 0 }

func letter(choice int) string { return string(rune('a' + choice)) }

func (q Question) choiceList() (list string) {
	for i, choice := range q.Choices {
		list += fmt.Sprintf("\n- **%s.** %s", letter(i), choice)
	}
	if list != "" {
		list = "\n" + list
	}
	return list
}

// unit is what may follow a number and not change it, unlike "KB" or "million".
var unit = regexp.MustCompile(`(?i)(?:%|\s(?:percent|SMs?|pass(?:es)?|(?:block|thread|warp|lane|wave|wavefront|sector|register|byte|cycle)s?))$`)

var thousands = regexp.MustCompile(`^-?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?$`)

// Read returns the number, or the place of the choice, that an answer stands for.
func (q Question) Read(answer string) (float64, error) {
	answer = strings.TrimSpace(answer)
	if len(q.Choices) == 0 {
		digits := strings.TrimSpace(unit.ReplaceAllString(answer, ""))
		if thousands.MatchString(digits) {
			digits = strings.NewReplacer(",", "", " ", "").Replace(digits)
		}
		number, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return 0, fmt.Errorf("%q is not a number; give digits alone, with no unit", answer)
		}
		return number, nil
	}
	place := slices.IndexFunc(q.Choices, func(choice string) bool {
		return strings.EqualFold(strings.TrimSuffix(choice, "."), strings.TrimSuffix(answer, "."))
	})
	for i := range q.Choices {
		if strings.EqualFold(strings.Trim(answer, "(). "), letter(i)) || place < 0 && answer == strconv.Itoa('a'+i) { // 'b' in single quotes is a number
			place = i
		}
	}
	if place < 0 {
		return 0, fmt.Errorf("%q is not one of the choices; give a letter from \"a\" to %q, in double quotes", answer, letter(len(q.Choices)-1))
	}
	return float64(place), nil
}

func (q Question) verdict(p *Paper, result trial.Result) Verdict {
	if strings.TrimSpace(result.Value) == "" {
		return Verdict{Mistake: Unanswered, Message: fmt.Sprintf("Put your answer in `%s`, and run the cell again.", p.Declares)}
	}
	given, err := q.Read(prose.Clip(result.Value, 200))
	switch {
	case err != nil:
		return Verdict{Mistake: "wrong-form", Message: err.Error() + "."}
	case q.Key == nil:
		return Verdict{Mistake: Unmarked, Message: "Your answer has the right form. It is marked after you hand it in."}
	case math.Abs(given-q.Key()) <= q.Tolerance+1e-9*math.Abs(q.Key()):
		return Verdict{Passed: true, Message: q.Working}
	}
	key := strconv.FormatFloat(q.Key(), 'g', 10, 64)
	if len(q.Choices) > 0 {
		key = letter(int(q.Key()))
	}
	return Verdict{Mistake: wrongAnswer, Message: strings.TrimSpace(fmt.Sprintf("The answer is %s. %s", key, q.Working))}
}

const wrongAnswer = "wrong-answer"

// Unmarked stands in place of a mistake's name where the key is not at hand.
const Unmarked = "unmarked"
