package linker

// The program has no export data for its packages, so the type checker's view of
// a compiled type is made from its reflect.Type, when a cell first mentions it.

import (
	"go/token"
	"go/types"
	"reflect"
	"strings"
	"unsafe"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

var basicLayouts = map[types.BasicKind]reflect.Type{
	types.Bool:          reflect.TypeFor[bool](),
	types.String:        reflect.TypeFor[string](),
	types.Int:           reflect.TypeFor[int](),
	types.Int8:          reflect.TypeFor[int8](),
	types.Int16:         reflect.TypeFor[int16](),
	types.Int32:         reflect.TypeFor[int32](),
	types.Int64:         reflect.TypeFor[int64](),
	types.Uint:          reflect.TypeFor[uint](),
	types.Uint8:         reflect.TypeFor[uint8](),
	types.Uint16:        reflect.TypeFor[uint16](),
	types.Uint32:        reflect.TypeFor[uint32](),
	types.Uint64:        reflect.TypeFor[uint64](),
	types.Uintptr:       reflect.TypeFor[uintptr](),
	types.Float32:       reflect.TypeFor[float32](),
	types.Float64:       reflect.TypeFor[float64](),
	types.Complex64:     reflect.TypeFor[complex64](),
	types.Complex128:    reflect.TypeFor[complex128](),
	types.UnsafePointer: reflect.TypeFor[unsafe.Pointer](),
}

// typeOf describes a compiled type to the type checker.
func (l *Linker) typeOf(t reflect.Type) types.Type {
	if known := l.checked[t]; known != nil {
		return known
	}
	if isPredeclared := t.PkgPath() == ""; isPredeclared || dynamic.IsUnnamed(t) {
		l.checked[t] = l.structure(t)
		return l.checked[t]
	}
	packageName, _, _ := strings.Cut(t.String(), ".")
	name := types.NewTypeName(token.NoPos, l.packageAt(t.PkgPath(), packageName), t.Name(), nil)
	named := types.NewNamed(name, nil, nil)
	// It is known before it is complete, since it may refer to itself.
	l.checked[t] = named
	l.compiled[named] = t
	named.SetUnderlying(l.structure(t))
	if t.Kind() != reflect.Interface {
		l.addMethods(named, t)
	}
	return named
}

func (l *Linker) addMethods(named *types.Named, t reflect.Type) {
	for method := range reflect.PointerTo(t).Methods() {
		var receiver types.Type = types.NewPointer(named)
		if onValue, ok := t.MethodByName(method.Name); ok {
			receiver = named
			method = onValue
		}
		object := types.NewFunc(token.NoPos, named.Obj().Pkg(), method.Name, l.signature(receiver, method.Type))
		named.AddMethod(object)
		l.values[object] = method.Func
	}
}

func (l *Linker) structure(t reflect.Type) types.Type {
	switch t.Kind() {
	case reflect.Array:
		return types.NewArray(l.typeOf(t.Elem()), int64(t.Len()))
	case reflect.Slice:
		return types.NewSlice(l.typeOf(t.Elem()))
	case reflect.Pointer:
		return types.NewPointer(l.typeOf(t.Elem()))
	case reflect.Map:
		return types.NewMap(l.typeOf(t.Key()), l.typeOf(t.Elem()))
	case reflect.Chan:
		for checked, reflected := range channelDirections {
			if reflected == t.ChanDir() {
				return types.NewChan(checked, l.typeOf(t.Elem()))
			}
		}
	case reflect.Func:
		return l.signature(nil, t)
	case reflect.Interface:
		return l.interfaceOf(t)
	case reflect.Struct:
		return l.structOf(t)
	}
	for kind, layout := range basicLayouts {
		if layout.Kind() == t.Kind() {
			return types.Typ[kind]
		}
	}
	return types.Typ[types.Invalid]
}

// signature describes a function. If it has a receiver, that is t's first parameter.
func (l *Linker) signature(receiver types.Type, t reflect.Type) *types.Signature {
	var self *types.Var
	firstParameter := 0
	if receiver != nil {
		firstParameter = 1
		self = types.NewParam(token.NoPos, nil, "", receiver)
	}
	var params, results []*types.Var
	for i := firstParameter; i < t.NumIn(); i++ {
		params = append(params, types.NewParam(token.NoPos, nil, "", l.typeOf(t.In(i))))
	}
	for result := range t.Outs() {
		results = append(results, types.NewParam(token.NoPos, nil, "", l.typeOf(result)))
	}
	return types.NewSignatureType(self, nil, nil, types.NewTuple(params...), types.NewTuple(results...), t.IsVariadic())
}

func (l *Linker) interfaceOf(t reflect.Type) types.Type {
	if t == reflect.TypeFor[any]() {
		return types.Universe.Lookup("any").Type()
	}
	var methods []*types.Func
	for method := range t.Methods() {
		signature := l.signature(nil, method.Type)
		methods = append(methods, types.NewFunc(token.NoPos, l.owner(method.PkgPath), method.Name, signature))
	}
	return types.NewInterfaceType(methods, nil).Complete()
}

func (l *Linker) structOf(t reflect.Type) types.Type {
	var fields []*types.Var
	var tags []string
	for field := range t.Fields() {
		// Of a field that cells cannot see, it only matters whether == works.
		var fieldType types.Type = types.NewSlice(types.Typ[types.Int])
		if field.IsExported() || field.Anonymous {
			fieldType = l.typeOf(field.Type)
		} else if field.Type.Comparable() {
			fieldType = types.Typ[types.Int]
		}
		owner := l.owner(field.PkgPath)
		fields = append(fields, types.NewField(token.NoPos, owner, field.Name, fieldType, field.Anonymous))
		tags = append(tags, string(field.Tag))
	}
	result := types.NewStruct(fields, tags)
	if len(fields) > 0 {
		l.compiled[result] = t
	}
	return result
}

// owner returns a package that can own unexported names.
func (l *Linker) owner(path string) *types.Package {
	if known := l.packages[path]; known != nil {
		return known
	}
	return types.NewPackage(path, "")
}
