package library

import (
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/preprocess"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// Every compilation parses the base of the library, so what is large or rarely used lies outside it, in parts. A part
// is a header in the folder headers/parts that opens with the names which call for it:
//
//	#pragma provides half half2 __half*
//
// A star ends a prefix. A program gets the parts whose names it mentions, whatever it includes, and a part gets those
// that it mentions in turn. A part is preprocessed with the base's macros, and its own macros end with it.

const providesPragma = "#pragma provides "

type part struct {
	tokens func() []token.Token
	needs  func() []*part // the parts that its tokens mention
}

// catalog finds the part for a name.
type catalog struct {
	all      []*part
	byName   map[string]*part
	prefixes []prefix
}

type prefix struct {
	text string
	part *part
}

var loadCatalog = sync.OnceValue(func() *catalog {
	c := &catalog{byName: map[string]*part{}}
	paths, _ := fs.Glob(headers, "headers/parts/*.h") // the pattern is well formed
	for _, path := range paths {
		c.add(mustRead(strings.TrimPrefix(path, "headers/")))
	}
	return c
})

// add enters a header as a part, unless it provides nothing and so is only there for others to include.
func (c *catalog) add(header *token.File) {
	names := providedNames(header.Text)
	if len(names) == 0 {
		return
	}
	p := &part{}
	p.tokens = sync.OnceValue(func() []token.Token {
		tokens, _ := preprocess.Run(header, Macros(), include)
		return tokens
	})
	p.needs = sync.OnceValue(func() []*part { return c.mentionedIn(p.tokens()) })
	c.all = append(c.all, p)
	for _, name := range names {
		start, isPrefix := strings.CutSuffix(name, "*")
		if isPrefix {
			c.prefixes = append(c.prefixes, prefix{text: start, part: p})
		} else {
			c.byName[name] = p
		}
	}
}

func providedNames(header string) (names []string) {
	for line := range strings.Lines(header) {
		list, found := strings.CutPrefix(line, providesPragma)
		if !found {
			break
		}
		names = append(names, strings.Fields(list)...)
	}
	return names
}

// provider returns the part that a name calls for, or nil.
func (c *catalog) provider(name string) *part {
	if p := c.byName[name]; p != nil {
		return p
	}
	for _, prefix := range c.prefixes {
		if strings.HasPrefix(name, prefix.text) {
			return prefix.part
		}
	}
	return nil
}

func (c *catalog) mentionedIn(tokens []token.Token) (parts []*part) {
	seen := map[string]bool{}
	for _, t := range tokens {
		if t.Kind != token.Name || seen[t.Text] {
			continue
		}
		seen[t.Text] = true
		p := c.provider(t.Text)
		if p != nil && !slices.Contains(parts, p) {
			parts = append(parts, p)
		}
	}
	return parts
}

// withParts returns the base's tokens and then those of some parts, each after the parts that it needs.
func withParts(parts []*part) []token.Token {
	base, _ := loadBase()
	if len(parts) == 0 {
		return base
	}
	pieces := [][]token.Token{base}
	visited := map[*part]bool{}
	var visit func(*part)
	visit = func(p *part) {
		if visited[p] {
			return
		}
		visited[p] = true
		for _, needed := range p.needs() {
			visit(needed)
		}
		pieces = append(pieces, p.tokens())
	}
	for _, p := range parts {
		visit(p)
	}
	return slices.Concat(pieces...)
}

// For returns the library's tokens as a program needs them. They must not be changed.
func For(program []token.Token) []token.Token { return withParts(loadCatalog().mentionedIn(program)) }

// Whole returns the library's tokens with all of its parts.
func Whole() []token.Token { return withParts(loadCatalog().all) }

// PartNames returns the whole names that call for a part. A misspelling of one does not, so its part may be absent.
func PartNames() iter.Seq[string] { return maps.Keys(loadCatalog().byName) }

// CallsForPart reports whether a program that mentions a name gets a part for it.
func CallsForPart(name string) bool { return loadCatalog().provider(name) != nil }
