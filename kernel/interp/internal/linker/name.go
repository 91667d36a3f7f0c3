package linker

import (
	"fmt"
	"go/types"
	"strconv"
	"strings"
)

// Name spells t as fmt's %T does.
func Name(t types.Type) string {
	switch t := types.Unalias(types.Default(t)).(type) {
	case *types.Basic:
		return basicLayouts[t.Kind()].String()
	case *types.Named:
		return namedName(t)
	case *types.Pointer:
		return "*" + Name(t.Elem())
	case *types.Slice:
		return "[]" + Name(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), Name(t.Elem()))
	case *types.Map:
		return "map[" + Name(t.Key()) + "]" + Name(t.Elem())
	case *types.Chan:
		return channelPrefixes[t.Dir()] + Name(t.Elem())
	case *types.Signature:
		return "func" + signatureName(t)
	case *types.Struct:
		return structName(t)
	case *types.Interface:
		var members []string
		for method := range t.Methods() {
			members = append(members, method.Name()+signatureName(method.Signature()))
		}
		return braced("interface", members)
	}
	return t.String()
}

var channelPrefixes = map[types.ChanDir]string{
	types.SendRecv: "chan ",
	types.SendOnly: "chan<- ",
	types.RecvOnly: "<-chan ",
}

func namedName(t *types.Named) string {
	name := t.Obj().Name()
	if t.Obj().Pkg() != nil {
		name = t.Obj().Pkg().Name() + "." + name
	}
	var args []string
	for arg := range t.TypeArgs().Types() {
		args = append(args, Name(arg))
	}
	if args != nil {
		name += "[" + strings.Join(args, ",") + "]"
	}
	return name
}

func structName(t *types.Struct) string {
	var members []string
	for i := range t.NumFields() {
		member := Name(t.Field(i).Type())
		if !t.Field(i).Embedded() {
			member = t.Field(i).Name() + " " + member
		}
		if t.Tag(i) != "" {
			member += " " + strconv.Quote(t.Tag(i))
		}
		members = append(members, member)
	}
	return braced("struct", members)
}

func braced(keyword string, members []string) string {
	if members == nil {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}

func signatureName(t *types.Signature) string {
	params, results := tupleNames(t.Params()), tupleNames(t.Results())
	if t.Variadic() {
		last := len(params) - 1
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	name := "(" + strings.Join(params, ", ") + ")"
	if len(results) > 1 {
		return name + " (" + strings.Join(results, ", ") + ")"
	}
	return strings.TrimSpace(name + " " + strings.Join(results, ""))
}

func tupleNames(tuple *types.Tuple) []string {
	var names []string
	for v := range tuple.Variables() {
		names = append(names, Name(v.Type()))
	}
	return names
}
