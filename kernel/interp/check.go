package interp

// The checker knows only files, and a cell is none. So a cell is checked in three
// passes, each of which poses as a file of package main that sees the current
// top-level names: first its types, constants and function headings, then its
// statements, and then the bodies of its functions. Statements can thus use any
// declaration of the cell, and functions the variables that its statements declare.

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/kernel/interp/internal/cell"
)

// check type-checks the cell, and defines its names as it goes.
func (e *edit) check() {
	e.cell.OrderVariables()
	e.importPackages()
	e.checkDeclarations()
	e.checkStatements()
	e.checkBodies()
	e.checkAllowed()
}

func (e *edit) fail(pos token.Pos, format string, args ...any) {
	e.problems = append(e.problems, types.Error{Pos: pos, Msg: fmt.Sprintf(format, args...)})
}

func (e *edit) importPackages() {
	for _, spec := range e.cell.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		pkg, err := e.linker.Import(path)
		switch {
		case err != nil:
			e.fail(spec.Path.Pos(), "%v", err)
		case spec.Name == nil:
			e.define(pkg.Name(), types.NewPkgName(spec.Pos(), e.main, pkg.Name(), pkg), nil)
		case spec.Name.Name == ".":
			for _, name := range e.linker.Names(pkg) {
				e.define(name, e.linker.Lookup(pkg, name), nil)
			}
		default:
			e.define(spec.Name.Name, types.NewPkgName(spec.Pos(), e.main, spec.Name.Name, pkg), nil)
		}
	}
}

// pass checks decls as one file that sees the current names, but for the hidden
// ones. It records each problem that is not expected.
func (e *edit) pass(decls []ast.Decl, hidden map[string]bool, expected func(types.Error) bool) {
	if len(decls) == 0 {
		return
	}
	file := &ast.File{Name: ast.NewIdent("main"), Decls: decls}
	emptyScope(e.main)
	e.showMentioned(file, hidden)
	report := func(err error) {
		var problem types.Error
		errors.As(err, &problem)
		isUnused := problem.Soft && strings.Contains(problem.Msg, "and not used")
		continuesAnother := strings.HasPrefix(problem.Msg, "\t")
		if isUnused {
			e.unused[problem.Pos] = true
		} else if !continuesAnother && !expected(problem) {
			e.problems = append(e.problems, problem)
		}
	}
	checker := types.NewChecker(&types.Config{Error: report}, e.fset, e.main, e.info)
	_ = checker.Files([]*ast.File{file}) // report has had every error
}

// showMentioned puts the names that a file mentions where the checker will look for them.
func (e *edit) showMentioned(file *ast.File, hidden map[string]bool) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if d := e.names[n.Name]; d != nil && !hidden[n.Name] {
				e.main.Scope().Insert(d.object)
			}
		case *ast.SelectorExpr:
			if pkg := e.packageNamed(n.X); pkg != nil {
				e.linker.Lookup(pkg, n.Sel.Name)
			}
		}
		return true
	})
}

func (in *Interp) packageNamed(x ast.Expr) *types.Package {
	if name, ok := x.(*ast.Ident); ok && in.names[name.Name] != nil {
		if imported, ok := in.names[name.Name].object.(*types.PkgName); ok {
			return imported.Imported()
		}
	}
	return nil
}

// checkStatements checks the statements as the body of a function, and makes the
// variables at its top level the notebook's.
func (e *edit) checkStatements() {
	list := e.cell.Body.List
	if len(list) == 0 {
		return
	}
	wrapper := &ast.FuncDecl{Name: ast.NewIdent("_"), Type: &ast.FuncType{Params: &ast.FieldList{}}, Body: e.cell.Body}
	last, isShown := list[len(list)-1].(*ast.ExprStmt)
	e.pass([]ast.Decl{wrapper}, nil, func(problem types.Error) bool {
		return isShown && strings.HasSuffix(problem.Msg, " is not used") && startsAt(last.X, problem.Pos)
	})
	for _, stmt := range list {
		e.defineVariables(withoutLabels(stmt))
	}
}

func startsAt(x ast.Expr, pos token.Pos) bool { return x.Pos() == pos || ast.Unparen(x).Pos() == pos }

func withoutLabels(stmt ast.Stmt) ast.Stmt {
	if labelled, ok := stmt.(*ast.LabeledStmt); ok {
		return withoutLabels(labelled.Stmt)
	}
	return stmt
}

func (e *edit) defineVariables(stmt ast.Stmt) {
	if len(cell.Declared(stmt)) == 0 {
		return
	}
	ast.Inspect(stmt, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if v, ok := e.info.Defs[n].(*types.Var); ok {
				e.define(n.Name, v, stmt)
			}
		case ast.Expr: // what a function literal or a struct type declares is its own
			return false
		}
		return true
	})
}

func (e *edit) checkBodies() {
	var decls []ast.Decl
	for _, f := range e.functions {
		decls = append(decls, f.decl)
	}
	e.pass(decls, nil, func(types.Error) bool { return false })
}

func (e *edit) checkAllowed() {
	if e.options.Allow == nil {
		return
	}
	for name, object := range e.info.Uses {
		if isField(object) || object.Pkg() == nil || object.Pkg() == e.main {
			continue
		}
		if symbol := symbolName(object); !e.options.Allow(object.Pkg().Path(), symbol) {
			e.fail(name.Pos(), "%s.%s may not be used here", object.Pkg().Name(), symbol)
		}
	}
}

func isField(object types.Object) bool {
	v, ok := object.(*types.Var)
	return ok && v.IsField()
}

// symbolName returns an object's name, which for a method is "Type.Method".
func symbolName(object types.Object) string {
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		if named := namedOf(fn.Signature().Recv().Type()); named != nil {
			return named.Obj().Name() + "." + fn.Name()
		}
	}
	return object.Name()
}

// namedOf returns the named type that t is or points to, or nil.
func namedOf(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}
