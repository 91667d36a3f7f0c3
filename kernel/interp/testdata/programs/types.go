package main

import (
	"container/heap"
	"container/list"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"sort"
	"strings"
	"time"
)

type Shape interface {
	Area() float64
	fmt.Stringer
}
type Rect struct{ W, H float64 }
type Circle struct{ r float64 }
type Celsius float64
type Day int
type Name string
type Set map[string]bool
type Op func(int) int

func (r Rect) Area() float64     { return r.W * r.H }
func (r Rect) String() string    { return fmt.Sprintf("Rect(%g×%g)", r.W, r.H) }
func (c *Circle) Area() float64  { return 3 * c.r * c.r }
func (c *Circle) String() string { return "circle" }
func (d Day) String() string     { return [...]string{"Sun", "Mon", "Tue"}[d] }
func (s Set) Add(k string)       { s[k] = true }
func (f Op) Twice(x int) int     { return f(f(x)) }

type Base struct{ ID int }

func (b Base) Hello() string { return fmt.Sprint("base", b.ID) }
func (b *Base) Bump()        { b.ID++ }

type Derived struct {
	Base
	*Circle
	day  Day
	When Day
	Any  any
	d    time.Duration
	D    time.Duration
}

type Node struct {
	Value       int
	Left, Right *Node
	Kids        []Node
	byName      map[string]*Node
}

func insert(at **Node, v int) {
	for *at != nil {
		if v < (*at).Value {
			at = &(*at).Left
		} else {
			at = &(*at).Right
		}
	}
	*at = &Node{Value: v}
}

func (n *Node) Walk(visit func(int)) {
	if n == nil {
		return
	}
	n.Left.Walk(visit)
	visit(n.Value)
	n.Right.Walk(visit)
}

type Graph struct{ edges []Edge }
type Edge struct {
	to    *Graph
	inner Graph
}

type NotFound struct{ Key string }

func (e *NotFound) Error() string { return "no " + e.Key }

var errBase = errors.New("base")

type wrapped struct{ error }

func (w wrapped) Unwrap() error { return w.error }

func find(k string) error {
	var missing *NotFound
	if k == "nil" {
		return missing
	}
	return fmt.Errorf("find %q: %w", k, &NotFound{k})
}

type ByLen []string

func (b ByLen) Len() int           { return len(b) }
func (b ByLen) Less(i, j int) bool { return len(b[i]) < len(b[j]) }
func (b ByLen) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }
func (b *ByLen) Push(x any)        { *b = append(*b, x.(string)) }
func (b *ByLen) Pop() any          { x := (*b)[len(*b)-1]; *b = (*b)[:len(*b)-1]; return x }

type upper struct{ n int }

func (u *upper) Write(p []byte) (int, error) {
	u.n++
	return fmt.Print(strings.ToUpper(string(p)))
}

type Record struct {
	Base
	Name   string `json:"name"`
	hidden int
	Tags   []Name `json:"tags,omitempty"`
}

func describe(x any) string {
	switch v := x.(type) {
	case nil:
		return "nil"
	case int, int64:
		return fmt.Sprintf("integer %v", v)
	case Day:
		return "day " + v.String()
	case Shape:
		return fmt.Sprint("shape ", v.Area())
	case fmt.Stringer:
		return "stringer " + v.String()
	case error:
		return "error " + v.Error()
	case []Day, func(int) int, Op, struct{ X int }:
		return fmt.Sprintf("%T", v)
	default:
		return fmt.Sprintf("other %T", v)
	}
}

