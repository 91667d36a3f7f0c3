package interp

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/kernel/interp/internal/cell"
)

// check type-checks the cell in three passes, and defines its names as it
// goes. Statements can then use any declaration of the cell, and the bodies of
// functions can use the variables that its statements declare.
func (e *edit) check() {
	e.cell.OrderVariables()
	e.importPackages()
	e.checkSignatures()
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

// pass checks decls as one file that sees the current names, but for the hidden ones.
func (e *edit) pass(decls []ast.Decl, hidden map[string]bool, ignore func(types.Error) bool) {
	if len(decls) == 0 {
		return
	}
	// A scope cannot forget a name, so it is made anew, where it stands, for each pass.
	*e.main.Scope() = *types.NewScope(types.Universe, token.NoPos, token.NoPos, "")
	file := &ast.File{Name: ast.NewIdent("main"), Decls: decls}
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
	config := &types.Config{Error: func(err error) {
		var problem types.Error
		errors.As(err, &problem)
		unused := problem.Soft && strings.Contains(problem.Msg, "and not used")
		if unused {
			e.unused[problem.Pos] = true
		} else if !strings.HasPrefix(problem.Msg, "\t") && !ignore(problem) {
			e.problems = append(e.problems, problem)
		}
	}}
	_ = types.NewChecker(config, e.fset, e.main, e.info).Files([]*ast.File{file}) // config.Error has had them all
}

func (in *Interp) packageNamed(x ast.Expr) *types.Package {
	if name, ok := x.(*ast.Ident); ok && in.names[name.Name] != nil {
		if imported, ok := in.names[name.Name].object.(*types.PkgName); ok {
			return imported.Imported()
		}
	}
	return nil
}

// blank returns a copy of decl that the checker will not declare.
func blank(decl *ast.FuncDecl) *ast.FuncDecl {
	renamed := *decl
	renamed.Name = &ast.Ident{NamePos: decl.Name.Pos(), Name: "_"}
	return &renamed
}

func (e *edit) checkSignatures() {
	kept, declared := e.unchangedTypes(), map[string]bool{}
	var decls []ast.Decl
	var specs []ast.Spec
	for _, decl := range e.cell.Decls {
		if group, ok := decl.(*ast.GenDecl); ok {
			changed := *group
			changed.Specs = slices.DeleteFunc(slices.Clone(group.Specs), func(spec ast.Spec) bool { return kept[spec] })
			if len(changed.Specs) > 0 {
				decls, specs = append(decls, &changed), append(specs, changed.Specs...)
			}
			for _, name := range cell.Declared(&changed) {
				declared[name] = true
			}
		}
	}
	headers := map[*ast.FuncDecl]*ast.FuncDecl{}
	for _, decl := range e.functionDecls() {
		header, name := new(*decl), cell.Declared(decl)[0]
		if receiver := cell.Receiver(decl); receiver != "" && !declared[receiver] {
			if header = blank(decl); declared[name] {
				e.fail(decl.Name.Pos(), "method %s is declared twice in this cell", name)
			}
		}
		header.Body, declared[name], headers[decl] = nil, true, header
		decls = append(decls, header)
	}
	e.pass(decls, declared, func(problem types.Error) bool {
		return strings.Contains(problem.Msg, "missing function body") || problem.Msg == "func init must have a body"
	})
	for _, spec := range specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			e.define(spec.Name.Name, e.info.Defs[spec.Name], spec)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				e.define(name.Name, e.info.Defs[name], spec)
			}
		}
	}
	for _, decl := range e.functionDecls() {
		fn, ok := e.info.Defs[headers[decl].Name].(*types.Func)
		if !ok || fn.Type() == nil {
			continue
		}
		if fn.Name() != decl.Name.Name {
			fn = e.addMethod(decl, fn.Signature())
		}
		e.functions = append(e.functions, function{fn, blank(decl)})
		e.define(cell.Declared(decl)[0], fn, decl)
	}
}

func (e *edit) functionDecls() (all []*ast.FuncDecl) {
	for _, decl := range e.cell.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			all = append(all, decl)
		}
	}
	return all
}

