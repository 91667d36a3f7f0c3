// Package linker connects go/types with reflection. It shows the type checker
// the compiled packages, and finds how each checked type is stored.
package linker

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/warpbook/warpbook/kernel/interp/link"
)

// A Linker imports packages. It describes a symbol only once a cell mentions it.
type Linker struct {
	// Templates holds the functions that are compiled when first used: the
	// generic ones, and all those of source packages.
	Templates map[*types.Func]Template

	fset    *token.FileSet
	maxSize int64 // of a type, in bytes

	// These are by import path.
	available     map[string]link.Package
	packages      map[string]*types.Package
	symbols       map[string]map[string]link.Symbol
	sourceChecked map[string]bool

	values   map[types.Object]reflect.Value // compiled functions, and pointers to compiled variables
	checked  map[reflect.Type]types.Type    // the checker's view of each compiled type
	compiled map[types.Type]reflect.Type    // the reverse, for named types and the structs beneath them
	layouts  typeutil.Map                   // of all other types
	laying   map[*types.Named]bool          // the types whose layouts are being built
}

// A Template is a checked function declaration.
type Template struct {
	Decl *ast.FuncDecl
	Info *types.Info
}

// New returns a linker of the given packages. It refuses types over maxSize bytes.
func New(fset *token.FileSet, packages []link.Package, maxSize int64) *Linker {
	l := &Linker{
		Templates:     map[*types.Func]Template{},
		fset:          fset,
		maxSize:       maxSize,
		sourceChecked: map[string]bool{},
		available:     map[string]link.Package{},
		packages:      map[string]*types.Package{},
		symbols:       map[string]map[string]link.Symbol{},
		values:        map[types.Object]reflect.Value{},
		checked:       map[reflect.Type]types.Type{},
		compiled:      map[types.Type]reflect.Type{},
		laying:        map[*types.Named]bool{},
	}
	for _, pkg := range packages {
		l.available[pkg.Path] = pkg
	}
	errorType := types.Universe.Lookup("error").Type()
	l.checked[reflect.TypeFor[error]()] = errorType
	l.compiled[errorType] = reflect.TypeFor[error]()
	return l
}

// NewInfo returns an Info with the maps that lowering reads.
func NewInfo() *types.Info {
	return &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Instances:  map[*ast.Ident]types.Instance{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
}

// Available returns the packages that can be imported, by path.
func (l *Linker) Available() []link.Package {
	byPath := func(a, b link.Package) int { return strings.Compare(a.Path, b.Path) }
	return slices.SortedFunc(maps.Values(l.available), byPath)
}

// Import implements [types.Importer].
func (l *Linker) Import(path string) (*types.Package, error) {
	linked, ok := l.available[path]
	if !ok {
		return nil, fmt.Errorf("package %q is not linked in", path)
	}
	pkg := l.packageAt(path, linked.Name)
	if linked.Source != "" && !l.sourceChecked[path] {
		l.sourceChecked[path] = true
		return pkg, l.checkSource(pkg, linked.Source)
	}
	return pkg, nil
}

func (l *Linker) packageAt(path, name string) *types.Package {
	if l.packages[path] == nil {
		l.packages[path] = types.NewPackage(path, name)
		l.packages[path].MarkComplete()
	}
	return l.packages[path]
}

func (l *Linker) checkSource(pkg *types.Package, source string) error {
	file, err := parser.ParseFile(l.fset, pkg.Path(), source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	l.describeMentioned(pkg, file)
	info := NewInfo()
	if err := types.NewChecker(&types.Config{Importer: l}, l.fset, pkg, info).Files([]*ast.File{file}); err != nil {
		return err
	}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			l.Templates[info.Defs[decl.Name].(*types.Func)] = Template{decl, info}
		}
	}
	return nil
}

// describeMentioned shows the checker the compiled symbols that a package's source may use.
func (l *Linker) describeMentioned(pkg *types.Package, file *ast.File) {
	imported := map[string]*types.Package{}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		if other, err := l.Import(path); err == nil {
			imported[other.Name()] = other
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			l.Lookup(pkg, n.Name)
		case *ast.SelectorExpr:
			if other := imported[types.ExprString(n.X)]; other != nil {
				l.Lookup(other, n.Sel.Name)
			}
		}
		return true
	})
}

// Symbols returns the symbols of the compiled package at path.
func (l *Linker) Symbols(path string) map[string]link.Symbol {
	if linked := l.available[path]; l.symbols[path] == nil && linked.Symbols != nil {
		l.symbols[path] = linked.Symbols()
	}
	return l.symbols[path]
}

// Names lists the exported names of pkg.
func (l *Linker) Names(pkg *types.Package) []string {
	names := slices.AppendSeq(slices.Clone(pkg.Scope().Names()), maps.Keys(l.Symbols(pkg.Path())))
	names = slices.DeleteFunc(names, func(name string) bool {
		return !token.IsExported(name) || !token.IsIdentifier(name)
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// Lookup returns a member of pkg, or nil, and makes it known to the type checker.
func (l *Linker) Lookup(pkg *types.Package, name string) types.Object {
	if known := pkg.Scope().Lookup(name); known != nil {
		return known
	}
	var object types.Object
	switch symbol := l.Symbols(pkg.Path())[name]; {
	case symbol.Func != nil:
		object = types.NewFunc(token.NoPos, pkg, name, l.signature(nil, reflect.TypeOf(symbol.Func)))
		l.values[object] = reflect.ValueOf(symbol.Func)
	case symbol.Var != nil:
		object = types.NewVar(token.NoPos, pkg, name, l.typeOf(reflect.TypeOf(symbol.Var).Elem()))
		l.values[object] = reflect.ValueOf(symbol.Var)
	case symbol.Const != nil:
		value := reflect.ValueOf(symbol.Const)
		object = types.NewConst(token.NoPos, pkg, name, l.typeOf(value.Type()), constantOf(value))
	case symbol.Untyped != "":
		result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, symbol.Untyped)
		if err != nil {
			return nil
		}
		object = types.NewConst(token.NoPos, pkg, name, result.Type, result.Value)
	case symbol.Type != nil:
		t := l.typeOf(symbol.Type)
		object = types.NewTypeName(token.NoPos, pkg, name, t)
		if named, ok := t.(*types.Named); ok && named.Obj().Pkg() == pkg && named.Obj().Name() == name {
			object = named.Obj()
		}
	default:
		return nil
	}
	pkg.Scope().Insert(object)
	return object
}

// Value returns a compiled function, or a pointer to a compiled variable.
func (l *Linker) Value(object types.Object) (reflect.Value, bool) {
	value, ok := l.values[object]
	return value, ok
}

func constantOf(v reflect.Value) constant.Value {
	switch {
	case v.CanInt():
		return constant.MakeInt64(v.Int())
	case v.CanUint():
		return constant.MakeUint64(v.Uint())
	case v.CanFloat():
		return constant.MakeFloat64(v.Float())
	case v.Kind() == reflect.Bool:
		return constant.MakeBool(v.Bool())
	}
	return constant.MakeString(v.String())
}
