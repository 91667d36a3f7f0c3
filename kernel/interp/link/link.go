// Package link describes the packages that are compiled into the program, so
// that cells can import them without a Go toolchain.
package link

import "reflect"

// A Package is one that cells may import.
type Package struct {
	Path, Name string

	// Symbols lists the exported names. It is a function so that a package
	// costs nothing until it is imported. The key "Type.Member" holds only the
	// Doc of a field or method.
	Symbols func() map[string]Symbol

	// Source is Go text for the package's generic functions and types, which have no
	// compiled form. It may use the Symbols, or be the whole package.
	Source string
}

// A Symbol is an exported name. One field besides Doc is set.
type Symbol struct {
	Func    any
	Var     any    // a pointer to the variable
	Const   any    // a typed constant
	Untyped string // an untyped constant, as an exact Go expression
	Type    reflect.Type

	Doc string // the declaration, then a blank line and the comment
}
