package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// A call is a function with its arguments. A method's receiver is the first.
type call struct {
	before   []ast.Expr
	function ast.Expr
	layout   reflect.Type
	args     []ast.Expr
	compiled *types.Func // if it is known to be a compiled function
}

func (f *function) call(x *ast.CallExpr) ast.Expr {
	if f.info.Types[x.Fun].IsType() {
		return f.convert(f.operand(x.Args[0]), f.typeOf(x.Fun))
	}
	if name := f.builtinName(x); name != "" {
		return f.builtin(name, x)
	}
	c := f.prepareCall(x)
	return f.after(c.before, f.makeCall(c, x.Lparen))
}

func (f *function) makeCall(c call, pos token.Pos) ast.Expr {
	if c.compiled != nil {
		if direct := f.Direct(c.compiled.FullName(), pos); direct != nil {
			return f.node(direct, c.args...)
		}
	}
	if isSimple(c.layout) {
		return &ast.CallExpr{Fun: f.node(ops.PlainFunc(c.layout), c.function), Args: c.args}
	}
	return f.node(ops.Call(c.layout), append([]ast.Expr{c.function}, c.args...)...)
}

// isSimple reports whether gomacro can call a function of type t without reflection.
func isSimple(t reflect.Type) bool {
	all := slices.AppendSeq(slices.Collect(t.Ins()), t.Outs())
	return t.Name() == "" && t.NumIn() <= 1 && t.NumOut() <= 1 && !slices.ContainsFunc(all, func(t reflect.Type) bool { return !ops.IsPlain(t) })
}

func (f *function) prepareCall(x *ast.CallExpr) call {
	before, values := f.operands([]ast.Expr{x.Fun}, x.Args)
	c := f.callee(ast.Unparen(x.Fun))
	c.before = before
	sig := f.typeOf(x.Fun).Underlying().(*types.Signature)
	for i := range sig.Params().Len() {
		t := sig.Params().At(i).Type()
		if !sig.Variadic() || i < sig.Params().Len()-1 || x.Ellipsis.IsValid() {
			c.args = append(c.args, f.argument(values[i], t, c.compiled))
			continue
		}
		var rest []ast.Expr
		for _, value := range values[i:] {
			rest = append(rest, f.argument(value, t.(*types.Slice).Elem(), c.compiled))
		}
		c.args = append(c.args, f.sliceOf(f.layout(t), rest))
	}
	return c
}

func (f *function) callee(x ast.Expr) call {
	name, _ := x.(*ast.Ident)
	if selector, ok := x.(*ast.SelectorExpr); ok {
		if selection := f.info.Selections[selector]; selection == nil {
			name = selector.Sel
		} else if selection.Kind() == types.MethodVal {
			return f.method(f.operand(selector.X), selection.Obj(), selector.Sel.Pos())
		}
	}
	value := f.operand(x)
	c := call{function: f.load(value), layout: f.layout(value.typ)}
	if fn, ok := f.info.Uses[name].(*types.Func); ok {
		if compiled, ok := f.Linker.Value(fn); ok {
			c.compiled, c.layout = fn, compiled.Type()
		}
	}
	return c
}

// method starts a call of x's method of the same name as like.
func (f *function) method(x operand, like types.Object, pos token.Pos) call {
	object, path, _ := types.LookupFieldOrMethod(x.typ, true, like.Pkg(), like.Name())
	fn := object.(*types.Func)
	x = f.fields(x, path[:len(path)-1], pos)
	if types.IsInterface(x.typ) {
		layout := f.layout(fn.Type())
		return call{function: f.node(ops.Method(fn.Name(), layout, pos), f.load(x)), layout: layout}
	}
	if onPointer := isPointer(fn.Signature().Recv().Type()); onPointer && !isPointer(x.typ) {
		x = f.pointer(x)
	} else if !onPointer {
		x = f.target(x, pos)
	}
	t := withReceiver(x.typ, fn.Signature())
	c := call{function: f.functionValue(fn, typeArguments(x.typ), t), layout: f.layout(t), args: []ast.Expr{f.load(x)}}
	if compiled, ok := f.Linker.Value(fn); ok {
		c.compiled, c.layout = fn, compiled.Type()
	}
	return c
}

// background holds the compiled functions that run their argument on a new goroutine.
var background = []string{"time.AfterFunc", "context.AfterFunc", "(*sync.WaitGroup).Go"}

// boxKeepers holds the packages that print a value, or only keep it and give it
// back. The others would look inside the box by reflection.
var boxKeepers = []string{"fmt", "log", "errors", "reflect", "context", "sync", "sync/atomic", "container/heap", "container/list", "container/ring", "display"}

// argument converts x for a parameter of type t. The callee is nil unless it is compiled.
func (f *function) argument(x operand, t types.Type, callee *types.Func) ast.Expr {
	if callee == nil || x.isNil() {
		return f.convert(x, t)
	}
	path := callee.Pkg().Path()
	if _, isFunc := x.typ.Underlying().(*types.Signature); isFunc {
		if slices.Contains(background, callee.FullName()) {
			return f.node(ops.Background, f.load(x))
		}
		if standard := !strings.Contains(path, "."); !standard {
			x = operand{typ: x.typ, value: f.node(ops.Callback(f.layout(x.typ)), f.load(x))}
		}
	}
	scans := path == "fmt" && strings.Contains(strings.ToLower(callee.Name()), "scan")
	if f.layout(t) != reflect.TypeFor[any]() || slices.Contains(boxKeepers, path) && !scans {
		return f.convert(x, t)
	}
	if path == "encoding/json" && f.dynamic(x.typ).Calls("MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText") {
		f.refuse(f.pos, "encoding/json cannot call the marshalling methods of a type declared in a cell; call the method yourself")
	}
	return f.node(ops.Unbox, f.convert(x, t))
}
