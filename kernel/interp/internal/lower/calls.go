package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// An outcome is a lowered call: its actions, and then its results. A lone result
// may itself make the call, so it must be evaluated exactly once.
type outcome struct {
	actions []machine.Action
	values  []machine.Value
}

func onlyAction(action machine.Action) outcome { return outcome{actions: []machine.Action{action}} }

func onlyValue(value machine.Value) outcome { return outcome{values: []machine.Value{value}} }

// after returns the outcome with more actions ahead of its own.
func (o outcome) after(before []machine.Action) outcome {
	o.actions = append(before, o.actions...)
	return o
}

func (o outcome) single() machine.Value { return machine.After(o.actions, o.values[0]) }

// discard appends a call whose results are not used.
func (f *function) discard(o outcome) {
	f.Do(o.actions...)
	if len(o.values) == 1 {
		f.Do(machine.Discard(o.values[0]))
	}
}

// A callee is what a call calls.
type callee struct {
	signature machine.Signature
	function  machine.Value
	receiver  *machine.Value // of a method
	// needed is set for a method of an interface, which is the receiver.
	needed *dynamic.Need
	// compiled is set if it is known to be a function of a compiled package.
	compiled *types.Func
}

func (f *function) call(x *ast.CallExpr) outcome {
	if f.info.Types[x.Fun].IsType() {
		return onlyValue(f.conversion(x.Args[0], f.typeOf(x.Fun)))
	}
	if name := f.builtinName(x); name != "" {
		before, args := f.builtinArguments(x)
		return f.builtin(name, x, args).after(before)
	}
	before, target, args := f.prepareCall(x)
	if direct := f.directCall(target.compiled, x.Lparen); direct != nil {
		action, value := direct(f.Builder, target.withReceiver(args))
		if action != nil {
			return onlyAction(action).after(before)
		}
		return onlyValue(value).after(before)
	}
	return f.makeCall(target, args).after(before)
}

func (f *function) conversion(x ast.Expr, to types.Type) machine.Value {
	// The checker folds the conversion of a constant, unless it is to a type parameter.
	if value := f.info.Types[x].Value; value != nil && isBasic(to, types.IsNumeric) {
		return f.constant(value, to).value
	}
	return f.convert(f.operand(x), to)
}

func (c callee) withReceiver(args []machine.Value) []machine.Value {
	if c.receiver == nil {
		return args
	}
	return append([]machine.Value{*c.receiver}, args...)
}

func (f *function) bind(target callee, args []machine.Value) machine.Call {
	if target.needed != nil {
		return f.CallMethod(*target.receiver, *target.needed, target.signature, args)
	}
	return f.Call(target.function, target.signature, target.withReceiver(args))
}

func (f *function) makeCall(target callee, args []machine.Value) outcome {
	call := f.bind(target, args)
	if len(target.signature.Results) == 1 {
		return onlyValue(f.CallFor(call))
	}
	action, results := f.CallAll(call)
	return outcome{actions: []machine.Action{action}, values: results}
}

// prepareCall lowers the function and the arguments of a call, which are valid
// once the actions have run.
func (f *function) prepareCall(x *ast.CallExpr) (before []machine.Action, target callee, args []machine.Value) {
	before, operands := f.operands([]ast.Expr{x.Fun}, x.Args)
	target = f.callee(ast.Unparen(x.Fun))
	t := f.typeOf(x.Fun).Underlying().(*types.Signature)
	f.checkForJSON(target.compiled, operands)
	for i := range t.Params().Len() {
		param := t.Params().At(i).Type()
		if packs := t.Variadic() && i == t.Params().Len()-1 && !x.Ellipsis.IsValid(); packs {
			args = append(args, f.sliceOf(param, operands[i:]))
		} else {
			args = append(args, f.convert(operands[i], param))
		}
	}
	return before, target, args
}

func (f *function) callee(x ast.Expr) callee {
	name, _ := x.(*ast.Ident)
	if selector, ok := x.(*ast.SelectorExpr); ok {
		selection := f.info.Selections[selector]
		if selection == nil {
			name = selector.Sel
		} else if selection.Kind() == types.MethodVal {
			return f.method(f.receiver(f.operand(selector.X), selection.Obj(), selector.Sel.Pos()))
		}
	}
	value := f.operand(x)
	target := callee{signature: f.signature(value.typ.Underlying().(*types.Signature)), function: f.load(value)}
	if fn, ok := f.info.Uses[name].(*types.Func); ok {
		target.compiled = f.ifCompiled(fn)
	}
	return target
}

// laterCall lowers the call of a defer or go statement.
func (f *function) laterCall(x *ast.CallExpr) machine.Call {
	name := f.builtinName(x)
	if name == "" {
		before, target, args := f.prepareCall(x)
		f.Do(before...)
		if target.needed != nil { // unlike a nil function, a nil interface panics at once
			subject := f.Variable(target.receiver.Type, false)
			f.Do(subject.Declare(*target.receiver), f.CheckNotNil(subject.Value, x.Lparen))
			target.receiver = &subject.Value
		}
		return f.bind(target, args)
	}

	// A builtin is no function, so one is made that takes its arguments.
	before, operands := f.builtinArguments(x)
	f.Do(before...)
	var args []machine.Value
	var layouts []reflect.Type
	for _, each := range operands {
		if !each.isNil() {
			args = append(args, f.load(each))
			layouts = append(layouts, f.layout(each.typ))
		}
	}
	signature := machine.Signature{Params: layouts}
	inner := f.startFunction(nil, signature)
	inner.at(f.Pos)
	next := 0
	for i, each := range operands {
		if !each.isNil() {
			operands[i] = operand{typ: each.typ, value: inner.Param(next)}
			next++
		}
	}
	if name == "recover" && f.loopBody == nil {
		inner.Do(machine.RecoverForCaller())
	} else {
		inner.discard(inner.builtin(name, x, operands))
	}
	return f.Call(machine.Closure(inner.Finish(), nil), signature, args)
}

// callWithAll returns a call of a Go function of the type func(...any).
func (f *function) callWithAll(target machine.Compiled, args []operand) machine.Action {
	all := f.sliceOf(types.NewSlice(anyType), args)
	signature := machine.Signature{Params: []reflect.Type{all.Type}}
	action, _ := f.CallAll(f.Call(f.Machine.Compiled(target), signature, []machine.Value{all}))
	return action
}

// directCall returns the way to call a compiled function without reflection, if there is one.
func (p *Program) directCall(fn *types.Func, pos token.Pos) machine.Direct {
	if fn == nil {
		return nil
	}
	if direct := p.Direct(fn.FullName(), pos); direct != nil {
		return direct
	}
	return machine.DirectFor(p.describeFunction(fn).Func.Interface())
}
