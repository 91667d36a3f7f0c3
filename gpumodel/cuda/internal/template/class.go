package template

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// Type returns the type that a class or alias template makes of some arguments. If they depend on the parameters of
// another template, it is a pattern.
func (in *Instantiator) Type(t *symbol.ClassTemplate, given []symbol.Arg, at token.Pos) *ir.Type {
	if !t.IsAlias && slices.ContainsFunc(given, isDependentArg) {
		return unresolved(instance{template: t, args: given})
	}
	args, ok := in.withDefaults(t.Scope, t.Primary.Params, given)
	if !ok {
		in.Report.Fail(at, "`%s` cannot take the template arguments <%s>", t.Name, symbol.SpellArgs(given))
	}
	if t.IsAlias {
		return in.alias(t, args)
	}
	in.Report.Spend(len(t.Instances))
	for _, class := range t.Instances {
		if symbol.SameArgs(class.Args, args) {
			return class.Type
		}
	}
	return in.newClass(t, args).Type
}

func (in *Instantiator) alias(t *symbol.ClassTemplate, args []symbol.Arg) (aliased *ir.Type) {
	in.Parser.Revisit(t.Primary.At, bind(t.Scope, t.Primary.Params, args), func() {
		aliased = in.Parser.AliasedType()
	})
	return aliased
}

func (in *Instantiator) newClass(t *symbol.ClassTemplate, args []symbol.Arg) *symbol.Class {
	pattern, patternArgs := in.choosePattern(t, args)
	scope := bind(t.Scope, pattern.Params, patternArgs)
	class := in.Classes.New(scope, t.Name, ir.Struct)
	class.Template = t
	class.Args = args
	class.Type.Record.Align = max(pattern.Align, 1)
	in.Parser.Revisit(pattern.At, scope, func() {
		class.Type.Record.Name = in.instanceName(t.Name, args)
		class.Scope.Path = t.Scope.Path + class.Type.Record.Name + "::"
		// The instance is recorded first, since its members may name it.
		t.Instances = append(t.Instances, class)
		in.Parser.InstanceMembers(class)
	})
	return class
}

// choosePattern returns the definition that an instance is made from, and the arguments for that definition's own
// parameters. Of the specializations that match, the one with the fewest parameters counts as the most specialized.
func (in *Instantiator) choosePattern(t *symbol.ClassTemplate, args []symbol.Arg) (symbol.Pattern, []symbol.Arg) {
	chosen := t.Primary
	chosenArgs := args
	specialized := false
	for _, candidate := range t.Specializations {
		d, _ := in.newDeduction(candidate.Params, nil)
		if !d.matchArgs(candidate.Args, args) || !d.complete() {
			continue
		}
		if !specialized || len(candidate.Params) < len(chosen.Params) {
			chosen = candidate
			chosenArgs = d.found
			specialized = true
		}
	}
	return chosen, chosenArgs
}