// unchangedTypes finds the types that the cell declares just as they are. They
// stay the same types, so running a cell again leaves their values usable.
func (e *edit) unchangedTypes() map[ast.Spec]bool {
	kept, changed := map[ast.Spec]bool{}, map[string]bool{}
	for _, decl := range e.cell.Decls {
		for i, group := 0, groupOf(decl); i < len(group); i++ {
			spec, isType := group[i].(*ast.TypeSpec)
			for _, name := range cell.Declared(group[i]) {
				d := e.names[name]
				same := isType && spec.TypeParams == nil && d != nil && d.node != nil && d.cell.Text(d.node) == e.cell.Text(spec)
				kept[group[i]] = same && e.outdated(d) == nil
				changed[name] = !kept[group[i]]
			}
		}
	}
	for again := true; again; {
		again = false
		for spec := range kept {
			if kept[spec] && slices.ContainsFunc(cell.Free(spec), func(name string) bool { return changed[name] }) {
				kept[spec], changed[cell.Declared(spec)[0]], again = false, true, true
			}
		}
	}
	return kept
}

func groupOf(decl ast.Decl) []ast.Spec {
	if group, ok := decl.(*ast.GenDecl); ok {
		return group.Specs
	}
	return nil
}

// addMethod adds a method to a type of an earlier cell, or replaces one.
func (e *edit) addMethod(decl *ast.FuncDecl, sig *types.Signature) *types.Func {
	method := types.NewFunc(decl.Name.Pos(), e.main, decl.Name.Name, sig)
	d := e.names[cell.Receiver(decl)]
	if d == nil {
		return method
	}
	named, ok := types.Unalias(d.object.Type()).(*types.Named)
	if !ok || named.Obj().Pkg() != e.main {
		return method // the checker has said why not
	}
	if named.TypeParams() != nil {
		e.fail(decl.Name.Pos(), "the methods of a generic type must be in the cell that declares it")
		return method
	}
	if member, path, _ := types.LookupFieldOrMethod(named, true, e.main, method.Name()); len(path) == 1 {
		if _, isField := member.(*types.Var); isField {
			e.fail(decl.Name.Pos(), "field and method with the same name %s", method.Name())
		}
	}
	// go/types cannot take a method away, so the type is made anew where it stands.
	setMethods := func(methods []*types.Func) {
		reflect.ValueOf(named).Elem().Set(reflect.ValueOf(types.NewNamed(named.Obj(), named.Underlying(), methods)).Elem())
	}
	before := slices.Collect(named.Methods())
	setMethods(append(slices.DeleteFunc(slices.Clone(before), func(old *types.Func) bool { return old.Name() == method.Name() }), method))
	e.undoMethods = append(e.undoMethods, func() { setMethods(before) })
	return method
}

func (e *edit) checkStatements() {
	list := e.cell.Body.List
	if len(list) == 0 {
		return
	}
	wrapper := &ast.FuncDecl{Name: ast.NewIdent("_"), Type: &ast.FuncType{Params: &ast.FieldList{}}, Body: e.cell.Body}
	last, shown := list[len(list)-1].(*ast.ExprStmt)
	e.pass([]ast.Decl{wrapper}, nil, func(problem types.Error) bool {
		return shown && strings.HasSuffix(problem.Msg, " is not used") && startsAt(last.X, problem.Pos)
	})
	for _, stmt := range list {
		for labelled, ok := stmt.(*ast.LabeledStmt); ok; labelled, ok = stmt.(*ast.LabeledStmt) {
			stmt = labelled.Stmt
		}
		if len(cell.Declared(stmt)) == 0 {
			continue
		}
		ast.Inspect(stmt, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.Ident:
				if v, ok := e.info.Defs[n].(*types.Var); ok {
					e.define(n.Name, v, stmt)
				}
			case ast.Expr:
				return false
			}
			return true
		})
	}
}

func startsAt(x ast.Expr, pos token.Pos) bool { return x.Pos() == pos || ast.Unparen(x).Pos() == pos }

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
		if v, isVar := object.(*types.Var); isVar && v.IsField() || object.Pkg() == nil || object.Pkg() == e.main {
			continue
		}
		if symbol := symbolName(object); !e.options.Allow(object.Pkg().Path(), symbol) {
			e.fail(name.Pos(), "%s.%s may not be used here", object.Pkg().Name(), symbol)
		}
	}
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
