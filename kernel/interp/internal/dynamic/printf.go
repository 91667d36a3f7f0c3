package dynamic

// Package fmt passes most verbs to [Box.Format]. But it deals with %T, %p, %w,
// the * of a width and left-over operands itself, and would see the Box there. So
// a format is rewritten first: each directive is given the explicit index of its
// operand, and where fmt would go wrong, that is a substitute added at the end.

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ForPrint prepares the operands of fmt.Print, which spaces them by whether
// they are strings.
func ForPrint(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if t := TypeOf(arg); t != nil && t.Layout.Kind() == reflect.String {
			args[i] = fmt.Sprint(arg)
		}
	}
	return args
}

// ForPrintf prepares the operands of fmt.Printf.
func ForPrintf(format string, args []any) (string, []any) { return rewrite(format, args, false) }

// ForErrorf prepares the operands of fmt.Errorf.
func ForErrorf(format string, args []any) (string, []any) { return rewrite(format, args, true) }

type rewriter struct {
	rest     string // of the format
	format   strings.Builder
	operands []any // the given ones, and then the substitutes
	given    int
	wraps    bool // whether %w is a verb

	next     int  // the operand that the next verb or * takes
	indexed  bool // whether the format has an explicit index, so that no operand is left over
	badIndex bool // whether this directive has an index that fmt refuses
}

func rewrite(format string, args []any, wraps bool) (string, []any) {
	if !slices.ContainsFunc(args, func(arg any) bool { return TypeOf(arg) != nil }) {
		return format, args
	}
	r := &rewriter{rest: format, operands: slices.Clone(args), given: len(args), wraps: wraps}
	// With an index in its format, fmt finds no operand left over. This directive prints nothing.
	r.format.WriteString("%" + r.substitute("") + "s")
	for r.rest != "" {
		text, directive, found := strings.Cut(r.rest, "%")
		r.format.WriteString(text)
		r.rest = directive
		if found {
			r.directive()
		}
	}
	if !r.indexed && r.next < r.given {
		r.leftOver(args[r.next:])
	}
	return r.format.String(), r.operands
}

// directive = "%" flags [index] (digits | "*") ["." [index] (digits | "*")] [index] verb
func (r *rewriter) directive() {
	r.badIndex = false
	r.format.WriteString("%" + r.take("#0+- "))

	afterIndex := r.index()
	if r.star() {
		afterIndex = false
	} else if width := r.take("0123456789"); width != "" {
		r.format.WriteString(width)
		r.badIndex = r.badIndex || afterIndex
	}

	if len(r.rest) > 1 && r.rest[0] == '.' {
		r.rest = r.rest[1:]
		r.format.WriteString(".")
		r.badIndex = r.badIndex || afterIndex
		afterIndex = r.index()
		if r.star() {
			afterIndex = false
		} else {
			r.format.WriteString(r.take("0123456789"))
		}
	}

	if !afterIndex {
		r.index()
	}
	r.verb()
}

// take reads as many of the given characters as follow.
func (r *rewriter) take(characters string) string {
	rest := strings.TrimLeft(r.rest, characters)
	taken := r.rest[:len(r.rest)-len(rest)]
	r.rest = rest
	return taken
}

// index reads "[n]", and reports whether there was one with a number in it.
func (r *rewriter) index() bool {
	if !strings.HasPrefix(r.rest, "[") {
		return false
	}
	r.indexed = true
	digits, rest, closed := strings.Cut(r.rest[1:], "]")
	if !closed || len(r.rest) < len("[n]") {
		r.rest = r.rest[1:]
		r.badIndex = true
		return false
	}
	r.rest = rest
	n, err := strconv.ParseUint(digits, 10, 20)
	if err != nil || n < 1 || int(n) > r.given {
		r.badIndex = true
		return err == nil
	}
	r.next = int(n) - 1
	return true
}

// star reads a "*", and reports whether there was one.
func (r *rewriter) star() bool {
	rest, found := strings.CutPrefix(r.rest, "*")
	if !found {
		return false
	}
	r.rest = rest
	var number any
	if r.next < r.given {
		number = Stored(r.operands[r.next])
		r.next++
	}
	r.format.WriteString(r.substitute(number) + "*")
	return true
}

func (r *rewriter) verb() {
	verb, size := utf8.DecodeRuneInString(r.rest)
	r.rest = r.rest[size:]
	// The verb % takes no operand and prints itself, which starts each of fmt's complaints.
	switch {
	case size == 0:
		r.format.WriteString("%!(NOVERB)")
	case verb == '%':
		r.format.WriteString("%")
	case r.badIndex:
		r.format.WriteString("%!" + string(verb) + "(BADINDEX)")
	case r.next >= r.given:
		r.format.WriteString("%!" + string(verb) + "(MISSING)")
	default:
		r.format.WriteString(r.indexAndVerb(verb))
		r.next++
	}
}

// indexAndVerb returns the end of the directive that prints the next operand.
func (r *rewriter) indexAndVerb(verb rune) string {
	box, boxed := r.operands[r.next].(Box)
	switch {
	case !boxed:
	case verb == 'T':
		return r.substitute(box.typ.Name) + "s"
	case verb == 'p' && hasAddress(box.typ.Layout.Kind()):
		return r.substitute(box.value) + "p"
	case verb == 'w' && r.wraps && isError(box):
	case verb == 'p', verb == 'w':
		return r.substitute(wrongVerb{verb, box}) + "v"
	}
	return fmt.Sprintf("[%d]%c", r.next+1, verb)
}

func hasAddress(kind reflect.Kind) bool {
	switch kind {
	case reflect.Chan, reflect.Map, reflect.Pointer, reflect.Slice, reflect.UnsafePointer:
		return true
	}
	return false
}

func isError(box Box) bool {
	_, ok := MethodAs[func() string](box, "Error")
	return ok
}

// substitute adds an operand, and returns its index in brackets.
func (r *rewriter) substitute(operand any) string {
	r.operands = append(r.operands, operand)
	return fmt.Sprintf("[%d]", len(r.operands))
}

// leftOver writes fmt's complaint of operands that no verb took.
func (r *rewriter) leftOver(operands []any) {
	var described []string
	for _, operand := range operands {
		if operand == nil {
			described = append(described, "<nil>")
		} else {
			described = append(described, "%"+r.substitute(TypeName(operand))+"s=%"+r.substitute(operand)+"v")
		}
	}
	r.format.WriteString("%%!(EXTRA " + strings.Join(described, ", ") + ")")
}

// wrongVerb prints fmt's complaint of a verb that does not suit a value.
type wrongVerb struct {
	verb rune
	box  Box
}

func (w wrongVerb) Format(state fmt.State, _ rune) {
	newPrinter(state, w.verb).wrongVerb(w.box.typ, reflect.ValueOf(w.box.value))
}
