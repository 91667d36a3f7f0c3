package interp

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/cell"
	"github.com/warpbook/warpbook/kernel/interp/internal/linker"
	"github.com/warpbook/warpbook/kernel/interp/internal/lower"
	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// A definition is one declaration of a top-level name.
type definition struct {
	name   string
	object types.Object
	cell   *cell.Cell
	node   ast.Node

	// identity is shared by the declarations of a name that earlier code follows.
	identity *definition
	uses     []*definition
}

// An edit is what one cell does to the interpreter's names, until it is known to succeed.
type edit struct {
	*Interp
	cell      *cell.Cell
	info      *types.Info
	problems  []types.Error
	unused    map[token.Pos]bool // variables and imports, which cells allow
	functions []function

	changes     []change
	undoMethods []func()
	abandoned   atomic.Bool
}

type function struct {
	object *types.Func
	decl   *ast.FuncDecl
}

type change struct {
	old, new *definition
	global   *ops.Global
	before   ops.Global
}

func (in *Interp) newEdit(c *cell.Cell) *edit {
	return &edit{unused: map[token.Pos]bool{}, Interp: in, cell: c, info: linker.NewInfo()}
}

func (e *edit) define(name string, object types.Object, node ast.Node) {
	if object == nil || object.Type() == nil || name == "_" || name == "init" {
		return
	}
	old, d := e.names[name], &definition{name: name, object: object, cell: e.cell, node: node}
	d.identity = d
	if old != nil && e.follows(old.object, object) {
		d.identity = old.identity
	}
	e.names[name], e.definitions[object] = d, d
	e.changes = append(e.changes, change{old: old, new: d})
}

// follows reports whether code that was compiled for old is right for its replacement.
func (e *edit) follows(old, replacement types.Object) bool {
	if !types.Identical(lower.Type(old), lower.Type(replacement)) {
		return false
	}
	switch old := old.(type) {
	case *types.Const:
		other, ok := replacement.(*types.Const)
		return ok && constant.Compare(old.Val(), token.EQL, other.Val())
	case *types.TypeName:
		return true
	}
	return e.program.Globals[old] != nil && needsStorage(replacement)
}

func needsStorage(object types.Object) bool {
	switch object := object.(type) {
	case *types.Func:
		return object.Signature().TypeParams() == nil && object.Signature().RecvTypeParams() == nil
	case *types.Var:
		return true
	}
	return false
}

// compile checks and lowers the cell, and returns the function that runs it.
func (e *edit) compile() (run func(), err *Error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = &Error{Kind: CompileError, Message: fmt.Sprintf("the interpreter cannot check this cell (%v); write it in another way", failure)}
		}
	}()
	if e.check(); len(e.problems) > 0 {
		return nil, e.typeError()
	}
	refusal := e.program.Build(func() {
		e.allocate()
		inits := e.compileFunctions()
		run = e.program.Statements(lower.Cell{Body: e.cell.Body, Info: e.info, Show: e.show(), Before: func(statement int) {
			if e.abandoned.Load() { // it was blocked when it was interrupted, and has woken
				panic(halt.Interrupted)
			}
			for ; len(inits) > 0 && statement == e.cell.LeadingVariables(); inits = inits[1:] {
				inits[0]()
			}
		}})
		if len(e.undoMethods) > 0 {
			e.program.RefreshMethods()
		}
	})
	if refusal != nil {
		return nil, &Error{Kind: CompileError, Message: refusal.Message, Frames: e.frames([]token.Pos{refusal.Pos})}
	}
	e.recordUses()
	for _, warning := range e.warnings() {
		fmt.Fprintln(e.options.Stderr, "warning:", warning)
	}
	return run, nil
}

// allocate gives each new name storage, or that of the declaration which it replaces.
func (e *edit) allocate() {
	for i := range e.changes {
		c := &e.changes[i]
		if c.new.node == nil || !needsStorage(c.new.object) {
			continue
		}
		if c.global = e.program.Globals[c.new.identity.object]; c.global == nil {
			c.global = e.program.NewGlobal(c.new.object)
		}
		e.program.Globals[c.new.object], c.before = c.global, *c.global
	}
}

// compileFunctions returns the cell's init functions, which run after its opening var declarations.
func (e *edit) compileFunctions() (inits []func()) {
	for _, f := range e.functions {
		if !needsStorage(f.object) {
			e.linker.Templates[f.object] = linker.Template{Decl: f.decl, Info: e.info}
		}
	}
	for _, f := range e.functions {
		if !needsStorage(f.object) {
			continue
		}
		compiled := e.program.Function(f.decl, e.info)
		if global := e.program.Globals[f.object]; global != nil {
			global.Declare(compiled)
		} else if f.object.Name() == "init" {
			inits = append(inits, compiled.Interface().(func()))
		}
	}
	return inits
}

// show returns what receives the last expression. The count and error of a print are not worth showing.
func (e *edit) show() func(...any) {
	list := e.cell.Body.List
	if e.options.Show == nil || len(list) == 0 || e.isPrint(list[len(list)-1]) {
		return func(...any) {}
	}
	return e.options.Show
}

func (e *edit) isPrint(stmt ast.Stmt) bool {
	if expression, ok := stmt.(*ast.ExprStmt); ok {
		if call, ok := expression.X.(*ast.CallExpr); ok {
			fn := typeutil.StaticCallee(e.info, call)
			return fn != nil && (strings.HasPrefix(fn.FullName(), "fmt.Print") || strings.HasPrefix(fn.FullName(), "fmt.Fprint"))
		}
	}
	return false
}

// revert undoes a cell that did not compile.
func (e *edit) revert() { e.undo(func(change) bool { return false }) }

// revertUnfinished undoes a cell that failed as it ran. Names that are new stay
// if their declarations were reached, so that the student can look at them.
func (e *edit) revertUnfinished() {
	e.abandoned.Store(true)
	e.undo(func(c change) bool {
		_, isVariable := c.new.object.(*types.Var)
		isMethod := strings.Contains(c.new.name, ".")
		return c.old == nil && (!isVariable || *c.global != c.before) && (!isMethod || len(e.undoMethods) == 0)
	})
}

func (e *edit) undo(keep func(change) bool) {
	for _, c := range slices.Backward(e.changes) {
		if keep(c) {
			continue
		}
		if c.global != nil {
			*c.global = c.before
		}
		if e.names[c.new.name] = c.old; c.old == nil {
			delete(e.names, c.new.name)
		}
	}
	for _, undo := range slices.Backward(e.undoMethods) {
		undo()
	}
	if len(e.undoMethods) > 0 {
		_ = e.program.Build(e.program.RefreshMethods) // these methods were compiled before
	}
}
