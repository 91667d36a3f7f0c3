// Package ir is a checked program, as the front end hands it to the back ends.
//
// It is a tree of statements and expressions in which C++ has been taken apart: every conversion, construction and
// destruction is spelt out, and no overload or template is left. Only scalars are values. A struct or an array is
// reached by its address, a reference is a pointer, and a member is an offset from its object.
package ir

import (
	"slices"
	"strconv"
	"strings"
)

// Unsized is the Len of an array whose length is not a constant that was given.
const Unsized = -1

// Type is a C++ type. It is not changed once made. The fields after Aligned belong to the kinds that they
// name.
type Type struct {
	Kind  Kind
	Const bool
	// Volatile matters only to how a kernel's threads wait for each other. It does not tell two types apart.
	Volatile   bool
	Restricted bool // a pointer has __restrict__, which only the estimate of time heeds
	// Packed says that the object is part of a packed struct, so the compiler reaches it in a way that needs no
	// alignment. It does not tell two types apart either.
	Packed bool
	// Aligned is what an attribute of a typedef raises its alignment to, or 0. Nor does that tell two types apart.
	Aligned int

	Rvalue   bool    // Reference: it is written &&
	Variadic bool    // Function: its parameters end with ...
	Elem     *Type   // Pointer, Reference and Array: the type of the objects that it leads to
	Len      int     // Array: the number of elements, or Unsized
	Result   *Type   // Function: what it returns
	Params   []*Type // Function: what it takes
	Record   *Record // Struct, and an integer that is an enum: its definition

	// The front end has yet to work these out. No type that reaches a back end has either.
	Placeholder    Placeholder // Unresolved: what stands for the whole type
	LenPlaceholder Placeholder // Array in a template's signature: what stands for its length
}

// Placeholder lets the front end build types around what it does not know yet, as in "auto *" or "T[N]". The front
// end defines the placeholders, and back ends never look inside one.
type Placeholder interface {
	String() string
	Equal(other Placeholder) bool
}

var basicTypes = func() (types [len(basicNames)]Type) {
	for k := range types {
		types[k].Kind = Kind(k)
	}
	return types
}()

// IsNullptr reports whether t is the type of nullptr: a pointer to a void that its Record tells from any other.
func (t *Type) IsNullptr() bool {
	return t.Kind == Pointer && t.Elem.Kind == Void && t.Elem.Record != nil
}

// Basic returns the type of Void or of a kind of number.
func Basic(k Kind) *Type { return &basicTypes[k] }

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

// WithConst returns t with or without const. An array is const when its elements are.
func (t *Type) WithConst(isConst bool) *Type {
	if t.Const == isConst || t.Kind == Reference {
		return t
	}
	changed := *t
	changed.Const = isConst
	if t.Kind == Array {
		changed.Elem = t.Elem.WithConst(isConst)
	}
	return &changed
}

// AsVolatile returns t with volatile. That of an array belongs to its elements.
func (t *Type) AsVolatile() *Type {
	changed := *t
	changed.Volatile = true
	if t.Kind == Array {
		changed.Elem = t.Elem.AsVolatile()
	}
	return &changed
}

// AsRestricted returns a pointer with __restrict__.
func (t *Type) AsRestricted() *Type {
	changed := *t
	changed.Restricted = true
	return &changed
}

// AsPacked returns t with Packed, which the elements of an array have too.
func (t *Type) AsPacked() *Type {
	changed := *t
	changed.Packed = true
	if t.Kind == Array {
		changed.Elem = t.Elem.AsPacked()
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

// Size returns sizeof, which is 0 for an Unsized array.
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
	switch t.Kind {
	case Array:
		return max(t.Aligned, t.Elem.Align())
	case Struct:
		return max(t.Aligned, t.Record.Align, 1)
	}
	return max(t.Aligned, t.Kind.Size())
}

// Alike reports whether two types differ at most in their own const.
func Alike(a, b *Type) bool {
	if a == b {
		return true
	}
	sameUnknowns := samePlaceholder(a.Placeholder, b.Placeholder) && samePlaceholder(a.LenPlaceholder, b.LenPlaceholder)
	if a.Kind != b.Kind || !sameUnknowns {
		return false
	}
	switch a.Kind {
	case Pointer, Reference:
		return a.Rvalue == b.Rvalue && Same(a.Elem, b.Elem)
	case Array:
		return a.Len == b.Len && Alike(a.Elem, b.Elem)
	case Function:
		return a.Variadic == b.Variadic && Same(a.Result, b.Result) && slices.EqualFunc(a.Params, b.Params, Same)
	}
	return a.Record == b.Record
}

func samePlaceholder(a, b Placeholder) bool {
	if a == nil {
		return b == nil
	}
	return a.Equal(b)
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

// String spells the type for a message.
func (t *Type) String() string {
	switch t.Kind {
	case Pointer:
		if t.IsNullptr() {
			return t.Elem.Record.Name
		}
		return t.Elem.String() + "*"
	case Reference:
		if t.Rvalue {
			return t.Elem.String() + "&&"
		}
		return t.Elem.String() + "&"
	case Array:
		return t.Innermost().String() + t.bounds()
	case Function:
		return t.Result.String() + "(" + Spell(t.Params) + ")"
	}
	if t.Const {
		return "const " + t.name()
	}
	return t.name()
}

func (t *Type) name() string {
	switch {
	case t.Kind == Unresolved:
		return t.Placeholder.String()
	case t.Record != nil:
		return t.Record.Name
	}
	return basicNames[t.Kind]
}

// bounds spells the brackets of an array of any rank.
func (t *Type) bounds() string {
	var text strings.Builder
	for ; t.Kind == Array; t = t.Elem {
		text.WriteByte('[')
		if t.Len != Unsized {
			text.WriteString(strconv.Itoa(t.Len))
		}
		text.WriteByte(']')
	}
	return text.String()
}
