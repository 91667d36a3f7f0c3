package exercises

// This file prints a student's progress.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/prose"
)

func (s Standings) String() string {
	var parts []string
	for _, lesson := range s.byLesson() {
		parts = append(parts, lesson.heading+"\n"+lesson.table().String())
	}
	return strings.Join(append(parts, s.summary().String()), "\n\n")
}

// Markdown prints the standings for a notebook. The lessons that are finished or not begun are folded away.
func (s Standings) Markdown() string {
	parts := []string{s.summary().Markdown()}
	for _, lesson := range s.byLesson() {
		tag := "details"
		if isBegun := count(lesson.standings, Untried) < len(lesson.standings); isBegun && !lesson.isFinished() {
			tag = "details open"
		}
		const fold = "<%s><summary>%s</summary>\n\n%s\n\n</details>"
		parts = append(parts, fmt.Sprintf(fold, tag, lesson.heading, lesson.table().Markdown()))
	}
	return strings.Join(parts, "\n\n")
}

func (s Standings) summary() *prose.Doc {
	var doc prose.Doc
	if len(s.Exercises) > 0 {
		var toSolve, predictions []Standing
		for _, e := range s.Exercises {
			if isPrediction(e.ID) {
				predictions = append(predictions, e)
			} else {
				toSolve = append(toSolve, e)
			}
		}
		made := count(predictions, Solved) + count(predictions, Wrong)
		doc.Lead("Of %d exercises, you have %d solved, %d wrong and %d untried. You have made %d of %d predictions.",
			len(toSolve), count(toSolve, Solved), count(toSolve, Wrong), count(toSolve, Untried),
			made, len(predictions))
	}
	if next := slices.IndexFunc(s.Exercises, Standing.isLeftToDo); next >= 0 {
		e := s.Exercises[next]
		doc.Say("The first that is left is in lesson %d%s: %s.", e.Lesson, e.Part, e.Title)
	}
	for _, warning := range s.Warnings {
		doc.Lines(warning)
	}
	return &doc
}

// isLeftToDo is false for a wrong guess, since its check has already given the answer.
func (s Standing) isLeftToDo() bool { return s.Status != Solved && !s.isWrongGuess() }

func (s Standing) isWrongGuess() bool { return s.Mistake == judge.WrongAnswer }

func count(standings []Standing, status Status) (n int) {
	for _, standing := range standings {
		if standing.Status == status {
			n++
		}
	}
	return n
}

type lessonStandings struct {
	heading   string
	standings []Standing
}

func (s Standings) byLesson() (lessons []lessonStandings) {
	for _, lesson := range course.Lessons() {
		isOfAnother := func(e Standing) bool { return e.Lesson != lesson.Number || e.Part != lesson.Part }
		own := slices.DeleteFunc(slices.Clone(s.Exercises), isOfAnother)
		if len(own) > 0 {
			done := slices.DeleteFunc(slices.Clone(own), Standing.isLeftToDo)
			heading := fmt.Sprintf("%s. %s (%d of %d done)", lesson.Label(), lesson.Title, len(done), len(own))
			lessons = append(lessons, lessonStandings{heading, own})
		}
	}
	return lessons
}

func (l lessonStandings) isFinished() bool {
	return !slices.ContainsFunc(l.standings, Standing.isLeftToDo)
}

func (l lessonStandings) table() *prose.Doc {
	rows := [][]string{{"Status", "Exercise", "Id", "Answer in"}}
	for _, e := range l.standings {
		rows = append(rows, prose.Row(e.describe(), e.Title, e.ID, e.Notebook))
	}
	var doc prose.Doc
	doc.Table(rows)
	return &doc
}

func (s Standing) describe() string {
	switch {
	case s.Status == Solved:
		return "✓ solved"
	case s.isWrongGuess():
		return "◇ wrong guess"
	case s.Status == Wrong:
		return "✗ wrong"
	}
	return "○ untried"
}
