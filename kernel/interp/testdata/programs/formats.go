// Every directive below is applied to every value, well formed or not.
package main

import (
	"errors"
	"fmt"
	"log"
)

type Point struct{ X, y int }
type Name string
type Count int
type Ratio float32
type Flag bool
type List []Count
type Bytes []byte
type Table map[Name]Point
type Step func()
type Shown int
type Fault struct{ Code int }
type Broken struct{}
type Holder struct {
	Shown  Shown
	hidden Shown
	Any    any
	Next   *Point
	Step   Step
}
type Pair[K comparable, V any] struct {
	Key   K
	Value V
}

func (s Shown) String() string  { return "shown" }
func (f Fault) Error() string   { return "fault" }
func (Broken) String() string   { panic("out of order") }
func (p *Point) Error() string  { return fmt.Sprint("at ", p.X) }
func (n Name) GoString() string { return "a name" }

var values = []any{
	Point{1, 2}, (*Point)(nil), Name("ab"), Count(3), Ratio(1.5), Flag(true), List{1, 2}, List(nil), Bytes("hi"),
	Table{"b": {}, "a": {1, 1}}, Step(nil), Shown(4), Fault{5}, Broken{}, Holder{Any: Count(6)},
	Pair[Name, []int]{"k", []int{7}}, [2]Flag{true}, struct{ A Name }{"x"},
}

var directives = []string{
	"", "%v", "%+v", "%#v", "%T", "%12T|", "%-12T|", "%.4T", "%d", "%s", "%q", "%x", "%t", "%f", "%5.1f", "%c", "%Z",
	"%w", "%[1]T %[1]v", "%[2]v", "%[0]v", "%[x]v", "%[1", "%[1]5v", "%v %v", "%", "%5", "%.", "%%", "%é", "%*d",
	"%.*d", "%[1]*[1]d", "%8v|", "%-8v|",
}

type stdout struct{}

func (stdout) Write(text []byte) (int, error) { return fmt.Print(string(text)) }

func main() {
	for _, value := range values {
		for _, directive := range directives {
			fmt.Println(directive, "=>", fmt.Sprintf(directive, value))
		}
		err := fmt.Errorf("%w", value)
		fmt.Println(err, errors.Unwrap(err) != nil)
	}

	extra := []any{Point{1, 2}, nil, 3, Shown(0)}
	fmt.Printf("p", extra...)
	fmt.Printf("\n%v", extra...)
	fmt.Printf("\n%p %p\n", []any{Point{1, 2}, List(nil)}...)
	fmt.Printf("%*d|%-*d|%.*f\n", Count(4), 1, Count(3), 2, Count(1), 2.25)

	logger := log.New(stdout{}, "", 0)
	defer func() { fmt.Println(recover()) }()
	logger.Printf("%T", Count(1))
	logger.Print(Name("a"), Name("b"), 1, 2)
	logger.Panicf("%T", Point{})
}
