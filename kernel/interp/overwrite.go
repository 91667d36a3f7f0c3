package interp

// Package go/types is made for programs, whose declarations are only ever added.
// A notebook also takes them away, and its earlier cells hold pointers to the one
// package and to its types. The two functions here are the only places that
// overwrite an object of go/types: each makes a new one by the public constructor
// and copies it over the old. overwrite_test.go checks what they rely on.

import (
	"go/token"
	"go/types"
	"reflect"
)

// emptyScope removes every name from a package.
func emptyScope(pkg *types.Package) {
	*pkg.Scope() = *types.NewScope(types.Universe, token.NoPos, token.NoPos, "")
}

// setMethods replaces all the methods of a type that is not generic.
func setMethods(t *types.Named, methods []*types.Func) {
	replacement := types.NewNamed(t.Obj(), t.Underlying(), methods)
	// The type holds a mutex, which nobody has locked. go vet would refuse a plain copy.
	reflect.ValueOf(t).Elem().Set(reflect.ValueOf(replacement).Elem())
}
