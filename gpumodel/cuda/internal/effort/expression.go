package effort

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A value is what the compiler knows of an expression.
type value struct {
	ready moment
	// depth is how many of the loops around it, from the outermost, it must be computed in.
	depth      int
	isConstant bool // once the loops are unrolled
	isUniform  bool // it is the same for all the lanes
	isLinear   bool // it moves by the same amount in each turn of the innermost of those loops
}

// combined returns what is known of a result that is computed from some operands.
func combined(operands ...value) value {
	result := value{isConstant: true, isUniform: true}
	for _, x := range operands {
		result.ready = later(result.ready, x.ready)
		result.depth = max(result.depth, x.depth)
		result.isConstant = result.isConstant && x.isConstant
		result.isUniform = result.isUniform && x.isUniform
	}
	return result
}

// operate charges an operation, unless the compiler works it out or lifts it out of the innermost loop.
func (r *reader) operate(cost price, onDoubles bool, operands ...value) value {
	result := combined(operands...)
	if result.isConstant || result.depth < len(r.around) {
		return result
	}
	spent := engine.Effort{Instructions: cost.instructions}
	if onDoubles {
		spent = engine.Effort{Doubles: cost.instructions}
		cost.latency *= 2
	}
	r.charged.AddTimes(spent, r.share)

	// A warp issues at most one instruction in a cycle, even if none waits for another.
	issued := moment{cycles: r.end.cycles + cost.instructions}
	if cost.branches {
		r.floor = r.end
	}
	result.ready = later(result.ready, r.floor)
	result.ready.cycles += cost.latency
	r.extendTo(later(result.ready, issued))
	if cost.branches {
		r.floor = r.end
	}
	return result
}

// extendTo charges the statement at hand for a chain, as far as that is longer than all before it.
func (r *reader) extendTo(m moment) {
	end := later(r.end, m)
	r.charged.AddTimes(engine.Effort{Cycles: end.cycles - r.end.cycles, Waits: end.waits - r.end.waits}, r.share)
	r.end = end
}

// discard reads an expression whose value is not used.
func (r *reader) discard(e *ir.Expr) {
	if isAtomic(e) {
		r.atomic(e)
	} else {
		r.expr(e)
	}
}

func (r *reader) exprs(all []*ir.Expr) []value {
	values := make([]value, len(all))
	for i, e := range all {
		values[i] = r.expr(e)
	}
	return values
}

func (r *reader) expr(e *ir.Expr) value {
	switch {
	case e.Op == ir.Const || e.Op == ir.Address || e.Op == ir.Unset:
		return value{isConstant: true, isUniform: true}
	case e.Op == ir.BuiltinIndex:
		return value{isUniform: e.Vector != ir.ThreadIdx}
	case e.IsRegister():
		return r.variables[e.Var]
	case e.Op == ir.Variable || e.Op == ir.Deref:
		return r.loadUnlessKept(e)
	case e.Op == ir.Assign || e.Op == ir.Declare:
		return r.assign(e)
	case e.Op == ir.Copy:
		to := r.expr(e.Args[0])
		r.store(e, r.regionOf(e.Args[0]), to, r.load(e, r.regionOf(e.Args[1]), r.expr(e.Args[1])))
		return to
	case e.Op == ir.Convert:
		return r.convert(e)
	case e.Op == ir.Sequence:
		return r.exprs(e.Args)[len(e.Args)-1]
	case e.Op == ir.Call:
		return r.call(e)
	case e.Op.IsArithmetic() || e.Op == ir.Offset:
		return r.arithmetic(e)
	case e.Op.IsComparison() || e.Op == ir.Conditional:
		return r.operate(simple, e.Args[0].Type.Kind == ir.Double, r.exprs(e.Args)...)
	case e.Op == ir.Statement:
		charged := r.charged
		r.stmt(e.Stmt)
		r.charged = charged
	}
	return combined(r.exprs(e.Args)...) // A negation, && and || are parts of other instructions.
}

