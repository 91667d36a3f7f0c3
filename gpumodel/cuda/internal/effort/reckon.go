package effort

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A Reckoner holds what has been reckoned of a program's functions.
type Reckoner struct {
	statements map[*ir.Stmt]*Statement
	forms      map[access]engine.Form

	functions  map[*ir.Func]*survey
	wasInlined map[*ir.Func]bool
	loops      map[*ir.Stmt]*loop
	predicated map[*ir.Stmt]bool    // the ifs that are so short that they need no branch
	initial    map[*ir.Var]*ir.Expr // the only value of a variable
	ownCopies  map[*ir.Var]bool     // the parameters that point to a struct which was passed by value
}

// A Statement is the effort of one run of a statement, or of one test of a loop with its step.
type Statement struct {
	engine.Effort
	// WaitsAt is the load that it waits for, which in a long statement may be on a later line.
	WaitsAt token.Pos
}

// NewReckoner returns one that has read nothing.
func NewReckoner() *Reckoner {
	return &Reckoner{
		statements: map[*ir.Stmt]*Statement{},
		forms:      map[access]engine.Form{},
		functions:  map[*ir.Func]*survey{},
		wasInlined: map[*ir.Func]bool{},
		loops:      map[*ir.Stmt]*loop{},
		predicated: map[*ir.Stmt]bool{},
		initial:    map[*ir.Var]*ir.Expr{},
		ownCopies:  map[*ir.Var]bool{},
	}
}

// Read reckons a function of the program's own, and must come before it is asked for those that it calls. Short
// functions, and all of the library's, are charged to the statements that call them.
func (r *Reckoner) Read(f *ir.Func) {
	if !f.Pos.InProgram() || r.wasInlined[f] {
		return
	}
	r.surveyOfFunction(f)
	reading := &reader{Reckoner: r, variables: map[*ir.Var]value{}, share: 1}
	for _, param := range f.Params {
		reading.variables[param] = value{
			isConstant: r.ownCopies[param],
			isUniform:  f.Kernel || param.Type.Kind == ir.Pointer,
		}
	}
	reading.stmt(f.Body)
}

// Of returns the effort of a statement that has been read.
func (r *Reckoner) Of(s *ir.Stmt) Statement {
	if known := r.statements[s]; known != nil {
		return *known
	}
	return Statement{}
}

// An access is what is done to an object, or by a copy or an atomic.
type access struct {
	expr *ir.Expr
	op   engine.Op
}

// FormOf returns what becomes of an access.
func (r *Reckoner) FormOf(e *ir.Expr, op engine.Op) engine.Form {
	return r.forms[access{expr: e, op: op}]
}

// A moment is how long a chain of instructions is, from the start of the function. Waits for global memory are counted
// apart, since how long they take is known only after a launch.
type moment struct{ cycles, waits float64 }

func later(a, b moment) moment {
	return moment{cycles: max(a.cycles, b.cycles), waits: max(a.waits, b.waits)}
}

// A reader goes through one function.
type reader struct {
	*Reckoner
	variables map[*ir.Var]value
	around    []*loop // from the outermost
	inlined   int     // how many inlined functions are around the code at hand
	result    value   // of the latest of those

	kept []keptLoad

	charged *Statement // the statement at hand
	share   float64    // of its runs, for which this reading of it stands

	end        moment              // of the longest chain so far
	floor      moment              // before which nothing can start
	afterStore [regionCount]moment // before which no load can start
}

func (r *reader) stmt(s *ir.Stmt) {
	if s == nil {
		return
	}
	r.charge(s)
	switch s.Kind {
	case ir.Loop:
		r.loop(s)
		return
	case ir.If, ir.Switch:
		decided := r.expr(s.Expr)
		if !r.predicated[s] {
			r.operate(branch, false, value{ready: decided.ready, depth: len(r.around)})
		}
	case ir.Eval:
		r.discard(s.Expr)
	case ir.Return:
		if s.Expr != nil {
			r.result = r.expr(s.Expr)
		}
	}
	r.arm(s.Body)
	r.arm(s.Else)
	for _, inner := range s.List {
		r.stmt(inner)
	}
}

// charge makes a statement the one at hand, unless it is inlined.
func (r *reader) charge(s *ir.Stmt) {
	if r.inlined > 0 {
		return
	}
	if r.statements[s] == nil {
		r.statements[s] = &Statement{WaitsAt: s.Pos}
	}
	r.charged = r.statements[s]
}

// loop reads an unrolled loop twice. The first reading stands for the first of the turns that lie side by side, and the
// second for the others, which add to the chain only what they take over from the turn before.
func (r *reader) loop(s *ir.Stmt) {
	l := r.loops[s]
	share := r.share
	turns := 1.0
	if r.inlined > 0 {
		turns = float64(max(l.turns, 1)) // Nothing counts the turns of the library's loops as they run.
	}
	if l.turns == 0 {
		r.floor = r.end
	}
	r.around = append(r.around, l)
	r.forgetAssigned(l)

	together := float64(l.together)
	r.share = share * turns / together
	r.turn(s, l)
	if l.together > 1 {
		r.share = share * turns * (together - 1) / together
		r.turn(s, l)
	}

	r.share = share
	r.around = r.around[:len(r.around)-1]
	r.forgetAssigned(l)
}

// forgetAssigned keeps, of the variables that a loop changes, only when they are ready.
func (r *reader) forgetAssigned(l *loop) {
	r.kept = nil
	for v := range l.assigned {
		r.variables[v] = value{ready: r.variables[v].ready, depth: len(r.around)}
	}
}

func (r *reader) turn(s *ir.Stmt, l *loop) {
	r.kept = nil
	depth := len(r.around)
	for _, counter := range l.counters {
		r.variables[counter] = value{depth: depth, isLinear: true, isConstant: l.turns > 0}
	}
	r.charge(s)
	switch {
	case l.turns > 0:
	case l.together > 1:
		const counting = 2 // instructions, for all the turns that lie side by side
		r.operate(price{instructions: counting / float64(l.together)}, false, value{depth: depth})
	default:
		decided := value{depth: depth}
		if s.Expr != nil {
			decided.ready = r.expr(s.Expr).ready
		}
		r.operate(branch, false, decided)
	}
	r.stmt(s.Body)
	if s.Step != nil && l.together == 1 {
		r.charge(s)
		r.discard(s.Step)
	}
}
