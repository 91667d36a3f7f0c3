package halt

import (
	"reflect"
	"sync"
)

// An interpreted function reaches compiled code as a plain Go function, which
// has no place for a run. So the interpreter offers, beside that function, a way
// to make a twin of it that counts its steps against a given run.

// offers maps a function to the maker of its twins. Go cannot compare functions,
// but two reflect.Values are equal when they hold the very same one.
var offers sync.Map

// Offer says that twin makes a copy of function that counts its steps against a
// run. The offer holds until withdraw is called.
func Offer(function any, twin func(*Run) reflect.Value) (withdraw func()) {
	key := reflect.ValueOf(function)
	offers.Store(key, twin)
	return func() { offers.Delete(key) }
}

// Govern returns a function that does what the given one does, within the run's
// limits. Compiled code takes no steps, and is returned as it is.
func (r *Run) Govern(function reflect.Value) reflect.Value {
	twin, offered := offers.Load(reflect.ValueOf(function.Interface()))
	if !offered {
		return function
	}
	return twin.(func(*Run) reflect.Value)(r)
}