func (r *reader) convert(e *ir.Expr) value {
	x := r.expr(e.Args[0])
	if cost := priceOfConversion(e.Args[0].Type.Kind, e.Type.Kind); cost != free {
		return r.operate(cost, false, x)
	}
	return x
}

func (r *reader) arithmetic(e *ir.Expr) value {
	kind := e.Type.Kind
	terms := e.Args
	if e.Op == ir.Add || e.Op == ir.Sub {
		terms = withFactors(e.Args[0], e.Args[1])
	}
	operands := r.exprs(terms)
	if !kind.IsFloat() && r.staysLinear(e.Op, operands) {
		result := combined(operands...)
		result.isLinear = true
		return result
	}
	cost := simple
	if e.Op != ir.Offset {
		cost = priceOfArithmetic(e, operands[1].isConstant)
	}
	if kind.Size() == 8 && !kind.IsFloat() && e.Op != ir.Offset && cost == simple {
		cost = wide
	}
	return r.operate(cost, kind == ir.Double, operands...)
}

// withFactors returns the operands of a sum, or of the multiply-add that it makes with a product.
func withFactors(left, right *ir.Expr) []*ir.Expr {
	switch {
	case left.Op == ir.Mul:
		return []*ir.Expr{left.Args[0], left.Args[1], right}
	case right.Op == ir.Mul:
		return []*ir.Expr{left, right.Args[0], right.Args[1]}
	}
	return []*ir.Expr{left, right}
}

// staysLinear reports whether an operation on integers only scales or moves the innermost loop's counter.
func (r *reader) staysLinear(op ir.Op, operands []value) bool {
	if len(r.around) == 0 || op != ir.Add && op != ir.Sub && op != ir.Mul && op != ir.Shl && op != ir.Offset {
		return false
	}
	moving := 0
	for _, x := range operands {
		if x.depth < len(r.around) {
			continue
		}
		if !x.isLinear {
			return false
		}
		moving++
	}
	return moving == 1 || moving > 1 && op != ir.Mul
}

func (r *reader) assign(e *ir.Expr) value {
	target := e.Args[0]
	x := r.expr(e.Args[1])
	switch {
	case !target.IsRegister():
		r.store(target, r.regionHolding(target), combined(r.exprs(target.Args)...), x)
	case target.Var.Reassigned: // It may be assigned on only some paths.
		r.dropKept(func(load keptLoad) bool { return mentions(load.object, target.Var) })
		r.variables[target.Var] = value{ready: x.ready, depth: len(r.around)}
	default:
		r.variables[target.Var] = x
	}
	return x
}

// isHoisted reports whether an access is lifted out of the innermost loop, and notes that.
func (r *reader) isHoisted(a access, where region, address value) bool {
	depth := len(r.around)
	if depth == 0 || address.depth == depth || a.expr.Type.Volatile {
		return false
	}
	if where != inRestricted && r.around[depth-1].stores[where] {
		return false
	}
	r.remove(a)
	return true
}

func (r *reader) loadUnlessKept(object *ir.Expr) value {
	if x, found := r.findKept(object); found {
		r.remove(access{expr: object, op: engine.Load})
		return x
	}
	where := r.regionHolding(object)
	x := r.load(object, where, combined(r.exprs(object.Args)...))
	r.keep(keptLoad{object: object, where: where, value: x})
	return x
}

// remove notes that a card makes no such access, or hardly any. An inlined one serves many calls, so it stays.
func (r *reader) remove(a access) {
	if r.inlined == 0 {
		r.forms[a] = engine.Removed
	}
}

