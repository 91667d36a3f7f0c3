package judge

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// Names for a question's verdict.
const (
	// Unmarked stands in place of a mistake's name where the key is not at hand.
	Unmarked = "unmarked"
	// WrongForm is for an answer that is no number, or none of the choices.
	WrongForm = "wrong-form"
	// WrongAnswer is for any other that is wrong. Its message gives the key.
	WrongAnswer = "wrong-answer"
)

// Question is the rules for a number or a choice.
type Question struct {
	// Key returns the right answer: a number, or the place of a choice from 0.
	// It is nil in a student's copy of an instructor's question, which can only
	// be checked for its form.
	Key       func() float64
	Tolerance float64  // how far a number may be from the key
	Choices   []string // lettered from a; empty if the answer is a number
	Working   string   // the feedback
	// IfGuessed says where some wrong answers come from. They are given as Key gives the right one.
	IfGuessed map[float64]string
}

func (Question) inputs(*rand.Rand) ([]trial.Input, int) { return nil, 0 }

func letter(choice int) string { return string(rune('a' + choice)) }

// choiceList returns the choices as Markdown to follow the prompt.
func (q Question) choiceList() string {
	if len(q.Choices) == 0 {
		return ""
	}
	list := "\n"
	for i, choice := range q.Choices {
		list += fmt.Sprintf("\n- **%s.** %s", letter(i), choice)
	}
	return list
}

// unit is what may follow a number and not change it, unlike "KB" or "million".
var unit = regexp.MustCompile(
	`(?i)(?:%|\s(?:percent|SMs?|pass(?:es)?|(?:block|thread|warp|lane|wave|wavefront|sector|register|byte|cycle)s?))$`)

// thousands matches a number whose digits are grouped in threes, as in "4,096" or "65 536".
var thousands = regexp.MustCompile(`^-?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?$`)

// Read returns the number, or the place of the choice, that an answer stands for.
func (q Question) Read(answer string) (float64, error) {
	answer = strings.TrimSpace(answer)
	if len(q.Choices) == 0 {
		return readNumber(answer)
	}
	place, ok := q.readChoice(answer)
	if !ok {
		return 0, fmt.Errorf(`%q is not one of the choices; give a letter from "a" to %q, in double quotes`,
			answer, letter(len(q.Choices)-1))
	}
	return float64(place), nil
}

func readNumber(answer string) (float64, error) {
	digits := strings.TrimSpace(unit.ReplaceAllString(answer, ""))
	if thousands.MatchString(digits) {
		digits = strings.NewReplacer(",", "", " ", "").Replace(digits)
	}
	digits = strings.Replace(digits, ",", ".", 1) // Any comma that is left is a decimal one.
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, fmt.Errorf("%q is not a number; give digits alone, with no unit", answer)
	}
	return number, nil
}

// readChoice finds a choice by its letter, or else by its own words.
func (q Question) readChoice(answer string) (place int, ok bool) {
	for i := range q.Choices {
		if strings.EqualFold(strings.Trim(answer, "(). "), letter(i)) {
			return i, true
		}
	}
	for i, choice := range q.Choices {
		if strings.EqualFold(strings.Trim(choice, ".`"), strings.Trim(answer, ".`")) {
			return i, true
		}
	}
	// A letter in single quotes is a number in Go, so 'b' arrives as "98".
	for i := range q.Choices {
		if answer == strconv.Itoa('a'+i) {
			return i, true
		}
	}
	return 0, false
}

func (q Question) verdict(p *Paper, result trial.Result) Verdict {
	if strings.TrimSpace(result.Value) == "" {
		message := fmt.Sprintf("Put your answer in `%s`, and run the cell again.", p.Declares)
		return Verdict{Mistake: Unanswered, Message: message}
	}
	given, err := q.Read(prose.Clip(result.Value, maxAnswerText))
	if err != nil {
		return Verdict{Mistake: WrongForm, Message: err.Error() + "."}
	}
	if q.Key == nil {
		message := "Your answer has the right form. It is marked after you hand it in."
		return Verdict{Mistake: Unmarked, Message: message}
	}
	key := q.Key()
	roundingError := 1e-9 * math.Abs(key)
	if math.Abs(given-key) <= q.Tolerance+roundingError {
		return Verdict{Passed: true, Message: q.Working}
	}
	message := fmt.Sprintf("The answer is %s. %s", q.formatKey(key), q.Working)
	v := Verdict{Mistake: WrongAnswer, Message: strings.TrimSpace(message)}
	if reason, isForeseen := q.IfGuessed[given]; isForeseen {
		v.Counterexample = fmt.Sprintf("You guessed %s. %s", q.formatKey(given), reason)
	}
	return v
}

func (q Question) formatKey(key float64) string {
	if len(q.Choices) > 0 {
		return letter(int(key))
	}
	return strconv.FormatFloat(key, 'g', 10, 64)
}
