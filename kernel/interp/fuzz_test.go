package interp_test

import (
	"go/scanner"
	"go/token"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/interp"
)

// FuzzSplit holds the cutting of a cell into parts to its promises. The grader
// picks a student's answer out of those parts, so none may be lost or misplaced.
func FuzzSplit(f *testing.F) {
	for _, path := range testenv.Glob(f, "testdata/*.transcript") {
		for _, entry := range strings.Split(testenv.Read(f, path), "---\n") {
			source, _, _ := strings.Cut(entry, "==> ")
			f.Add(source)
		}
	}
	f.Add("package main\nimport (\n\t. \"fmt\"\n\tm \"math\"\n)\nfunc (p *P[T]) M() {}\nvar a, b = 1, `\n`")
	f.Add("if x := f(); x { y := 1 } else if z; w {}; for ; ; {}; switch v := x.(type) {}\nL: func() {}()")
	f.Fuzz(func(t *testing.T, source string) {
		parts := interp.Split(source)
		checkPlaces(t, source, parts)
		if status, _ := interp.Completeness(source); status == "complete" {
			checkNothingIsLost(t, source, parts)
		}
	})
}

// checkPlaces checks that the parts are pieces of the source, in order, on the lines that they claim.
func checkPlaces(t *testing.T, source string, parts []interp.Part) {
	lines := strings.SplitAfter(source, "\n")
	previous := 1
	for _, part := range parts {
		if part.Line < previous || part.Line > len(lines) {
			t.Fatalf("%q is on line %d, after line %d of %d", part.Source, part.Line, previous, len(lines))
		}
		previous = part.Line
		text := part.Source
		if part.Kind == interp.Import {
			text = strings.TrimPrefix(text, "import ")
		}
		start := strings.Index(strings.Join(lines[part.Line-1:], ""), text)
		if start < 0 || start > len(lines[part.Line-1]) {
			t.Fatalf("%q does not start on line %d", text, part.Line)
		}
	}
}

// checkNothingIsLost checks that each part of a sound cell is sound, and that they have all its names.
func checkNothingIsLost(t *testing.T, source string, parts []interp.Part) {
	found := 0
	for _, part := range parts {
		if part.Broken {
			t.Fatalf("the cell parses, but its part %q does not", part.Source)
		}
		found += countTokens(part.Source, token.IDENT)
	}
	// A package clause is no part, and a broken one is let pass.
	if want := countTokens(source, token.IDENT); found != want && countTokens(source, token.PACKAGE) == 0 {
		t.Fatalf("the cell has %d names, and its parts have %d", want, found)
	}
}

func countTokens(source string, kind token.Token) (count int) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	for {
		_, next, _ := s.Scan()
		if next == token.EOF {
			return count
		}
		if next == kind {
			count++
		}
	}
}
