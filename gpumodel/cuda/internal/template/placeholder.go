package template

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
)

// The placeholders that a pattern can hold. Messages call a parameter T, whatever its name.
type (
	// param is the template's parameter at an index.
	param struct{ index int }
	// auto is deduced from an initializer as the first parameter of a template would be.
	auto struct{}
	// opaque depends on the parameters in a way that nothing can be deduced from, as in "typename T::value_type".
	opaque struct{}
	// instance is a class template with some argument that depends on the parameters, as in "vector<T>".
	instance struct {
		template *symbol.ClassTemplate
		args     []symbol.Arg
	}
)

func (param) String() string      { return "T" }
func (auto) String() string       { return "auto" }
func (opaque) String() string     { return "T" }
func (i instance) String() string { return i.template.Name }

func (p param) Equal(other ir.Placeholder) bool  { return other == p }
func (a auto) Equal(other ir.Placeholder) bool   { return other == a }
func (o opaque) Equal(other ir.Placeholder) bool { return other == o }

func (i instance) Equal(other ir.Placeholder) bool {
	same, ok := other.(instance)
	return ok && i.template == same.template && symbol.SameArgs(i.args, same.args)
}

func unresolved(p ir.Placeholder) *ir.Type { return &ir.Type{Kind: ir.Unresolved, Placeholder: p} }

var (
	// Auto is the type "auto".
	Auto = unresolved(auto{})
	// Opaque is a type or a number that depends on a template's parameters, and tells nothing about them.
	Opaque = unresolved(opaque{})
)

// ArrayOf returns the pattern of an array whose length is the placeholder of a number.
func ArrayOf(element, length *ir.Type) *ir.Type {
	t := ir.ArrayOf(element, ir.Unsized)
	t.LenPlaceholder = length.Placeholder
	return t
}

// inner returns the type that t was made from by a declarator, or nil: T for T*, T&, T[n] and T(…).
func inner(t *ir.Type) *ir.Type {
	if t.Kind == ir.Function {
		return t.Result
	}
	return t.Elem
}

func isAuto(t *ir.Type) bool { return t.Placeholder == auto{} }

// HasAuto reports whether t is made from auto, as "const auto *" is.
func HasAuto(t *ir.Type) bool {
	for inner(t) != nil {
		t = inner(t)
	}
	return isAuto(t)
}

// IsUnknown reports whether all of t waits for a template's arguments, as T and vector<T> do, but T* does not.
func IsUnknown(t *ir.Type) bool { return t.Kind == ir.Unresolved && !isAuto(t) }

func isUnknownArg(arg symbol.Arg) bool { return arg.Type != nil && IsUnknown(arg.Type) }

// IsDependent reports whether any part of t waits for a template's arguments.
func IsDependent(t *ir.Type) bool {
	return holds(t, func(p ir.Placeholder) bool { return p != auto{} })
}

func isDependentArg(arg symbol.Arg) bool { return arg.Type != nil && IsDependent(arg.Type) }

// mentions reports whether t holds a template's parameter whose index is first or more.
func mentions(t *ir.Type, first int) bool {
	return holds(t, func(p ir.Placeholder) bool {
		named, ok := p.(param)
		return ok && named.index >= first
	})
}

// holds reports whether a placeholder anywhere in t passes a test.
func holds(t *ir.Type, test func(ir.Placeholder) bool) bool {
	if t == nil {
		return false
	}
	if t.Placeholder != nil && test(t.Placeholder) || t.LenPlaceholder != nil && test(t.LenPlaceholder) {
		return true
	}
	if i, ok := t.Placeholder.(instance); ok {
		return slices.ContainsFunc(i.args, func(arg symbol.Arg) bool { return holds(arg.Type, test) })
	}
	return holds(inner(t), test) || slices.ContainsFunc(t.Params, func(t *ir.Type) bool { return holds(t, test) })
}

// Specificity scores how specialized the template that f is an instance of is. It stands in for C++'s partial
// ordering: the more structure its parameters demand, and the fewer arguments it has, the higher the score.
func Specificity(f *symbol.Function) int {
	score := -len(f.Args)
	for _, t := range f.Origin.Type.Params {
		score += structure(t)
	}
	return score
}

// structure gives two points for each pointer, array, function and class in a pattern.
func structure(pattern *ir.Type) int {
	const points = 2
	t := pattern.Referent()
	if i, ok := t.Placeholder.(instance); ok && t.Kind == ir.Unresolved {
		score := points
		for _, arg := range i.args {
			if arg.Type != nil {
				score += structure(arg.Type)
			}
		}
		return score
	}
	switch {
	case inner(t) != nil:
		return points + structure(inner(t))
	case t.Record != nil:
		return points
	}
	return 0
}
