package check

import (
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/template"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file declares templates, and is the checker's side of package template, which makes their instances.

// BeginTemplate opens the scope of a template's parameters. It returns the Context to go back to after the template.
func (c *Checker) BeginTemplate() (outer Context) {
	outer = c.Context
	c.Scope = symbol.NewScope(c.Scope)
	c.Dependent = true
	return outer
}

// TemplateParam declares the parameter at an index of a template's list.
func (c *Checker) TemplateParam(p symbol.Param, index int) { template.DeclareParam(c.Scope, p, index) }

// TemplateArg returns an expression as a template's argument.
func (c *Checker) TemplateArg(e Operand) symbol.Arg {
	e = c.Folded(e)
	switch {
	case e.param != nil:
		return symbol.Arg{Type: e.param}
	case e.Op != ir.Const && c.Dependent:
		return symbol.Arg{Type: template.Opaque}
	case e.Op != ir.Const || e.Type.Kind.IsFloat():
		c.fail(e.Pos, "a template's argument must be a type, or a whole number known when compiling")
	}
	return symbol.NumberArg(int(e.Value))
}

// ClassTemplate returns the class or alias template that a definition is for, and declares it if it is new. The current
// scope is that of the definition's parameters. A specialization is a definition that has arguments after its name.
func (c *Checker) ClassTemplate(
	name *token.Token, params []symbol.Param, isAlias, specializes bool,
) *symbol.ClassTemplate {
	home := c.Scope.Parent
	sym := home.Names[name.Text]
	if sym == nil && !specializes {
		sym = &symbol.Symbol{Template: &symbol.ClassTemplate{Name: name.Text, Scope: home, IsAlias: isAlias}}
		home.Names[name.Text] = sym
	}
	if sym == nil || sym.Template == nil || len(params) == 0 && !specializes {
		c.fail(name.Pos, "`%s` is not a template of this scope", name.Text)
	}
	return sym.Template
}

// FunctionTemplate declares f as a template.
func (c *Checker) FunctionTemplate(f *symbol.Function, s Specifiers, d Declarator, t symbol.FunctionTemplate) {
	f.Template = &t
	c.register(f, s, d)
}

// Specialization declares f, which followed "template <>", as an instance of a function template.
func (c *Checker) Specialization(f *symbol.Function, explicit []symbol.Arg) {
	sym := c.Scope.Find(f.Name)
	if sym == nil || !c.templates.Specialize(f, explicit, sym.Funcs) {
		c.fail(f.Pos, "this specializes no template `%s`", f.Name)
	}
}

// Instance returns what "name<args>" means, where the name is a class or alias template's.
func (c *Checker) Instance(n Name, args []symbol.Arg) *symbol.Symbol {
	return &symbol.Symbol{Type: c.templates.Type(n.Symbol.Template, args, n.Token.Pos)}
}

// Trait returns the class template behind a name such as is_same_v, or nil. The simulator has no variable templates,
// so it takes every "trait_v<args>" as "trait<args>::value".
func (c *Checker) Trait(n Name) *symbol.ClassTemplate {
	trait, ok := strings.CutSuffix(n.Token.Text, "_v")
	if !ok {
		return nil
	}
	if sym := c.LookUp(n.In, trait); sym != nil {
		return sym.Template
	}
	return nil
}

// TraitValue returns what "trait<args>::value" means, or nil.
func (c *Checker) TraitValue(trait *symbol.ClassTemplate, args []symbol.Arg, at token.Pos) *symbol.Symbol {
	t := c.templates.Type(trait, args, at)
	if template.IsDependent(t) {
		return &symbol.Symbol{Type: template.Opaque}
	}
	return c.classes.Of(t).Scope.Names["value"]
}

// deduceAuto returns what a type that is made from auto becomes with an initializer.
func (c *Checker) deduceAuto(t *ir.Type, value Operand) *ir.Type {
	value = value.unbraced()
	deduced := c.templates.DeduceAuto(t, deducible{c, value})
	if deduced == nil {
		c.fail(value.Pos, "`%v` cannot be worked out from this value", t)
	}
	return deduced
}

// instanceForCall returns the instance of a function template that suits some arguments, or nil.
func (c *Checker) instanceForCall(f *symbol.Function, explicit []symbol.Arg, args []Operand) *symbol.Function {
	values := make([]template.Value, len(args))
	for i, arg := range args {
		values[i] = deducible{c, arg}
	}
	return c.templates.ForCall(f, explicit, values)
}

// deducible shows an operand to deduction, as a [template.Value].
type deducible struct {
	checker *Checker
	operand Operand
}

func (d deducible) NamesFunction() bool { return d.operand.overloads != nil }

func (d deducible) Lasts() bool { return d.operand.lasts() }

func (d deducible) ValueType() *ir.Type {
	switch {
	case d.operand.isList:
		return nil
	case d.operand.overloads == nil:
		return d.operand.Type
	}
	if f := d.checker.onlyFunction(d.operand.overloads); f != nil {
		return ir.PointerTo(f.Type)
	}
	return nil
}

func (d deducible) FirstItem() template.Value {
	if len(d.operand.items) == 0 {
		return nil
	}
	return deducible{d.checker, d.operand.items[0]}
}
