// Package editor completes and describes the names in CUDA C that is being typed.
//
// Such code seldom compiles, and the compiler stops at the first mistake. So this package has a reader of its own
// (reader.go and declaration.go), which looks only for declarations and passes over whatever it cannot follow. It gives
// a tree of scopes (scope.go). The same reader reads the built-in headers (library.go), whose scope lies around the
// program's. After ".", "->" or "::", the names are those of the type or namespace on the left (owner.go).
package editor

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/cudaedit"
	"github.com/warpbook/warpbook/internal/prose"
)

// Editor is the [cudaedit.Editor] of the simulator.
type Editor struct{}

// standIn is put at the cursor, so that there is a name there even if none of it has been typed.
const standIn = "ǂ"

// Complete returns what could end the word before offset, and where that word starts.
func (Editor) Complete(source string, offset int) (matches []cudaedit.Completion, start int) {
	p := readProgram(source[:offset] + standIn + source[offset:])
	cursor, isName := p.nameAt(offset)
	endsNumber := cursor.previous().token().Kind == token.Number && !cursor.token().AfterSpace
	if !isName || endsNumber { // It is in a comment, a string or a number.
		return nil, offset
	}
	start = int(cursor.token().Offset)
	typed := source[start:offset]
	candidates := cursor.candidates(typed)
	for _, name := range slices.SortedFunc(maps.Keys(candidates), underscoresLast) {
		if !strings.Contains(name, standIn) {
			matches = append(matches, cudaedit.Completion{Text: name, Kind: string(candidates[name].kind)})
		}
	}
	return matches, start
}

func underscoresLast(a, b string) int {
	underscores := func(name string) int { return len(name) - len(strings.TrimLeft(name, "_")) }
	return cmp.Or(cmp.Compare(underscores(a), underscores(b)), cmp.Compare(a, b))
}

// Inspect describes the name at offset, or else the function whose brackets hold it. It returns "" for neither.
func (Editor) Inspect(source string, offset int) string {
	p := readProgram(source)
	if name, isName := p.nameAt(offset); isName {
		if text := describe(name); text != "" {
			return text
		}
	}
	if callee, inCall := p.calleeAround(offset); inCall {
		return describe(callee)
	}
	return ""
}

// mostOverloads is how many declarations of one name are shown. The atomics have one for each type.
const mostOverloads = 6

// describe gives a name's description, if it has one, and its declarations.
func describe(name place) string {
	entries := name.meanings()
	if len(entries) == 0 {
		return ""
	}
	var lines []string
	for _, e := range entries {
		if text := e.spelling(); text != "" && !slices.Contains(lines, text) {
			lines = append(lines, text)
		}
	}
	if more := len(lines) - mostOverloads; more > 0 {
		lines = append(lines[:mostOverloads], "and "+prose.Count(more, "other form"))
	}
	description := ""
	if entries[0].scope.inLibrary {
		description = descriptions()[name.spelling()]
	}
	return strings.TrimSpace(description + "\n\n" + strings.Join(lines, "\n"))
}

// A program is the text of a cell, read.
type program struct {
	// runs has the tokens outside directives, and then those of each directive, since no expression spans two of them.
	runs   [][]token.Token
	global *scope
}

func readProgram(source string) *program {
	p := &program{global: libraryScope().open(namespaceScope, 0)}
	p.global.inLibrary = false
	code, directives := splitDirectives(scan(source))
	p.runs = append([][]token.Token{code}, directives...)
	for _, directive := range directives {
		p.defineMacro(directive)
	}
	read(code, p.global)
	return p
}

// scan returns the tokens of source, up to any comment that is never closed.
func scan(source string) (tokens []token.Token) {
	unclosed := token.Catch(func() { tokens = token.Scan(&token.File{Text: source}) })
	if unclosed != nil {
		return scan(source[:unclosed.Offset])
	}
	return tokens[:len(tokens)-1] // without the End
}

// splitDirectives takes out the lines that start with "#". They are not carried out, so both sides of an #if are read.
func splitDirectives(tokens []token.Token) (code []token.Token, directives [][]token.Token) {
	inDirective := false
	for _, t := range tokens {
		if t.StartsLine {
			inDirective = t.Text == "#"
			if inDirective {
				directives = append(directives, nil)
			}
		}
		if inDirective {
			last := len(directives) - 1
			directives[last] = append(directives[last], t)
		} else {
			code = append(code, t)
		}
	}
	return code, directives
}

func (p *program) defineMacro(directive []token.Token) {
	if len(directive) > 2 && directive[1].Text == "define" {
		p.global.add(&entry{name: directive[2], kind: macroKind, declarator: directive})
	}
}

// nameAt finds the name that holds an offset, or ends at it. What an #include names is not one.
func (p *program) nameAt(offset int) (name place, found bool) {
	holds := func(t token.Token) bool {
		return t.Kind == token.Name && int(t.Offset) <= offset && offset <= int(t.Offset)+len(t.Text)
	}
	for _, run := range p.runs {
		at := slices.IndexFunc(run, holds)
		if at < 0 {
			continue
		}
		isInclude := run[0].Text == "#" && (at == 1 || run[1].Text == "include")
		return p.placeOf(run, at), !isInclude
	}
	return place{}, false
}

// calleeAround finds the name of the function in the innermost call whose brackets hold an offset.
func (p *program) calleeAround(offset int) (callee place, found bool) {
	code := p.runs[0]
	at := len(code) - 1
	for at >= 0 && int(code[at].Offset) >= offset {
		at--
	}
	for ; at > 0; at-- {
		switch code[at].Text {
		case ";", "{", "}":
			return place{}, false
		case ")":
			at = openerOf(code, at)
		case "(", "<<<":
			callee = p.placeOf(code, at-1).beforeAngles()
			if callee.token().Kind == token.Name && !isKeyword(callee.token().Text) {
				return callee, true
			}
		}
	}
	return place{}, false
}

func (p *program) placeOf(run []token.Token, at int) place {
	return place{tokens: run, at: at, scope: p.global.innermostAt(run[at].Offset)}
}
