// Package randomgo writes small random Go programs, for comparing the
// interpreter with the compiler. A seed always gives the same program.
//
// A program uses three types of number. Each gets the same set of declarations and
// variables, which are written below with T for the type and # for a suffix. Random
// statements then assign random expressions to the places in those variables.
package randomgo

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Program is declarations and the statements that use them. It imports fmt,
// always ends, and prints its variables. Its top-level names end in its seed.
type Program struct{ Decls, Body string }

var (
	integers = strings.Fields("int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr")
	floats   = []string{"float32", "float64"}
)

type generator struct {
	*rand.Rand
	types     []string            // a few, so that variables meet
	basis     map[string]string   // the predeclared type beneath each
	places    map[string][]string // what can be assigned, by type
	functions map[string][]string // func(T) T, by type
	loops     []string            // the labels of those that are open
	names     int                 // how many have been made up
	out       strings.Builder
}

// New returns the program for a seed.
func New(seed uint64) Program {
	g := &generator{
		Rand:      rand.New(rand.NewPCG(seed, 1)),
		basis:     map[string]string{},
		places:    map[string][]string{},
		functions: map[string][]string{},
	}
	var decls strings.Builder
	var shown []string
	for i, basis := range []string{pick(g, integers), pick(g, integers), pick(g, append(floats, "int"))} {
		t, suffix := basis, fmt.Sprintf("%d_%d", i, seed)
		if g.IntN(3) == 0 || g.basis[t] != "" {
			t = "N" + suffix
			fmt.Fprintf(&decls, "type %s %s\n", t, basis)
		}
		g.types = append(g.types, t)
		g.basis[t] = basis
		expand := strings.NewReplacer("T", t, "#", suffix, "1st", g.constant(t), "2nd", g.constant(t)).Replace
		decls.WriteString(expand(declarations))
		g.out.WriteString(expand(variables))
		g.places[t] = strings.Fields(expand(places))
		g.functions[t] = strings.Fields(expand("half# s#.With p#.With"))
		shown = append(shown, expand("a#, b#, s#, *p#, xs#, ar#, m#, ss#, g#"))
	}
	g.line("var closures []func()")
	g.statements(8+g.IntN(8), 4)
	g.line("for _, f := range closures { f() }")
	g.line("fmt.Println(%s)", strings.Join(shown, ", "))
	return Program{decls.String(), g.out.String()}
}

const (
	declarations = `type S# struct { A T; b [2]T; next *S# }
var g# T = 2nd
func half#(x T) T { return x/2 + g# }
func swap#(x, y T) (a, b T) { a, b = x, y; return b, a }
func (s S#) With(x T) T { s.A += x; return s.A }
func (s *S#) Add(x T) { s.b[1] += x }
`
	variables = `var a#, b# T = 1st, 2nd
s#, p#, q# := S#{A: 3}, &S#{b: [2]T{1st, 5}}, &b#
xs#, ar#, m#, ss# := []T{1, 2nd, 7}, [2][2]T{{1st}}, map[int]T{0: 9}, []S#{{A: 1st}}
_ = q#
`
	places = "a# a# b# g# s#.A s#.b[1] p#.A p#.b[0] (*q#) " +
		"xs#[0] xs#[uint8(len(xs#))-1] ar#[0][0] ar#[1][len(m#)%2] m#[0] m#[len(xs#)] ss#[0].A"
)

func pick[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.out, format+"\n", args...) }

func (g *generator) name() string {
	g.names++
	return fmt.Sprint("v", g.names)
}

func (g *generator) isFloat(t string) bool { return strings.HasPrefix(g.basis[t], "float") }

func (g *generator) constant(t string) string {
	choices := []string{"0", "1", "2", "3", "4", "7", "8", "16", "64", "100", "127"}
	switch {
	case g.isFloat(t):
		choices = append(choices, "0.1", "-1", "-2.5", "1e10")
	case g.basis[t][0] == 'u':
		choices = append(choices, "255", "^"+t+"(0)", "^"+t+"(0)/2+1")
	default:
		choices = append(choices, "-1", "-2", "-8", "-128")
	}
	return "(" + pick(g, choices) + ")"
}

// expression is never constant, so the compiler has nothing to refuse.
func (g *generator) expression(t string, depth int) string {
	if depth <= 0 {
		return pick(g, g.places[t])
	}
	x := g.expression(t, depth-1-g.IntN(2))
	switch other := pick(g, g.types); g.IntN(10) {
	case 0:
		return pick(g, g.functions[t]) + "(" + x + ")"
	case 1:
		return fmt.Sprintf("%s(%s, %s)", pick(g, []string{"min", "max"}), x, g.operand(t, depth-1))
	case 2:
		if !g.isFloat(other) { // a float out of an integer's range converts as the processor likes
			return t + "(" + g.expression(other, depth-1) + ")"
		}
		return "(-" + x + ")"
	case 3:
		if !g.isFloat(t) {
			return pick(g, []string{"(^" + x + ")", fmt.Sprintf("(%s + 1<<%s)", x, g.count(depth))})
		}
	case 4:
		return fmt.Sprintf("%s(%s %s %s)", t, g.constant(t), pick(g, []string{"+", "-", "*"}), x)
	}
	op, y := g.operation(t, depth-1)
	return fmt.Sprintf("%s(%s %s %s)", t, x, op, y) // the conversion stops a fused multiply-add
}

func (g *generator) operand(t string, depth int) string {
	if g.IntN(2) == 0 {
		return g.constant(t)
	}
	return g.expression(t, depth)
}

