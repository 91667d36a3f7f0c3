package grade

// A written answer is found by the text that was released around it, since editors lose a cell's metadata. It is all
// that follows its label, up to the next exercise, so a student may add cells. So is whatever follows the cell of its
// question, since they may type over the label, or above it. A file that is named for the exercise is the answer as a
// whole.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

const writeHere = "*Write your answer in place of this line.*"

// answerLabel returns what a released file has where an answer goes.
func answerLabel(task assignment.Task) string {
	return "**Your answer to " + task.ID + ":**\n\n" + writeHere
}

// cellBreak stands between the cells of a file.
const cellBreak = "\n\f\n"

// labelPattern and headingPattern match a label and a question's heading, given a pattern for the id or the title.
func labelPattern(id string) string { return `(?mi:^[ \t*_#>]*your answer to ` + id + `[*_]*:[*_]*)` }

func headingPattern(title string) string {
	return `(?m:^## \d+\. ` + title + ` \([\d.]+ points?\)[ \t]*$)`
}

var nextExercise = lazy.Pattern(labelPattern(`[\w.-]+?`) + `|` + headingPattern(`.*`))

// writtenAnswers returns the different answers that the cells have for a task, in order.
func writtenAnswers(task assignment.Task, cells []trial.Cell) (answers []trial.Answer) {
	label := regexp.MustCompile(labelPattern(regexp.QuoteMeta(task.ID)))
	question := regexp.MustCompile(headingPattern(regexp.QuoteMeta(prose.Escape(task.Title))) + `[^\f]*\f`)
	for len(cells) > 0 {
		file := cells[0].File
		var sources []string
		for len(cells) > 0 && cells[0].File == file {
			sources = append(sources, cells[0].Source)
			cells = cells[1:]
		}
		text := strings.Join(sources, cellBreak)

		starts := slices.Concat(question.FindAllStringIndex(text, maxPlaces), label.FindAllStringIndex(text, maxPlaces))
		if starts == nil && usertext.IsProseFile(file) && usertext.BearsName(file, task.ID) {
			starts = [][]int{{0, 0}}
		}
		var pieces []string
		for _, start := range starts {
			if words := upToNextExercise(text[start[1]:]); words != "" {
				pieces = append(pieces, words)
			}
		}
		answer := trial.Answer{Cell: prose.Clip(file, maxPlaceLength), Source: strings.Join(pieces, "\n\n")}
		isTheSame := func(other trial.Answer) bool { return other.Source == answer.Source }
		if pieces != nil && !slices.ContainsFunc(answers, isTheSame) {
			answers = append(answers, answer)
		}
	}
	return answers
}

// maxPlaces is how many times a label or a heading is followed in one file.
const maxPlaces = 10

// writtenAnswer returns nil if there is none. If several files have one, it has them all, for the marker to choose.
func writtenAnswer(task assignment.Task, cells []trial.Cell) *trial.Answer {
	answers := writtenAnswers(task, cells)
	if len(answers) == 0 {
		return nil
	}
	var files, texts []string
	for _, answer := range answers {
		files = append(files, answer.Cell)
		if len(answers) > 1 {
			answer.Source = "[In " + answer.Cell + "]\n" + answer.Source
		}
		texts = append(texts, answer.Source)
	}
	return &trial.Answer{
		Cell:   prose.Join(files, "and"),
		Source: prose.Clip(strings.Join(texts, "\n\n"), maxAnswerLength),
	}
}

func upToNextExercise(text string) string {
	if end := nextExercise().FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	return strings.TrimSpace(strings.NewReplacer(writeHere, "", "\f", "").Replace(text))
}
