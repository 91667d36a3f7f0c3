package symbol

import (
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// Param is a parameter of a template.
type Param struct {
	Name       token.Token // with no Text if it has no name
	NumberType *ir.Type    // int, for "int N"; nil for "class T"
	DefaultAt  token.Mark  // where its default argument starts, if it has one
}

// Arg is an argument of a template: a type or a whole number. The zero Arg is one that is still missing.
//
// In a template's signature, a number that depends on a parameter is given as a Type that is a placeholder.
type Arg struct {
	Type     *ir.Type
	Number   int
	IsNumber bool
}

// NumberArg returns the argument that is a number.
func NumberArg(n int) Arg { return Arg{Number: n, IsNumber: true} }

// Missing reports whether a is the zero Arg.
func (a Arg) Missing() bool { return a.Type == nil && !a.IsNumber }

// SameArgs reports whether two lists of arguments make the same instance.
func SameArgs(a, b []Arg) bool {
	return slices.EqualFunc(a, b, func(x, y Arg) bool {
		if x.Type == nil || y.Type == nil {
			return x == y
		}
		return ir.Same(x.Type, y.Type)
	})
}

// SpellArgs lists arguments with commas between them.
func SpellArgs(args []Arg) string {
	names := make([]string, len(args))
	for i, arg := range args {
		if arg.IsNumber {
			names[i] = strconv.Itoa(arg.Number)
		} else {
			names[i] = arg.Type.String()
		}
	}
	return strings.Join(names, ", ")
}

// FunctionTemplate is what makes a [Function] a template.
type FunctionTemplate struct {
	Params    []Param
	At        token.Mark  // where the declaration starts, after "template <…>"
	Scope     *Scope      // around the declaration
	Instances []*Function // explicit specializations first
}

// ClassTemplate is a class template or an alias template.
type ClassTemplate struct {
	Name    string
	Scope   *Scope // around the declaration
	IsAlias bool

	Primary         Pattern   // the general definition
	Specializations []Pattern // partial and explicit
	OutsideMembers  []Pattern // member functions that are defined after the class
	Instances       []*Class
}

// Declare notes a declaration with no members, which counts only if nothing came before it.
func (t *ClassTemplate) Declare(p Pattern) {
	if t.Primary.At == token.NoMark {
		t.Primary = p
	}
}

// Define gives the template its general definition.
func (t *ClassTemplate) Define(p Pattern) { t.Primary = p }

// AddSpecialization adds a definition that is for some arguments only.
func (t *ClassTemplate) AddSpecialization(p Pattern) {
	t.Specializations = append(t.Specializations, p)
}

// AddOutsideMember adds the definition of a member function.
func (t *ClassTemplate) AddOutsideMember(p Pattern) { t.OutsideMembers = append(t.OutsideMembers, p) }

// Pattern is one definition within a class template, kept as tokens.
type Pattern struct {
	Params []Param
	Args   []Arg      // what a specialization is for, in terms of its Params
	At     token.Mark // where its tokens start: after the class's name, or at the start of a member
	Align  int        // from an attribute, or 0
}
