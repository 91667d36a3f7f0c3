// Package cell parses a notebook cell: imports, declarations and statements in any order.
//
// Go's parser takes only whole files, in which those three have their own places.
// So a cell is cut into its top-level items, called chunks, and is parsed three
// times: as the imports of a file, as its declarations, and as the body of a
// function. Each time the chunks of the other kinds are blanked out with spaces,
// so that every position stays where the student sees it.
package cell

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
)

// Limits of one cell.
const (
	MaxSize    = 1 << 20
	MaxNesting = 200
)

// A Cell is a parsed cell.
type Cell struct {
	Name, Source string
	Imports      []*ast.ImportSpec
	Decls        []ast.Decl // of constants, types, functions and methods
	Body         *ast.BlockStmt
	HasPackage   bool

	files []*token.File
}

// A SyntaxError is the first place at which a cell is not Go.
type SyntaxError struct {
	Offset  int
	Message string
}

// The two openings are of one length, so a position gives an offset at once.
const (
	fileOpening = "package main;         "
	bodyOpening = "package main;func _(){"
)

// Parse parses a cell. It returns as much as it could read, even with an error.
func Parse(fset *token.FileSet, name, source string) (*Cell, *SyntaxError) {
	c := &Cell{Name: name, Source: source, Body: &ast.BlockStmt{}}
	if len(source) > MaxSize {
		message := fmt.Sprintf("the cell is over the limit of %d MiB; read large data from a file", MaxSize>>20)
		return c, &SyntaxError{Message: message}
	}
	tokens, unterminated := Scan(source)
	open, stray, deepest := Brackets(tokens)
	if deepest > MaxNesting {
		return c, &SyntaxError{Message: fmt.Sprintf("brackets are nested more than %d deep", MaxNesting)}
	}
	chunks := Chunks(source, tokens)
	c.HasPackage = hasKind(chunks, PackageClause)
	var first *SyntaxError
	for _, kind := range []Kind{Import, Declaration, Statement} {
		if err := c.parse(fset, kind, chunks); err != nil && (first == nil || err.Offset < first.Offset) {
			first = err
		}
	}

	// The parser finds a wrong bracket late, and blames something else.
	noErrorBefore := func(offset int) bool { return first == nil || first.Offset >= offset }
	switch {
	case stray != nil && noErrorBefore(stray.Offset):
		message := fmt.Sprintf("this %s closes nothing; check the brackets before it", stray.Kind)
		return c, &SyntaxError{stray.Offset, message}
	case unterminated && first == nil:
		return c, &SyntaxError{len(source), "comment not terminated"}
	case len(open) > 0 && !unterminated && noErrorBefore(tokens[len(tokens)-1].Offset):
		last := open[len(open)-1]
		message := fmt.Sprintf("this %s is never closed by a %s", last.Kind, closers[last.Kind])
		return c, &SyntaxError{last.Offset, message}
	}
	return c, first
}

func hasKind(chunks []Chunk, kind Kind) bool {
	return slices.ContainsFunc(chunks, func(chunk Chunk) bool { return chunk.Kind == kind })
}

// parse reads the chunks of one kind.
func (c *Cell) parse(fset *token.FileSet, kind Kind, chunks []Chunk) *SyntaxError {
	if !hasKind(chunks, kind) {
		return nil
	}
	text := fileOpening + c.only(kind, chunks)
	if kind == Statement {
		text = bodyOpening + c.only(kind, chunks) + "\n}"
	}
	file, err := parser.ParseFile(fset, c.Name, text, parser.SkipObjectResolution|parser.ParseComments)
	c.files = append(c.files, fset.File(file.FileStart))
	switch {
	case kind == Import:
		c.Imports = file.Imports
	case kind == Declaration:
		c.Decls = file.Decls
	case len(file.Decls) > 0:
		c.Body = file.Decls[0].(*ast.FuncDecl).Body
	}
	var list scanner.ErrorList
	if errors.As(err, &list) {
		return &SyntaxError{c.inSource(list[0].Pos.Offset), list[0].Msg}
	}
	return nil
}

// only returns the source with all chunks but those of one kind blanked out.
func (c *Cell) only(kind Kind, chunks []Chunk) string {
	text := []byte(c.Source)
	for _, chunk := range chunks {
		if chunk.Kind == kind {
			continue
		}
		for i := chunk.Start; i < chunk.End; i++ {
			if text[i] != '\n' {
				text[i] = ' '
			}
		}
	}
	return string(text)
}

// inSource turns an offset in one of the cell's files into one in its source.
func (c *Cell) inSource(offset int) int { return min(max(offset-len(fileOpening), 0), len(c.Source)) }

// Files returns the files that the cell's positions lie in.
func (c *Cell) Files() []*token.File { return c.files }

// Offset returns where in Source a position of this cell lies.
func (c *Cell) Offset(pos token.Pos) int {
	for _, file := range c.files {
		if offset := int(pos) - file.Base(); 0 <= offset && offset <= file.Size() {
			return c.inSource(offset)
		}
	}
	return 0
}

// Text returns the source of a node.
func (c *Cell) Text(node ast.Node) string { return c.Source[c.Offset(node.Pos()):c.Offset(node.End())] }

// Inspect walks the declarations and the statements.
func (c *Cell) Inspect(visit func(ast.Node) bool) {
	for _, decl := range c.Decls {
		ast.Inspect(decl, visit)
	}
	ast.Inspect(c.Body, visit)
}
