package lower

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// An instance is a generic function compiled for some type arguments.
type instance struct {
	arguments []types.Type
	global    *ops.Global
}

// globalOf returns the storage of an interpreted function of type t, and
// compiles it now if it is a template that has not had these arguments.
func (p *Program) globalOf(fn *types.Func, arguments []types.Type, t types.Type) *ops.Global {
	fn = fn.Origin()
	template, ok := p.Linker.Templates[fn]
	if !ok {
		return p.Globals[fn]
	}
	known := p.instances[fn]
	for _, each := range known {
		if slices.EqualFunc(each.arguments, arguments, types.Identical) {
			return each.global
		}
	}
	if p.instances == nil {
		p.instances, p.context = map[*types.Func][]instance{}, types.NewContext()
	}
	global := ops.NewGlobal(p.Linker.Layout(t))
	p.instances[fn] = append(slices.Clip(known), instance{arguments, global})
	p.undo = append(p.undo, func() { p.instances[fn] = known })

	defer func(pos token.Pos) { p.pos = pos }(p.pos)
	u := p.newUnit(template.Info, template.Decl)
	u.arguments = map[types.Type]types.Type{}
	sig := template.Info.Defs[template.Decl.Name].Type().(*types.Signature)
	for _, parameters := range []*types.TypeParamList{sig.TypeParams(), sig.RecvTypeParams()} {
		for i := range parameters.Len() {
			u.arguments[parameters.At(i)] = arguments[i]
		}
	}
	global.Declare(u.declaration(template.Decl))
	return global
}

// typeArguments returns those of a receiver's type.
func typeArguments(receiver types.Type) []types.Type {
	if pointer, ok := types.Unalias(receiver).(*types.Pointer); ok {
		receiver = pointer.Elem()
	}
	if named, ok := types.Unalias(receiver).(*types.Named); ok {
		return slices.Collect(named.TypeArgs().Types())
	}
	return nil
}

// concrete replaces the type parameters in t.
func (u *unit) concrete(t types.Type) types.Type {
	t = types.Unalias(t)
	if len(u.arguments) == 0 {
		return t
	}
	if argument := u.arguments[t]; argument != nil {
		return argument
	}
	switch t := t.(type) {
	case *types.Pointer:
		return types.NewPointer(u.concrete(t.Elem()))
	case *types.Slice:
		return types.NewSlice(u.concrete(t.Elem()))
	case *types.Array:
		return types.NewArray(u.concrete(t.Elem()), t.Len())
	case *types.Chan:
		return types.NewChan(t.Dir(), u.concrete(t.Elem()))
	case *types.Map:
		return types.NewMap(u.concrete(t.Key()), u.concrete(t.Elem()))
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil, u.concreteTuple(t.Params()), u.concreteTuple(t.Results()), t.Variadic())
	case *types.Struct:
		var fields []*types.Var
		var tags []string
		for i := range t.NumFields() {
			field := t.Field(i)
			fields = append(fields, types.NewField(field.Pos(), field.Pkg(), field.Name(), u.concrete(field.Type()), field.Embedded()))
			tags = append(tags, t.Tag(i))
		}
		return types.NewStruct(fields, tags)
	case *types.Interface:
		var methods []*types.Func
		for method := range t.Methods() {
			methods = append(methods, types.NewFunc(method.Pos(), method.Pkg(), method.Name(), u.concrete(method.Type()).(*types.Signature)))
		}
		return types.NewInterfaceType(methods, nil).Complete()
	case *types.Named:
		return u.concreteNamed(t)
	}
	return t
}

func (u *unit) concreteTuple(tuple *types.Tuple) *types.Tuple {
	var all []*types.Var
	for v := range tuple.Variables() {
		all = append(all, types.NewParam(v.Pos(), v.Pkg(), v.Name(), u.concrete(v.Type())))
	}
	return types.NewTuple(all...)
}

func (u *unit) concreteNamed(t *types.Named) types.Type {
	if name := t.Obj(); u.root.Pos() <= name.Pos() && name.Pos() < u.root.End() { // declared inside the function
		local := types.NewNamed(types.NewTypeName(name.Pos(), name.Pkg(), name.Name(), nil), nil, nil)
		u.arguments[t] = local
		local.SetUnderlying(u.concrete(t.Underlying()))
		return local
	}
	arguments := typeArguments(t)
	if arguments == nil {
		return t
	}
	for i, argument := range arguments {
		arguments[i] = u.concrete(argument)
	}
	instantiated, _ := types.Instantiate(u.context, t.Origin(), arguments, false) // it fails only when it validates
	return instantiated
}
