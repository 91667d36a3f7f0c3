// Package template deduces the arguments of templates, chooses among their specializations, and makes their instances.
//
// A template is never turned into a tree. It is kept as tokens, and an instance is made by having the parser read them
// again in a scope where each parameter's name means its argument. So an instance is checked and lowered like any
// other code, and a template that is never used costs almost nothing. That is why this package calls back into the
// parser, through [Parser].
//
// Only the signature of a function template, and the arguments of a specialization, are read before there are
// arguments. There each parameter is a placeholder, and the types that come out are patterns for deduction to match.
package template

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/diag"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// Parser reads a template's tokens again.
type Parser interface {
	// Revisit moves to kept tokens, calls read with their names looked up in a scope, and moves back.
	Revisit(at token.Mark, in *symbol.Scope, read func())
	// Attempt calls read, and drops any mistake that it finds.
	Attempt(read func())

	// The rest read from the place that Revisit moved to.

	// TemplateArg reads a type or a constant.
	TemplateArg() symbol.Arg
	// AliasedType reads "= type".
	AliasedType() *ir.Type
	// InstanceMembers reads the members of an instance of a class template, if it has more than a declaration.
	InstanceMembers(instance *symbol.Class)
	// InstanceFunction reads the declaration of an instance of a function template.
	InstanceFunction() *symbol.Function
	// DefinitionOf reads the definition of a member function, and returns nil if it is not that of f.
	DefinitionOf(f *symbol.Function) *symbol.Function
}

// Instantiator makes the instances of one program's templates.
type Instantiator struct {
	Parser  Parser
	Report  *diag.Reporter
	Classes symbol.Classes
}

// DeclareParam puts the parameter at an index of a template's list into a scope, as a placeholder.
func DeclareParam(scope *symbol.Scope, p symbol.Param, index int) {
	scope.Names[p.Name.Text] = meaning(p, symbol.Arg{Type: unresolved(param{index})})
}

// meaning returns what the name of a parameter stands for, given its argument.
func meaning(p symbol.Param, arg symbol.Arg) *symbol.Symbol {
	intType := ir.Basic(ir.Int)
	switch {
	case p.NumberType == nil && arg.IsNumber: // only a specialization with the wrong sort of parameter leads here
		return &symbol.Symbol{Type: intType}
	case p.NumberType == nil:
		return &symbol.Symbol{Type: arg.Type}
	case isUnknownArg(arg):
		return &symbol.Symbol{NumberParam: arg.Type}
	}
	value := &ir.Expr{Op: ir.Const, Type: p.NumberType, Value: uint64(arg.Number), Pos: p.Name.Pos}
	if !value.Type.Kind.IsScalar() { // as in "auto N" and "T N"
		value.Type = intType
	}
	return &symbol.Symbol{Value: value}
}

// bind returns a scope inside outer in which the first parameters mean args.
func bind(outer *symbol.Scope, params []symbol.Param, args []symbol.Arg) *symbol.Scope {
	scope := symbol.NewScope(outer)
	for i, p := range params[:min(len(params), len(args))] {
		scope.Names[p.Name.Text] = meaning(p, args[i])
	}
	return scope
}

// withDefaults fills in the arguments that are missing. It fails if one has no default, or is of the wrong sort.
func (in *Instantiator) withDefaults(
	outer *symbol.Scope, params []symbol.Param, given []symbol.Arg,
) ([]symbol.Arg, bool) {
	args, ok := startingFrom(given, params)
	if !ok {
		return nil, false
	}
	for i, p := range params {
		if args[i].Missing() && p.DefaultAt != token.NoMark {
			in.Parser.Revisit(p.DefaultAt, bind(outer, params, args[:i]), func() {
				args[i] = in.Parser.TemplateArg()
			})
		}
		if !suits(args[i], p) {
			return nil, false
		}
	}
	return args, true
}

// startingFrom returns an argument for each parameter: those given, and then missing ones. It reports whether there
// was room for all that were given.
func startingFrom(given []symbol.Arg, params []symbol.Param) ([]symbol.Arg, bool) {
	args := make([]symbol.Arg, len(params))
	copy(args, given)
	return args, len(given) <= len(params)
}

func suits(arg symbol.Arg, p symbol.Param) bool {
	wantsNumber := p.NumberType != nil
	return !arg.Missing() && (isUnknownArg(arg) || arg.IsNumber == wantsNumber)
}

// instanceName returns a name such as "vector<int>". Its limit stops templates whose arguments grow without end.
func (in *Instantiator) instanceName(name string, args []symbol.Arg) string {
	const longest = 2000
	full := name + "<" + symbol.SpellArgs(args) + ">"
	if len(full) > longest {
		in.Report.GiveUp("templates are nested too deeply here")
	}
	return full
}
