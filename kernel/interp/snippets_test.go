package interp_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/interp"
)

// output is a buffer that the goroutines of a cell can share.
type output struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.text.Write(p)
}

func (o *output) take() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	defer o.text.Reset()
	return o.text.String()
}

func newInterp() (*interp.Interp, *output) {
	out := &output{}
	return interp.New(interp.Options{Packages: bindings.Packages(), Stdout: out, Stderr: out}), out
}

func sources(cell string) (all []string) {
	for _, part := range interp.Split(cell) {
		all = append(all, part.Source)
	}
	return all
}

func TestSnippetsPrintWhatGoPrints(t *testing.T) {
	lines := testenv.Read(t, "testdata/snippets.jsonl")
	if lines == "" {
		t.Fatal("there are no snippets")
	}
	for line := range strings.Lines(lines) {
		var s struct{ Name, Decls, Body, Stdout string }
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		for layout, cells := range map[string][]string{
			"top level":  {s.Decls, s.Body},
			"function":   {s.Decls + "\nfunc body() {\n" + s.Body + "\n}\nbody()"},
			"run twice":  {s.Decls + "\n" + s.Body, s.Decls + "\n" + s.Body},
			"many cells": append(sources(s.Decls), s.Body),
		} {
			in, out := newInterp()
			for _, source := range append([]string{`import ("fmt"; "math"; "sort")`}, cells...) {
				out.take()
				if err := in.Eval(t.Context(), "cell", source); err != nil {
					t.Errorf("%s, %s: %v", s.Name, layout, err)
				}
			}
			if got := out.take(); got != s.Stdout {
				t.Errorf("%s, %s: printed %q, want %q", s.Name, layout, got, s.Stdout)
			}
		}
	}
}