func (r *reader) load(e *ir.Expr, where region, address value) value {
	a := access{expr: e, op: engine.Load}
	if where == inConstant && address.isConstant { // It becomes an operand of the instruction that uses it.
		r.remove(a)
		return value{depth: address.depth, isUniform: true}
	}
	if r.isHoisted(a, where, address) {
		return value{ready: address.ready, depth: address.depth, isUniform: address.isUniform && where != inRegisters}
	}
	loaded := value{ready: later(address.ready, r.afterStore[where]), depth: len(r.around)}
	switch where {
	case inRegisters:
		if !address.isConstant {
			loaded = r.operate(localLoad, false, loaded)
		}
	case inShared, inConstant:
		loaded = r.operate(sharedLoad, false, loaded)
	default:
		loaded = r.wait(e, loaded)
	}
	return loaded
}

// wait returns the result of a request to global memory.
func (r *reader) wait(e *ir.Expr, request value) value {
	request.ready = later(request.ready, r.floor)
	request.ready.waits++
	if request.ready.waits > r.end.waits && e.Pos.InProgram() {
		r.charged.WaitsAt = e.Pos
	}
	r.extendTo(request.ready)
	return request
}

func (r *reader) store(e *ir.Expr, where region, address, stored value) {
	r.dropKept(func(load keptLoad) bool { return load.where == where || hasLoadWithin(load.object) })
	if r.isHoisted(access{expr: e, op: engine.Store}, where, address) || where == inRestricted {
		return
	}
	if where == inRegisters {
		r.operate(localStore, false, address)
		return
	}
	if where == inShared && address.isConstant {
		return // The compiler can tell which later loads it changes, and hands them the value.
	}
	r.afterStore[where] = later(r.afterStore[where], later(address.ready, stored.ready))
}

func (r *reader) call(e *ir.Expr) value {
	const maxInlined = 4
	switch {
	case isAtomic(e):
		return r.wait(e, r.atomic(e))
	case isBarrier(e):
		r.exprs(e.Args)
		r.kept = nil
		return r.operate(barrier, false, value{depth: len(r.around)})
	case e.Func.Body == nil || isFastFunction(e.Func):
		operands := r.exprs(e.Args)
		if len(operands) == 0 {
			return value{depth: len(r.around)}
		}
		return r.operate(priceOfFunction(e.Func.Name), e.Type.Kind == ir.Double, operands...)
	case e.Func.Pos.InProgram() && r.isShort(e.Func), !e.Func.Pos.InProgram() && r.inlined < maxInlined:
		return r.inline(e)
	}
	// Longer functions are counted as they run.
	arguments := combined(r.exprs(e.Args)...)
	r.dropKept(func(load keptLoad) bool { return r.surveyOfFunction(e.Func).stores[load.where] })
	return value{ready: arguments.ready, depth: len(r.around)}
}

func (r *reader) inline(call *ir.Expr) value {
	arguments := r.exprs(call.Args)
	r.wasInlined[call.Func] = true
	for i, param := range call.Func.Params[:min(len(call.Func.Params), len(arguments))] {
		r.variables[param] = arguments[i]
		if !param.Reassigned {
			r.initial[param] = call.Args[i]
			defer delete(r.initial, param)
		}
	}
	r.kept = nil // Its parameters have other values in each call.
	defer func() { r.kept = nil }()
	r.result = value{}
	r.inlined++
	r.stmt(call.Func.Body)
	r.inlined--
	return r.result
}

// atomic returns the request, which is waited for only if its result is used.
func (r *reader) atomic(e *ir.Expr) value {
	operands := r.exprs(e.Args)
	a := access{expr: e, op: engine.Atomic}
	amount := bare(e.Args[len(e.Args)-1])
	switch {
	case e.Type.Kind.IsFloat():
		r.forms[a] = engine.OnFloats
	case (operands[0].isUniform || r.inlined > 0) && e.Func.Name != "atomicCAS" && e.Func.Name != "atomicExch":
		r.forms[a] = engine.OneAddress
	}
	if e.Func.Name == "atomicAdd" && amount.Op == ir.Const && amount.Value == 1 && !e.Type.Kind.IsFloat() {
		r.forms[a] |= engine.AddsOne
	}
	request := value{ready: combined(operands...).ready, depth: len(r.around)}
	r.store(e, r.regionOf(e.Args[0]), request, request)
	return request
}
