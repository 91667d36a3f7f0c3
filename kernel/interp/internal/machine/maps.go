package machine

// A map of a cell is a real Go map. An access first puts the map, the key and
// the element in slots of the frame. A few everyday types of map then use them
// directly, and all others by reflection.

import (
	"reflect"
	"unsafe"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// An entry is the slots of one access to a map.
type entry struct{ table, key, element slot }

// A mapKind accesses the maps of some layouts.
type mapKind interface {
	// getter returns code that fills the element, and reports whether the key was there.
	getter(e entry) func(*Frame) bool
	setter(e entry) Action
}

var everydayMaps = map[reflect.Type]mapKind{
	reflect.TypeFor[map[int]int]():        typedMap[int, int]{},
	reflect.TypeFor[map[int]bool]():       typedMap[int, bool]{},
	reflect.TypeFor[map[int]float64]():    typedMap[int, float64]{},
	reflect.TypeFor[map[int]string]():     typedMap[int, string]{},
	reflect.TypeFor[map[string]int]():     typedMap[string, int]{},
	reflect.TypeFor[map[string]bool]():    typedMap[string, bool]{},
	reflect.TypeFor[map[string]float64](): typedMap[string, float64]{},
	reflect.TypeFor[map[string]string]():  typedMap[string, string]{},
}

func mapKindOf(t reflect.Type) mapKind {
	if kind, ok := everydayMaps[t]; ok {
		return kind
	}
	return reflectedMap{}
}

type typedMap[K comparable, V any] struct{}

//go:noinline
func (typedMap[K, V]) getter(e entry) func(*Frame) bool {
	return func(f *Frame) bool {
		table := *(*map[K]V)(f.at(e.table.offset))
		element, found := table[*(*K)(f.at(e.key.offset))]
		*(*V)(f.at(e.element.offset)) = element
		return found
	}
}

//go:noinline
func (typedMap[K, V]) setter(e entry) Action {
	return func(f *Frame) {
		table := *(*map[K]V)(f.at(e.table.offset))
		table[*(*K)(f.at(e.key.offset))] = *(*V)(f.at(e.element.offset))
	}
}

type reflectedMap struct{}

func (reflectedMap) getter(e entry) func(*Frame) bool {
	return func(f *Frame) bool {
		element := f.reflected(e.table).MapIndex(f.hashable(e.key))
		if element.IsValid() {
			f.reflected(e.element).Set(element)
		} else {
			f.reflected(e.element).SetZero()
		}
		return element.IsValid()
	}
}

func (reflectedMap) setter(e entry) Action {
	return func(f *Frame) { f.reflected(e.table).SetMapIndex(f.hashable(e.key), f.reflected(e.element)) }
}

// hashable returns a key, unless it is an interface whose value cannot be one.
func (f *Frame) hashable(key slot) reflect.Value {
	v := f.reflected(key)
	if v.Kind() == reflect.Interface {
		if t := dynamic.TypeOf(v.Interface()); t != nil && !t.Comparable {
			f.throw(f.pos, runtimeError("runtime error: hash of unhashable type "+t.Name))
		}
	}
	return v
}

// exclusively runs an access to a map. Go ends the whole process when two
// goroutines use one map at once, so from the first goroutine on they take turns.
func (m *Machine) exclusively(access func()) {
	if m.threaded.Load() {
		m.mapMutex.Lock()
		defer m.mapMutex.Unlock()
	}
	access()
}

// entry returns the slots for table[key], and the action that fills the first two.
func (b *Builder) entry(table, key Value) (entry, Action) {
	tableSlot, fillTable := b.spill(table)
	keySlot, fillKey := b.spill(key)
	return entry{table: tableSlot, key: keySlot}, func(f *Frame) {
		fillTable(f)
		fillKey(f)
	}
}

// MapLookup is table[key]. The action sets the element, and whether it was found.
func (b *Builder) MapLookup(table, key Value) (action Action, element, found Value) {
	e, fill := b.entry(table, key)
	e.element = b.temporary(table.Type.Elem())
	foundSlot := b.temporary(boolType)
	m, get := b.machine, mapKindOf(table.Type).getter(e)
	action = func(f *Frame) {
		fill(f)
		m.exclusively(func() { *(*bool)(f.at(foundSlot.offset)) = get(f) })
	}
	return action, inSlot(e.element), inSlot(foundSlot)
}

// MapSet is table[key] = element.
func (b *Builder) MapSet(table, key, element Value) Action {
	e, fill := b.entry(table, key)
	elementSlot, fillElement := b.spill(element)
	e.element = elementSlot
	m, set := b.machine, mapKindOf(table.Type).setter(e)
	return func(f *Frame) {
		fill(f)
		fillElement(f)
		m.exclusively(func() { set(f) })
	}
}

// MapDelete is the builtin delete.
func (b *Builder) MapDelete(table, key Value) Action {
	e, fill := b.entry(table, key)
	m := b.machine
	return func(f *Frame) {
		fill(f)
		m.exclusively(func() { f.reflected(e.table).SetMapIndex(f.hashable(e.key), reflect.Value{}) })
	}
}

// Clear is the builtin clear, of a map or a slice.
func (b *Builder) Clear(v Value) Action {
	m, collection := b.machine, b.reflected(v)
	return func(f *Frame) { m.exclusively(collection(f).Clear) }
}

// MakeMap is the builtin make. The size may be nil.
func (b *Builder) MakeMap(t reflect.Type, size *Value) Value {
	const largestHint = 1 << 16 // the size is only a hint, and must not take the memory at once
	hint := b.optionalInt(size)
	return computed(t, func(f *Frame) unsafe.Pointer {
		return reflect.MakeMapWithSize(t, min(max(hint(f, 0), 0), largestHint)).UnsafePointer()
	})
}

// MapLiteral builds a map of layout t from keys and their elements.
func (b *Builder) MapLiteral(t reflect.Type, keys, elements []Value) Value {
	// All entries go through the same slots, however many there are.
	table := inSlot(b.temporary(t))
	key := inSlot(b.temporary(t.Key()))
	element := inSlot(b.temporary(t.Elem()))
	set := b.MapSet(table, key, element)
	actions := []Action{Assign(table, b.MakeMap(t, nil))}
	for i := range keys {
		actions = append(actions, Assign(key, keys[i]), Assign(element, elements[i]), set)
	}
	return After(actions, table)
}

// A MapRange is an iteration over a map.
type MapRange struct {
	Start        Action
	Next         Value // moves to the next entry, and tells whether there is one
	Key, Element Value
}

// RangeMap returns an iteration over a map.
func (b *Builder) RangeMap(table Value) MapRange {
	// The iterator looks at the map through a slot, which nothing else may change.
	tableSlot := b.temporary(table.Type)
	iteratorSlot := b.temporary(reflect.TypeFor[*reflect.MapIter]())
	key, element := b.temporary(table.Type.Key()), b.temporary(table.Type.Elem())
	m, fill := b.machine, Assign(inSlot(tableSlot), table)
	start := func(f *Frame) {
		fill(f)
		*(**reflect.MapIter)(f.at(iteratorSlot.offset)) = f.reflected(tableSlot).MapRange()
	}
	next := func(f *Frame) (found bool) {
		iterator := *(**reflect.MapIter)(f.at(iteratorSlot.offset))
		m.exclusively(func() {
			found = iterator.Next()
			if found {
				f.reflected(key).SetIterKey(iterator)
				f.reflected(element).SetIterValue(iterator)
			}
		})
		return found
	}
	return MapRange{Start: start, Next: plain(next), Key: inSlot(key), Element: inSlot(element)}
}
