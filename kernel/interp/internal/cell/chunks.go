// Package cell parses a notebook cell: imports, declarations and statements in any order.
package cell

import (
	"go/scanner"
	"go/token"
	"strings"
)

// A Token is a word or sign of the source.
type Token struct {
	Kind   token.Token
	Offset int
	Text   string
}

// Scan returns the tokens of source, and whether it ends inside a raw string or a comment.
func Scan(source string) (tokens []Token, open bool) {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), func(_ token.Position, message string) {
		open = open || message == "raw string literal not terminated" || message == "comment not terminated"
	}, 0)
	for {
		pos, kind, text := s.Scan()
		if kind == token.EOF {
			return tokens, open
		}
		tokens = append(tokens, Token{kind, file.Offset(pos), text})
	}
}

var closers = map[token.Token]token.Token{token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE}

func nesting(kind token.Token) int {
	switch kind {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

// Brackets returns the brackets that are still open after the tokens, the first
// closing one that matches none, and how deep they nest.
func Brackets(tokens []Token) (open []Token, stray *Token, deepest int) {
	for _, t := range tokens {
		switch nesting(t.Kind) {
		case 1:
			open = append(open, t)
			deepest = max(deepest, len(open))
		case -1:
			if len(open) == 0 || closers[open[len(open)-1].Kind] != t.Kind {
				return open, &t, deepest
			}
			open = open[:len(open)-1]
		}
	}
	return open, nil, deepest
}

// Closed returns source with its open brackets closed.
func Closed(source string) string {
	tokens, _ := Scan(source)
	open, _, _ := Brackets(tokens)
	var closing strings.Builder
	for i := range open {
		closing.WriteString(closers[open[len(open)-1-i].Kind].String())
	}
	return source + closing.String()
}

// A Kind says where a chunk goes in a Go file.
type Kind int

// The kinds of chunk. A var declaration is a Statement, since it runs in its turn.
const (
	Statement Kind = iota
	Declaration
	Import
	PackageClause
)

// A Chunk is one top-level item, as a range of the source.
type Chunk struct {
	Kind       Kind
	Start, End int
}

// Chunks cuts source into its top-level items, even if it has errors.
func Chunks(source string, tokens []Token) []Chunk {
	var chunks []Chunk
	first, depth, inHeader := 0, 0, false
	for i, t := range tokens {
		depth = max(0, depth+nesting(t.Kind))
		if depth == 0 && (t.Kind == token.FOR || t.Kind == token.IF || t.Kind == token.SWITCH) {
			inHeader = true
		}
		continues := inHeader && t.Text == ";" && tokens[i-1].Kind != token.RBRACE
		if last := i == len(tokens)-1; last || t.Kind == token.SEMICOLON && depth == 0 && !continues {
			end := min(t.Offset+1, len(source))
			if last {
				end = len(source)
			} else if t.Text != ";" {
				end = t.Offset
			}
			chunks = append(chunks, Chunk{kindOf(tokens[first : i+1]), tokens[first].Offset, end})
			first, inHeader = i+1, false
		}
	}
	return chunks
}

func kindOf(tokens []Token) Kind {
	switch tokens[0].Kind {
	case token.PACKAGE:
		return PackageClause
	case token.IMPORT:
		return Import
	case token.CONST, token.TYPE:
		return Declaration
	case token.FUNC:
		// A name and a bracket follow func, or a receiver; a literal has neither.
		depth := 0
		for i := 1; i+1 < len(tokens); i++ {
			if depth += nesting(tokens[i].Kind); depth == 0 && tokens[i].Kind != token.RPAREN {
				if tokens[i].Kind == token.IDENT && (i == 1 || tokens[i+1].Kind == token.LPAREN) {
					return Declaration
				}
				break
			}
		}
	}
	return Statement
}
