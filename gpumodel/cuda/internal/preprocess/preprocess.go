// Package preprocess carries out directives and expands macros.
package preprocess

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// Limits, far above what a course's programs need.
const (
	maxTokens       = 2 << 20 // read or made by macros, in all
	maxIncludeDepth = 40
	maxNesting      = 200 // of macro calls, and of brackets in a condition
)

// Macros holds definitions by name.
type Macros map[string]*macro

// Includer finds a header. It returns nil for one that is built in, and an error
// to be shown for one that cannot be had. Quoted tells "a.h" from <a.h>.
type Includer func(name string, quoted bool) (*token.File, error)

type preprocessor struct {
	macros  Macros
	include Includer
	once    map[string]bool
	out     []token.Token
	spent   int
	depth   int
}

// Run returns the tokens of file, without an End, and the macros that then stand.
// It fails through [token.Fail].
func Run(file *token.File, predefined Macros, include Includer) ([]token.Token, Macros) {
	p := &preprocessor{macros: Macros{}, include: include, once: map[string]bool{}}
	maps.Copy(p.macros, predefined)
	p.file(file, 0)
	return p.out, p.macros
}

func (p *preprocessor) spend(tokens int, at token.Pos) {
	if p.spent += tokens; p.spent > maxTokens {
		token.Fail(at, "the program grows past %d tokens here; look for macros or headers that multiply one another", maxTokens)
	}
}

// conditional is an open #if.
type conditional struct {
	at              token.Pos
	active, settled bool // settled: no later branch may be taken
}

func (p *preprocessor) file(file *token.File, depth int) {
	tokens := token.Scan(file)
	p.spend(len(tokens), tokens[0].Pos)
	var open []conditional
	var text []item // since the last directive that could change its meaning
	flush := func() {
		for _, it := range p.expand(text) {
			p.out = append(p.out, it.Token)
		}
		text = text[:0]
	}
	for tokens[0].Kind != token.End {
		length := 1 + slices.IndexFunc(tokens[1:], func(t token.Token) bool { return t.StartsLine })
		line := tokens[:length]
		tokens = tokens[length:]
		active := len(open) == 0 || open[len(open)-1].active
		switch {
		case line[0].Text != "#":
			if active {
				text = append(text, items(line)...)
			}
		case length == 1:
		case strings.HasPrefix(line[1].Text, "if") || strings.HasPrefix(line[1].Text, "el") || line[1].Text == "endif":
			open = p.branch(open, active, line[1], line[2:])
		case active && line[1].Text == "pragma":
			p.once[file.Name] = p.once[file.Name] || length > 2 && line[2].Text == "once"
			if length > 2 && line[2].Text == "pack" {
				token.Fail(line[2].Pos, "`#pragma pack` is not supported")
			}
		case active:
			flush()
			p.directive(line[1], line[2:], depth)
		}
	}
	if len(open) > 0 {
		token.Fail(open[len(open)-1].at, "this conditional has no `#endif`")
	}
	flush()
}

func (p *preprocessor) branch(open []conditional, active bool, name token.Token, rest []token.Token) []conditional {
	if strings.HasPrefix(name.Text, "if") {
		open = append(open, conditional{at: name.Pos, settled: !active})
	} else if len(open) == 0 {
		token.Fail(name.Pos, "`#%s` has no `#if` before it", name.Text)
	}
	if name.Text == "endif" {
		return open[:len(open)-1]
	}
	c := &open[len(open)-1]
	c.active = !c.settled && p.holds(name, rest)
	c.settled = c.settled || c.active
	return open
}

func (p *preprocessor) holds(name token.Token, rest []token.Token) bool {
	switch name.Text {
	case "else":
		return true
	case "ifdef", "ifndef":
		return p.macros[macroName(name, rest)] != nil == (name.Text == "ifdef")
	case "if", "elif":
		return p.condition(name, rest)
	}
	token.Fail(name.Pos, "`#%s` is not a directive", name.Text)
	return false
}

func macroName(directive token.Token, rest []token.Token) string {
	if len(rest) == 0 || rest[0].Kind != token.Name {
		token.Fail(directive.Pos, "`#%s` needs a macro's name", directive.Text)
	}
	return rest[0].Text
}

func (p *preprocessor) directive(name token.Token, rest []token.Token, depth int) {
	switch name.Text {
	case "define":
		p.macros[macroName(name, rest)] = newMacro(rest[0], rest[1:])
	case "undef":
		delete(p.macros, macroName(name, rest))
	case "include":
		p.includeFile(name, rest, depth)
	case "error":
		token.Fail(name.Pos, "#error %s", spell(items(rest)))
	case "warning":
	default:
		token.Fail(name.Pos, "the directive `#%s` is not supported", name.Text)
	}
}

func (p *preprocessor) includeFile(directive token.Token, rest []token.Token, depth int) {
	if len(rest) > 0 && rest[0].Kind == token.Name {
		rest = plain(p.expand(items(rest)))
	}
	name := strings.TrimRight(spell(items(rest)), "; ")
	if len(name) < 3 || !slices.Contains([]string{`""`, "<>"}, name[:1]+name[len(name)-1:]) {
		token.Fail(directive.Pos, "`#include` needs <a header> or \"a file\"")
	}
	if depth == maxIncludeDepth {
		token.Fail(directive.Pos, "headers are nested more than %d deep; give each an include guard or `#pragma once`", maxIncludeDepth)
	}
	quoted, name := name[0] == '"', strings.TrimSpace(name[1:len(name)-1])
	var file *token.File
	var err error
	if quoted && depth > 0 { // first beside the header that asks
		file, _ = p.include(path.Join(path.Dir(directive.File.Name), name), true)
	}
	if file == nil {
		file, err = p.include(name, quoted)
	}
	if err != nil {
		token.Fail(rest[0].Pos, "%v", err)
	}
	if file != nil && !p.once[file.Name] {
		p.file(file, depth+1)
	}
}
