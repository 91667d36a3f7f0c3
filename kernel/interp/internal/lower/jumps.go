package lower

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// A label is a point that code jumps to.
type label struct {
	*machine.Label
	// A label of the source has a position. Any other has the body of the loop over
	// a function in which it was made, if there is one.
	pos      token.Pos
	loopBody *loopBody
}

// A target is a statement that break, and perhaps continue, can refer to.
type target struct {
	name string
	end  *label
	next *label // nil unless it is a loop
}

func (f *function) newLabel() *label { return &label{Label: machine.NewLabel(), loopBody: f.loopBody} }

func (f *function) sourceLabel(name *ast.Ident) *label {
	if f.labels[name.Name] == nil {
		f.labels[name.Name] = &label{Label: machine.NewLabel(), pos: f.info.ObjectOf(name).Pos()}
	}
	return f.labels[name.Name]
}

func (f *function) place(l *label) { f.Place(l.Label) }

func (f *function) jump(to *label) {
	if f.loopBody != nil && !f.loopBody.holds(to) {
		f.leaveLoopBody(to)
		return
	}
	f.Jump(to.Label)
}

// breakable lowers, by emit, a statement that break can leave.
func (f *function) breakable(name string, emit func(end *label)) {
	end := f.newLabel()
	f.targets = append(f.targets, target{name: name, end: end})
	emit(end)
	f.targets = f.targets[:len(f.targets)-1]
	f.place(end)
}

// branch lowers goto, break and continue. A fallthrough is the lack of a jump.
func (f *function) branch(stmt *ast.BranchStmt) {
	if stmt.Tok == token.GOTO {
		f.Step() // it may close a loop
		f.jump(f.sourceLabel(stmt.Label))
		return
	}
	for _, t := range slices.Backward(f.targets) {
		if stmt.Label != nil && stmt.Label.Name != t.name {
			continue
		}
		if stmt.Tok == token.BREAK {
			f.jump(t.end)
			return
		}
		if stmt.Tok == token.CONTINUE && t.next != nil {
			f.jump(t.next)
			return
		}
	}
}
