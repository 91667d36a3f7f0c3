// The generic names of the standard library, which cells run from source of our own.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

type Node struct{ N int }
type Fault struct{ Code int }
type Timeout interface {
	error
	Timeout() bool
}

func (f *Fault) Error() string { return "fault " + strconv.Itoa(f.Code) }

func countdown(from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		defer fmt.Println("countdown ends")
		for ; from > 0 && yield(from); from-- {
		}
		if from == 0 {
			panic("lift off")
		}
	}
}

func recovered(f func()) (reason any) {
	defer func() { reason = recover() }()
	f()
	return nil
}

func main() {
	calls := 0
	size := sync.OnceValue(func() int {
		calls++
		return 32
	})
	both := sync.OnceValues(func() (Node, error) { return Node{1}, nil })
	failing := sync.OnceValue(func() int { panic("once") })
	fmt.Println(size(), size(), calls)
	fmt.Println(both())
	fmt.Println(recovered(func() { failing() }), recovered(func() { failing() }))

	var pointer atomic.Pointer[Node]
	first, second := &Node{1}, &Node{2}
	fmt.Println(pointer.Load() == nil, pointer.CompareAndSwap(first, second), pointer.CompareAndSwap(nil, first))
	fmt.Println(pointer.Swap(second).N, pointer.CompareAndSwap(second, nil), pointer.CompareAndSwap(nil, first))

	wrapped := fmt.Errorf("outer: %w", errors.Join(os.ErrExist, &Fault{3}))
	fmt.Println(errors.AsType[*Fault](wrapped))
	fmt.Println(errors.AsType[*strconv.NumError](wrapped))
	fmt.Println(errors.AsType[Timeout](wrapped))
	_, parseError := strconv.Atoi("x")
	fmt.Println(errors.AsType[*strconv.NumError](parseError))

	fmt.Println(rand.N(1), rand.N(time.Duration(1)), recovered(func() { rand.N(0) }))
	fmt.Println(reflect.TypeFor[int](), reflect.TypeFor[error](), reflect.TypeFor[func(int) string]())
	fmt.Println(reflect.TypeAssert[int](reflect.ValueOf(4)))

	next, stop := iter.Pull(countdown(3))
	fmt.Println(next())
	fmt.Println(next())
	stop()
	fmt.Println(next())
	next, _ = iter.Pull(countdown(1))
	fmt.Println(next())
	fmt.Println(recovered(func() { next() }))
	_, stop = iter.Pull(countdown(1))
	stop()
	nextPair, stop := iter.Pull2(slices.All([]string{"a"}))
	fmt.Println(nextPair())
	fmt.Println(nextPair())
	stop()

	byLength := func(a, b string) int { return cmp.Compare(len(a), len(b)) }
	fmt.Println(slices.SortedStableFunc(strings.FieldsSeq("bb a cc d"), byLength))
	fmt.Println(slices.CompareFunc([]string{"a"}, []string{"b", "c"}, byLength), cap(slices.Grow([]int{1}, 9)) >= 10)
	fmt.Println(maps.EqualFunc(map[int]string{1: "a"}, map[int]string{1: "A"}, strings.EqualFold))
}