func (g *generator) count(depth int) string {
	return fmt.Sprintf("(%s & %d)", g.expression(g.types[g.IntN(2)], depth-2), pick(g, []int{3, 15, 127}))
}

// operation returns an operator and a right side that suits it.
func (g *generator) operation(t string, depth int) (op, y string) {
	ops := strings.Fields("+ - * / % & | ^ &^ << >>")
	if g.isFloat(t) {
		ops = ops[:4]
	}
	op = pick(g, ops)
	y = g.operand(t, depth)
	switch {
	case op == "<<" || op == ">>":
		y = pick(g, []string{g.count(depth), fmt.Sprint(g.IntN(70))})
	case (op == "/" || op == "%") && y == "(0)":
		y = "1"
	case (op == "/" || op == "%") && !g.isFloat(t):
		y = pick(g, []string{"(" + g.expression(t, depth) + " | 1)", "1", "2", "8", "5"})
	}
	return op, y
}

func (g *generator) condition(depth int) string {
	if depth > 0 && g.IntN(3) == 0 {
		left := g.condition(depth - 1)
		op := pick(g, []string{"&&", "||", "==", "!="})
		return fmt.Sprintf("(%s %s !(%s))", left, op, g.condition(depth-1))
	}
	t := pick(g, g.types)
	return fmt.Sprintf("(%s %s %s)", g.expression(t, 1), pick(g, strings.Fields("< <= > >= == !=")), g.operand(t, 1))
}

func (g *generator) statements(n, depth int) {
	sizes := map[string]int{}
	for t, places := range g.places {
		sizes[t] = len(places)
	}
	for range n {
		if depth > 0 && g.IntN(5) < 2 {
			g.compound(depth - 1)
		} else {
			g.simple(pick(g, g.types))
		}
	}
	for t, size := range sizes {
		g.places[t] = g.places[t][:size]
	}
}

// declare adds a variable three times, so that it is often picked.
func (g *generator) declare(t, name string) { g.places[t] = append(g.places[t], name, name, name) }

func (g *generator) simple(t string) {
	place, suffix := pick(g, g.places[t]), g.suffix(t)
	switch g.IntN(13) {
	case 0:
		g.line("%s = %s", place, g.operand(t, 3))
	case 1:
		g.line("%s%s", place, pick(g, []string{"++", "--"}))
	case 2:
		other := pick(g, g.places[t])
		g.line("%s, %s = %s, %s", place, other, other, g.expression(t, 1))
	case 3:
		g.line("%s, %s = swap%s(%s, %s)", place, pick(g, g.places[t]), suffix, g.operand(t, 1), g.operand(t, 1))
	case 4, 5:
		name := g.name()
		g.line("%s := %s; _ = %[1]s", name, g.expression(t, 2))
		g.declare(t, name)
	case 6:
		g.line("fmt.Println(%s, %s)", g.expression(t, 3), g.condition(1))
	case 7:
		forms := []string{
			"s%s.Add(%s)",
			"xs%s = append(xs%[1]s[:2], %s)",
			"ss%s[0] = S%[1]s{A: %s}",
			"*p%s = s%[1]s; s%[1]s.A = %s",
		}
		g.line(pick(g, forms), suffix, g.operand(t, 2))
	case 8:
		if len(g.loops) > 0 {
			condition := g.condition(1)
			jump := pick(g, []string{"break", "continue"})
			label := pick(g, append([]string{""}, g.loops...))
			g.line("if %s { %s %s }", condition, jump, label)
		}
	default:
		op, y := g.operation(t, 2)
		g.line("%s %s= %s", place, op, y)
	}
}

func (g *generator) compound(depth int) {
	t, name := g.types[g.IntN(2)], g.name()
	body := func() { g.statements(1+g.IntN(3), depth) }
	defer func(size int) { g.places[t] = g.places[t][:size] }(len(g.places[t]))
	switch g.IntN(6) {
	case 0:
		g.line("if %s {", g.condition(2))
		body()
		g.line("} else {")
		body()
		g.line("}")
	case 1:
		g.line("switch %s & 3 {", g.expression(t, 1))
		for i, clause := range []string{"case 0:", "default:", "case 1, 2:"} {
			g.line(clause)
			body()
			if i < 2 && g.IntN(3) == 0 {
				g.line("fallthrough")
			}
		}
		g.line("}")
	case 2:
		loops := g.loops
		g.loops = nil
		ending := pick(g, [][2]string{{"func() {", "}()"}, {"closures = append(closures, func() {", "})"}})
		g.line(ending[0])
		body()
		g.line("fmt.Println(%s)\n%s", g.expression(t, 0), ending[1])
		g.loops = loops
	default:
		g.loop(t, name, body)
	}
}

// loop writes a labelled loop whose variable has the given type and name.
func (g *generator) loop(t, name string, body func()) {
	header := pick(g, []string{
		"for V, n := T(1), 0; n < 3; V, n = V+1, n+1 {",
		"for V := range T(3) {",
		"for _, V := range xs# {",
		"for _, V := range ar#[1] {",
	})
	header = strings.NewReplacer("V", name, "T", t, "#", g.suffix(t)).Replace(header)
	// The compiler insists that the variable and the label are used.
	g.line("L%s:\n%s\n_ = %[1]s; if false { continue L%[1]s }", name, header)
	g.declare(t, name)
	g.loops = append(g.loops, "L"+name)
	body()
	g.loops = g.loops[:len(g.loops)-1]
	g.line("}")
}

// suffix returns what stands for # in the names that belong to a type.
func (g *generator) suffix(t string) string { return strings.TrimPrefix(g.places[t][0], "a") }
