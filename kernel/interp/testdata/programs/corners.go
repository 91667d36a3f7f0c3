package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"math/bits"
	"math/rand"
	"sort"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
)

type Flags uint8

const (
	Read Flags = 1 << iota
	Write
	_
	Run
)

type Matrix [2][2]float64
type Truth bool
type Alias = struct {
	X, _ int
}
type Code int
type Counter struct {
	n  int
	fn func(*Counter) int
}
type Greeter interface{ Greet(names ...string) string }
type English struct{}
type Loud struct{ Greeter }
type Expr interface{ Eval() int }
type Num int
type Add struct{ L, R Expr }
type Bytes []byte

func (n Num) Eval() int                       { return int(n) }
func (a Add) Eval() int                       { return a.L.Eval() + a.R.Eval() }
func (English) Greet(names ...string) string  { return "hi " + strings.Join(names, ",") }
func (c Code) Error() string                  { return "code " + strconv.Itoa(int(c)) }
func (m *Matrix) Scale(k float64)             { m[0][0] *= k }
func (c *Counter) Inc() *Counter              { c.n++; return c }
func (n *Num) Double()                        { *n *= 2 }
func divmod(a, b int) (int, int)              { return a / b, a % b }
func both() (Num, error)                      { return 1, Code(2) }
func widen() (Expr, any)                      { return both() }
func nothing(_ int, _ string) (_ int, _ bool) { return }
func escape(n int) *int                       { n++; return &n }
func named() (n int, p *int)                  { p = &n; n = 4; return }
func shadow() (x int) {
	if x := 3; x > 0 {
		return x * 2
	}
	return
}
func even(n int) bool { return n == 0 || odd(n-1) }
func odd(n int) bool  { return n != 0 && even(n-1) }
func apply(p *int)    { defer func() { fmt.Println(recover(), *p) }(); *p++; panic(Code(7)) }

func main() {
	a, b := escape(1), escape(5)
	_, c := named()
	named()
	fmt.Println(*a, *b, *c, shadow(), even(10), Read|Run, ^Write, Run&^Read)
	apply(a)
	fmt.Println(widen())
	fmt.Println(nothing(1, ""))
	var t Truth = *a < *b
	fmt.Printf("%v %T %t\n", t, !t, t && true)
	m := Matrix{{1, 2}}
	m.Scale(3)
	n := Num(2)
	n.Double()
	counter := Counter{fn: func(c *Counter) int { return c.n * 2 }}
	fmt.Println(m, m == Matrix{{3, 2}}, n, counter.Inc().Inc().fn(&counter), Loud{English{}}.Greet("a", "b"),
		Greeter(Loud{English{}}).Greet())
	var tree Expr = Add{Num(1), Add{Num(2), Num(3)}}
	fmt.Printf("%d %v %+v %#v %v\n", tree.Eval(), tree, tree, tree, tree == Add{Num(1), Add{Num(2), Num(3)}})
	fmt.Printf("%v %v %s %x %q %v\n", Alias{1, 2} == Alias{1, 3}, Bytes("a"), Bytes("a"), Bytes("a"), []Code{1},
		struct{}{})
	var code Code
	fmt.Println(errors.As(errors.Join(io.EOF, fmt.Errorf("%w", Code(3))), &code), code, errors.Is(Code(1), Code(1)))
	switch err := error(code); err {
	case nil, io.EOF:
	case Code(3):
		fmt.Println("three")
	}

	const huge = 1 << 100
	var small int8 = -128
	var shift uint = 33
	x, y := divmod(-7, 2)
	var f32 float32 = 16777216
	fmt.Println(huge>>98, float32(huge), small/-1, -small, int32(1)<<shift, 1.0<<3, x, y, f32+1, uint8(small),
		'a'+1, string(rune(x)), len([3]int{}), 5/2.0, math.MaxFloat64, math.SmallestNonzeroFloat64)
	var i64 int64 = 1<<shift + 1
	var iface any = 1 << shift
	fmt.Println(i64, iface, float64(i64)/3, int(f32/3), uint64(math.MaxUint64), bits.OnesCount(uint(i64)), x*4,
		x/4, x%4, x/3, x%3, x*3)

	var pointers []*[1]int
	var closures []func() string
	for i := range 2 {
		var box [1]int
		box[0] = i
		pointers = append(pointers, &box)
		switch v := any(strconv.Itoa(i)).(type) {
		case string:
			closures = append(closures, func() string { v += "!"; return v })
		}
	}
	fmt.Println(*pointers[0], *pointers[1], closures[0](), closures[1](), closures[0]())
	var fib func(int) int
	memo := map[int]int{}
	fib = func(n int) int {
		if v, ok := memo[n]; ok || n < 2 {
			return max(v, n&1*(2-min(n, 2)))
		}
		memo[n] = fib(n-1) + fib(n-2)
		return memo[n]
	}
	fmt.Println(fib(50))
	seen := map[[2]int]struct{}{{1, 2}: {}}
	for key := range seen {
		delete(seen, key)
	}
	var key string
	var values [2]int
	for key, values[1] = range map[string]int{"k": 5} {
	}
	var ok Truth
	values[0], ok = map[int]int{1: 2}[1]
	nested := map[string]map[string][]int{"a": {"b": {1}}}
	nested["a"]["b"] = append(nested["a"]["b"], 2)
	people := []*struct{ Age int }{{3}, {1}}
	sort.Slice(people, func(i, j int) bool { return people[i].Age < people[j].Age })
	fmt.Println(len(seen), key, values, ok, nested, nested["z"]["z"] == nil, people[0], *people[1])
	var grown []int
	for range 600 {
		grown = append(grown, 1)
	}
	head := grown[:2]
	head = append(head, 9)
	clear(head[:1])
	fmt.Println(grown[:4], cap(grown), append([]int(nil)) == nil, append([]int{}, nil...) == nil,
		[]byte(nil) == nil, []byte("") == nil)

	var buffer bytes.Buffer
	w := tabwriter.NewWriter(&buffer, 0, 0, 1, '.', 0)
	fmt.Fprintln(w, "a\tbb\t", n)
	w.Flush()
	var reader io.Reader = &buffer
	_, writes := reader.(io.Writer)
	_, sized := reader.(interface{ Len() int })
	for scanner := bufio.NewScanner(reader); scanner.Scan(); {
		fmt.Println(scanner.Text(), writes, sized)
	}
	fmt.Sscanf("12 34", "%d %d", &x, &n)
	fmt.Println(x, n, rand.New(rand.NewSource(1)).Intn(100), new(big.Int).Lsh(big.NewInt(1), 80),
		strings.Map(func(r rune) rune { return r + 1 }, "ab"))
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	<-ctx.Done()
	var once sync.Once
	do := once.Do
	do(func() {
		fmt.Println(ctx.Err(), time.Date(2020, time.May, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(x)*time.Hour))
	})
	do(nil)
}
