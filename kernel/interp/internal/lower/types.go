package lower

import "go/types"

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func isString(t types.Type) bool { return isBasic(t, types.IsString) }

func isBasic(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

// elemOf returns the element of an array, a channel, a map or a slice, or what a pointer points to.
func elemOf(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }

// Type returns the object's type. The receiver of a method becomes its first parameter.
func Type(object types.Object) types.Type {
	fn, ok := object.(*types.Func)
	if !ok || fn.Signature().Recv() == nil {
		return object.Type()
	}
	t := fn.Signature()
	params := []*types.Var{t.Recv()}
	for param := range t.Params().Variables() {
		params = append(params, param)
	}
	return types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), t.Results(), t.Variadic())
}
