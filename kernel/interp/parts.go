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
	line, counted := 1, 0
	for _, chunk := range cell.Chunks(source, tokens) {
		line, counted = line+strings.Count(source[counted:chunk.Start], "\n"), chunk.Start
		text := source[chunk.Start:chunk.End]
		c, err := cell.Parse(token.NewFileSet(), "", text)
		for _, spec := range c.Imports {
			importPath, _ := strconv.Unquote(spec.Path.Value)
			name := path.Base(strings.TrimSuffix(importPath, "/v2"))
			if spec.Name != nil {
				name = spec.Name.Name
			}
			start := line + strings.Count(text[:c.Offset(spec.Pos())], "\n")
			parts = append(parts, Part{Kind: Import, Source: "import " + c.Text(spec), Line: start, Names: []string{name}, Broken: err != nil})
		}
		if chunk.Kind == cell.Import || chunk.Kind == cell.PackageClause {
			continue
		}
		part := Part{Source: text, Line: line, Broken: err != nil}
		var node ast.Node = c.Body
		if len(c.Decls) > 0 {
			node = c.Decls[0]
		} else if len(c.Body.List) > 0 {
			node = c.Body.List[0]
		}
		if _, isVar := node.(*ast.DeclStmt); isVar || chunk.Kind == cell.Declaration {
			part.Kind = Declaration
		}
		part.Names, part.Uses = cell.Declared(node), cell.Free(node)
		parts = append(parts, part)
	}
	return parts
}

// Completeness says whether source is "complete", "incomplete" or "invalid",
// and for an incomplete cell how its next line should be indented.
func Completeness(source string) (status, indent string) {
	tokens, unterminated := cell.Scan(source)
	open, stray, _ := cell.Brackets(tokens)
	if stray == nil && (unterminated || len(open) > 0 || len(tokens) > 0 && tokens[len(tokens)-1].Kind != token.SEMICOLON) {
		return "incomplete", strings.Repeat("\t", len(open))
	}
	if _, err := cell.Parse(token.NewFileSet(), "", source); err != nil {
		return "invalid", ""
	}
	return "complete", ""
}
