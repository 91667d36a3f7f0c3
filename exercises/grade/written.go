package grade

// A written answer is found by the text that was released around it, since editors lose a cell's metadata. It is all
// that follows its label, up to the next exercise, so a student may add cells. If they have typed over the label, it
// starts after the cell of its question. A file that is named for the exercise is the answer as a whole.

import (
	"path"
	"regexp"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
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

var nextExercise = regexp.MustCompile(labelPattern(`[\w.-]+?`) + `|` + headingPattern(`.*`))

// writtenAnswer returns the last that the cells have for a task, or nil.
func writtenAnswer(task assignment.Task, cells []trial.Cell) (answer *trial.Answer) {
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

		starts := label.FindAllStringIndex(text, -1)
		if starts == nil {
			starts = question.FindAllStringIndex(text, -1)
		}
		if starts == nil && isNamedFor(file, task.ID) {
			starts = [][]int{{0, 0}}
		}
		for _, start := range starts {
			if words := upToNextExercise(text[start[1]:]); words != "" {
				answer = &trial.Answer{
					Cell:   prose.Clip(file, maxPlaceLength),
					Source: prose.Clip(words, maxAnswerLength),
				}
			}
		}
	}
	return answer
}

// isNamedFor allows for what an LMS puts before the name of a text file.
func isNamedFor(file, id string) bool {
	file = strings.ToLower(path.Base(file))
	stem, extension := strings.TrimSuffix(file, path.Ext(file)), path.Ext(file)
	return (extension == ".md" || extension == ".txt") && strings.HasSuffix("_"+stem, "_"+strings.ToLower(id))
}

func upToNextExercise(text string) string {
	if end := nextExercise.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	return strings.TrimSpace(strings.NewReplacer(writeHere, "", "\f", "").Replace(text))
}
