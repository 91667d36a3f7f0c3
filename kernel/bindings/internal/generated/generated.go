// Package generated lists the symbols of each compiled package that cells can import.
package generated

import (
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/link"
)

// Packages is filled as the program starts, and never changed after.
var Packages []link.Package

type symbols = map[string]link.Symbol

func add(path, name string, list func() symbols) {
	Packages = append(Packages, link.Package{Path: path, Name: name, Symbols: list})
}

func typeFor[T any]() reflect.Type { return reflect.TypeFor[T]() }
