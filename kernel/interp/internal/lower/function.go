package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// A unit is one top-level declaration, or a cell's statements, being lowered.
type unit struct {
	*Program
	info      *types.Info
	root      ast.Node
	arguments map[types.Type]types.Type // of type parameters
	variables map[*types.Var]*ast.Ident
	captured  map[*types.Var]bool
	addressed map[*types.Var]bool
	hoisted   map[ast.Expr]operand
}

func (p *Program) newUnit(info *types.Info, root ast.Node) *unit {
	u := &unit{Program: p, info: info, root: root, variables: map[*types.Var]*ast.Ident{},
		captured: map[*types.Var]bool{}, addressed: map[*types.Var]bool{}, hoisted: map[ast.Expr]operand{}}
	if root != nil {
		u.findEscapes()
	}
	return u
}

func (u *unit) layout(t types.Type) reflect.Type { return u.Linker.Layout(t) }

func (u *unit) typeOf(x ast.Expr) types.Type { return u.concrete(types.Default(u.info.TypeOf(x))) }

// A function is one function literal of the lowered code.
type function struct {
	*unit
	outer   *function // set if this stands for a part of the outer one's body
	exits   *exits    // of the body of a range over a function
	current *block
	locals  []ops.Local
	repeats bool // whether the current statement may run twice in one call

	results  []operand
	deferred ast.Expr // the address of the list of deferred calls
	targets  []target
	labels   map[string]*label
}

type block struct {
	node   *ast.BlockStmt
	labels []string
	parent *block
}

func (u *unit) declaration(decl *ast.FuncDecl) reflect.Value {
	sig := u.info.Defs[decl.Name].Type().(*types.Signature)
	u.pos = decl.Name.Pos()
	return u.compile(u.function(sig.Recv(), sig, decl.Body, func(f *function) { f.statements(decl.Body.List) }))
}

// function lowers a function of the source, whose statements emit writes.
func (u *unit) function(receiver *types.Var, sig *types.Signature, body *ast.BlockStmt, emit func(*function)) ast.Expr {
	defer func(pos token.Pos) { u.pos = pos }(u.pos)
	f := &function{unit: u, labels: map[string]*label{}}
	var params []operand
	if receiver != nil {
		params = append(params, f.parameter(receiver))
	}
	for param := range sig.Params().Variables() {
		params = append(params, f.parameter(param))
	}
	for result := range sig.Results().Variables() {
		f.results = append(f.results, f.parameter(result))
	}
	defers, jumps := false, false
	inspectOwn(body, func(n ast.Node) {
		_, isDefer := n.(*ast.DeferStmt)
		branch, isBranch := n.(*ast.BranchStmt)
		defers, jumps = defers || isDefer, jumps || isBranch && branch.Tok == token.GOTO
	})
	return f.literal(params, f.results, sig.Variadic(), func() {
		f.pos = body.Pos()
		f.do(f.node(ops.Enter))
		if !defers {
			f.repeats = jumps
			emit(f)
			return
		}
		list := f.local("deferred", ops.DeferredType)
		f.do(f.node(ops.Define(ops.DeferredType), list, f.zero(ops.DeferredType)))
		f.deferred = f.node(ops.LocalAddress(false), list)
		inner := f.part()
		inner.repeats = jumps
		guarded := inner.literal(nil, nil, false, func() { emit(inner) })
		f.pos = token.NoPos // the inner frame has the place, for tracebacks
		f.do(f.node(ops.WithDeferred, f.deferred, guarded))
	})
}

// part returns a function that will hold some of f's statements.
func (f *function) part() *function {
	return &function{unit: f.unit, outer: f, results: f.results, deferred: f.deferred, targets: f.targets, labels: f.labels}
}

// inspectOwn visits the nodes of body that are not inside a function literal.
func inspectOwn(body ast.Node, visit func(ast.Node)) {
	ast.Inspect(body, func(n ast.Node) bool {
		visit(n)
		_, nested := n.(*ast.FuncLit)
		return !nested
	})
}

func (f *function) parameter(v *types.Var) operand {
	name := ast.NewIdent(f.fresh(v.Name()))
	f.variables[v] = name
	return f.named(name, f.concrete(v.Type()), f.addressed[v])
}

func (f *function) literal(params, results []operand, variadic bool, emit func()) ast.Expr {
	if len(params) == 1 && len(results) == 0 && isPointer(params[0].typ) {
		return f.pointerProcedure(params[0], emit)
	}
	fields := func(list []operand, variadic bool) *ast.FieldList {
		all := &ast.FieldList{}
		for i, each := range list {
			t := f.Machine.TypeName(f.layout(each.typ))
			if variadic && i == len(list)-1 {
				t = &ast.Ellipsis{Elt: f.Machine.TypeName(f.layout(each.typ).Elem())}
			}
			all.List = append(all.List, &ast.Field{Names: []*ast.Ident{each.name}, Type: t})
		}
		return all
	}
	signature := &ast.FuncType{Params: fields(params, variadic), Results: fields(results, false)}
	body := f.block(emit)
	body.List = append([]ast.Stmt{ops.Statement(token.NoPos, f.node(ops.Locals(f.locals)))}, body.List...)
	return &ast.FuncLit{Type: signature, Body: body}
}

