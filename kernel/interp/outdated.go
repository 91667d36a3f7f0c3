package interp

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// Earlier code follows a function or variable that is declared again with the
// same type. After any other change it keeps the old one, and whoever then uses
// that code is told which cell to run again.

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
		d := c.new
		if _, isVariable := d.object.(*types.Var); !isVariable {
			if d.node != nil {
				d.uses = e.used(d.node)
			}
			continue
		}
		// A variable's value is settled. Only its type and its closures can go out of date.
		t := d.object.Type()
		for container, ok := t.(interface{ Elem() types.Type }); ok; container, ok = t.(interface{ Elem() types.Type }) {
			t = container.Elem()
		}
		if named := namedOf(t); named != nil && e.definitions[named.Obj()] != nil {
			d.uses = append(d.uses, e.definitions[named.Obj()])
		}
		ast.Inspect(d.node, func(n ast.Node) bool {
			_, isClosure := n.(*ast.FuncLit)
			if isClosure {
				d.uses = append(d.uses, e.used(n)...)
			}
			return !isClosure
		})
	}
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

// warnings names the outdated code that the cell can reach.
func (e *edit) warnings() (warnings []string) {
	reached := e.used(e.cell.Body)
	for _, f := range e.functions {
		reached = append(reached, e.used(f.decl)...)
	}
	seen := map[*definition]bool{}
	for i := 0; i < len(reached); i++ {
		d := e.names[reached[i].name]
		if d == nil || seen[d] || d.identity != reached[i].identity {
			continue
		}
		seen[d], reached = true, append(reached, d.uses...)
		if used := e.outdated(d); used != nil && d.cell != e.cell {
			warning := fmt.Sprintf("%s still uses the %s of %s, which has since changed. Run %s, which declares %s, again.", d.name, used.name, used.cell.Name, d.cell.Name, d.name)
			warnings = append(warnings, warning)
		}
	}
	if main := e.names["main"]; e.cell.HasPackage && main != nil && main.cell == e.cell && len(e.cell.Body.List) == 0 {
		warnings = append(warnings, "a cell declares main but does not call it. Add main() as the last line.")
	}
	warnings = append(warnings, e.shadowWarnings()...)
	slices.SortFunc(warnings, strings.Compare)
	return warnings
}
