package interp

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/kernel/interp/internal/cell"
)

// checkDeclarations is the first pass: the cell's constants, its types, and the
// headings of its functions.
func (e *edit) checkDeclarations() {
	declared := map[string]bool{}
	var decls []ast.Decl
	groups := e.changedGroups()
	for _, group := range groups {
		decls = append(decls, group)
		for _, name := range cell.Declared(group) {
			declared[name] = true
		}
	}
	headings := map[*ast.FuncDecl]*ast.FuncDecl{}
	for _, decl := range e.functionDecls() {
		headings[decl] = e.heading(decl, declared)
		declared[cell.Declared(decl)[0]] = true
		decls = append(decls, headings[decl])
	}

	e.pass(decls, declared, func(problem types.Error) bool {
		return strings.Contains(problem.Msg, "missing function body") || problem.Msg == "func init must have a body"
	})

	for _, group := range groups {
		for _, spec := range group.Specs {
			e.defineSpec(spec)
		}
	}
	for _, decl := range e.functionDecls() {
		e.defineFunction(decl, headings[decl])
	}
}

// changedGroups returns the cell's const and type declarations, without the types that stay as they are.
func (e *edit) changedGroups() []*ast.GenDecl {
	unchanged := e.unchangedTypes()
	var groups []*ast.GenDecl
	for _, decl := range e.cell.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		changed := *group
		changed.Specs = slices.DeleteFunc(slices.Clone(group.Specs), func(s ast.Spec) bool { return unchanged[s] })
		if len(changed.Specs) > 0 {
			groups = append(groups, &changed)
		}
	}
	return groups
}

// unchangedTypes finds the types that the cell declares just as they are. They
// stay the same types, so running a cell again leaves their values usable.
func (e *edit) unchangedTypes() map[ast.Spec]bool {
	unchanged := map[ast.Spec]bool{}
	changedNames := map[string]bool{}
	for _, decl := range e.cell.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			unchanged[spec] = e.repeatsType(spec)
			for _, name := range cell.Declared(spec) {
				changedNames[name] = !unchanged[spec]
			}
		}
	}
	// A type that mentions a changed name has changed too, and so on.
	isChanged := func(name string) bool { return changedNames[name] }
	for again := true; again; {
		again = false
		for spec := range unchanged {
			if unchanged[spec] && slices.ContainsFunc(cell.Free(spec), isChanged) {
				unchanged[spec] = false
				changedNames[cell.Declared(spec)[0]] = true
				again = true
			}
		}
	}
	return unchanged
}

// repeatsType reports whether spec is, letter for letter, the current declaration of a type.
func (e *edit) repeatsType(spec ast.Spec) bool {
	t, isType := spec.(*ast.TypeSpec)
	if !isType || t.TypeParams != nil {
		return false
	}
	d := e.names[t.Name.Name]
	return d != nil && d.node != nil && d.cell.Text(d.node) == e.cell.Text(t) && e.outdated(d) == nil
}

func (e *edit) functionDecls() (all []*ast.FuncDecl) {
	for _, decl := range e.cell.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			all = append(all, decl)
		}
	}
	return all
}

// heading returns decl without its body. The checker would not add a method to a
// type of an earlier cell, so such a method loses its name too.
func (e *edit) heading(decl *ast.FuncDecl, declared map[string]bool) *ast.FuncDecl {
	heading := new(*decl)
	if receiver := cell.Receiver(decl); receiver != "" && !declared[receiver] {
		heading = blank(decl)
		if name := cell.Declared(decl)[0]; declared[name] {
			e.fail(decl.Name.Pos(), "method %s is declared twice in this cell", name)
		}
	}
	heading.Body = nil
	return heading
}

// blank returns a copy of decl that the checker will not declare.
func blank(decl *ast.FuncDecl) *ast.FuncDecl {
	renamed := *decl
	renamed.Name = &ast.Ident{NamePos: decl.Name.Pos(), Name: "_"}
	return &renamed
}

func (e *edit) defineSpec(spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		e.define(spec.Name.Name, e.info.Defs[spec.Name], spec)
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			e.define(name.Name, e.info.Defs[name], spec)
		}
	}
}

func (e *edit) defineFunction(decl, heading *ast.FuncDecl) {
	fn, ok := e.info.Defs[heading.Name].(*types.Func)
	if !ok || fn.Type() == nil {
		return
	}
	if fn.Name() != decl.Name.Name {
		fn = e.addMethod(decl, fn.Signature())
	}
	e.functions = append(e.functions, function{fn, blank(decl)})
	e.define(cell.Declared(decl)[0], fn, decl)
}

// addMethod adds a method to a type of an earlier cell, or replaces one.
func (e *edit) addMethod(decl *ast.FuncDecl, signature *types.Signature) *types.Func {
	method := types.NewFunc(decl.Name.Pos(), e.main, decl.Name.Name, signature)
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
	member, path, _ := types.LookupFieldOrMethod(named, true, e.main, method.Name())
	if len(path) == 1 && isField(member) {
		e.fail(decl.Name.Pos(), "field and method with the same name %s", method.Name())
	}
	before := slices.Collect(named.Methods())
	others := slices.DeleteFunc(slices.Clone(before), func(old *types.Func) bool { return old.Name() == method.Name() })
	setMethods(named, append(others, method))
	e.undoMethods = append(e.undoMethods, func() { setMethods(named, before) })
	return method
}
