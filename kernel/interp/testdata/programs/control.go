package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

var late = early + offset()
var early = 2
var counter int

func offset() int { return early * 10 }
func next() int   { counter++; return counter }
func init()       { counter = 100 }

func try(name string, f func()) {
	defer func() {
		r := recover()
		_, isRuntime := r.(runtime.Error)
		fmt.Println(name, r, isRuntime)
	}()
	f()
}

func helper() any { return recover() }

type guard struct{}

func (guard) Stop() { fmt.Println("method recovered", recover()) }

func nested() (err error) {
	defer func() { err = fmt.Errorf("%v after %w", recover(), err) }()
	defer func() { err = errors.New("inner"); fmt.Println(helper()); panic("second") }()
	panic("first")
}

func deferred() (n int) {
	m, c := map[int]int{1: 1}, make(chan int)
	defer func() { n *= 2; _, open := <-c; fmt.Println(m, open) }()
	defer close(c)
	defer delete(m, 1)
	x := 1
	defer fmt.Println("x was", x)
	x++
	var s interface{ Stop() } = guard{}
	defer s.Stop()
	n = 21
	panic(fmt.Errorf("e%d", x))
}

func pair() (int, string)            { return next(), "s" }
func sum(first int, more ...any) int { return first + len(more) }

func jumps(n int) (out []func() int) {
	i := 0
again:
	if i >= n {
		goto done
	}
	{
		j := i * i
		out = append(out, func() int { j++; return j })
	}
	i++
	goto again
done:
	return
}

func main() {
	fmt.Println(late, counter, next(), counter)
	var none []int
	var p *struct{ x int }
	var f func(int) int
	var m map[string]int
	var e error
	zero, minus, s := 0, -1, []int{1, 2, 3}
	try("index", func() { _ = none[5] })
	try("negative", func() { s[minus]++ })
	try("slice", func() { _ = s[2:zero] })
	try("capacity", func() { _ = s[:zero+9] })
	try("string", func() { _ = "abc"[zero+4:] })
	try("nil", func() { p.x = 1 })
	try("func", func() { f(1) })
	try("method", func() { _ = e.Error() })
	try("map", func() { m["a"] = 1 })
	try("divide", func() { _ = 1 / zero })
	try("shift", func() { _ = 1 << minus })
	try("assert", func() { _ = any("s").(int) })
	try("assert2", func() { _ = any(1).(error) })
	try("make", func() { _ = make([]int, minus) })
	try("closed", func() { c := make(chan int); close(c); c <- 1 })
	try("compare", func() { _ = any(s) == any(s) })
	try("nothing", func() {})
	fmt.Println(nested(), deferred(), sum(pair()), sum(1, nil), sum(1, nil...))
	for _, f := range jumps(3) {
		fmt.Print(f(), f(), " ")
	}

	i := 0
	i, s[i] = 1, 9
	s[next()%3] += next()
	s[0], s[1], s[2] = s[2], s[0], s[1]
	s = append(s[:0], s[2], s[0])
	grow := func() int { s = append(s, 7); i = 50; return 1 }
	i += grow()
	fmt.Println(i, len(s), grow(), s, s[1:2:3], cap(s[1:2:3]), [2]int(s), *(*[1]int)(s))
	table := map[string][]int{"a": {1}}
	table["a"][0]++
	points := map[int]*[2]int{1: {3, 4}}
	points[1][1] <<= 2
	grid := [...][2]int{2: {1, 2}, {3}}
	for i, row := range &grid {
		grid[3][1] = i + row[0]
	}
	fmt.Println(table, *points[1], grid, len(grid), append([]byte("a"), "bc"...), []rune("é"),
		copy(make([]byte, 2), "xyz"))
	negativeZero := math.Copysign(0, -1)
	z := complex(1, float32(2))
	fmt.Println(negativeZero+0, negativeZero*1, -float64(zero), min(negativeZero, 0), max(math.NaN(), 1), z*z,
		real(z), imag(z/2), *new(7))
	func(wide uint64) {
		func() { func() { func() { wide++; fmt.Println(wide) }() }() }()
	}(1 << 63)

outer:
	for i := range 4 {
		switch x := i * 2; {
		case x == 0:
			continue
		default:
			fmt.Print("d")
			fallthrough
		case x == 100:
			for {
				select {
				default:
					if i == 3 {
						break outer
					}
					continue outer
				}
			}
		}
	}
	for i, r := range "a\xffé" {
		fmt.Print(i, r, " ")
	}
	for line := range strings.Lines("x\ny") {
		fmt.Printf("%q", line)
	}

	var wg sync.WaitGroup
	var shared struct {
		sync.Mutex
		total int
	}
	var hits atomic.Int64
	results := make(chan int, 8)
	work := func(n int, out chan<- int) {
		defer wg.Done()
		shared.Lock()
		defer shared.Unlock()
		shared.total += n
		out <- n * n
	}
	for n := 0; n < 4; n++ {
		wg.Add(1)
		go work(n, results)
		wg.Go(func() { hits.Add(int64(n)) })
	}
	wg.Wait()
	close(results)
	total := 0
	for done := false; !done; {
		select {
		case v, ok := <-results:
			total, done = total+v, !ok
		case <-time.After(time.Minute):
		}
	}
	fmt.Println(total, shared.total, hits.Load())
}
