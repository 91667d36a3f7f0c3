// Package lower rewrites type-checked Go into the small part of the language
// that gomacro compiles exactly: function literals, local variables, operators
// on predeclared types, if and for. All else becomes an operation of package ops.
//
// Each file mends one kind of difference between gomacro and Go:
//
//	constants.go  constants are folded and typed by go/types
//	order.go      calls happen in the order that the Go compiler gives them
//	assign.go     compound and parallel assignment, on every kind of target
//	loops.go      fresh loop variables, every form of range, and interrupt checks
//	branches.go   goto, switch and select
//	function.go   results, defer and recover, and the frames of variables
//	interfaces.go the identity and methods of the types that cells declare
//	generics.go   a copy of a generic function for each instantiation
package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/warpbook/warpbook/kernel/interp/internal/linker"
	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// A Program is the code of all cells so far.
type Program struct {
	Machine *ops.Machine
	Linker  *linker.Linker

	// Globals holds the top-level variables, functions and methods.
	Globals map[types.Object]*ops.Global
	// Replaced holds substitutes for compiled functions, and Direct the faster
	// ways to call some. Their keys are as from [types.Func.FullName].
	Replaced map[string]any
	Direct   func(name string, pos token.Pos) ops.Op
	// Sequential refuses go statements.
	Sequential bool

	context   *types.Context
	instances map[*types.Func][]instance
	dynamics  typeutil.Map
	undo      []func()
	names     int
	pos       token.Pos // of the statement being lowered
}

// An Error is valid Go that cells cannot run.
type Error struct {
	Pos     token.Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

func (p *Program) refuse(pos token.Pos, format string, args ...any) {
	panic(&Error{pos, fmt.Sprintf(format, args...)})
}

// Build runs lowering, which alone may call the program's other methods. If it
// fails, nothing half-made is left behind.
func (p *Program) Build(lowering func()) (err *Error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
			p.undo = nil
		case *Error:
			err = failure
		case linker.Refusal:
			err = &Error{p.pos, string(failure)}
		default:
			err = &Error{p.pos, fmt.Sprintf("the interpreter cannot compile this, though it is valid Go (%v); write it in another way", failure)}
		}
		for _, undo := range p.undo {
			undo()
		}
		p.undo = nil
		p.Machine.Forget()
	}()
	lowering()
	return nil
}

// NewGlobal returns storage for a top-level variable, function or method.
func (p *Program) NewGlobal(object types.Object) *ops.Global {
	p.pos = object.Pos()
	return ops.NewGlobal(p.Linker.Layout(Type(object)))
}

// Type returns the object's type. The receiver of a method becomes its first parameter.
func Type(object types.Object) types.Type {
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		return withReceiver(fn.Signature().Recv().Type(), fn.Signature())
	}
	return object.Type()
}

func withReceiver(receiver types.Type, sig *types.Signature) *types.Signature {
	params := []*types.Var{types.NewParam(token.NoPos, nil, "", receiver)}
	for param := range sig.Params().Variables() {
		params = append(params, param)
	}
	return types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), sig.Results(), sig.Variadic())
}

// Function compiles a function or method that is not generic.
func (p *Program) Function(decl *ast.FuncDecl, info *types.Info) reflect.Value {
	return p.newUnit(info, decl).declaration(decl)
}

// A Cell is the statements of a cell.
type Cell struct {
	Body *ast.BlockStmt
	Info *types.Info
	// Before is called with the index of each statement, and then with their number.
	Before func(statement int)
	// Show receives the values of the last statement, if that is an expression.
	Show func(values ...any)
}

// Statements compiles a cell's statements.
func (p *Program) Statements(cell Cell) func() {
	u := p.newUnit(cell.Info, cell.Body)
	literal := u.function(nil, types.NewSignatureType(nil, nil, nil, nil, nil, false), cell.Body, func(f *function) {
		for i, stmt := range cell.Body.List {
			f.pos = stmt.Pos()
			f.do(f.native(cell.Before, f.number(i, intType).value))
			if last, ok := stmt.(*ast.ExprStmt); ok && i == len(cell.Body.List)-1 {
				f.show(last.X, cell.Show)
			} else {
				f.statement(stmt)
			}
		}
		f.do(f.native(cell.Before, f.number(len(cell.Body.List), intType).value))
	})
	return p.compile(literal).Interface().(func())
}

func (f *function) show(x ast.Expr, show func(...any)) {
	if t := f.info.Types[x]; t.IsVoid() {
		f.do(f.full(x))
	} else if !t.IsNil() {
		var values []ast.Expr
		for _, value := range f.evaluate([]ast.Expr{x}) {
			values = append(values, f.convert(value, anyType))
		}
		f.do(f.native(show, f.sliceOf(reflect.TypeFor[[]any](), values)))
	}
}

func (p *Program) compile(literal ast.Expr) reflect.Value {
	fn, err := p.Machine.Compile(literal)
	if err != nil {
		panic(err)
	}
	return fn
}

func (p *Program) node(op ops.Op, args ...ast.Expr) ast.Expr { return p.Machine.Node(op, args...) }

// native calls a Go function.
func (p *Program) native(fn any, args ...ast.Expr) ast.Expr {
	value := reflect.ValueOf(fn)
	return p.node(ops.Call(value.Type()), append([]ast.Expr{p.node(ops.Fixed(value))}, args...)...)
}

// after evaluates x after the actions.
func (p *Program) after(actions []ast.Expr, x ast.Expr) ast.Expr {
	if len(actions) == 0 {
		return x
	}
	return p.node(ops.After, append(actions, x)...)
}

// fresh returns a name that nothing else in the lowered code has.
func (p *Program) fresh(hint string) string {
	p.names++
	return fmt.Sprintf("%s·%d", hint, p.names)
}

var (
	anyType  = types.Universe.Lookup("any").Type()
	boolType = types.Typ[types.Bool]
	intType  = types.Typ[types.Int]
)
