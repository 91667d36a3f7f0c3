package token

import (
	"errors"
	"fmt"
	"strings"
)

// Compiling or running a program stops at its first mistake. So that deep recursions need not pass errors up, a mistake
// panics with an Error, and Catch turns that into a result where the work began.

// Error is a mistake at a place in the source.
type Error struct {
	Pos
	Message string
	// Unsupported says that the source may be right, and it is the simulator that lacks something.
	Unsupported bool

	cause error // for errors.Is, or nil
}

// ErrUndefined is the cause of an [Error] that another source file could mend.
var ErrUndefined = errors.New("something is declared but never defined")

// Unwrap returns the error's cause, if it has one.
func (e *Error) Unwrap() error { return e.cause }

// FailUndefined is [Fail] with the cause [ErrUndefined].
func FailUndefined(at Pos, format string, args ...any) {
	panic(&Error{Pos: at, Message: fmt.Sprintf(format, args...), cause: ErrUndefined})
}

// Fail panics with an [Error], for [Catch] to return.
func Fail(at Pos, format string, args ...any) {
	panic(&Error{Pos: at, Message: fmt.Sprintf(format, args...)})
}

// Refuse is [Fail] for right code that the simulator cannot run.
func Refuse(at Pos, format string, args ...any) {
	panic(&Error{Pos: at, Message: fmt.Sprintf(format, args...), Unsupported: true})
}

// Catch runs work, and returns the [Error] that it failed with, or nil. Any other panic goes on.
func Catch(work func()) (err *Error) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case *Error:
			err = reason
		default:
			panic(reason)
		}
	}()
	work()
	return nil
}

// Error gives the place and the message, and then the line with a caret under the place.
func (e *Error) Error() string {
	if e.File == nil {
		return e.Message
	}
	const reach = 100 // characters shown on each side of the caret
	start, rest := e.Context()
	before := []rune(start)
	after := []rune(rest)
	column := len(before) + 1
	shownBefore := string(before[max(0, len(before)-reach):])
	shownAfter := string(after[:min(len(after), reach)])
	return fmt.Sprintf("%s:%d:%d: %s\n", e.File.Name, e.Line, column, e.Message) +
		fmt.Sprintf("%5d | %s%s\n", e.Line, shownBefore, shownAfter) +
		fmt.Sprintf("      | %s^", blankOut(shownBefore))
}

// blankOut returns as much space as a text takes. It keeps the tabs, whose width is not known.
func blankOut(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, text)
}
