package interp_test

import (
	"go/build"
	"testing"

	"github.com/cosmos72/gomacro/fast"

	"github.com/warpbook/warpbook/kernel/interp"
)

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		in, _ := newInterp()
		if err := in.Eval(b.Context(), "cell", `import "github.com/warpbook/warpbook/gpumodel"; func f(t gpumodel.Thread) int { return t.BlockIdx.X }`); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkTightLoop shows what rewriting and the checks for an interrupt cost, beside stock gomacro.
func BenchmarkTightLoop(b *testing.B) {
	const loop = "s := 0; for i := 0; i < 1000000; i++ { s += i*i%7 }"
	defer func(root string) { build.Default.GOROOT = root }(build.Default.GOROOT)
	build.Default.GOROOT = ""
	for name, source := range map[string]string{"function": "func f() { " + loop + " }; f()", "top": loop} {
		b.Run(name+"/gomacro", func(b *testing.B) {
			stock := fast.New()
			stock.Comp.Stderr = &output{}
			for b.Loop() {
				stock.Eval(source)
			}
		})
		b.Run(name+"/warpbook", func(b *testing.B) {
			in := interp.New(interp.Options{})
			for b.Loop() {
				if err := in.Eval(b.Context(), "cell", source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
