package check

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file chooses among the functions that a name may mean, by the ranks of rank.go.

// overloadSet is the candidates for one call.
type overloadSet struct {
	name   string // for messages
	funcs  []*symbol.Function
	object *Operand      // what a member would be called on, or nil
	in     *symbol.Scope // that a "::" before the name led to, or nil; the call is then not virtual

	explicit      []symbol.Arg // the template arguments that were written out
	templatesOnly bool         // there was a "<>" after the name

	elsewhere  bool // the name is not declared, so only the arguments can lead to candidates
	isOperator bool // a candidate that is not a member takes the object as its first argument
	converting bool // they are constructors that must convert their argument unasked
}

// best returns the candidate that suits the arguments best, or nil. For a template, it is the instance.
func (c *Checker) best(set *overloadSet, given []Operand) (best *symbol.Function) {
	c.report.Enter()
	defer c.report.Leave()
	c.requireNoLongDouble(given...)
	withObject := given
	if set.isOperator {
		withObject = slices.Concat([]Operand{*set.object}, given)
	}
	least := impossible
	for _, candidate := range c.candidates(set) {
		c.report.Spend(1)
		args := given
		if candidate.Class == nil {
			args = withObject
		}
		f := c.viable(set, candidate, args)
		if f == nil {
			continue
		}
		sum := c.rankCall(set, f, args)
		if sum < least || sum == least && best != nil && c.prefers(f, best, len(args)) {
			best = f
			least = sum
		}
	}
	return best
}

// viable returns a candidate, or its instance, if it could take the arguments whatever their ranks.
func (c *Checker) viable(set *overloadSet, f *symbol.Function, args []Operand) *symbol.Function {
	switch {
	case !f.Takes(len(args)) || set.converting && f.Explicit:
		return nil
	case f.Template != nil:
		instance := c.instanceForCall(f, set.explicit, args)
		if instance == nil || !instance.Takes(len(args)) || takesOwnClassByValue(instance) {
			return nil
		}
		return instance
	case set.templatesOnly:
		return nil
	}
	return f
}

// takesOwnClassByValue reports whether f is a constructor that would need itself for its argument. No template
// makes one.
func takesOwnClassByValue(f *symbol.Function) bool {
	return f.Is(symbol.Constructor) && len(f.Formals) == 1 && ir.Alike(f.Formals[0].Type, f.Class.Type)
}

// rankCall sums the ranks of the arguments and of the object.
func (c *Checker) rankCall(set *overloadSet, f *symbol.Function, args []Operand) (sum rank) {
	allowed := anyConversion
	if set.converting {
		allowed = builtInOnly
	}
	for i, arg := range args[:min(len(args), len(f.Formals))] {
		sum += c.rank(arg, f.Formals[i].Type, allowed)
	}
	sum += ellipsis * rank(max(len(args)-len(f.Formals), 0))
	if f.Class != nil && set.object != nil {
		sum += rankObject(*set.object, f)
	}
	if f.Class != nil && set.isOperator { // A rival that is no member converts the object in the same way.
		sum += c.rankToBase(set.object.Type, c.holderOf(f, set.object.Type))
	}
	return sum
}

// rankObject says how well an object suits a member function's const, and its "&" or "&&".
func rankObject(object Operand, f *symbol.Function) (r rank) {
	if f.Const != object.Type.Const {
		r = addsConst.onlyIf(f.Const)
	}
	switch {
	case f.OnlyOn == symbol.Expiring:
		return r.onlyIf(!object.lasts())
	case f.OnlyOn == symbol.Lasting && !object.lasts():
		return (r + temporaryAsConst).onlyIf(f.Const)
	}
	return r
}

// holderOf returns the class in whose scope a member of t's was found. After a using-declaration it is not f's own.
func (c *Checker) holderOf(f *symbol.Function, t *ir.Type) *ir.Type {
	for _, class := range c.classes.Of(t).Lineage() {
		if class.Scope.Names[f.Name] != nil {
			return class.Type
		}
	}
	return t
}

// prefers breaks a tie, and reports whether f wins it. The first of these that tells them apart decides: the side that
// is calling can call it; it is no template's instance; its template is more specialized; it is the user's own.
func (c *Checker) prefers(f, other *symbol.Function, arguments int) bool {
	switch {
	case c.onCallersSides(f) != c.onCallersSides(other):
		return c.onCallersSides(f)
	case (f.Origin == nil) != (other.Origin == nil):
		return f.Origin == nil
	case f.Origin != nil && c.templates.MoreSpecialized(f, other, arguments):
		return true
	case f.Origin != nil && c.templates.MoreSpecialized(other, f, arguments):
		return false
	}
	return f.Pos.InProgram() && !other.Pos.InProgram()
}