// pointerProcedure lowers a func(*T), the shape of a simulated kernel, as a
// func(uintptr). gomacro calls that without reflection.
func (f *function) pointerProcedure(param operand, emit func()) ast.Expr {
	layout := f.layout(param.typ)
	word := f.named(ast.NewIdent(f.fresh("")), types.Typ[types.Uintptr], false)
	f.locals = append(f.locals, ops.Local{Name: param.name.Name, Type: layout})
	literal := f.literal([]operand{word}, nil, false, func() {
		f.define(param, f.node(ops.Load(layout), word.address))
		emit()
	})
	return f.node(ops.PointerProcedure(reflect.FuncOf([]reflect.Type{layout}, nil, false)), literal)
}

// block returns the statements that emit writes.
func (f *function) block(emit func()) *ast.BlockStmt {
	parent := f.current
	opened := &block{node: &ast.BlockStmt{}, parent: parent}
	f.current = opened
	emit()
	for ; f.current != parent; f.current = f.current.parent { // declare may have opened more
		if b := f.current; b.labels != nil {
			b.node.List = append([]ast.Stmt{ops.Statement(token.NoPos, f.node(ops.Labels(b.labels)))}, b.node.List...)
		}
	}
	return opened.node
}

func (f *function) emit(stmt ast.Stmt) { f.current.node.List = append(f.current.node.List, stmt) }

func (f *function) scope(emit func()) { f.emit(f.block(emit)) }

// do emits each action as a statement.
func (f *function) do(actions ...ast.Expr) {
	for _, action := range actions {
		f.emit(ops.Statement(f.pos, action))
	}
}

func (f *function) local(hint string, layout reflect.Type) *ast.Ident {
	name := f.fresh(hint)
	f.locals = append(f.locals, ops.Local{Name: name, Type: layout})
	return ast.NewIdent(name)
}

// temporary returns a variable that is not yet defined.
func (f *function) temporary(t types.Type) operand {
	return f.named(f.local("", f.layout(t)), t, false)
}

// save emits a copy of x into a temporary.
func (f *function) save(x operand) operand {
	saved := f.temporary(x.typ)
	f.define(saved, f.load(x))
	return saved
}

func (f *function) define(variable operand, value ast.Expr) {
	if !f.assignPlain(variable, token.ASSIGN, value) {
		f.do(f.node(ops.Define(f.layout(variable.typ)), variable.name, value))
	}
}

// declare emits the declaration of a variable of the source. One that may be
// declared again while it is still in use gets a frame of its own each time.
func (f *function) declare(v *types.Var, value ast.Expr) {
	if global := f.Globals[v]; global != nil {
		f.do(f.node(global.Define(), value))
		return
	}
	layout := f.layout(f.concrete(v.Type()))
	if f.repeats && f.escapes(v) {
		name := ast.NewIdent(f.fresh(v.Name()))
		f.variables[v] = name
		spec := &ast.ValueSpec{Names: []*ast.Ident{name}, Type: f.Machine.TypeName(layout)}
		frame := &ast.BlockStmt{List: []ast.Stmt{&ast.DeclStmt{Decl: &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{spec}}}}}
		f.emit(frame)
		f.current = &block{node: frame, parent: f.current}
	} else {
		f.variables[v] = f.local(v.Name(), layout)
	}
	f.define(f.variable(v), value)
}

func (f *function) returnStatement(stmt *ast.ReturnStmt) {
	// All results are computed before any is set, for `return b, a`.
	values := f.evaluate(stmt.Results)
	if len(stmt.Results) > 1 {
		for i, value := range values {
			values[i] = f.save(f.as(value, f.results[i].typ))
		}
	}
	for i, value := range values {
		f.store(f.results[i], f.convert(value, f.results[i].typ))
	}
	f.jump(nil)
}

func (f *function) deferStatement(stmt *ast.DeferStmt) {
	if f.builtinName(stmt.Call) == "recover" {
		return // only a deferred function can recover
	}
	t, operands := f.laterCall(stmt.Call)
	f.do(f.node(ops.Defer(t), append([]ast.Expr{f.deferred}, operands...)...))
}

func (f *function) goStatement(stmt *ast.GoStmt) {
	if f.Sequential {
		f.refuse(stmt.Pos(), "go statements are not allowed here; call the function in the usual way")
	}
	t, operands := f.laterCall(stmt.Call)
	f.do(f.node(ops.Go(t), operands...))
}

// laterCall gives the function and the arguments of a call that is not made at once.
func (f *function) laterCall(call *ast.CallExpr) (reflect.Type, []ast.Expr) {
	if f.builtinName(call) == "" {
		c := f.prepareCall(call)
		f.do(c.before...)
		return c.layout, append([]ast.Expr{c.function}, c.args...)
	}
	// A builtin is no value, so a literal stands in, in a frame that holds the arguments.
	inner := f.part()
	var params []operand
	var args []ast.Expr
	var layouts []reflect.Type
	for i, arg := range f.evaluate(call.Args) {
		if !arg.isNil() {
			param := inner.named(ast.NewIdent(f.fresh("")), arg.typ, false)
			params, args, layouts = append(params, param), append(args, f.load(arg)), append(layouts, f.layout(arg.typ))
			f.hoisted[call.Args[i]] = param
		}
	}
	literal := inner.literal(params, nil, false, func() { inner.discard(inner.call(call)) })
	return reflect.FuncOf(layouts, nil, false), append([]ast.Expr{literal}, args...)
}

func (f *function) recoverCall() ast.Expr {
	wrappers := 0
	for outer := f.outer; outer != nil; outer = outer.outer {
		wrappers++
	}
	return f.node(ops.Recover(wrappers))
}
