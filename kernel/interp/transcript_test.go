package interp_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

// A transcript is cells, each opened by "---", that run in one interpreter.
// What follows "==> " must be in the cell's output or error, in order; a cell
// with none must give neither. A cell interrupts itself with test.Interrupt().
func TestTranscripts(t *testing.T) {
	for _, path := range testenv.Glob(t, "testdata/*.transcript") {
		t.Run(filepath.Base(path), func(t *testing.T) { runTranscript(t, testenv.Read(t, path)) })
	}
}

func runTranscript(t *testing.T, text string) {
	var interrupt context.CancelFunc
	testPackage := link.Package{Path: "test", Name: "test", Symbols: func() map[string]link.Symbol {
		return map[string]link.Symbol{"Interrupt": {Func: func() { interrupt() }}}
	}}
	out := &output{}
	in := interp.New(interp.Options{
		Packages:  append(bindings.Packages(), testPackage),
		Direct:    bindings.Direct(),
		Stdout:    out,
		Stderr:    out,
		Show:      func(values ...any) { fmt.Fprintln(out, values...) },
		MaxMemory: 1 << 30,
		MaxDepth:  20_000,
	})
	entries := strings.Split(text, "---\n")[1:]
	if len(entries) == 0 {
		t.Fatal("the transcript has no cells")
	}
	for i, entry := range entries {
		parts := strings.Split(entry, "==> ")
		ctx, cancel := context.WithCancel(t.Context())
		interrupt = cancel
		if err := in.Eval(ctx, fmt.Sprint("cell ", i+1), parts[0]); err != nil {
			fmt.Fprintln(out, err)
		}
		cancel()
		got := out.take()
		showsOurSource := strings.Contains(got, ".go:")
		if !hasInOrder(got, parts[1:]) || showsOurSource {
			t.Errorf("cell %d:\n%s\ngave:\n%s", i+1, entry, got[max(0, len(got)-900):])
		}
	}
}

// hasInOrder reports whether text has each of wanted in turn, or is empty if nothing is wanted.
func hasInOrder(text string, wanted []string) bool {
	if len(wanted) == 0 {
		return text == ""
	}
	for _, want := range wanted {
		_, rest, found := strings.Cut(text, strings.TrimSpace(want))
		if !found {
			return false
		}
		text = rest
	}
	return true
}
