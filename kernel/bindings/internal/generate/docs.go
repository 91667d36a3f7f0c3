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
	d := docs{fset: fset, byName: map[string]string{"": strings.TrimSpace(parsed.Doc)}}
	d.addFunctions(parsed.Funcs)
	d.addValues(parsed.Consts)
	d.addValues(parsed.Vars)
	for _, t := range parsed.Types {
		d.addType(t)
	}
	return d.byName, nil
}

type docs struct {
	fset   *token.FileSet
	byName map[string]string
}

func (d docs) add(name, declaration, comment string) {
	d.byName[name] = strings.TrimSpace(declaration + "\n\n" + comment)
}

func (d docs) text(node ast.Node) string {
	var text strings.Builder
	_ = format.Node(&text, d.fset, node) // it fails only for a node of an unknown kind
	return text.String()
}

func (d docs) addFunctions(functions []*doc.Func) {
	for _, function := range functions {
		d.add(function.Name, d.text(function.Decl), function.Doc)
	}
}

func (d docs) addValues(groups []*doc.Value) {
	for _, group := range groups {
		for _, name := range group.Names {
			d.add(name, d.text(group.Decl), group.Doc)
		}
	}
}

// addType adds a type, its members, and the functions and values that go/doc lists under it.
func (d docs) addType(t *doc.Type) {
	d.add(t.Name, d.text(t.Decl), t.Doc)
	d.addFunctions(t.Funcs)
	d.addValues(t.Consts)
	d.addValues(t.Vars)
	for _, method := range t.Methods {
		d.add(t.Name+"."+method.Name, d.text(method.Decl), method.Doc)
	}
	fields, isStruct := t.Decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType)
	if !isStruct {
		return
	}
	for _, field := range fields.Fields.List {
		for _, name := range field.Names {
			declaration := "field " + name.Name + " " + d.text(field.Type)
			d.add(t.Name+"."+name.Name, declaration, field.Doc.Text()+field.Comment.Text())
		}
	}
}
