package dynamic

// Package fmt cannot see the name or the methods of a cell's type, so a Box
// prints itself, by the rules that fmt documents. It walks the value beside its
// Type, and hands each part that has a compiled type back to fmt.

import (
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
	defer func() {
		if failure := recover(); failure != nil {
			b.typ.Escape(failure)
			panic(failure)
		}
	}()
	newPrinter(state, verb).print(b.typ, reflect.ValueOf(b.value), 0, true)
}

type printer struct {
	fmt.State
	verb      rune
	directive string // the verb with its flags, width and precision
	names     bool   // whether fields are printed with their names
	goSyntax  bool   // whether the directive is %#v
}

func newPrinter(state fmt.State, verb rune) printer {
	goSyntax := verb == 'v' && state.Flag('#')
	return printer{
		State:     state,
		verb:      verb,
		directive: fmt.FormatString(state, verb),
		names:     goSyntax || verb == 'v' && state.Flag('+'),
		goSyntax:  goSyntax,
	}
}

func (p printer) text(s string) { _, _ = io.WriteString(p, s) }

// print writes v, of type t. As in fmt, methods are not called below an unexported field.
func (p printer) print(t *Type, v reflect.Value, depth int, exported bool) {
	if depth > maxNesting {
		panic(Unsupported("the value contains itself, so it cannot be printed"))
	}
	switch {
	case v.Kind() == reflect.Interface:
		p.printInterface(t, v, depth, exported)
	case !t.Boxed:
		p.compiled(v.Interface(), exported)
	case exported && p.byMethod(Box{typ: t, value: v.Interface()}):
	default:
		p.byKind(t, v, depth, exported)
	}
}

func (p printer) printInterface(t *Type, v reflect.Value, depth int, exported bool) {
	box, boxed := v.Interface().(Box)
	switch {
	case boxed:
		p.print(box.typ, reflect.ValueOf(box.value), depth+1, exported)
	case v.IsNil() && p.goSyntax:
		p.text(t.Name + "(nil)")
	default:
		p.compiled(v.Interface(), exported)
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
	_, text, _ := strings.Cut(fmt.Sprintf(p.directive, holder), opening)
	p.text(strings.TrimSuffix(text, "}"))
}

// byMethod prints a value by its own method, and reports whether it has one for this verb.
func (p printer) byMethod(b Box) bool {
	if format, ok := MethodAs[func(fmt.State, rune)](b, "Format"); ok {
		p.guarded(b, "Format", func() { format(p.State, p.verb) })
		return true
	}
	names, directive := []string{"Error", "String"}, p.directive
	if p.goSyntax {
		names = []string{"GoString"}
		directive = fmt.FormatString(p.State, 's')
	} else if !strings.ContainsRune("vsxXq", p.verb) {
		return false
	}
	for _, name := range names {
		if method, ok := MethodAs[func() string](b, name); ok {
			p.guarded(b, name, func() { fmt.Fprintf(p, directive, method()) })
			return true
		}
	}
	return false
}

// guarded calls a method of b. As in fmt, a panic is printed in place of the value.
func (p printer) guarded(b Box, name string, call func()) {
	defer func() {
		failure := recover()
		v := reflect.ValueOf(b.value)
		switch {
		case failure == nil:
		case b.typ.Escape(failure):
			panic(failure)
		case v.Kind() == reflect.Pointer && v.IsNil():
			p.text("<nil>")
		default:
			fmt.Fprintf(p, "%%!%c(PANIC=%s method: %v)", p.verb, name, failure)
		}
	}()
	call()
}

func (p printer) byKind(t *Type, v reflect.Value, depth int, exported bool) {
	kind := v.Kind()
	switch {
	case p.goSyntax && (kind == reflect.Slice || kind == reflect.Map) && v.IsNil():
		p.text(t.Name + "(nil)")
	case kind == reflect.Struct:
		p.printStruct(t, v, depth, exported)
	case kind == reflect.Map:
		p.printMap(t, v, depth, exported)
	case (kind == reflect.Slice || kind == reflect.Array) && !p.asBytes(t):
		p.list(t, "[", "]", v.Len(), func(i int) { p.print(t.Elem, v.Index(i), depth+1, exported) })
	case kind == reflect.Pointer && depth == 0 && !v.IsNil() && isComposite(v.Elem().Kind()):
		p.text("&")
		p.print(t.Elem, v.Elem(), depth+1, exported)
	default:
		p.printSimple(t, v)
	}
}

func (p printer) printStruct(t *Type, v reflect.Value, depth int, exported bool) {
	p.list(t, "{", "}", len(t.Fields), func(i int) {
		field := t.Fields[i]
		if p.names {
			p.text(field.Name + ":")
		}
		p.print(field.Type, field.of(v), depth+1, exported && field.Exported)
	})
}

func (p printer) printMap(t *Type, v reflect.Value, depth int, exported bool) {
	type entry struct{ key, value reflect.Value }
	var entries []entry
	for key, value := range v.Seq2() {
		entries = append(entries, entry{key, value})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return compareKeys(a.key, b.key) })
	p.list(t, "map[", "]", len(entries), func(i int) {
		p.print(t.Key, entries[i].key, depth+1, exported)
		p.text(":")
		p.print(t.Elem, entries[i].value, depth+1, exported)
	})
}

// printSimple prints a number, text or an address.
func (p printer) printSimple(t *Type, v reflect.Value) {
	kind := v.Kind()
	isAddress := kind == reflect.Pointer || kind == reflect.Chan || kind == reflect.UnsafePointer
	if isAddress {
		v = reflect.ValueOf(v.UnsafePointer())
	}
	verbSuits := !strings.HasPrefix(fmt.Sprintf("%"+string(p.verb), reflect.Zero(v.Type()).Interface()), "%!")
	if !verbSuits {
		p.wrongVerb(t, v)
		return
	}
	text := fmt.Sprintf(p.directive, v.Interface())
	if isAddress && p.goSyntax {
		text = strings.Replace(text, "unsafe.Pointer", t.Name, 1)
	}
	p.text(text)
}

// wrongVerb prints fmt's complaint. It shows the value without calling a method.
func (p printer) wrongVerb(t *Type, v reflect.Value) {
	if t.Layout.Kind() == reflect.Pointer {
		v = reflect.NewAt(t.Layout.Elem(), v.UnsafePointer())
	}
	plain := p
	plain.verb = 'v'
	plain.directive = strings.NewReplacer("#", "", "+", "").Replace(fmt.FormatString(p.State, 'v'))
	p.text("%!" + string(p.verb) + "(" + t.Name + "=")
	plain.print(t, v, 0, false)
	p.text(")")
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
		opening = t.Name + "{"
		closing = "}"
		separator = ", "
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
		a, b = reflect.ValueOf(Stored(x)), reflect.ValueOf(Stored(y))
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
