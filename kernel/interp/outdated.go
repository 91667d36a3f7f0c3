package interp

// Code that was compiled for a declaration which has since changed keeps the old
// one. That is right, but surprising, so a cell that can reach such code is warned.

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// used lists the top-level names that node mentions.
func (e *edit) used(node ast.Node) (uses []*definition) {
	ast.Inspect(node, func(n ast.Node) bool {
		name, _ := n.(*ast.Ident)
		object := e.info.Uses[name]
		if fn, ok := object.(*types.Func); ok {
			object = fn.Origin()
		}
		if d := e.definitions[object]; d != nil && d.node != nil {
			uses = append(uses, d)
		}
		return true
	})
	return uses
}

func (e *edit) recordUses() {
	for _, c := range e.changes {
		d := c.current
		if _, isVariable := d.object.(*types.Var); isVariable && d.node != nil {
			d.uses = e.usedByVariable(d)
		} else if d.node != nil {
			d.uses = e.used(d.node)
		}
	}
}

// usedByVariable lists what can put a variable out of date. Its value is settled,
// so that is only its type, and what the closures in its value use.
func (e *edit) usedByVariable(d *definition) (uses []*definition) {
	if named := namedOf(innermostElement(d.object.Type())); named != nil && e.definitions[named.Obj()] != nil {
		uses = append(uses, e.definitions[named.Obj()])
	}
	ast.Inspect(d.node, func(n ast.Node) bool {
		_, isClosure := n.(*ast.FuncLit)
		if isClosure {
			uses = append(uses, e.used(n)...)
		}
		return !isClosure
	})
	return uses
}

func innermostElement(t types.Type) types.Type {
	if container, ok := t.(interface{ Elem() types.Type }); ok {
		return innermostElement(container.Elem())
	}
	return t
}

// outdated returns a name that d uses and that has since changed, or nil.
func (in *Interp) outdated(d *definition) *definition {
	for _, used := range d.uses {
		if now := in.names[used.name]; now == nil || now.identity != used.identity {
			return used
		}
	}
	return nil
}

// warnings returns what is doubtful about the cell, though it is valid.
func (e *edit) warnings() []string {
	warnings := slices.Concat(e.outdatedWarnings(), e.shadowWarnings(), e.unshownWarnings())
	main := e.names["main"]
	if e.cell.HasPackage && main != nil && main.cell == e.cell && len(e.cell.Body.List) == 0 {
		warnings = append(warnings, "a cell declares main but does not call it. Add main() as the last line.")
	}
	slices.Sort(warnings)
	return warnings
}

// outdatedWarnings names the outdated code that the cell can reach.
func (e *edit) outdatedWarnings() (warnings []string) {
	reached := e.used(e.cell.Body)
	for _, f := range e.functions {
		reached = append(reached, e.used(f.decl)...)
	}
	seen := map[*definition]bool{}
	for i := 0; i < len(reached); i++ { // the list grows as it is read
		d := e.names[reached[i].name]
		if d == nil || seen[d] || d.identity != reached[i].identity {
			continue
		}
		seen[d] = true
		reached = append(reached, d.uses...)
		if used := e.outdated(d); used != nil && d.cell != e.cell {
			warnings = append(warnings, fmt.Sprintf("%s still uses the %s of %s, which has since changed. "+
				"Run %s, which declares %s, again.", d.name, used.name, used.cell.Name, d.cell.Name, d.name))
		}
	}
	return warnings
}
