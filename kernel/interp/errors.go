package interp

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/cell"
	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// The values of [Error.Kind].
const (
	SyntaxError  = "SyntaxError"
	CompileError = "CompileError"
	Panic        = "Panic"
	Stopped      = "Stopped" // by a limit, os.Exit or log.Fatal
	Interrupted  = "Interrupted"
)

// An Error says why a cell failed.
type Error struct {
	Kind    string
	Message string
	Hint    string  // the way out, if one is known
	Frames  []Frame // where it happened, then the calls that led there

	cause error
}

// A Frame is a place in a cell.
type Frame struct {
	Source       string // the cell's name
	Line, Column int    // from 1; the column counts bytes
	Text         string // of the line
	Function     string // the declared function around it, if there is one
}

func (e *Error) Error() string { return strings.Join(e.Report(), "\n") }

// Unwrap returns the error that the cell panicked with, such as a halt.Stop.
func (e *Error) Unwrap() error { return e.cause }

// Report returns the lines that explain the error to a student.
func (e *Error) Report() []string {
	const maxCallers = 12
	lines := strings.Split(e.Message, "\n")
	if len(e.Frames) > 0 {
		lines[0] = e.Frames[0].place() + ": " + lines[0]
		lines = append(lines, e.Frames[0].excerpt()...)
	}
	callers := 0
	for i := 1; i < len(e.Frames); i++ {
		frame, repeated := e.Frames[i], ""
		for ; i+1 < len(e.Frames) && e.Frames[i+1] == frame; i++ {
			repeated = " (and again, recursively)"
		}
		if callers++; callers < maxCallers || i == len(e.Frames)-1 {
			lines = append(lines, "called from "+frame.place()+repeated, frame.excerpt()[0])
		} else if callers == maxCallers {
			lines = append(lines, "...")
		}
	}
	if e.Hint != "" {
		lines = append(lines, strings.Split(e.Hint, "\n")...)
	}
	return lines
}

func (f Frame) place() string {
	place := fmt.Sprintf("%s, line %d", f.Source, f.Line)
	if f.Function != "" {
		place += ", in " + f.Function
	}
	return place
}

// excerpt returns the line, cut down if it is long, and a caret under the column.
func (f Frame) excerpt() []string {
	const reach = 120
	tabs := strings.NewReplacer("\t", "    ")
	before := []rune(tabs.Replace(strings.TrimLeft(f.Text[:f.Column-1], " \t")))
	after := []rune(tabs.Replace(f.Text[f.Column-1:]))
	start := "    " + string(before[max(0, len(before)-reach):])
	return []string{start + string(after[:min(len(after), reach)]), strings.Repeat(" ", utf8.RuneCountInString(start)) + "^"}
}

func frameIn(c *cell.Cell, offset int) Frame {
	start := strings.LastIndexByte(c.Source[:offset], '\n') + 1
	text, _, _ := strings.Cut(c.Source[start:], "\n")
	return Frame{Source: c.Name, Line: 1 + strings.Count(c.Source[:start], "\n"), Column: offset - start + 1, Text: text}
}

// frameAt returns the zero Frame for a position that is in no cell.
func (in *Interp) frameAt(pos token.Pos) Frame {
	in.mutex.Lock()
	c := in.cells[in.fset.File(pos)]
	in.mutex.Unlock()
	if c == nil {
		return Frame{}
	}
	frame := frameIn(c, c.Offset(pos))
	for _, decl := range c.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Pos() <= pos && pos < decl.End() {
			frame.Function = cell.Declared(decl)[0]
		}
	}
	return frame
}

func (in *Interp) frames(stack []token.Pos) (frames []Frame) {
	for _, pos := range stack {
		if frame := in.frameAt(pos); frame.Line > 0 {
			frames = append(frames, frame)
		}
	}
	return frames
}

func syntaxError(c *cell.Cell, syntax *cell.SyntaxError) *Error {
	frame := frameIn(c, syntax.Offset)
	return &Error{Kind: SyntaxError, Message: syntax.Message, Frames: []Frame{frame}, Hint: syntaxHint(c.Source, frame, syntax.Message)}
}

// typeError reports the first problem of the cell. The others often follow from it.
func (e *edit) typeError() *Error {
	first := slices.MinFunc(e.problems, func(a, b types.Error) int { return cmp.Compare(e.cell.Offset(a.Pos), e.cell.Offset(b.Pos)) })
	hints := slices.DeleteFunc(append(e.warnings(), e.typeHint(first)), func(hint string) bool { return hint == "" })
	message := first.Msg
	for _, pkg := range e.options.Packages { // the checker spells out the paths of namesakes
		message = strings.ReplaceAll(message, `"`+pkg.Path+`".`, pkg.Name+".")
	}
	return &Error{Kind: CompileError, Message: message, Frames: e.frames([]token.Pos{first.Pos}), Hint: strings.Join(hints, "\n")}
}

// Explain describes a panic that was recovered from a function of [Interp.Lookup].
func (in *Interp) Explain(recovered any) *Error {
	failure, ok := recovered.(*ops.Panic)
	if !ok {
		failure = &ops.Panic{Value: recovered}
	}
	return in.runError(failure)
}

func (in *Interp) runError(failure *ops.Panic) *Error {
	if failure == nil {
		return nil
	}
	e := &Error{Kind: Panic, Message: "panic: " + failure.Error(), Frames: in.frames(failure.Stack), cause: failure.Unwrap()}
	if failure.Fatal() {
		e.Kind, e.Message = Stopped, failure.Error()
	}
	if failure.Value == halt.Interrupted {
		e.Kind = Interrupted
	}
	e.Hint = panicHint(e.Message)
	return e
}
