package exercises

// Progress is judged afresh from the saved notebooks, and never from their outputs or a log of earlier checks. An
// exercise may stand in several notebooks, as it does when an upgrade has put a new edition beside the student's own.
// Its best answer counts.

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/internal/saved"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// Status is how far a student is with an exercise.
type Status string

// The statuses.
const (
	Untried Status = "untried"
	Wrong   Status = "wrong"
	Solved  Status = "solved"
)

// Standing is a student's state in one exercise.
type Standing struct {
	ID     string `json:"id"`
	Lesson int    `json:"lesson"`
	// Part is the letter of a lesson such as 8b.
	Part   string `json:"part,omitempty"`
	Title  string `json:"title"`
	Status Status `json:"status"`
	// Mistake names what is wrong, as a [Verdict] does.
	Mistake string `json:"mistake,omitempty"`
	// Notebook is the name of the one whose answer counts. It is empty if the exercise is untried.
	Notebook string `json:"notebook,omitempty"`
}

// Standings is a student's state in the whole course.
type Standings struct {
	Exercises []Standing // in the order of the lessons
	Warnings  []string   // of the notebooks that could not be read
}

// Progress shows each exercise of the course as solved, wrong or untried, judged from the notebooks that are saved in
// the working folder. Only warpbook's own kernel can do that. Anywhere else, this says to use the command.
func Progress() Standings {
	return Standings{Warnings: []string{
		"Only warpbook's own kernel can judge saved notebooks. In a terminal, run `warpbook progress` in this folder.",
	}}
}

// ProgressIn is [Progress] for the command and the kernel, which say how an answer is tried.
func ProgressIn(folder string, try func(trial.Request) (trial.Result, error)) (Standings, error) {
	var s Standings
	notebooks, err := s.readNotebooks(folder)
	if err != nil {
		return s, err
	}
	for _, lesson := range course.Lessons() {
		for _, id := range lesson.Exercises {
			e, err := course.Find(id)
			if err != nil {
				return s, err
			}
			standing := Standing{ID: id, Lesson: lesson.Number, Part: lesson.Part, Title: e.Title, Status: Untried}
			for _, notebook := range notebooks {
				if standing.Status == Solved || !notebook.mayAnswer(lesson, id) {
					continue
				}
				if err := standing.improveFrom(notebook, e, try); err != nil {
					return s, err
				}
			}
			s.Exercises = append(s.Exercises, standing)
		}
	}
	return s, nil
}

type savedNotebook struct {
	name  string
	cells []trial.Cell // those of code
}

func (s *Standings) readNotebooks(folder string) (notebooks []savedNotebook, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("%w; name the course's folder, or make one with `warpbook course`", err)
	}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !strings.EqualFold(filepath.Ext(name), ".ipynb") || strings.HasPrefix(name, ".") {
			continue
		}
		notebook, err := ipynb.ReadFile(filepath.Join(folder, name))
		if err != nil {
			s.Warnings = append(s.Warnings, fmt.Sprintf("The answers in %s are not counted: %v.", name, err))
			continue
		}
		isProse := func(cell trial.Cell) bool { return cell.Unread != "" }
		notebooks = append(notebooks, savedNotebook{name, slices.DeleteFunc(saved.Cells(notebook), isProse)})
	}
	if notebooks == nil && s.Warnings == nil {
		return nil, fmt.Errorf("%s has no notebooks; name the course's folder, or make one with `warpbook course`",
			folder)
	}
	return notebooks, nil
}

// mayAnswer reports whether the notebook is an edition of the lesson, or checks the exercise. A function that only
// shares an answer's name, in some notebook of the student's own, is no attempt at it. Nor is an answer to an
// instructor's exercise of the same id.
func (n savedNotebook) mayAnswer(lesson course.Lesson, id string) bool {
	if strings.HasPrefix(n.name, lesson.FilePrefix()) {
		return true
	}
	checks := func(cell trial.Cell) bool {
		return cell.Checks == id || strings.Contains(cell.Source, `Check("`+id+`"`)
	}
	loadsOwn := func(cell trial.Cell) bool { return strings.Contains(cell.Source, "exercises.LoadChecks(") }
	mayBeInstructors := !course.IsReserved(id) && slices.ContainsFunc(n.cells, loadsOwn)
	return slices.ContainsFunc(n.cells, checks) && !mayBeInstructors
}

// improveFrom judges a notebook's answer, and takes it if it is better than those so far.
func (s *Standing) improveFrom(notebook savedNotebook, e *judge.Exercise, try judge.Try) error {
	marking, err := e.Paper(0).Mark(func(request trial.Request) (trial.Result, error) {
		request.Cells = notebook.cells
		return try(request)
	})
	switch {
	case err != nil:
		return err
	case marking.Passed:
		s.Status = Solved
	case marking.Mistake != judge.Unanswered && s.Status == Untried:
		s.Status = Wrong
	default:
		return nil
	}
	s.Mistake = marking.Mistake
	s.Notebook = notebook.name
	return nil
}
