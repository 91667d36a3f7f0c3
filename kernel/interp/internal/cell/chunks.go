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

var closers = map[token.Token]token.Token{
	token.LPAREN: token.RPAREN,
	token.LBRACK: token.RBRACK,
	token.LBRACE: token.RBRACE,
}

// nesting returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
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

// Chunks cuts source into its top-level items, even if it has errors. An item ends
// at a semicolon, typed or implied, that is outside all brackets.
func Chunks(source string, tokens []Token) []Chunk {
	var chunks []Chunk
	first := 0 // of the current item's tokens
	depth := 0
	hasHeader := false // whether it has had a for, an if or a switch, whose header may hold semicolons
	for i, t := range tokens {
		depth = max(0, depth+nesting(t.Kind))
		if depth == 0 && (t.Kind == token.FOR || t.Kind == token.IF || t.Kind == token.SWITCH) {
			hasHeader = true
		}
		isTyped := t.Text == ";"
		inHeader := hasHeader && isTyped && tokens[i-1].Kind != token.RBRACE
		end := t.Offset
		switch {
		case i == len(tokens)-1:
			end = len(source)
		case t.Kind != token.SEMICOLON || depth > 0 || inHeader:
			continue
		case isTyped:
			end++
		}
		chunks = append(chunks, Chunk{Kind: kindOf(tokens[first : i+1]), Start: tokens[first].Offset, End: end})
		first = i + 1
		hasHeader = false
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
		if declaresFunction(tokens) {
			return Declaration
		}
	}
	return Statement
}

// declaresFunction tells a declaration from a function literal. After func comes a
// name, or a receiver and then a name and a bracket. A literal has neither.
func declaresFunction(tokens []Token) bool {
	depth := 0
	for i := 1; i+1 < len(tokens); i++ {
		depth += nesting(tokens[i].Kind)
		if depth == 0 && tokens[i].Kind != token.RPAREN {
			return tokens[i].Kind == token.IDENT && (i == 1 || tokens[i+1].Kind == token.LPAREN)
		}
	}
	return false
}
