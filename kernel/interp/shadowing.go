package interp

import (
	"fmt"
	"go/types"
)

const shadowWarning = "line %d declares a new %s, which hides the outer one and is never used. " +
	"To change the outer %[2]s, write = in place of :="

// shadowWarnings finds "x := x + 1" where "x = x + 1" was meant. The compiler
// would refuse the new x as unused; cells allow that, so they must say something.
func (e *edit) shadowWarnings() (warnings []string) {
	for name, object := range e.info.Defs {
		inner, isVariable := object.(*types.Var)
		if !isVariable || !e.unused[name.Pos()] || inner.Parent() == nil || inner.Parent().Parent() == nil {
			continue
		}
		_, hidden := inner.Parent().Parent().LookupParent(name.Name, name.Pos())
		if outer, ok := hidden.(*types.Var); ok && e.fset.File(outer.Pos()) == e.fset.File(name.Pos()) {
			warnings = append(warnings, fmt.Sprintf(shadowWarning, e.frameAt(name.Pos()).Line, name.Name))
		}
	}
	return warnings
}
