package main

import (
	"go/ast"
	"go/doc"
	"go/format"
	"go/parser"
	"go/token"
	"strings"

	"golang.org/x/tools/go/packages"
)

// readDocs returns each exported name's declaration and comment. The key of a
// field or method is "Type.Member", and that of the package is empty.
func readDocs(pkg *packages.Package) (map[string]string, error) {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, path := range pkg.GoFiles {
		file, err := parser.ParseFile(fset, path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	parsed, err := doc.NewFromFiles(fset, files, pkg.PkgPath, doc.AllMethods)
	if err != nil {
		return nil, err
	}
	docs := map[string]string{"": strings.TrimSpace(parsed.Doc)}
	show := func(node ast.Node) string {
		var text strings.Builder
		_ = format.Node(&text, fset, node) // it fails only for a node of an unknown kind
		return text.String()
	}
	add := func(name, declaration, comment string) {
		docs[name] = strings.TrimSpace(declaration + "\n\n" + comment)
	}
	functions, values := parsed.Funcs, append(parsed.Consts, parsed.Vars...)
	for _, t := range parsed.Types {
		add(t.Name, show(t.Decl), t.Doc)
		functions, values = append(functions, t.Funcs...), append(append(values, t.Consts...), t.Vars...)
		for _, method := range t.Methods {
			add(t.Name+"."+method.Name, show(method.Decl), method.Doc)
		}
		if fields, ok := t.Decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType); ok {
			for _, field := range fields.Fields.List {
				for _, name := range field.Names {
					add(t.Name+"."+name.Name, "field "+name.Name+" "+show(field.Type), field.Doc.Text()+field.Comment.Text())
				}
			}
		}
	}
	for _, function := range functions {
		add(function.Name, show(function.Decl), function.Doc)
	}
	for _, group := range values {
		for _, name := range group.Names {
			add(name, show(group.Decl), group.Doc)
		}
	}
	return docs, nil
}
