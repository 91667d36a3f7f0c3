package cell

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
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

// Each kind of chunk is parsed as a file of its own, with the others blanked
// out. The openings are of one length, so a position gives an offset at once.
const (
	fileOpening = "package main;         "
	bodyOpening = "package main;func _(){"
)

// Parse parses a cell. It returns as much as it could read, even with an error.
func Parse(fset *token.FileSet, name, source string) (*Cell, *SyntaxError) {
	c := &Cell{Name: name, Source: source, Body: &ast.BlockStmt{}}
	if len(source) > MaxSize {
		return c, &SyntaxError{0, fmt.Sprintf("the cell is over the limit of %d MiB; read large data from a file", MaxSize>>20)}
	}
	tokens, unterminated := Scan(source)
	open, stray, deepest := Brackets(tokens)
	if deepest > MaxNesting {
		return c, &SyntaxError{0, fmt.Sprintf("brackets are nested more than %d deep", MaxNesting)}
	}
	chunks := Chunks(source, tokens)
	var first *SyntaxError
	for _, kind := range []Kind{Import, Declaration, Statement} {
		if err := c.parse(fset, kind, chunks); err != nil && (first == nil || err.Offset < first.Offset) {
			first = err
		}
	}
	switch {
	case stray != nil && (first == nil || first.Offset >= stray.Offset):
		first = &SyntaxError{stray.Offset, fmt.Sprintf("this %s closes nothing; check the brackets before it", stray.Kind)}
	case unterminated && first == nil:
		first = &SyntaxError{len(source), "comment not terminated"}
	case len(open) > 0 && !unterminated && (first == nil || first.Offset >= tokens[len(tokens)-1].Offset):
		last := open[len(open)-1]
		first = &SyntaxError{last.Offset, fmt.Sprintf("this %s is never closed by a %s", last.Kind, closers[last.Kind])}
	}
	return c, first
}

func (c *Cell) parse(fset *token.FileSet, kind Kind, chunks []Chunk) *SyntaxError {
	opening, closing := fileOpening, ""
	if kind == Statement {
		opening, closing = bodyOpening, "\n}"
	}
	text, found := []byte(opening+c.Source+closing), false
	for _, chunk := range chunks {
		c.HasPackage = c.HasPackage || chunk.Kind == PackageClause
		found = found || chunk.Kind == kind
		for i := len(opening) + chunk.Start; chunk.Kind != kind && i < len(opening)+chunk.End; i++ {
			if text[i] != '\n' {
				text[i] = ' '
			}
		}
	}
	if !found {
		return nil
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
		return &SyntaxError{min(max(list[0].Pos.Offset-len(opening), 0), len(c.Source)), list[0].Msg}
	}
	return nil
}

// Files returns the files that the cell's positions lie in.
func (c *Cell) Files() []*token.File { return c.files }

// Offset returns where in Source a position of this cell lies.
func (c *Cell) Offset(pos token.Pos) int {
	for _, file := range c.files {
		if offset := int(pos) - file.Base(); 0 <= offset && offset <= file.Size() {
			return min(max(offset-len(fileOpening), 0), len(c.Source))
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
