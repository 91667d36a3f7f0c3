package parse

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/prose"
)

// overloadSet is the functions that a name may mean.
type overloadSet struct {
	name       string
	funcs      []*function
	explicit   []*ir.Type // template arguments; nil if there was no <>
	object     *ir.Expr
	isOperator bool // one that is no member takes the object as its first argument
	implicit   bool // for a conversion, which cannot rest on another
}

// best returns the function that suits the arguments best, or nil.
func (p *parser) best(set *overloadSet, given []*ir.Expr) (best *function) {
	defer p.nest()()
	least := impossible
	for _, f := range set.funcs {
		args := given
		if set.isOperator && f.class == nil {
			args = append([]*ir.Expr{set.object}, given...)
		}
		p.spend(1)
		if !f.takes(len(args)) || set.implicit && f.explicit || set.explicit != nil && f.template == nil {
			continue
		}
		if f.template != nil {
			if f = p.instanceFor(f, set.explicit, args); f == nil {
				continue
			}
		}
		sum := 0
		for i, arg := range args[:min(len(args), len(f.params))] {
			sum += p.rank(arg, f.params[i].typ, !set.implicit)
		}
		if f.class != nil && set.object != nil && f.isConst != set.object.Type.Const {
			sum += rankIf(f.isConst, qualified)
		}
		if sum < least || sum == least && best != nil && p.preference(f) > p.preference(best) {
			best, least = f, sum
		}
	}
	return best
}

func (f *function) takes(count int) bool {
	return count == len(f.params) || count > len(f.params) && f.Type.Variadic || count < len(f.params) && f.params[count].fallback != 0
}

// preference breaks a tie: for the side that is calling, then a plain function
// or the more specialized template, then the user's own.
func (p *parser) preference(f *function) int {
	score := 1 << 16
	if f.origin != nil {
		score = 2 * (detail(f.origin.Type.Params...) - len(f.args))
	}
	if caller := p.body.fn; (f.Device || !caller.Device) && (f.Host || !caller.Host) {
		score += 1 << 20
	}
	return score + int(arith.Truth(f.Pos.InProgram()))
}

func detail(types ...*ir.Type) (nodes int) {
	for _, t := range types {
		if t = t.Referent(); t.Elem != nil {
			nodes += 2 + detail(t.Elem)
		}
		if t.Record != nil {
			nodes += 2 + detail(t.Params...)
		}
	}
	return nodes
}

// resolve is best, or an account of why nothing suits.
func (p *parser) resolve(set *overloadSet, args []*ir.Expr, at token.Pos) *function {
	if f := p.best(set, args); f != nil {
		return f
	}
	if f := set.funcs[0]; len(set.funcs) == 1 && f.template == nil {
		if !f.takes(len(args)) {
			p.fail(at, "%v takes %s, not %d", f, prose.Count(len(f.params), "argument"), len(args))
		}
		for i, arg := range args[:min(len(args), len(f.params))] {
			if p.rank(arg, f.params[i].typ, true) >= impossible {
				p.fail(at, "argument %d of %v is `%v`, which cannot be converted to `%v`", i+1, f, p.typeOf(arg), f.params[i].typ)
			}
		}
	}
	if set.object != nil && set.object.Type.Const {
		p.fail(at, "`%s` cannot be called like this on a `%v`; is it missing its `const`?", set.name, set.object.Type)
	}
	types := make([]*ir.Type, len(args))
	for i, arg := range args {
		types[i] = p.typeOf(arg)
	}
	p.fail(at, "no form of `%s` takes (%s)", set.name, ir.Spell(types))
	return nil
}

func (p *parser) callBest(set *overloadSet, args []*ir.Expr, at token.Pos) *ir.Expr {
	f, object := p.resolve(set, args, at), set.object
	if f.class != nil && object == nil {
		object = p.deref(p.this(&token.Token{Text: f.Name, Pos: at}), at)
	}
	if f.Kernel {
		p.fail(at, "`%s` is a kernel; launch it with `%s<<<blocks, threads>>>(…)`", f.Name, set.name)
	}
	return p.invoke(f, object, args, at)
}

func (p *parser) call(callee *ir.Expr, args []*ir.Expr, at token.Pos) *ir.Expr {
	if slices.ContainsFunc(args, func(e *ir.Expr) bool { return e.Op == ir.Unknown }) {
		return &ir.Expr{Op: ir.Unknown, Type: intType, Pos: at}
	}
	if callee.Op == ir.Overloads {
		set := p.overloads[callee.Value]
		if this := p.scope.find("this"); set.object == nil && this != nil && set.funcs[0].class != nil && this.owner == p.body {
			set.object = p.deref(this.value, at)
		}
		return p.callBest(set, args, callee.Pos)
	}
	if funcs := p.classOf(callee.Type).members("operator()"); callee.Type.Kind == ir.Struct && funcs != nil {
		return p.callBest(&overloadSet{name: callee.Type.String(), funcs: funcs, object: callee}, args, at)
	}
	target, params := p.functionPointer(callee, len(args), at)
	e := p.node(ir.CallPointer, nil, at, target)
	for i, arg := range args {
		e.Args = append(e.Args, p.pass(params[i].typ, arg))
	}
	return p.returned(e, target.Type.Elem.Elem, 1)
}

