package dynamic

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
)

// maxNesting stops a value that contains itself, which would overflow the stack.
const maxNesting = 1000

// Format prints the value as package fmt prints one of a compiled type.
func (b Box) Format(state fmt.State, verb rune) {
	if verb == typeVerb {
		fmt.Fprintf(state, fmt.FormatString(state, 's'), b.typ.Name)
		return
	}
	defer func() {
		if failure := recover(); failure != nil {
			b.typ.Escape(failure)
			panic(failure)
		}
	}()
	p := printer{State: state, verb: verb, format: fmt.FormatString(state, verb)}
	p.goSyntax = verb == 'v' && state.Flag('#')
	p.names = verb == 'v' && state.Flag('+') || p.goSyntax
	p.print(b.typ, reflect.ValueOf(b.value), 0, true)
}

type printer struct {
	fmt.State
	verb            rune
	format          string
	names, goSyntax bool
}

func (p printer) text(s string) { _, _ = io.WriteString(p, s) }

// print writes v. As in fmt, methods are not called below an unexported field.
func (p printer) print(t *Type, v reflect.Value, depth int, exported bool) {
	if depth > maxNesting {
		panic(Unsupported("the value contains itself, so it cannot be printed"))
	}
	switch {
	case v.Kind() == reflect.Interface:
		if box, ok := v.Interface().(Box); ok {
			p.print(box.typ, reflect.ValueOf(box.value), depth+1, exported)
		} else if v.IsNil() && p.goSyntax {
			p.text(t.Name + "(nil)")
		} else {
			p.compiled(v.Interface(), exported)
		}
	case !t.Boxed:
		p.compiled(v.Interface(), exported)
	case exported && p.byMethod(Box{t, v.Interface()}):
	default:
		p.byKind(t, v, depth, exported)
	}
}

type (
	exportedField   struct{ V any }
	unexportedField struct{ v any }
)

// compiled lets fmt print x as the field that it is, and drops the wrapping.
func (p printer) compiled(x any, exported bool) {
	var holder any = unexportedField{x}
	if exported {
		holder = exportedField{x}
	}
	opening := "{"
	if p.names {
		opening = ":"
	}
	_, text, _ := strings.Cut(fmt.Sprintf(p.format, holder), opening)
	p.text(strings.TrimSuffix(text, "}"))
}

func (p printer) byMethod(b Box) (done bool) {
	if v := reflect.ValueOf(b.value); v.Kind() == reflect.Pointer && v.IsNil() {
		defer func() {
			if recover() != nil {
				p.text("<nil>")
				done = true
			}
		}()
	}
	if format, ok := MethodAs[func(fmt.State, rune)](b, "Format"); ok {
		format(p.State, p.verb)
		return true
	}
	names, format := []string{"Error", "String"}, p.format
	if p.goSyntax {
		names, format = []string{"GoString"}, "%s"
	} else if !strings.ContainsRune("vsxXq", p.verb) {
		return false
	}
	for _, name := range names {
		if method, ok := MethodAs[func() string](b, name); ok {
			fmt.Fprintf(p, format, method())
			return true
		}
	}
	return false
}

func (p printer) byKind(t *Type, v reflect.Value, depth int, exported bool) {
	switch kind := v.Kind(); {
	case p.goSyntax && (kind == reflect.Slice || kind == reflect.Map) && v.IsNil():
		p.text(t.Name + "(nil)")
	case kind == reflect.Struct:
		p.list(t, "{", "}", len(t.Fields), func(i int) {
			field := t.Fields[i]
			if p.names {
				p.text(field.Name + ":")
			}
			p.print(field.Type, field.of(v), depth+1, exported && field.Exported)
		})
	case kind == reflect.Map:
		var entries [][2]reflect.Value
		for key, value := range v.Seq2() {
			entries = append(entries, [2]reflect.Value{key, value})
		}
		slices.SortStableFunc(entries, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
		p.list(t, "map[", "]", len(entries), func(i int) {
			p.print(t.Key, entries[i][0], depth+1, exported)
			p.text(":")
			p.print(t.Elem, entries[i][1], depth+1, exported)
		})
	case (kind == reflect.Slice || kind == reflect.Array) && !p.asBytes(t):
		p.list(t, "[", "]", v.Len(), func(i int) { p.print(t.Elem, v.Index(i), depth+1, exported) })
	case kind == reflect.Pointer && depth == 0 && !v.IsNil() && isComposite(v.Elem().Kind()):
		p.text("&")
		p.print(t.Elem, v.Elem(), depth+1, exported)
	default:
		// A wrong verb and Go syntax both name the type, in brackets.
		text := fmt.Appendf(nil, p.format, v.Interface())
		if kind == reflect.Pointer {
			text = fmt.Appendf(nil, p.format, v.UnsafePointer())
			text = bytes.Replace(text, []byte("unsafe.Pointer"), []byte(t.Name), 1)
		} else if bytes.HasPrefix(text, []byte("%!")) || p.goSyntax && kind != reflect.String {
			text = bytes.Replace(text, []byte("("+v.Type().String()), []byte("("+t.Name), 1)
		}
		p.text(string(text))
	}
}

func (p printer) asBytes(t *Type) bool {
	return t.Elem.Layout.Kind() == reflect.Uint8 && strings.ContainsRune("sqxX", p.verb)
}

func isComposite(kind reflect.Kind) bool {
	return kind == reflect.Struct || kind == reflect.Array || kind == reflect.Slice || kind == reflect.Map
}

func (p printer) list(t *Type, opening, closing string, n int, item func(i int)) {
	separator := " "
	if p.goSyntax {
		opening, closing, separator = t.Name+"{", "}", ", "
	}
	p.text(opening)
	for i := range n {
		if i > 0 {
			p.text(separator)
		}
		item(i)
	}
	p.text(closing)
}

// compareKeys orders map keys as fmt does.
func compareKeys(a, b reflect.Value) int {
	if a.Kind() == reflect.Interface {
		x, y := a.Interface(), b.Interface()
		if order := cmp.Compare(TypeName(x), TypeName(y)); order != 0 || x == nil {
			return order
		}
		a, b = reflect.ValueOf(Unwrap(x)), reflect.ValueOf(Unwrap(y))
	}
	order := 0
	switch {
	case a.Kind() != b.Kind():
	case a.CanInt():
		order = cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		order = cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		order = cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.Struct:
		for i := 0; i < a.NumField() && order == 0; i++ {
			if a.Field(i).CanInterface() {
				order = compareKeys(a.Field(i), b.Field(i))
			}
		}
	case a.Kind() == reflect.Array:
		for i := 0; i < a.Len() && order == 0; i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
	default:
		order = cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	}
	return order
}
