package interp_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

// A transcript is cells, each opened by "---", that run in one interpreter.
// What follows "==> " must be in the cell's output or error, in order; a cell
// with none must give neither. A cell interrupts itself with test.Interrupt().
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.transcript")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var interrupt context.CancelFunc
			out := &output{}
			in := interp.New(interp.Options{
				Stdout: out, Stderr: out, Direct: bindings.Direct(), MaxMemory: 1 << 30, MaxDepth: 20_000,
				Show: func(values ...any) { fmt.Fprintln(out, values...) },
				Packages: append(bindings.Packages(), link.Package{Path: "test", Name: "test", Symbols: func() map[string]link.Symbol {
					return map[string]link.Symbol{"Interrupt": {Func: func() { interrupt() }}}
				}}),
			})
			for i, entry := range strings.Split(string(text), "---\n")[1:] {
				parts := strings.Split(entry, "==> ")
				ctx, cancel := context.WithCancel(t.Context())
				interrupt = cancel
				if err := in.Eval(ctx, fmt.Sprint("cell ", i+1), parts[0]); err != nil {
					fmt.Fprintln(out, err)
				}
				cancel()
				got := out.take()
				rest, ok := got, len(parts) > 1 || got == ""
				for _, want := range parts[1:] {
					if _, rest, ok = strings.Cut(rest, strings.TrimSpace(want)); !ok {
						break
					}
				}
				if !ok || strings.Contains(got, ".go:") {
					t.Errorf("cell %d:\n%s\ngave:\n%s", i+1, entry, got[max(0, len(got)-900):])
				}
			}
		})
	}
}
