package dynamic

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// ForPrint prepares the operands of fmt.Print, which spaces them by whether
// they are strings.
func ForPrint(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if box, ok := arg.(Box); ok && box.typ.Layout.Kind() == reflect.String {
			args[i] = fmt.Sprint(box)
		}
	}
	return args
}

// ForPrintf prepares the operands of fmt.Printf. Package fmt deals with %T, %p
// and the * of a width itself, and would see the Box and not its value.
func ForPrintf(format string, args []any) (string, []any) {
	if !slices.ContainsFunc(args, func(arg any) bool { _, ok := arg.(Box); return ok }) {
		return format, args
	}
	args = slices.Clone(args)
	text := []byte(format)
	next, inVerb := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '%':
			inVerb = !inVerb
		case !inVerb || strings.IndexByte("+-# .0123456789", c) >= 0:
		case c == '[':
			digits, _, _ := strings.Cut(format[i+1:], "]")
			n, _ := strconv.Atoi(digits)
			next, i = n-1, i+1+len(digits)
		default:
			if next >= 0 && next < len(args) {
				text[i], args[next] = forVerb(c, args[next])
			}
			next, inVerb = next+1, c == '*'
		}
	}
	return string(text), args
}

// typeVerb stands for %T, which fmt would not pass to a Formatter.
const typeVerb = 'Z'

func forVerb(verb byte, arg any) (byte, any) {
	box, ok := arg.(Box)
	switch {
	case ok && verb == 'T':
		return typeVerb, box
	case ok && (verb == 'p' || verb == '*'):
		return verb, box.value
	}
	return verb, arg
}
