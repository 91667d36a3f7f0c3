package lower

// A generic function is lowered anew for each list of type arguments, when a cell
// first needs it. The checker has typed its body once, in terms of its type
// parameters, so every type that lowering reads goes through unit.concrete.

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// An instance is a generic function compiled for some type arguments.
type instance struct {
	arguments []types.Type
	global    *machine.Global
}

// globalOf returns the storage of an interpreted function. It compiles the
// function now if that is a template which has not had these arguments.
func (p *Program) globalOf(fn *types.Func, arguments []types.Type) *machine.Global {
	fn = fn.Origin()
	template, isTemplate := p.Linker.Templates[fn]
	if !isTemplate {
		return p.Globals[fn]
	}
	known := p.instances[fn]
	for _, each := range known {
		if slices.EqualFunc(each.arguments, arguments, types.Identical) {
			return each.global
		}
	}
	// It is known before it is compiled, since it may call itself.
	global := machine.NewGlobal(dynamic.FuncLayout)
	p.instances[fn] = append(slices.Clip(known), instance{arguments, global})
	p.undo = append(p.undo, func() { p.instances[fn] = known })

	defer func(pos token.Pos) { p.refusalPos = pos }(p.refusalPos)
	u := p.newUnit(template.Info, template.Decl)
	u.arguments = map[types.Type]types.Type{}
	t := template.Info.Defs[template.Decl.Name].Type().(*types.Signature)
	for _, parameters := range []*types.TypeParamList{t.TypeParams(), t.RecvTypeParams()} {
		for i := range parameters.Len() {
			u.arguments[parameters.At(i)] = arguments[i]
		}
	}
	global.DeclareFunction(u.declaration(template.Decl))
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
	if len(u.arguments) == 0 || u.Linker.IsCompiled(t) {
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
		params, results := u.concreteTuple(t.Params()), u.concreteTuple(t.Results())
		return types.NewSignatureType(nil, nil, nil, params, results, t.Variadic())
	case *types.Struct:
		return u.concreteStruct(t)
	case *types.Interface:
		return u.concreteInterface(t)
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

func (u *unit) concreteStruct(t *types.Struct) types.Type {
	var fields []*types.Var
	var tags []string
	for i := range t.NumFields() {
		field := t.Field(i)
		fieldType := u.concrete(field.Type())
		fields = append(fields, types.NewField(field.Pos(), field.Pkg(), field.Name(), fieldType, field.Embedded()))
		tags = append(tags, t.Tag(i))
	}
	return types.NewStruct(fields, tags)
}

func (u *unit) concreteInterface(t *types.Interface) types.Type {
	var methods []*types.Func
	for method := range t.Methods() {
		signature := u.concrete(method.Type()).(*types.Signature)
		methods = append(methods, types.NewFunc(method.Pos(), method.Pkg(), method.Name(), signature))
	}
	return types.NewInterfaceType(methods, nil).Complete()
}

func (u *unit) concreteNamed(t *types.Named) types.Type {
	name := t.Obj()
	if isLocal := u.root.Pos() <= name.Pos() && name.Pos() < u.root.End(); isLocal {
		// A type that the function declares is another type in each instance.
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
