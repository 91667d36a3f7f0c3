package effort

import (
	"maps"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// This file finds what must be known of some code before it is read in order: where its pointers lead, what it changes,
// and whether its loops only count.

// A region is memory that the compiler can tell from that of any other region.
type region uint8

const (
	inGlobal region = iota // or anywhere that cannot be told
	inShared
	inConstant
	inRestricted // behind a __restrict__ pointer, which no other store changes
	inRegisters  // a thread's own arrays and structs

	regionCount = iota
)

// regionOf follows an address back to a variable or a parameter.
func (r *Reckoner) regionOf(address *ir.Expr) region {
	const maxSteps = 64
	for range maxSteps {
		switch {
		case address.Op == ir.Address:
			return regionOfVariable(address.Var)
		case address.Op == ir.Variable && address.Var.Type.Restricted:
			return inRestricted
		case address.Op == ir.Variable && r.ownCopies[address.Var]:
			return inRegisters
		case address.Op == ir.Variable && r.initial[address.Var] != nil:
			address = r.initial[address.Var]
		case address.Op == ir.Offset || address.Op == ir.Convert:
			address = address.Args[0]
		case address.Op == ir.Sequence:
			address = address.Args[len(address.Args)-1]
		default:
			return inGlobal
		}
	}
	return inGlobal
}

func regionOfVariable(v *ir.Var) region {
	switch {
	case v.Storage == ir.Local || v.Storage == ir.Literal:
		return inRegisters
	case v.Storage.IsShared():
		return inShared
	case v.Storage == ir.Constant:
		return inConstant
	}
	return inGlobal
}

// regionHolding is for a Variable or a Deref.
func (r *Reckoner) regionHolding(object *ir.Expr) region {
	if object.Op == ir.Variable {
		return regionOfVariable(object.Var)
	}
	return r.regionOf(object.Args[0])
}

// A survey is what some code may do.
type survey struct {
	assigned map[*ir.Var]bool // in registers, after their declarations
	stores   [regionCount]bool
	// isIrregular says that it has a barrier, a loop that is not unrolled away, or a jump out of itself.
	isIrregular bool
	size        int // its statements, with its loops unrolled
}

func (s *survey) include(other *survey) {
	s.includeEffects(other)
	if len(other.assigned) > 0 && s.assigned == nil {
		s.assigned = map[*ir.Var]bool{}
	}
	maps.Copy(s.assigned, other.assigned)
}

func (s *survey) includeEffects(other *survey) {
	for where, stores := range other.stores {
		s.stores[where] = s.stores[where] || stores
	}
	s.isIrregular = s.isIrregular || other.isIrregular
	s.size += other.size
}

// surveyOfFunction must come before anything else is asked about a function's code.
func (r *Reckoner) surveyOfFunction(f *ir.Func) *survey {
	if known := r.functions[f]; known != nil {
		return known
	}
	s := &survey{isIrregular: true} // This is what a recursive call finds.
	r.functions[f] = s
	for i, t := range f.Type.Params {
		if param := len(f.Params) - len(f.Type.Params) + i; param >= 0 && t.Kind == ir.Struct {
			r.ownCopies[f.Params[param]] = true
		}
	}
	var found survey
	r.surveyStmt(&found, f.Body, false)
	*s = found
	return s
}

func (r *Reckoner) surveyStmt(s *survey, stmt *ir.Stmt, inLoop bool) {
	if stmt == nil {
		return
	}
	if stmt.Kind == ir.Loop {
		r.surveyLoop(s, stmt, nil)
		return
	}
	jumps := stmt.Kind == ir.Goto || stmt.Kind == ir.Switch || stmt.Kind == ir.Break || stmt.Kind == ir.Return && inLoop
	s.isIrregular = s.isIrregular || jumps
	if stmt.Expr != nil {
		s.size++
		r.surveyExpr(s, stmt.Expr)
	}
	if stmt.Kind == ir.If {
		var arms survey
		r.surveyStmt(&arms, stmt.Body, inLoop)
		r.surveyStmt(&arms, stmt.Else, inLoop)
		const mostPredicated = 6 // statements
		r.predicated[stmt] = !arms.isIrregular && arms.size <= mostPredicated
		s.include(&arms)
		return
	}
	r.surveyStmt(s, stmt.Body, inLoop)
	for i, inner := range stmt.List {
		if inner.Kind == ir.Loop && i > 0 {
			r.surveyLoop(s, inner, stmt.List[i-1].Expr)
		} else {
			r.surveyStmt(s, inner, inLoop)
		}
	}
}

func (r *Reckoner) surveyExpr(s *survey, e *ir.Expr) {
	if e == nil {
		return
	}
	for _, operand := range e.Args {
		r.surveyExpr(s, operand)
	}
	switch {
	case e.Op == ir.Declare && e.Args[0].IsRegister():
		if v := e.Args[0].Var; !v.Reassigned {
			r.initial[v] = e.Args[1]
		}
	case e.Op == ir.Assign && e.Args[0].IsRegister():
		s.include(&survey{assigned: map[*ir.Var]bool{e.Args[0].Var: true}})
	case e.Op == ir.Assign || e.Op == ir.Declare:
		s.stores[r.regionHolding(e.Args[0])] = true
	case e.Op == ir.Copy || e.Op == ir.Zero || isAtomic(e):
		s.stores[r.regionOf(e.Args[0])] = true
	case isBarrier(e):
		s.includeEffects(&survey{stores: [regionCount]bool{inGlobal: true, inShared: true}, isIrregular: true})
	case e.Op == ir.Call && e.Func.Body != nil:
		s.includeEffects(r.surveyOfFunction(e.Func))
	case e.Op == ir.Statement:
		r.surveyStmt(s, e.Stmt, false)
	}
	s.size = min(s.size, maxUnrolled+1)
}

func isIntrinsic(e *ir.Expr, prefix string) bool {
	return e.Op == ir.Call && e.Func.Body == nil && strings.HasPrefix(e.Func.Name, prefix)
}

func isAtomic(e *ir.Expr) bool { return isIntrinsic(e, "atomic") && len(e.Args) > 0 }

func isBarrier(e *ir.Expr) bool {
	return isIntrinsic(e, "__syncthreads") || isIntrinsic(e, "__threadfence")
}

// A loop is what is known of one.
type loop struct {
	survey
	counter *ir.Var // that its step moves by the same amount in each turn, or nil
	turns   int     // if it is unrolled wholly; otherwise 0
	// together is how many of its turns the compiler lays side by side.
	together int
}

// How far loops are unrolled.
const (
	maxUnrolled = 512 // statements, for a loop to be unrolled wholly
	usualUnroll = 4
	shortUnroll = 8  // for a loop of one statement
	maxTogether = 16 // There are not the registers to have more turns' loads under way.
)

// surveyLoop is given the expression of the statement before the loop, which may be nil.
func (r *Reckoner) surveyLoop(outer *survey, stmt *ir.Stmt, before *ir.Expr) {
	l := &loop{together: 1}
	r.loops[stmt] = l
	r.surveyStmt(&l.survey, stmt.Body, true)
	counter, stride := stepOf(stmt.Step)
	if counter != nil && !l.assigned[counter] && !l.changes(stride) {
		l.counter = counter
	}
	r.surveyExpr(&l.survey, stmt.Expr)
	onlyCounts := l.counter != nil && stmt.Expr != nil && stmt.Expr.Op.IsComparison() && !l.changes(stmt.Expr)
	r.surveyExpr(&l.survey, stmt.Step)

	// With a stride that is not constant, as in a grid-stride loop, finding the number of turns would take a division.
	if onlyCounts && !l.isIrregular && stride.Op == ir.Const {
		l.together = usualUnroll
		if l.size == 1 {
			l.together = shortUnroll
		}
		if turns := constantTurns(counter, before, stmt.Expr, stmt.Step); turns*max(l.size, 1) <= maxUnrolled {
			l.turns = turns
		}
	}
	if l.turns > 0 {
		l.together = min(l.turns, maxTogether)
	}
	outer.include(&l.survey)
	outer.size += l.size * max(l.turns-1, 0)
	outer.isIrregular = outer.isIrregular || l.turns == 0
}

// changes reports whether an expression may have another value after the code has run.
func (s *survey) changes(e *ir.Expr) bool {
	switch {
	case e.IsRegister():
		return s.assigned[e.Var]
	case e.Op == ir.Deref && (s.stores[inGlobal] || s.stores[inShared]):
		return true
	}
	return slices.ContainsFunc(e.Args, s.changes)
}

// stepOf returns the i and the n of "i += n" or "i -= n", or nil.
func stepOf(step *ir.Expr) (counter *ir.Var, stride *ir.Expr) {
	if step == nil || step.Op != ir.Assign || !step.Args[0].IsRegister() {
		return nil, nil
	}
	counter = step.Args[0].Var
	sum := bare(step.Args[1])
	if sum.Op != ir.Add && sum.Op != ir.Sub || bare(sum.Args[0]).Var != counter {
		return nil, nil
	}
	return counter, bare(sum.Args[1])
}

// bare returns an expression without the conversions around it.
func bare(e *ir.Expr) *ir.Expr {
	for e.Op == ir.Convert {
		e = e.Args[0]
	}
	return e
}

// constantTurns returns the turns of a loop that only counts, if its start, bound and stride are constants, or else 0.
func constantTurns(counter *ir.Var, before, test, step *ir.Expr) int {
	if before == nil || before.Op != ir.Declare && before.Op != ir.Assign || before.Args[0].Var != counter {
		return 0
	}
	_, stride := stepOf(step)
	start, bound := bare(before.Args[1]), bare(test.Args[1])
	areConstants := start.Op == ir.Const && bound.Op == ir.Const && stride.Op == ir.Const
	if !areConstants || bare(test.Args[0]).Var != counter || counter.Type.Kind.IsFloat() || int32(stride.Value) <= 0 {
		return 0
	}
	distance := int64(int32(bound.Value)) - int64(int32(start.Value))
	distance = max(distance, -distance)
	if test.Op == ir.Le || test.Op == ir.Ge {
		distance++
	}
	each := int64(int32(stride.Value))
	return int(min((distance+each-1)/each, maxUnrolled+1))
}
