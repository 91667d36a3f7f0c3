package grade

// A written answer is found by the text that was released around it, since editors lose a cell's metadata. It is all
// that follows its label, up to the next exercise, so a student may add cells. If they have typed over the label, it
// starts after the cell of its question. A file that is named for the exercise is the answer as a whole.

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

const writeHere = "*Write your answer in place of this line.*"

// answerLabel returns what a released file has where an answer goes.
func answerLabel(task assignment.Task) string {
	return "**Your answer to " + task.ID + ":**\n\n" + writeHere
}

const (
	cellBreak     = "\n\f\n"
	labelPattern  = `^[ \t*_#>]*your answer to `
	labelEnd      = `[*_]*:[*_]*`
	headingStart  = `^## \d+\. `
	headingPoints = ` \([\d.]+ points?\)[ \t]*$`
)

var nextExercise = regexp.MustCompile(`(?mi)` + labelPattern + `[\w.-]+?` + labelEnd + `|` + headingStart + `.*` + headingPoints)

// writtenAnswer returns the last that the cells have for a task, or nil.
func writtenAnswer(task assignment.Task, cells []trial.Cell) (answer *trial.Answer) {
	label := regexp.MustCompile(`(?mi)` + labelPattern + regexp.QuoteMeta(task.ID) + labelEnd)
	question := regexp.MustCompile(`(?m)` + headingStart + regexp.QuoteMeta(prose.Escape(task.Title)) + headingPoints + `[^\f]*\f`)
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
				answer = &trial.Answer{Cell: prose.Clip(file, maxPlaceLength), Source: prose.Clip(words, maxAnswerLength)}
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

func markingPageName(task assignment.Task) string { return "marking-" + task.ID + ".html" }

// markingPage is what the template "marking" shows.
type markingPage struct {
	assignment.Task
	Rubric  string
	Answers []answerToMark
	Pending int
}

type answerToMark struct {
	Mark
	State   string
	Student string // as the marking sheet has them
	Values  string // of their variant
	Answer  *trial.Answer
	Files   []string
}

// newMarkingPage gathers the answers to the task of an index.
func newMarkingPage(c *class, index int) markingPage {
	task := c.assignment.Tasks[index]
	page := markingPage{Task: task, Rubric: task.Rules.(judge.Written).Rubric}
	for _, s := range c.authors() {
		mark := s.result.Marks[index]
		page.Answers = append(page.Answers, answerToMark{
			Mark:    mark,
			State:   mark.state(),
			Student: s.author(),
			Values:  cmp.Or(s.variant.assignment, c.assignment).Tasks[index].Values,
			Answer:  s.answerAt(index),
			Files:   s.result.Files,
		})
		page.Pending += trial.Truth(mark.Pending)
	}
	return page
}

// author returns whose the student's work is: theirs, or their group's.
func (s *student) author() string { return cmp.Or(s.group, s.result.Student) }

// authors returns one student for each piece of work that was handed in.
func (c *class) authors() []*student {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(c.students), func(s *student) bool {
		isRepeated := seen[s.author()]
		seen[s.author()] = true
		return s.work == nil || isRepeated
	})
}
