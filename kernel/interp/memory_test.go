package interp_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

// A watcher runs cells, in which test.Watched() returns a value that it can tell is freed.
type watcher struct {
	t      *testing.T
	interp *interp.Interp
	out    *output
	values []weak.Pointer[[1024]byte]
}

func newWatcher(t *testing.T) *watcher {
	w := &watcher{t: t, out: &output{}}
	watched := func() *[1024]byte {
		value := new([1024]byte)
		w.values = append(w.values, weak.Make(value))
		return value
	}
	testPackage := link.Package{Path: "test", Name: "test", Symbols: func() map[string]link.Symbol {
		return map[string]link.Symbol{"Watched": {Func: watched}}
	}}
	w.interp = interp.New(interp.Options{Packages: append(bindings.Packages(), testPackage), Stdout: w.out})
	w.run(`import ("fmt"; "slices"; "test")`)
	return w
}

func (w *watcher) run(cells ...string) {
	w.t.Helper()
	for _, source := range cells {
		if err := w.interp.Eval(w.t.Context(), "cell", source); err != nil {
			w.t.Fatal(err)
		}
	}
}

func (w *watcher) alive() (count int) {
	for range 3 { // idle frames wait in a sync.Pool, which takes two collections to empty
		runtime.GC()
	}
	for _, value := range w.values {
		if value.Value() != nil {
			count++
		}
	}
	runtime.KeepAlive(w.interp)
	return count
}

func TestAVariableThatIsDeclaredAgainWithAnotherTypeIsFreed(t *testing.T) {
	// Each cell is run several times, with another number for #.
	for name, cell := range map[string]string{
		"alone":         `data := [#]any{test.Watched()}`,
		"by a function": `data := [#]any{test.Watched()}; func size() [#]int { _ = data; return [#]int{} }; size()`,
		"by a closure":  `data := [#]any{test.Watched()}; get := func() [#]any { return data }; get()`,
		"by a generic":  `data := [#]any{test.Watched()}; func get[T any]() any { return data }; get[int]()`,
		"by a method": `type T [#]int; data := [#]any{test.Watched()}
			func (T) String() string { return fmt.Sprint(len(data)) }
			fmt.Sprint(T{}, slices.Clone([]T{{}}))`,
	} {
		t.Run(name, func(t *testing.T) {
			w := newWatcher(t)
			for i := 1; i <= 5; i++ {
				w.run(strings.ReplaceAll(cell, "#", fmt.Sprint(i)))
			}
			if alive := w.alive(); alive != 1 {
				t.Errorf("%d values are alive, and only the last is in use", alive)
			}
		})
	}
}

func TestWhatAFailedCellDeclaredAgainIsFreed(t *testing.T) {
	w := newWatcher(t)
	w.run(`data := 1`)
	if w.interp.Eval(t.Context(), "cell", `data := test.Watched(); panic(0)`) == nil {
		t.Fatal("the cell did not fail")
	}
	if w.alive() != 0 {
		t.Error("its value is alive")
	}
}

func TestWhatEarlierCodeCanStillReachIsKept(t *testing.T) {
	w := newWatcher(t)
	w.run(
		`a, b, c := test.Watched(), test.Watched(), test.Watched()
		a[0], b[0], c[0] = 1, 2, 3
		type T int
		type Holder[E any] struct{ inner T }
		func (T) String() string { return fmt.Sprint(c[0]) }
		func plain() byte { return a[0] }
		func generic[E any]() byte { return b[0] }
		var holder Holder[int]
		var boxed any = T(0)`,
		`a, b, c := "", "", ""
		type T string
		type Holder int
		func (T) String() string { return "new" }`,
	)
	if alive := w.alive(); alive != 3 {
		t.Errorf("%d values are alive, and 3 are in use", alive)
	}
	w.run(`fmt.Println(plain(), generic[string](), holder.inner.String(), boxed, boxed == any(holder.inner))`)
	testenv.Says(t, w.out.take(), "1 2 3 3 true")
}

func TestAHugePanicIsCutShort(t *testing.T) {
	got := interpreted(t, `import "strings"; panic(strings.Repeat("x", 50_000_000))`)
	if len(got) > 100_000 {
		t.Fatalf("the report has %d bytes", len(got))
	}
	testenv.Says(t, got, "The message has 50000000 bytes")
}
