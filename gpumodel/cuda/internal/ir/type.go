// Package ir is a checked program: types, and a tree in which every conversion,
// construction and destruction is spelt out. Only scalars are values in it. A
// struct is reached by its address, and a reference is a pointer.
package ir

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is a class of type.
type Kind uint8

// The kinds. Sizes are those of 64-bit Linux, where char is signed.
const (
	Void Kind = iota
	Bool
	Char
	SChar
	UChar
	Short
	UShort
	Int
	UInt
	Long
	ULong
	LongLong
	ULongLong
	Float
	Double
	Pointer
	Reference
	Array
	Struct
	Function
	Auto      // to be deduced from an initializer
	Dependent // on a template's parameters
	Value     // a template's argument that is a number, in Len
)

var kindNames = [...]string{"void", "bool", "char", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned int",
	"long", "unsigned long", "long long", "unsigned long long", "float", "double", Auto: "auto", Dependent: "T", Value: ""}

// IsInteger reports whether k is an integer kind, of which Bool is one.
func (k Kind) IsInteger() bool {
	switch k {
	case Bool, UChar, UShort, UInt, ULong, ULongLong:
		return true
	}
	return k.IsSigned()
}

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool {
	switch k {
	case Char, SChar, Short, Int, Long, LongLong:
		return true
	}
	return false
}

// IsFloat reports whether k is Float or Double.
func (k Kind) IsFloat() bool { return k == Float || k == Double }

// IsNumber reports whether k is an integer or floating kind.
func (k Kind) IsNumber() bool { return k.IsInteger() || k.IsFloat() }

// IsScalar reports whether k is a number or a pointer.
func (k Kind) IsScalar() bool { return k.IsNumber() || k == Pointer }

// IsAggregate reports whether k is Array or Struct, whose objects are reached only by their addresses.
func (k Kind) IsAggregate() bool { return k == Array || k == Struct }

// Size returns the bytes of a scalar or reference. Void has one byte, as in GNU C.
func (k Kind) Size() int {
	switch k {
	case Void, Bool, Char, SChar, UChar:
		return 1
	case Short, UShort:
		return 2
	case Int, UInt, Float:
		return 4
	}
	return 8
}

// Type is a C++ type. It is not changed once made.
type Type struct {
	Kind     Kind
	Const    bool
	Variadic bool
	Rvalue   bool    // of a Reference: it is &&
	Elem     *Type   // pointed to, held or returned
	Len      int     // of an Array; -1 if not given
	Params   []*Type // of a Function; a Dependent's or Array's template arguments
	Record   *Record // of a Struct or an enum; the template of a Dependent
}

// Record is a struct, class, union or enum.
type Record struct {
	Name        string
	Fields      []*Field
	Size, Align int
	Complete    bool
	Padded      bool // some bytes belong to no field
}

// Field is a member of a Record.
type Field struct {
	Name   string
	Type   *Type
	Offset int
}

var basics = func() (types [Value + 1]Type) {
	for k := range types {
		types[k].Kind = Kind(k)
	}
	return types
}()

// Basic returns the plain type of a kind.
func Basic(k Kind) *Type { return &basics[k] }

// PointerTo returns the type t*.
func PointerTo(t *Type) *Type { return &Type{Kind: Pointer, Elem: t} }

// ReferenceTo returns the type t&.
func ReferenceTo(t *Type) *Type { return &Type{Kind: Reference, Elem: t.Referent()} }

// ArrayOf returns the type t[n].
func ArrayOf(t *Type, n int) *Type { return &Type{Kind: Array, Elem: t, Len: n, Const: t.Const} }

// Referent returns t without its &.
func (t *Type) Referent() *Type {
	if t.Kind == Reference {
		return t.Elem
	}
	return t
}

// WithConst returns t with or without const.
func (t *Type) WithConst(isConst bool) *Type {
	if t.Const == isConst || t.Kind == Reference {
		return t
	}
	changed := *t
	if changed.Const = isConst; t.Kind == Array {
		changed.Elem = t.Elem.WithConst(isConst)
	}
	return &changed
}

// Decayed returns the type of t's value when it is passed or copied.
func (t *Type) Decayed() *Type {
	switch t.Kind {
	case Array:
		return PointerTo(t.Elem)
	case Function:
		return PointerTo(t)
	}
	return t.WithConst(false)
}

// Innermost returns the element of an array of any rank, or else t.
func (t *Type) Innermost() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// Size returns sizeof.
func (t *Type) Size() int {
	switch t.Kind {
	case Array:
		return max(t.Len, 0) * t.Elem.Size()
	case Struct:
		return t.Record.Size
	}
	return t.Kind.Size()
}

// Align returns alignof.
func (t *Type) Align() int {
	if t = t.Innermost(); t.Kind == Struct {
		return max(t.Record.Align, 1)
	}
	return t.Kind.Size()
}

// Alike reports whether two types differ at most in their own const.
func Alike(a, b *Type) bool {
	switch {
	case a == b:
		return true
	case a.Kind != b.Kind || a.Record != b.Record || a.Len != b.Len || a.Variadic != b.Variadic || a.Rvalue != b.Rvalue || !slices.EqualFunc(a.Params, b.Params, Same):
		return false
	case a.Kind == Array:
		return Alike(a.Elem, b.Elem)
	}
	return a.Elem == nil || Same(a.Elem, b.Elem)
}

// Same reports whether two types are one.
func Same(a, b *Type) bool { return a.Const == b.Const && Alike(a, b) }

// Spell lists types with commas between them.
func Spell(types []*Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return strings.Join(names, ", ")
}

func (t *Type) String() string {
	switch t.Kind {
	case Pointer:
		return t.Elem.String() + "*"
	case Reference:
		return t.Elem.String() + "&"
	case Array:
		bounds := ""
		for ; t.Kind == Array; t = t.Elem {
			bounds += strings.Replace(fmt.Sprintf("[%d]", t.Len), "-1", "", 1)
		}
		return t.String() + bounds
	case Function:
		return fmt.Sprintf("%v(%s)", t.Elem, Spell(t.Params))
	case Value:
		return fmt.Sprint(t.Len)
	}
	name := kindNames[t.Kind]
	if t.Record != nil {
		name = t.Record.Name
	}
	if t.Const {
		return "const " + name
	}
	return name
}
