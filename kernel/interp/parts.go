package interp

import (
	"go/ast"
	"go/token"
	"path"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/kernel/interp/internal/cell"
)

// A PartKind says what a [Part] is.
type PartKind int

// The kinds of part.
const (
	Statement   PartKind = iota // which may declare names, with :=
	Declaration                 // const, type, var or func
	Import                      // of one package
)

// A Part is one top-level item of a cell.
type Part struct {
	Kind   PartKind
	Source string   // which [Interp.Eval] accepts
	Line   int      // where it starts
	Names  []string // that it declares; a method is "Type.Method"
	Uses   []string // that it may need from elsewhere
	Broken bool     // whether it has a syntax error; Names and Uses are then a guess
}

// Split cuts a cell into its top-level items without running it. A syntax error
// spoils only its own part, unless it leaves a bracket open.
func Split(source string) []Part {
	var parts []Part
	tokens, _ := cell.Scan(source)
	line := 1
	counted := 0 // the offset up to which lines have been counted
	for _, chunk := range cell.Chunks(source, tokens) {
		line += strings.Count(source[counted:chunk.Start], "\n")
		counted = chunk.Start
		c, err := cell.Parse(token.NewFileSet(), "", source[chunk.Start:chunk.End])
		for _, part := range partsOf(c, chunk.Kind) {
			part.Line += line
			part.Broken = err != nil
			parts = append(parts, part)
		}
	}
	return parts
}

// partsOf returns the parts of a cell that is one chunk. Their lines count from 0.
func partsOf(c *cell.Cell, kind cell.Kind) (parts []Part) {
	for _, spec := range c.Imports {
		parts = append(parts, Part{
			Kind:   Import,
			Source: "import " + c.Text(spec),
			Line:   strings.Count(c.Source[:c.Offset(spec.Pos())], "\n"),
			Names:  []string{importedName(spec)},
		})
	}
	if kind == cell.Import || kind == cell.PackageClause {
		return parts
	}
	var node ast.Node = c.Body
	if len(c.Decls) > 0 {
		node = c.Decls[0]
	} else if len(c.Body.List) > 0 {
		node = c.Body.List[0]
	}
	part := Part{Source: c.Source, Names: cell.Declared(node), Uses: cell.Free(node)}
	if _, isVar := node.(*ast.DeclStmt); isVar || kind == cell.Declaration {
		part.Kind = Declaration
	}
	return append(parts, part)
}

func importedName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	importPath, _ := strconv.Unquote(spec.Path.Value)
	return path.Base(strings.TrimSuffix(importPath, "/v2"))
}

// Completeness says whether source is "complete", "incomplete" or "invalid",
// and for an incomplete cell how its next line should be indented.
func Completeness(source string) (status, indent string) {
	tokens, unterminated := cell.Scan(source)
	open, stray, _ := cell.Brackets(tokens)
	// The scanner ends a line with a semicolon wherever a statement could end.
	goesOn := len(tokens) > 0 && tokens[len(tokens)-1].Kind != token.SEMICOLON
	if stray == nil && (unterminated || len(open) > 0 || goesOn) {
		return "incomplete", strings.Repeat("\t", len(open))
	}
	if _, err := cell.Parse(token.NewFileSet(), "", source); err != nil {
		return "invalid", ""
	}
	return "complete", ""
}
