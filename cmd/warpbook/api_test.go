package main

import (
	"flag"
	"fmt"
	"go/types"
	"reflect"
	"regexp"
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

func load(t *testing.T, mode packages.LoadMode, patterns ...string) []*packages.Package {
	loaded, err := packages.Load(&packages.Config{Mode: mode | packages.NeedName, Dir: "../.."}, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	return loaded
}

func TestTheRecordedAPIStillHolds(t *testing.T) {
	recorded := slices.Collect(strings.Lines(testenv.Read(t, apiFile)))
	current := currentAPI(t)
	if *record { // it only ever adds
		recorded = slices.Compact(slices.Sorted(slices.Values(slices.Concat(recorded, current))))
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

func currentAPI(t *testing.T) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)+"\n") }
	eachCommand(rootCommand(), func(cmd *cobra.Command) {
		add("command %s", cmd.CommandPath())
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			add("%s", strings.TrimSuffix(fmt.Sprintf("command %s --%s -%s", cmd.CommandPath(), f.Name, f.Shorthand), " -"))
		})
	})
	for _, e := range exercises.List() {
		add("exercise %s: %s", e.ID, strings.TrimSuffix(strings.Split(strings.Split(e.Starter, "\n")[0], " =")[0], " {"))
	}
	for _, pkg := range load(t, packages.NeedTypes|packages.NeedSyntax|packages.NeedImports, "./...") {
		if strings.Contains(pkg.PkgPath, "/internal") {
			continue
		}
		for _, name := range pkg.Types.Scope().Names() {
			// A command's own types are public only as JSON.
			if object := pkg.Types.Scope().Lookup(name); object.Exported() || pkg.Name == "main" && strings.HasSuffix(name, "JSON") {
				for _, line := range describeObject(object) {
					add("go %s %s", strings.TrimPrefix(pkg.PkgPath, module), line)
				}
			}
		}
	}
	return lines
}

func describeObject(object types.Object) []string {
	spell := func(t types.Type) string { return types.TypeString(unnamed(t), (*types.Package).Name) }
	switch object := object.(type) {
	case *types.Const:
		if isText := object.Type().Underlying().(*types.Basic).Info()&types.IsString != 0; isText {
			return []string{fmt.Sprintf("%s const %s = %s", object.Name(), spell(object.Type()), object.Val().ExactString())}
		}
		return []string{fmt.Sprintf("%s const %s", object.Name(), spell(object.Type()))} // a limit may rise
	case *types.TypeName:
		return describeType(object, spell)
	}
	return []string{object.Name() + " " + spell(object.Type())}
}

func describeType(object *types.TypeName, spell func(types.Type) string) (lines []string) {
	fields, isStruct := object.Type().Underlying().(*types.Struct)
	if lines = []string{object.Name() + " struct"}; !isStruct {
		lines = []string{object.Name() + " type " + spell(object.Type().Underlying())}
	}
	for i := 0; isStruct && i < fields.NumFields(); i++ {
		if field := fields.Field(i); field.Exported() {
			line := fmt.Sprintf("%s.%s %s", object.Name(), field.Name(), spell(field.Type()))
			if key, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ","); key != "" && key != "-" {
				line += ", in JSON " + key
			}
			lines = append(lines, line)
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, fmt.Sprintf("%s.%s %s", object.Name(), method.Obj().Name(), spell(method.Type())))
		}
	}
	return lines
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
	return types.NewSignatureType(nil, nil, nil, bare(signature.Params()), bare(signature.Results()), signature.Variadic())
}

func TestImportsRunAsTheArchitectureSays(t *testing.T) {
	allowed := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|[^|]*\\|(.*)\\|$").FindAllStringSubmatch(testenv.Read(t, "../../docs/architecture.md"), -1) {
		allowed[row[1]] = row[2]
	}
	// owner is the row that a package falls under.
	owner := func(path string) string {
		path = strings.TrimPrefix(path, module)
		if _, listed := allowed[path]; listed {
			return path
		}
		if strings.HasPrefix(path, "internal/") {
			return "internal"
		}
		path, _, _ = strings.Cut(path, "/internal/")
		return strings.TrimSuffix(path, "/link")
	}
	for _, pkg := range load(t, packages.NeedImports, "./...") {
		from := owner(pkg.PkgPath)
		if allowed[from] == "" {
			t.Errorf("%s is not in the table", pkg.PkgPath)
		}
		for path := range pkg.Imports {
			to, isOurs := owner(path), strings.HasPrefix(path, module)
			if isOurs && to != from && to != "internal" && allowed[from] != " all " && !strings.Contains(allowed[from], "`"+to+"`") {
				t.Errorf("%s imports %s", pkg.PkgPath, path)
			}
			if isOutside := !isOurs && strings.Contains(strings.Split(path, "/")[0], "."); isOutside && from == "gpumodel" || path == "C" {
				t.Errorf("%s imports %s", pkg.PkgPath, path)
			}
		}
	}
}
