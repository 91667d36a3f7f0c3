package lower

// Compiled code points straight at the globals that it uses, so the garbage
// collector keeps those. The program's own tables are needed only to compile later
// cells, and must let go of what no later cell can name. Otherwise a variable that
// is declared again with another type would keep its old value for ever.
//
// A later cell can name the current top-level names, and through their types it
// can reach the methods of types that have since been replaced. A generic function
// that it reaches is compiled only then, and needs all that its body mentions.

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/warpbook/warpbook/kernel/interp/internal/linker"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// Prune forgets the objects of cells that the current ones do not lead to.
func (p *Program) Prune(main *types.Package, current []types.Object) {
	r := reach{
		linker:  p.Linker,
		objects: map[types.Object]bool{},
		types:   map[types.Type]bool{},
	}
	for _, object := range current {
		r.addObject(object)
	}
	isLost := func(object types.Object) bool { return object.Pkg() == main && !r.objects[object] }
	// A type that a function declares is not among the current names, but may be in use.
	hasLostPart := func(t types.Type) bool {
		return anyPart(t, map[types.Type]bool{}, func(named *types.Named) bool {
			return named.Obj().Parent() == main.Scope() && isLost(named.Obj())
		})
	}

	maps.DeleteFunc(p.Globals, func(object types.Object, _ *machine.Global) bool { return isLost(object) })
	maps.DeleteFunc(p.Linker.Templates, func(fn *types.Func, _ linker.Template) bool { return isLost(fn) })
	for fn, instances := range p.instances {
		p.instances[fn] = slices.DeleteFunc(instances, func(each instance) bool {
			return slices.ContainsFunc(each.arguments, hasLostPart)
		})
		if isLost(fn) {
			delete(p.instances, fn)
		}
	}
	for _, t := range p.dynamics.Keys() {
		if hasLostPart(t) {
			p.dynamics.Delete(t)
		}
	}
}

// reach is what has been found reachable so far.
type reach struct {
	linker  *linker.Linker
	objects map[types.Object]bool
	types   map[types.Type]bool
}

func (r reach) addObject(object types.Object) {
	fn, isFunction := object.(*types.Func)
	if isFunction {
		fn = fn.Origin()
		object = fn
	}
	if r.objects[object] {
		return
	}
	r.objects[object] = true
	r.addType(object.Type())
	if template, ok := r.linker.Templates[fn]; ok {
		ast.Inspect(template.Decl, func(n ast.Node) bool {
			if name, ok := n.(*ast.Ident); ok && template.Info.Uses[name] != nil {
				r.addObject(template.Info.Uses[name])
			}
			return true
		})
	}
}

func (r reach) addType(t types.Type) {
	t = types.Unalias(t)
	if r.types[t] || r.linker.IsCompiled(t) {
		return
	}
	r.types[t] = true
	if named, ok := t.(*types.Named); ok {
		r.addObject(named.Obj())
		for method := range named.Origin().Methods() {
			r.addObject(method)
		}
	}
	for _, part := range mentioned(t) {
		r.addType(part)
	}
}

// mentioned lists the types that t's own declaration and type arguments name.
func mentioned(t types.Type) []types.Type {
	switch t := t.(type) {
	case *types.Named:
		// An instance's parts come from these two, and could go on without end.
		return append(typeArguments(t), t.Origin().Underlying())
	case *types.Interface:
		var signatures []types.Type
		for method := range t.Methods() {
			signatures = append(signatures, method.Type())
		}
		return signatures
	}
	return linker.Parts(t)
}

// anyPart reports whether t, or a type that it mentions, is a named one that matches.
func anyPart(t types.Type, seen map[types.Type]bool, matches func(*types.Named) bool) bool {
	t = types.Unalias(t)
	if seen[t] {
		return false
	}
	seen[t] = true
	if named, ok := t.(*types.Named); ok && matches(named) {
		return true
	}
	return slices.ContainsFunc(mentioned(t), func(part types.Type) bool { return anyPart(part, seen, matches) })
}
