package interp

// A notebook declares names again and again. Earlier code follows a function or
// variable that is declared again with the same type, since both declarations
// share one storage. After any other change it keeps the old one, and whoever then
// uses that code is told which cell to run again; see outdated.go.

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/warpbook/warpbook/kernel/interp/internal/cell"
	"github.com/warpbook/warpbook/kernel/interp/internal/lower"
)

// A definition is one declaration of a top-level name.
type definition struct {
	name   string // a method's is "Type.Method"
	object types.Object
	cell   *cell.Cell
	node   ast.Node // nil for an import

	// identity is shared by the declarations of a name that earlier code follows.
	identity *definition
	// uses are the top-level names that its code depends on.
	uses []*definition
}

func newDefinition(name string, object types.Object) *definition {
	d := &definition{name: name, object: object}
	d.identity = d
	return d
}

// follows reports whether code that was compiled for old is right for its replacement.
func (in *Interp) follows(old, replacement types.Object) bool {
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
	return in.program.Globals[old] != nil && needsStorage(replacement)
}

// needsStorage reports whether an object is a variable, or a function that is not generic.
func needsStorage(object types.Object) bool {
	switch object := object.(type) {
	case *types.Func:
		return object.Signature().TypeParams() == nil && object.Signature().RecvTypeParams() == nil
	case *types.Var:
		return true
	}
	return false
}

// prune lets go of the declarations that no later cell can reach, so that the
// values of those which no code uses are freed.
func (in *Interp) prune() {
	var current []types.Object
	for _, d := range in.names {
		// A method stays under its name when its type is replaced. It counts only through that type.
		if !d.isMethod() {
			current = append(current, d.object)
		}
	}
	in.program.Prune(in.main, current)
}

func (d *definition) isMethod() bool {
	fn, ok := d.object.(*types.Func)
	return ok && fn.Signature().Recv() != nil
}
