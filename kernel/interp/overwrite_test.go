package interp

import (
	"go/token"
	"go/types"
	"testing"
)

func TestAnEmptiedScopeForgetsItsNamesAndKeepsItsPlace(t *testing.T) {
	pkg := types.NewPackage("main", "main")
	scope := pkg.Scope()
	old := types.NewVar(token.NoPos, pkg, "n", types.Typ[types.Int])
	scope.Insert(old)

	emptyScope(pkg)

	if pkg.Scope() != scope || old.Parent() != scope {
		t.Error("the package has another scope, so earlier objects no longer seem to be at its top level")
	}
	if scope.Insert(types.NewVar(token.NoPos, pkg, "n", types.Typ[types.String])) != nil {
		t.Error("the name cannot be declared again")
	}
	if _, found := scope.LookupParent("len", token.NoPos); found == nil {
		t.Error("the predeclared names are lost")
	}
}

func TestATypeWithOtherMethodsIsStillTheSameType(t *testing.T) {
	pkg := types.NewPackage("main", "main")
	named := types.NewNamed(types.NewTypeName(token.NoPos, pkg, "T", nil), types.Typ[types.Int], nil)
	method := func(name string) *types.Func {
		receiver := types.NewParam(token.NoPos, pkg, "", named)
		return types.NewFunc(token.NoPos, pkg, name, types.NewSignatureType(receiver, nil, nil, nil, nil, false))
	}
	named.AddMethod(method("Old"))
	earlier := types.NewSlice(named)
	_ = types.NewMethodSet(named) // in case go/types remembers it

	setMethods(named, []*types.Func{method("New")})

	if named.Obj().Type() != named || !types.Identical(earlier, types.NewSlice(named.Obj().Type())) {
		t.Error("the name now means another type")
	}
	methods := types.NewMethodSet(earlier.Elem())
	if methods.Len() != 1 || methods.At(0).Obj().Name() != "New" {
		t.Errorf("it has %v", methods)
	}
}
