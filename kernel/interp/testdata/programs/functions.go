// Function values cross to compiled code and back, and frames are used again and again.
package main

import (
	"fmt"
	"reflect"
	"sort"
	"strings"
	"sync"
)

type State func(n int) State
type Stack []int
type Closer interface{ Close() }
type Job struct {
	Name string
	Run  func() int
}
type Wide struct {
	Values [100]int
	Label  string
}

func (s *Stack) Push(n int) { *s = append(*s, n) }

func even(n int) State {
	fmt.Print("even ")
	return odd
}

func odd(n int) State {
	fmt.Print("odd ")
	return nil
}

func recovered(f func()) (reason any) {
	defer func() { reason = recover() }()
	f()
	return nil
}

// Each of these would show what an earlier call left in its frame.
func named(set bool) (n int, s []int) {
	if set {
		n, s = 1, []int{1}
	}
	return
}

func unnamed(fail bool) int {
	defer func() { recover() }()
	if fail {
		panic(0)
	}
	return 7
}

func address(n int) *int { return &n }

func widen(w Wide) Wide {
	w.Values[99]++
	return w
}

var keptYields []func() bool

func tagged(tag string) (result string) {
	defer func() {
		recover()
		keptYields[0]()
		result = tag
	}()
	for range func(yield func() bool) {
		keptYields = append(keptYields, yield)
		panic(0)
	} {
		tag += "!"
	}
	return ""
}

func zero[T ~int | ~complex128 | ~float32]() T { return T(1) }

func step(name string) func(int, int) {
	fmt.Print(name, " ")
	return func(int, int) {}
}

func pair(name string) (int, int) {
	fmt.Print(name, " ")
	return 0, 0
}

func main() {
	for state := State(even); state != nil; state = state(0) {
	}
	fmt.Println(named(true))
	fmt.Println(named(false))
	fmt.Println(unnamed(false), unnamed(true))
	one, two := address(1), address(2)
	fmt.Println(*one, *two, widen(widen(Wide{Label: "w"})).Values[99], zero[complex128](), zero[float32]())
	func() {
		var stack Stack
		stack.Push(1)
		fmt.Println(stack)
	}()

	made := 0
	pool := sync.Pool{New: func() any {
		made++
		return Job{Name: "new"}
	}}
	fmt.Println(pool.Get().(Job).Name, pool.New().(Job).Name, made)
	pool.New = nil
	fmt.Println(pool.Get(), pool.New == nil)

	upper := strings.ToUpper
	var held any = upper
	fmt.Println(held.(func(string) string)("a"), strings.Map(func(r rune) rune { return r + 1 }, "HAL"))
	fmt.Printf("%T %T %v\n", held, State(even), reflect.TypeOf(address))
	fmt.Println(reflect.ValueOf(address).Call([]reflect.Value{reflect.ValueOf(5)})[0].Elem())

	jobs := []Job{{"b", func() int { return 2 }}, {"a", func() int { return 1 }}}
	sort.Slice(jobs, func(i, j int) bool { return jobs[i].Run() < jobs[j].Run() })
	fmt.Println(jobs[0].Name, jobs[0].Run(), reflect.DeepEqual(jobs[0], jobs[0]), reflect.DeepEqual(Job{}, Job{}))
	fmt.Println(recovered(func() { fmt.Println(held == held) }))
	fmt.Println(recovered(func() { fmt.Println(map[any]int{}[Stack{}] + len(map[any]int{Stack{}: 1})) }) != nil)
	fmt.Println(recovered(func() { fmt.Println([1]any{jobs[0]} == [1]any{jobs[0]}) }) != nil)
	fmt.Println(recovered(func() { fmt.Println([1]any{held} == [1]any{held}) }) != nil)

	for line := range strings.Lines("x\ny\nz\n") {
		if line == "y\n" {
			break
		}
		fmt.Print(line)
	}
	fmt.Println(recovered(func() {
		for range func(yield func() bool) { _, _ = yield(), yield() } {
			break
		}
	}))

	fmt.Println(tagged("a"), tagged("b"))
	var kept func() bool
	fmt.Println(recovered(func() {
		defer func() {
			for range func(yield func() bool) { yield() } {
				fmt.Println("a loop's body recovers", recover())
			}
		}()
		for range func(yield func() bool) {
			kept = yield
			panic("in an iterator")
		} {
			fmt.Println("a yield that was kept")
		}
	}))
	fmt.Println(recovered(func() { kept() }) != nil, min(5, made, 3, 4, 2), max(made, 7, 2))

	step("function")(pair("arguments"))
	fmt.Println(recovered(func() {
		var closer Closer
		defer closer.Close()
		fmt.Println("not reached")
	}))
	fmt.Println(recovered(func() {
		defer func() { defer recover() }()
		panic("recovered by a deferred recover")
	}))

	counts := map[int]int{}
	var missing *int
	fmt.Println(recovered(func() { counts[1], *missing = 1, 2 }), counts)
}
