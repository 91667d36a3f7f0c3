package template

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
)

// Deduction walks a pattern and a type side by side. Where the pattern has a parameter, the type's part there is noted
// as its argument, and must agree with any that was noted before. A match may still be unfit for a call, because it
// overlooks const and the lengths of arrays; overload resolution judges the instance that comes of it.

// Value is an argument of a call or an initializer, as deduction sees it.
type Value interface {
	// ValueType returns its type. For the name of a function, it is a pointer to the only function that the name can
	// mean. It is nil for any other name of functions, and for a list in braces.
	ValueType() *ir.Type
	// NamesFunction reports whether it is the name of a function.
	NamesFunction() bool
	// Lasts reports whether it is an object that outlives the call, which "T&&" takes as "T&".
	Lasts() bool
	// FirstItem returns the first value of a list in braces, and otherwise nil.
	FirstItem() Value
}

// deduction holds the arguments of a template that have been found so far.
type deduction struct {
	classes symbol.Classes
	found   []symbol.Arg
}

// newDeduction starts from the arguments that were written out, and reports whether the template takes so many.
func (in *Instantiator) newDeduction(params []symbol.Param, explicit []symbol.Arg) (deduction, bool) {
	found, ok := startingFrom(explicit, params)
	return deduction{classes: in.Classes, found: found}, ok
}

func (d deduction) complete() bool { return !slices.ContainsFunc(d.found, symbol.Arg.Missing) }

// matchValue matches the type of a parameter with the value that is passed to it.
func (d deduction) matchValue(pattern *ir.Type, v Value) bool {
	t := v.ValueType()
	switch {
	case t == nil:
		element := listElement(pattern.Referent())
		first := v.FirstItem()
		return element == nil || first == nil || d.matchValue(element, first)
	case v.NamesFunction():
		return d.match(pattern.Referent(), t)
	case pattern.Kind != ir.Reference:
		return d.match(pattern, t.Decayed())
	case isForwarding(pattern) && v.Lasts():
		return d.match(pattern.Elem, ir.ReferenceTo(t))
	}
	return d.match(pattern.Elem, t)
}

// listElement returns T if the pattern is initializer_list<T>, and otherwise nil.
func listElement(pattern *ir.Type) *ir.Type {
	i, ok := pattern.Placeholder.(instance)
	if !ok || i.template.Name != symbol.InitializerList || len(i.args) != 1 {
		return nil
	}
	return i.args[0].Type
}

// isForwarding reports whether a reference is "T&&" or "auto&&".
func isForwarding(reference *ir.Type) bool {
	_, isInstance := reference.Elem.Placeholder.(instance)
	return reference.Rvalue && reference.Elem.Kind == ir.Unresolved && !isInstance
}

// match finds the arguments that make a pattern into the type t.
func (d deduction) match(pattern, t *ir.Type) bool {
	switch {
	case pattern.Kind == ir.Unresolved:
		return d.matchPlaceholder(pattern, symbol.Arg{Type: t})
	case inner(pattern) == nil:
		return ir.Alike(pattern, t)
	case pattern.Kind != t.Kind:
		return false
	case pattern.LenPlaceholder != nil:
		length := unresolved(pattern.LenPlaceholder)
		return d.matchPlaceholder(length, symbol.NumberArg(t.Len)) && d.match(pattern.Elem, t.Elem)
	}
	return d.match(inner(pattern), inner(t)) && d.matchTypes(pattern.Params, t.Params)
}

// matchTypes matches each pattern with the type at its index. There may be more types.
func (d deduction) matchTypes(patterns, types []*ir.Type) bool {
	return len(patterns) <= len(types) && slices.EqualFunc(patterns, types[:len(patterns)], d.match)
}

// matchArgs matches each pattern with the argument at its index. There may be more, which came from defaults.
func (d deduction) matchArgs(patterns, args []symbol.Arg) bool {
	return len(patterns) <= len(args) && slices.EqualFunc(patterns, args[:len(patterns)], d.matchArg)
}

func (d deduction) matchArg(pattern, arg symbol.Arg) bool {
	switch {
	case pattern.IsNumber:
		return pattern == arg
	case pattern.Type.Kind == ir.Unresolved:
		return d.matchPlaceholder(pattern.Type, arg)
	}
	return !arg.IsNumber && d.match(pattern.Type, arg.Type)
}

// matchPlaceholder matches a pattern that is an Unresolved type.
func (d deduction) matchPlaceholder(pattern *ir.Type, arg symbol.Arg) bool {
	if !arg.IsNumber && pattern.Const { // "const T" takes the const for itself
		arg.Type = arg.Type.WithConst(false)
	}
	switch p := pattern.Placeholder.(type) {
	case param:
		return d.note(p.index, arg)
	case auto:
		return d.note(0, arg)
	case instance:
		if arg.IsNumber || arg.Type.Kind != ir.Struct {
			return false
		}
		class := d.classes.Of(arg.Type)
		return class.Template == p.template && d.matchArgs(p.args, class.Args)
	}
	return true
}

// note records the argument at an index, and reports whether it agrees with an earlier one.
func (d deduction) note(index int, arg symbol.Arg) bool {
	if index >= len(d.found) {
		return true
	}
	earlier := d.found[index]
	switch {
	case earlier.Missing():
		d.found[index] = arg
		return true
	case earlier.IsNumber || arg.IsNumber:
		return earlier == arg
	}
	return ir.Alike(earlier.Type, arg.Type)
}

// DeduceAuto returns what a type that is made from auto becomes with an initializer, or nil if it cannot tell.
func (in *Instantiator) DeduceAuto(t *ir.Type, initializer Value) *ir.Type {
	d := deduction{classes: in.Classes, found: make([]symbol.Arg, 1)}
	if !d.matchValue(t, initializer) || d.found[0].Type == nil {
		return nil
	}
	return replaceAuto(t, d.found[0].Type)
}

func replaceAuto(t, deduced *ir.Type) *ir.Type {
	if isAuto(t) {
		return deduced.WithConst(t.Const || deduced.Const)
	}
	part := replaceAuto(inner(t), deduced)
	if part.Kind == ir.Reference { // "auto&&" with auto as "T&" collapses to "T&"
		return part
	}
	replaced := *t
	if t.Kind == ir.Function {
		replaced.Result = part
	} else {
		replaced.Elem = part
	}
	return &replaced
}