func main() {
	shapes := []Shape{Rect{2, 3}, &Circle{1}, &Rect{1, 1}}
	fmt.Println(shapes, shapes[0] == Shape(Rect{2, 3}), shapes[0] == shapes[2])
	for _, x := range []any{nil, 1, Day(1), shapes[1], time.Second, errBase, []Day{0}, Op(nil), Celsius(1),
		struct{ X int }{1}, Circle{}, Set{}} {
		fmt.Println(describe(x))
	}
	d := Derived{Base: Base{1}, day: 1, When: 2, Any: Day(0), d: time.Second, D: time.Minute}
	d.Bump()
	type plain struct {
		Base
		day  Day
		When Day
		Any  any
		d    time.Duration
		D    time.Duration
		p    *int
		e    error
	}
	p := plain{d.Base, 1, 2, Day(0), d.d, d.D, nil, nil}
	fmt.Printf("%v\n%+v\n%#v\n%v %T\n", p, p, p, &p, &p)
	fmt.Printf("%d %5v|%-5s|%q %x %6.2f %v %8.3v|%T\n", Day(1), Day(1), Day(2), Day(0), Name("hi"),
		Celsius(36.66), []Celsius{1.5}, Celsius(1.23456), []Celsius{})
	fmt.Printf("%s %d %v %[1]T %[1]v\n", Celsius(1), Name("x"), map[Day][]Rect{1: {{1, 2}}, 0: nil})
	fmt.Print(Name("a"), Name("b"), Day(1), Day(2), 3, "\n")
	fmt.Printf("%#v %#v %#v %#v %05d %*d\n", Name("a"), Set{"a": true}, []Day(nil), Celsius(2), Base{7}, Day(2), 1)
	hello, bump := d.Hello, d.Bump
	bump()
	fmt.Println(hello(), d.Hello(), Base.Hello(d.Base), Derived.Hello(d), Shape.Area(Rect{2, 2}),
		(*Rect).Area(&Rect{1, 5}))
	s := Set{}
	s.Add("x")
	fmt.Println(s, Op(func(x int) int { return x * 3 }).Twice(2), map[any]int{Day(1): 1, 1: 2}[Day(1)],
		map[Rect]int{{2, 1}: 1, {1, 2}: 2})

	var root *Node
	for _, v := range []int{5, 2, 8, 1, 9} {
		insert(&root, v)
	}
	root.Walk(func(v int) { fmt.Print(v, " ") })
	root.Kids = append(root.Kids, Node{Value: 7, Kids: []Node{{Value: 6}}})
	root.byName = map[string]*Node{"l": root.Left}
	fmt.Println(root.Kids, root.byName["l"].Left.Value, root.Left.Right == nil)
	g := Graph{[]Edge{{inner: Graph{make([]Edge, 2)}}}}
	g.edges[0].to = &g
	fmt.Println(len(g.edges[0].to.edges[0].inner.edges))

	var missing *NotFound
	err := find("k")
	fmt.Println(err, errors.As(err, &missing), missing.Key, find("nil") != nil, find("nil"),
		errors.Is(wrapped{errBase}, errBase), errors.Is(err, errBase), wrapped{errBase})

	words := ByLen{"ccc", "a", "bb"}
	sort.Sort(sort.Reverse(words))
	fmt.Println(words)
	heap.Init(&words)
	heap.Push(&words, "")
	fmt.Printf("%q %q\n", heap.Pop(&words), heap.Pop(&words))
	rects := []Rect{{3, 3}, {1, 1}}
	sort.Slice(rects, func(i, j int) bool { return rects[i].Area() < rects[j].Area() })
	queue := list.New()
	queue.PushBack(rects[0])
	fmt.Println(queue.Front().Value.(Rect).W, reflect.DeepEqual(rects, []Rect{{1, 1}, {3, 3}}))
	fmt.Fprintf(&upper{}, "to %s\n", "writer")

	text, _ := json.Marshal(map[string]any{"r": Record{Base{1}, "n", 2, []Name{"t"}}})
	var back struct{ R Record }
	fmt.Println(string(text), json.Unmarshal(text, &back), back)

	var pause time.Duration = 1500 * time.Millisecond
	double := func(d time.Duration) (twice time.Duration) { twice = d * 2; twice += d / 3; return }
	fmt.Println(pause, double(pause).Seconds(), -pause, pause > time.Second, max(pause, time.Minute),
		time.Month(3)+1, os.FileMode(0o644))
	var b strings.Builder
	fmt.Fprint(&b, 1, 2)
	b.WriteByte('!')
	fmt.Println(b.String(), Rect(struct{ W, H float64 }{1, 2}))
}
