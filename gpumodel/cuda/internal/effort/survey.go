package effort

import (
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// This file finds what must be known of some code before it is read in order: where its pointers lead, and what it
// changes.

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
	assigned map[*ir.Var]int // at how many places each variable in a register is, after its declaration
	stores   [regionCount]bool
	// isIrregular says that it has a barrier, a loop that is not unrolled away, or a jump out of itself.
	isIrregular bool
	// branches says that it has a loop, or an if that is long or returns, and so does not always cost the same.
	branches bool
	size     int // its statements, with its loops unrolled
	calls    int // that it makes, and that those make in turn
}

func (s *survey) include(other *survey) {
	s.includeEffects(other)
	for v, places := range other.assigned {
		s.addAssignments(v, places)
	}
}

func (s *survey) addAssignments(v *ir.Var, places int) {
	if s.assigned == nil {
		s.assigned = map[*ir.Var]int{}
	}
	s.assigned[v] += places
}

func (s *survey) includeEffects(other *survey) {
	for where, stores := range other.stores {
		s.stores[where] = s.stores[where] || stores
	}
	s.isIrregular = s.isIrregular || other.isIrregular
	s.branches = s.branches || other.branches
	s.size += other.size
	s.calls = min(s.calls+other.calls, maxUnrolled)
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
		s.branches = s.branches || !r.predicated[stmt] || returns(stmt.Body) || returns(stmt.Else)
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

// returns reports whether a statement, which may be nil, has a return.
func returns(s *ir.Stmt) (found bool) {
	s.Visit(ir.Visitor{Stmt: func(inner *ir.Stmt) { found = found || inner.Kind == ir.Return }})
	return found
}

// isShort reports whether a function of the program's own is one to read within each of its callers.
func (r *Reckoner) isShort(f *ir.Func) bool {
	const mostStatements, mostCalls = 16, 64
	s := r.surveyOfFunction(f)
	return !s.isIrregular && !s.branches && s.size <= mostStatements && s.calls <= mostCalls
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
		s.addAssignments(e.Args[0].Var, 1)
	case e.Op == ir.Assign || e.Op == ir.Declare:
		s.stores[r.regionHolding(e.Args[0])] = true
	case e.Op == ir.Copy || e.Op == ir.Zero || isAtomic(e):
		s.stores[r.regionOf(e.Args[0])] = true
	case isBarrier(e):
		s.includeEffects(&survey{stores: [regionCount]bool{inGlobal: true, inShared: true}, isIrregular: true})
	case e.Op == ir.Call && e.Func.Body != nil:
		callee := *r.surveyOfFunction(e.Func)
		callee.size = max(callee.size-1, 0) // Its return is a part of the statement that calls it.
		callee.calls++
		s.includeEffects(&callee)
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
