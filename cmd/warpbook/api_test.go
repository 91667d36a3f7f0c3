package main

// docs/api.txt has a line for each thing that has been released: a command, a flag,
// an exercise, or an exported name with its type. This file describes the project
// as it is in the same form, and requires the two lists to agree.

import (
	"flag"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/packages"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/testenv"
)

const (
	module  = "github.com/warpbook/warpbook/"
	apiFile = "../../docs/api.txt"
)

var record = flag.Bool("record", false, "add what is new to docs/api.txt")

// loadAll loads every package of the module.
func loadAll(t *testing.T, mode packages.LoadMode) []*packages.Package {
	loaded, err := packages.Load(&packages.Config{Mode: mode | packages.NeedName, Dir: "../.."}, "./...")
	if err != nil || len(loaded) == 0 {
		t.Fatal("the packages do not load: ", err)
	}
	problems := packages.PrintErrors(loaded)
	if problems > 0 {
		t.Fatal("the packages have errors")
	}
	return loaded
}

func TestTheRecordedAPIStillHolds(t *testing.T) {
	recorded := slices.Collect(strings.Lines(testenv.Read(t, apiFile)))
	current := currentAPI(t)
	if *record { // it only ever adds
		recorded = append(recorded, current...)
		slices.Sort(recorded)
		recorded = slices.Compact(recorded)
		if err := atomicfile.Write(apiFile, []byte(strings.Join(recorded, "")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range recorded {
		if !slices.Contains(current, line) {
			t.Errorf("this is released, and was removed or changed: %s", line)
		}
	}
	for _, line := range current {
		if !slices.Contains(recorded, line) {
			t.Errorf("this is new; record it with -record: %s", line)
		}
	}
}

// currentAPI returns lines as docs/api.txt has them, each with its line ending.
func currentAPI(t *testing.T) []string {
	lines := slices.Concat(describeCommands(), describeExercises(), describePackages(t))
	for i := range lines {
		lines[i] += "\n"
	}
	return lines
}

func describeCommands() []string {
	var lines []string
	eachCommand(rootCommand(), func(cmd *cobra.Command) {
		command := "command " + cmd.CommandPath()
		lines = append(lines, command)
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			line := command + " --" + f.Name
			if f.Shorthand != "" {
				line += " -" + f.Shorthand
			}
			lines = append(lines, line)
		})
	})
	return lines
}

// describeExercises gives each id with what an answer must declare, which is the start of its starter.
func describeExercises() []string {
	var lines []string
	for _, exercise := range exercises.List() {
		declaration, _, _ := strings.Cut(exercise.Starter, "\n")
		declaration, _, _ = strings.Cut(declaration, " =")
		declaration = strings.TrimSuffix(declaration, " {")
		lines = append(lines, fmt.Sprintf("exercise %s: %s", exercise.ID, declaration))
	}
	return lines
}

func describePackages(t *testing.T) []string {
	var lines []string
	for _, pkg := range loadAll(t, packages.NeedTypes|packages.NeedSyntax|packages.NeedImports) {
		if strings.Contains(pkg.PkgPath, "/internal") {
			continue
		}
		for _, name := range pkg.Types.Scope().Names() {
			object := pkg.Types.Scope().Lookup(name)
			// A command's own types are public only as JSON.
			isCommandOutput := pkg.Name == "main" && strings.HasSuffix(name, "JSON")
			if !object.Exported() && !isCommandOutput {
				continue
			}
			for _, line := range describeObject(object) {
				lines = append(lines, fmt.Sprintf("go %s %s", strings.TrimPrefix(pkg.PkgPath, module), line))
			}
		}
	}
	return lines
}

func describeObject(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{describeConstant(object)}
	case *types.TypeName:
		return describeType(object)
	}
	return []string{object.Name() + " " + spell(object.Type())}
}

// describeConstant gives the value of text, but not of a number, since a limit may rise.
func describeConstant(constant *types.Const) string {
	line := constant.Name() + " const " + spell(constant.Type())
	isText := constant.Type().Underlying().(*types.Basic).Info()&types.IsString != 0
	if isText {
		line += " = " + constant.Val().ExactString()
	}
	return line
}

func describeType(object *types.TypeName) []string {
	name := object.Name()
	var lines []string
	if fields, isStruct := object.Type().Underlying().(*types.Struct); isStruct {
		lines = describeStruct(name, fields)
	} else {
		lines = []string{name + " type " + spell(object.Type().Underlying())}
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, fmt.Sprintf("%s.%s %s", name, method.Obj().Name(), spell(method.Type())))
		}
	}
	return lines
}

func describeStruct(name string, fields *types.Struct) []string {
	lines := []string{name + " struct"}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if !field.Exported() {
			continue
		}
		line := fmt.Sprintf("%s.%s %s", name, field.Name(), spell(field.Type()))
		key, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ",")
		if key != "" && key != "-" {
			line += ", in JSON " + key
		}
		lines = append(lines, line)
	}
	return lines
}

func spell(t types.Type) string {
	return types.TypeString(unnamed(t), (*types.Package).Name)
}

// unnamed drops the names of a function's parameters, which callers cannot depend on.
func unnamed(t types.Type) types.Type {
	signature, ok := t.(*types.Signature)
	if !ok || signature.TypeParams() != nil {
		return t
	}
	bare := func(tuple *types.Tuple) *types.Tuple {
		var variables []*types.Var
		for v := range tuple.Variables() {
			variables = append(variables, types.NewParam(0, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(variables...)
	}
	params := bare(signature.Params())
	results := bare(signature.Results())
	return types.NewSignatureType(nil, nil, nil, params, results, signature.Variadic())
}
