package template

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
)

// An instance of a function template is at first only a declaration, which is enough for overload resolution. Its body
// is read if it is then used. In what follows, explicit holds the template arguments that were written out.

// ForCall returns the instance of the template f that suits the arguments of a call, or nil.
func (in *Instantiator) ForCall(f *symbol.Function, explicit []symbol.Arg, args []Value) *symbol.Function {
	d, ok := in.newDeduction(f.Template.Params, explicit)
	if !ok {
		return nil
	}
	for i, arg := range args[:min(len(args), len(f.Formals))] {
		pattern := f.Formals[i].Type
		if mentions(pattern, len(explicit)) && !d.matchValue(pattern, arg) {
			return nil
		}
	}
	return in.Function(f, d.found)
}

// ForType returns the instance of the template f that comes nearest to having the type t, or nil.
func (in *Instantiator) ForType(f *symbol.Function, explicit []symbol.Arg, t *ir.Type) *symbol.Function {
	d, _ := in.newDeduction(f.Template.Params, explicit)
	d.match(f.Type, t)
	return in.Function(f, d.found)
}

// Function returns the instance of the template f for some arguments. It returns nil if they make no sense for it,
// which in C++ is not an error.
func (in *Instantiator) Function(f *symbol.Function, given []symbol.Arg) (found *symbol.Function) {
	in.Parser.Attempt(func() {
		if args, ok := in.withDefaults(f.Template.Scope, f.Template.Params, given); ok {
			found = in.cached(f, args)
		}
	})
	return found
}

func (in *Instantiator) cached(f *symbol.Function, args []symbol.Arg) *symbol.Function {
	t := f.Template
	in.Report.Spend(len(t.Instances))
	for _, made := range t.Instances {
		if symbol.SameArgs(made.Args, args) {
			return made
		}
	}
	made := in.readFunction(f, args)
	t.Instances = append(t.Instances, made)
	return made
}

func (in *Instantiator) readFunction(f *symbol.Function, args []symbol.Arg) (made *symbol.Function) {
	t := f.Template
	in.Parser.Revisit(t.At, bind(t.Scope, t.Params, args), func() {
		made = in.Parser.InstanceFunction()
	})
	// The default arguments may stand in an earlier declaration than the one that was read.
	for i := range made.Formals {
		made.Formals[i].DefaultAt = f.Formals[i].DefaultAt
	}
	made.Origin = f
	made.Args = args
	made.Class = f.Class
	made.Key = in.instanceName(made.Key, args)
	if made.Kernel {
		made.Name = in.instanceName(made.Name, args)
	}
	return made
}

// Specialize makes f, which was declared with "template <>", an instance of the first of overloads that is a template
// and fits it. It reports whether there was one.
func (in *Instantiator) Specialize(f *symbol.Function, explicit []symbol.Arg, overloads []*symbol.Function) bool {
	for _, general := range overloads {
		t := general.Template
		if t == nil {
			continue
		}
		d, ok := in.newDeduction(t.Params, explicit)
		if !ok || !d.matchTypes(general.Type.Params, f.Type.Params) || !d.complete() {
			continue
		}
		f.Origin = general
		f.Args = d.found
		f.Key = in.instanceName(f.Key, f.Args)
		t.Instances = slices.Insert(t.Instances, 0, f)
		return true
	}
	return false
}

// FindDefinition looks for the body of a function that came of a template with only a declaration. Its function
// template may have been defined since, or it may be a member that is defined outside its class template.
func (in *Instantiator) FindDefinition(f *symbol.Function) {
	if f.Origin != nil && f.Origin.HasDefinition() {
		f.TakeDefinition(in.readFunction(f.Origin, f.Args))
	}
	class := f.Scope.Class
	if class == nil || class.Template == nil {
		return
	}
	for _, member := range class.Template.OutsideMembers {
		in.Parser.Attempt(func() { in.tryMember(f, class, member) })
	}
}

// tryMember gives f the definition of a member outside its class template, if that is f's.
func (in *Instantiator) tryMember(f *symbol.Function, class *symbol.Class, member symbol.Pattern) {
	params := bind(class.Template.Scope, member.Params, class.Args)
	in.Parser.Revisit(member.At, params, func() {
		definition := in.Parser.DefinitionOf(f)
		if definition != nil && !f.HasDefinition() {
			f.TakeDefinition(definition)
			f.Scope = class.Scope.Seeing(params)
		}
	})
}
