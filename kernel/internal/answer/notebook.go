package answer

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
)

// A Notebook is the cells that a kernel has run, as the grader would find them in the
// saved file. A cell that runs again keeps its place, if its front end tells cells apart.
type Notebook struct {
	cells   []ranCell
	runs    int
	deleted []string // the ids of cells that may still be in the saved file
}

type ranCell struct {
	trial.Cell
	id  string // the front end's, or ""
	run int    // its latest, counting those of all cells
}

// Ran records a cell that is about to run.
func (n *Notebook) Ran(id string, cell trial.Cell) {
	n.runs++
	ran := ranCell{Cell: cell, id: id, run: n.runs}
	place := slices.IndexFunc(n.cells, func(c ranCell) bool { return id != "" && c.id == id })
	if place < 0 {
		n.cells = append(n.cells, ran)
	} else {
		n.cells[place] = ran
	}
}

// Restore puts the cells in the order in which they were saved, which are given with their ids. It adds those in CUDA C
// that come before the running one and have not run, since they lend it helpers without running. It reports whether it
// could tell where the running cell is.
func (n *Notebook) Restore(ids []string, saved []trial.Cell) bool {
	running := n.cells[n.running()]
	place := slices.Index(ids, running.id)
	if running.id == "" || place < 0 {
		return false
	}
	var restored []ranCell
	for i, id := range ids {
		ran := slices.IndexFunc(n.cells, func(c ranCell) bool { return c.id == id })
		switch {
		case ran >= 0:
			restored = append(restored, n.cells[ran])
			n.cells = slices.Delete(n.cells, ran, ran+1)
		case i < place && saved[i].CUDA && !slices.Contains(n.deleted, id):
			restored = append(restored, ranCell{Cell: saved[i], id: id})
		}
	}
	n.cells = append(restored, n.cells...)
	return true
}

func (n *Notebook) running() int {
	return slices.IndexFunc(n.cells, func(c ranCell) bool { return c.run == n.runs })
}

// Forget drops cells that have been deleted.
func (n *Notebook) Forget(ids []string) {
	n.deleted = append(n.deleted, ids...)
	n.cells = slices.DeleteFunc(n.cells, func(c ranCell) bool { return c.id != "" && slices.Contains(ids, c.id) })
}

// Source returns the text of the cell that messages call by a name, or "" if that has since been run again or deleted.
func (n *Notebook) Source(name string) string {
	for _, cell := range n.cells {
		if cell.Name == name {
			return cell.Source
		}
	}
	return ""
}

func (n *Notebook) withCells(request trial.Request) trial.Request {
	for _, cell := range n.cells {
		request.Cells = append(request.Cells, cell.Cell)
	}
	return request
}

func (n *Notebook) search(request trial.Request) *survey { return search(n.withCells(request)) }

// TryGo tries the Go declaration of the answer's name that was run last, as the grader
// would try it. What it prints goes to stdout. It reports whether there is one.
func (n *Notebook) TryGo(request trial.Request, stdout io.Writer) (result trial.Result, found bool) {
	s := n.search(request)
	inGo := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool { return c.part == nil })
	if len(inGo) == 0 {
		return result, false
	}
	byRun := func(a, b *candidate) int { return cmp.Compare(n.cells[a.cell].run, n.cells[b.cell].run) }
	slices.SortStableFunc(inGo, byRun)
	return s.check(inGo[len(inGo)-1], stdout), true
}

// TryCUDA tries the answer in the cell that is running.
func (n *Notebook) TryCUDA(request trial.Request) trial.Result {
	running := n.running()
	if request.Program != nil {
		return checkProgram(n.withCells(request), n.cells[running].Cell)
	}
	s := n.search(request)
	for _, c := range s.candidates {
		if c.cell == running {
			return s.check(c, io.Discard)
		}
	}
	result := trial.RunCUDA(request, n.cells[running].Cell) // which says what is missing
	result.Note = strings.Join(s.misspeltAnswer(), " ")
	return result
}

// check tries a candidate, and says so if the grader would take another.
func (s *survey) check(c *candidate, stdout io.Writer) (result trial.Result) {
	defer failOnPanic(&result)
	result = s.try(c, stdout)
	graded := s.gradersChoice()
	if graded != c && !graded.untouched && s.codeOf(graded) != s.codeOf(c) {
		result.Note = fmt.Sprintf("The grader would take another answer, the one in %s.", s.placeOf(graded))
	}
	return result
}

// NoteOnName returns what to tell a student who has checked something other than the
// answer's own name, or "" if the grader will find an answer under that name too.
func (n *Notebook) NoteOnName(request trial.Request) string {
	if request.Signature.IsValue() || len(n.search(request).attempts()) > 0 {
		return ""
	}
	return fmt.Sprintf("The grader will not find this answer until it is declared as `%s`.", request.Signature.Name)
}
