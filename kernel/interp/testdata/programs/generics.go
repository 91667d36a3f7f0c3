package main

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
)

type Number interface{ ~int | ~float64 | ~uint8 }
type Meters float64

func Sum[T Number](xs ...T) (total T) {
	for _, x := range xs {
		total += x * 2 / 2
	}
	return total + T(1) - 1
}

func Map[T, U any](xs []T, f func(T) U) (out []U) {
	for _, x := range xs {
		out = append(out, f(x))
	}
	return
}

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(x T) { s.items = append(s.items, x) }
func (s *Stack[E]) Pop() (E, bool) {
	var zero E
	if len(s.items) == 0 {
		return zero, false
	}
	x := s.items[len(s.items)-1]
	s.items = s.items[:len(s.items)-1]
	return x, true
}

type Pair[K comparable, V any] struct {
	Key   K
	Value V
}

func (p Pair[K, V]) String() string { return fmt.Sprintf("%v=%v", p.Key, p.Value) }

type List[T any] struct {
	next  *List[T]
	value T
}

func (l *List[T]) All() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for i := 0; l != nil && yield(i, l.value); i++ {
			l = l.next
		}
	}
}

func Join[T fmt.Stringer](xs []T) (text string) {
	type item struct{ x T }
	for _, x := range xs {
		text += item{x}.x.String() + ";"
	}
	return
}

func count(yield func(int) bool) {
	defer fmt.Print("end ")
	for i := 0; yield(i); i++ {
	}
}

func firstOver(limit int) int {
rows:
	for i := range count {
		defer fmt.Print(i, " ")
		for j := range count {
			if j > i {
				continue rows
			}
			if i*j > limit {
				return i*10 + j
			}
		}
	}
	return -1
}

func main() {
	fmt.Printf("%v %v %T %v\n", Sum(1, 2), Sum[Meters](1.5, 2), Sum[Meters](), Sum[uint8](200, 100))
	fmt.Printf("%q\n", Map([]int{1, 2}, strconv.Itoa))
	var s Stack[Pair[string, int]]
	s.Push(Pair[string, int]{"a", 1})
	fmt.Printf("%T %v\n", s, s)
	fmt.Println(s.Pop())
	fmt.Println(s.Pop())
	for i, v := range (&List[string]{&List[string]{nil, "b"}, "a"}).All() {
		fmt.Println(i, v)
	}
	fmt.Println(Join([]Pair[int, bool]{{1, true}}), firstOver(3))

	xs := []int{5, 2, 8, 2, 2, 9}
	sorted := slices.Clone(xs)
	slices.Sort(sorted)
	fmt.Println(sorted, slices.Index(xs, 8), slices.Contains(xs, 3), slices.Max(xs), slices.Min(xs),
		slices.IsSorted(xs), slices.Equal(xs, xs), slices.Compare(xs, sorted))
	fmt.Println(slices.BinarySearch(sorted, 6))
	fmt.Println(slices.Compact(sorted), sorted, slices.Clone([]int(nil)) == nil)
	xs = slices.Insert(xs, 1, 7, 7)
	xs = slices.Delete(xs, 0, 2)
	slices.Reverse(xs)
	fmt.Println(xs, slices.Concat(xs, xs[:1]), slices.Repeat(xs[:1], 2), slices.Collect(slices.Chunk(xs, 4)))
	var ties []Pair[int, int]
	for i := range 40 {
		ties = append(ties, Pair[int, int]{i * 7 % 5, i})
	}
	byKey := func(a, b Pair[int, int]) int { return cmp.Compare(a.Key, b.Key) }
	fmt.Println(slices.MinFunc(ties, byKey), slices.MaxFunc(ties, byKey))
	slices.SortFunc(ties, byKey)
	fmt.Println(ties)
	ages := map[string]int{"b": 2, "a": 1, "c": 3}
	clone := maps.Clone(ages)
	maps.DeleteFunc(clone, func(_ string, v int) bool { return v == 2 })
	fmt.Println(slices.Sorted(maps.Keys(ages)), slices.Sorted(maps.Values(clone)), maps.Equal(ages, clone),
		cmp.Or("", "x"))
}
