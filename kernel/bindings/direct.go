package bindings

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/kernel/internal/procedure"
	"github.com/warpbook/warpbook/kernel/interp"
)

func init() {
	procedure.Register[sim.Thread]()
	const charts = "github.com/warpbook/warpbook/charts"
	for _, name := range []string{charts + ".Explore", charts + ".Choice", "(*" + charts + ".Explorer).At"} {
		procedure.RegisterBoxKeeper(name)
	}
	for name := range Direct() {
		if strings.HasSuffix(name, ").Get") {
			procedure.RegisterInert(name)
		}
	}
}

// Direct returns the calls that a simulated kernel makes most. Through these
// they are fast, and the simulator learns the cell and line of each.
func Direct() map[string]interp.Direct {
	calls := map[string]interp.Direct{}
	add[*sim.Thread](calls, "SyncThreads", func(site *sim.Site) interp.Call {
		return interp.Proc1(func(t *sim.Thread) { t.At(site).SyncThreads() })
	})
	addBuffer(calls, "SharedFloat32s", (*sim.Thread).SharedFloat32s)
	addBuffer(calls, "SharedFloat64s", (*sim.Thread).SharedFloat64s)
	addBuffer(calls, "SharedInt32s", (*sim.Thread).SharedInt32s)
	addBuffer(calls, "SharedUint32s", (*sim.Thread).SharedUint32s)
	addBuffer(calls, "SharedInts", (*sim.Thread).SharedInts)
	addBuffer(calls, "SharedBytes", (*sim.Thread).SharedBytes)
	spellOutCommonest(calls)
	return calls
}

// spellOutCommonest replaces the calls that most kernels spend their time in. Generic code
// reaches each method through a table, and these inline what they can.
func spellOutCommonest(calls map[string]interp.Direct) {
	add[*sim.Float32s](calls, "Get", func(site *sim.Site) interp.Call {
		return interp.Func2(func(b *sim.Float32s, i int) float32 { return b.At(site).Get(i) })
	})
	add[*sim.Float32s](calls, "Set", func(site *sim.Site) interp.Call {
		return interp.Proc3(func(b *sim.Float32s, i int, value float32) { b.At(site).Set(i, value) })
	})
}

// add makes a method of the pointer type P direct, with one site for each call expression.
func add[P any](calls map[string]interp.Direct, method string, call func(*sim.Site) interp.Call) {
	t := reflect.TypeFor[P]().Elem()
	calls[fmt.Sprintf("(*%s.%s).%s", t.PkgPath(), t.Name(), method)] = func(source string, line int) interp.Call {
		return interp.Quoting(func(text string) interp.Call {
			return call(&sim.Site{Source: source, Line: line, Text: text})
		})
	}
}

type buffer[B, T any] interface {
	At(*sim.Site) B
	Get(int) T
	Set(int, T)
	AtomicAdd(int, T) T
	AtomicMin(int, T) T
	AtomicMax(int, T) T
	AtomicExch(int, T) T
	AtomicCAS(int, T, T) T
}

// addBuffer makes the accesses to one type of buffer direct, and the method of a
// thread that declares a shared one.
func addBuffer[B buffer[B, T], T any](
	calls map[string]interp.Direct,
	sharedName string,
	shared func(*sim.Thread, string, int) B,
) {
	add[*sim.Thread](calls, sharedName, func(*sim.Site) interp.Call { return interp.Func3(shared) })
	add[B](calls, "Get", func(site *sim.Site) interp.Call {
		return interp.Func2(func(b B, i int) T { return b.At(site).Get(i) })
	})
	add[B](calls, "Set", func(site *sim.Site) interp.Call {
		return interp.Proc3(func(b B, i int, value T) { b.At(site).Set(i, value) })
	})
	add[B](calls, "AtomicCAS", func(site *sim.Site) interp.Call {
		return interp.Func4(func(b B, i int, compare, value T) T { return b.At(site).AtomicCAS(i, compare, value) })
	})
	atomics := map[string]func(B, int, T) T{
		"AtomicAdd":  B.AtomicAdd,
		"AtomicMin":  B.AtomicMin,
		"AtomicMax":  B.AtomicMax,
		"AtomicExch": B.AtomicExch,
	}
	for name, atomic := range atomics {
		add[B](calls, name, func(site *sim.Site) interp.Call {
			return interp.Func3(func(b B, i int, value T) T { return atomic(b.At(site), i, value) })
		})
	}
}