// onCallersSides reports whether f runs everywhere that the current function does.
func (c *Checker) onCallersSides(f *symbol.Function) bool {
	caller := c.body.fn
	return (f.Device || !caller.Device) && (f.Host || !caller.Host)
}

// resolve is best, but fails with the reason if no candidate suits.
func (c *Checker) resolve(set *overloadSet, args []Operand, at token.Pos) *symbol.Function {
	f := c.best(set, args)
	if f == nil {
		c.noneSuits(set, args, at)
	}
	return f
}

func (c *Checker) noneSuits(set *overloadSet, args []Operand, at token.Pos) {
	if len(set.funcs) == 1 && set.funcs[0].Template == nil {
		c.requireArgumentsFit(set.funcs[0], args, at)
	}
	if set.object != nil && set.object.Type.Const {
		c.fail(at, "`%s` cannot be called like this on a `%v`; is it missing its `const`?", set.name, set.object.Type)
	}
	types := make([]*ir.Type, len(args))
	for i, arg := range args {
		types[i] = arg.shownType()
	}
	c.fail(at, "no form of `%s` takes (%s)%s", set.name, ir.Spell(types), adviseOnArguments(set.name, types))
}

func (c *Checker) requireArgumentsFit(f *symbol.Function, args []Operand, at token.Pos) {
	if !f.Takes(len(args)) {
		c.fail(at, "`%s` takes %s, not %d", f.Signature(), prose.Count(len(f.Formals), "argument"), len(args))
	}
	for i, arg := range args[:min(len(args), len(f.Formals))] {
		if wanted := f.Formals[i].Type; !c.converts(arg, wanted) {
			c.fail(at, "argument %d of `%s` is `%v`, which cannot be converted to `%v`",
				i+1, f.Signature(), arg.shownType(), wanted)
		}
	}
}

// onlyFunction returns what a name means if it can mean only one function that is not a member, and otherwise nil. The
// user's one function counts as the only one even if the library has others of that name.
func (c *Checker) onlyFunction(set *overloadSet) *symbol.Function {
	f := set.funcs[0]
	isAlone := len(set.funcs) == 1 || f.Pos.InProgram() && !set.funcs[1].Pos.InProgram()
	switch {
	case f.Class != nil || !isAlone:
		return nil
	case f.Template != nil:
		return c.templates.Function(f, set.explicit)
	}
	return f
}

// functionOfType returns the overload that has the type t, or nil.
func (c *Checker) functionOfType(set *overloadSet, t *ir.Type) *symbol.Function {
	for _, f := range set.funcs {
		if f.Template != nil {
			f = c.templates.ForType(f, set.explicit, t)
		}
		if f != nil && f.Class == nil && ir.Alike(f.Type, t) {
			return f
		}
	}
	return nil
}

// overloaded calls the operator of a struct or an enum among the operands, and reports whether one suits.
func (c *Checker) overloaded(op string, at token.Pos, operands ...Operand) (result Operand, ok bool) {
	hasStruct := slices.ContainsFunc(operands, Operand.isStruct)
	if !hasStruct && !slices.ContainsFunc(operands, Operand.isEnum) {
		return Operand{}, false
	}
	name := "operator" + op
	funcs := c.operatorCandidates(name, operands)
	if !hasStruct {
		funcs = enumOperators(funcs, operands)
	}
	first := operands[0]
	set := &overloadSet{name: name, funcs: funcs, object: &first, isOperator: true}
	f := c.best(set, operands[1:])
	switch {
	case f == nil || mixesFloat16WithNumber(f, operands):
		return Operand{}, false
	case f.Class != nil:
		return c.invoke(f, &first, operands[1:], at), true
	}
	return c.invoke(f, nil, operands, at), true
}

// operatorCandidates returns the first operand's members of a name, and the other functions of that name which are
// visible from here or from the namespace of any operand's class.
func (c *Checker) operatorCandidates(name string, operands []Operand) (funcs []*symbol.Function) {
	if operands[0].isStruct() {
		funcs = slices.Clone(c.classes.Of(operands[0].Type).Methods(name))
	}
	homes := []*symbol.Scope{c.Scope.Namespace(), c.global}
	for _, e := range operands {
		if e.Type.Record == nil {
			continue
		}
		for _, class := range c.classes[e.Type.Record].WithMembers().Lineage() {
			homes = append(homes, class.Scope.Namespace())
		}
	}
	for _, home := range homes {
		sym := home.Find(name)
		if sym == nil {
			continue
		}
		for _, f := range sym.Funcs {
			if f.Class == nil && !slices.Contains(funcs, f) {
				funcs = append(funcs, f)
			}
		}
	}
	return funcs
}
