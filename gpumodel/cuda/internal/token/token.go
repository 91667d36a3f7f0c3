// Package token splits CUDA C into tokens, and shows errors under their source.
package token

import (
	"fmt"
	"strings"
	"sync"
)

// Kind is a class of token.
type Kind uint8

// The kinds. A Stray is an error only if it outlives the preprocessor.
const (
	End Kind = iota
	Name
	Number
	Char
	String
	Punct
	Stray
)

// File is a source text.
type File struct {
	Name, Text string
	Library    bool // one of the built-in headers

	split sync.Once
	lines []string
}

// Line returns the text of a line, counting from 1.
func (f *File) Line(number int) string {
	f.split.Do(func() { f.lines = strings.Split(f.Text, "\n") })
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return f.lines[number-1]
}

// Pos is a place in a file. Lines count from 1.
type Pos struct {
	File         *File
	Line, Offset int32
}

// InProgram reports whether the place is in the user's own source.
func (p Pos) InProgram() bool { return p.File != nil && !p.File.Library }

// Token is a word, literal or punctuator, as it was spelt.
type Token struct {
	Text string
	Pos
	Kind       Kind
	AfterSpace bool
	StartsLine bool
}

// Error is a mistake at a place in the source.
type Error struct {
	Pos
	Message string
}

// Fail panics with an [Error], for [Catch] to return.
func Fail(at Pos, format string, args ...any) {
	panic(&Error{at, fmt.Sprintf(format, args...)})
}

// Catch runs phase, and returns the error that it failed with.
func Catch(phase func()) (err *Error) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if err, ok = r.(*Error); !ok {
				panic(r)
			}
		}
	}()
	phase()
	return nil
}

// Context returns the text of the place's line, before it and from it.
func (p Pos) Context() (before, after string) {
	before, after = p.File.Text[:p.Offset], p.File.Text[p.Offset:]
	after, _, _ = strings.Cut(after, "\n")
	return before[strings.LastIndexByte(before, '\n')+1:], after
}

func (e *Error) Error() string {
	const reach = 100 // characters shown on each side of the caret
	if e.File == nil {
		return e.Message
	}
	start, rest := e.Context()
	before, after := []rune(start), []rune(rest)
	column := len(before) + 1
	before, after = before[max(0, len(before)-reach):], after[:min(len(after), reach)]
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, string(before))
	return fmt.Sprintf("%s:%d:%d: %s\n%5d | %s%s\n      | %s^", e.File.Name, e.Line, column, e.Message, e.Line, string(before), string(after), indent)
}