func (p *parser) functionPointer(callee *ir.Expr, args int, at token.Pos) (pointer *ir.Expr, params []param) {
	pointer = p.rvalue(callee)
	if t := pointer.Type; t.Kind != ir.Pointer || t.Elem.Kind != ir.Function {
		p.fail(at, "this is `%v`, which is not a function", callee.Type)
	}
	for _, t := range pointer.Type.Elem.Params {
		params = append(params, param{typ: t})
	}
	if len(params) != args {
		p.fail(at, "this function takes %s, not %d", prose.Count(len(params), "argument"), args)
	}
	return pointer, params
}

func (p *parser) withFallbacks(f *function, args []*ir.Expr) []*ir.Expr {
	for _, each := range f.params[min(len(args), len(f.params)):] {
		p.visit(each.fallback, f.scope, func() { args = append(slices.Clip(args), p.value()) })
	}
	return args
}

// invoke calls f, on an object if it is a member.
func (p *parser) invoke(f *function, object *ir.Expr, args []*ir.Expr, at token.Pos) *ir.Expr {
	p.use(f, at)
	p.checkSide(f, at)
	e := p.node(ir.Call, nil, at)
	e.Func, e.InOrder = f.Func, f.class != nil && len(args) == 1 || f.Name == "operator<<" || f.Name == "operator>>"
	if f.class != nil {
		e.Args = append(e.Args, p.address(object))
	}
	for i, arg := range p.withFallbacks(f, args) {
		if i < len(f.params) {
			e.Args = append(e.Args, p.pass(f.params[i].typ, arg))
			continue
		}
		if arg = p.promoted(arg); !arg.Type.Kind.IsScalar() {
			p.fail(arg.Pos, "`%s` cannot take a `%v`", f.Name, arg.Type)
		} else if arg.Type.Kind == ir.Float {
			arg = p.coerce(arg, ir.Basic(ir.Double))
		}
		e.Args = append(e.Args, arg)
	}
	return p.returned(e, f.Type.Elem, 0)
}

func (p *parser) checkSide(f *function, at token.Pos) {
	name := f.Name
	if f.class != nil {
		name = f.class.name + "::" + strings.Replace(name, constructorName, f.class.name, 1)
	}
	switch caller := p.body.fn; {
	case !caller.Host && !f.Device && f.Pos.InProgram():
		p.fail(at, "`%s` is a host function, which device code cannot call; declare it `__device__`, or `__host__ __device__`", name)
	case !caller.Host && !f.Device:
		p.fail(at, "`%s` is for host code, and device code cannot call it", name)
	case !caller.Device && !f.Host && p.body != p.prepare:
		p.fail(at, "`%s` is a device function, which host code cannot call; is `%s` missing its `__global__` or `__device__`?", name, caller.Name)
	}
}

// returned gives a call its result. A struct's address goes before the arguments.
func (p *parser) returned(call *ir.Expr, t *ir.Type, firstArg int) *ir.Expr {
	switch t.Kind {
	case ir.Struct:
		return p.made(t, call.Pos, func(object *ir.Expr) *ir.Expr {
			call.Type, call.Args = voidType, slices.Insert(call.Args, firstArg, object.Args[0])
			return call
		})
	case ir.Reference:
		call.Type = ir.PointerTo(t.Elem)
		e := p.deref(call, call.Pos)
		e.Expires = t.Rvalue
		return e
	case ir.Array, ir.Function:
		p.fail(call.Pos, "a function cannot return `%v`", t)
	}
	call.Type = t.WithConst(false)
	return call
}

func (p *parser) pointerTo(f *function, at token.Pos) *ir.Expr {
	p.use(f, at)
	e := constant(ir.PointerTo(f.Type), f.Number, at)
	e.Func = f.Func
	return e
}

// onlyFunction returns what a name means if it can mean only one thing.
func (p *parser) onlyFunction(e *ir.Expr) *function {
	set := p.overloads[e.Value]
	f := set.funcs[0]
	switch {
	case f.class != nil || len(set.funcs) > 1 && (!f.Pos.InProgram() || set.funcs[1].Pos.InProgram()):
		return nil
	case f.template != nil:
		return p.instance(f, set.explicit)
	}
	return f
}

func (p *parser) functionOfType(e *ir.Expr, t *ir.Type) *function {
	set := p.overloads[e.Value]
	for _, f := range set.funcs {
		if f.template != nil {
			found := make([]*ir.Type, len(f.template.params))
			copy(found, set.explicit)
			p.match(f.Type, t, found)
			f = p.instance(f, found)
		}
		if f != nil && f.class == nil && ir.Alike(f.Type, t) {
			return f
		}
	}
	return nil
}
