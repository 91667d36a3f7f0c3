package interp

import (
	"go/ast"
	"go/types"
	"strings"
)

// Inspect describes the name at offset, or else the function whose brackets
// hold it. It returns "" if it knows of none.
func (in *Interp) Inspect(source string, offset int) (text string) {
	in.analyse(source, func(e *edit) {
		text = e.describeAt(offset)
		if text == "" {
			text = e.describeAt(e.calleeAround(offset))
		}
	})
	return text
}

// calleeAround returns where the function ends in the innermost call whose brackets hold offset, or -1.
func (e *edit) calleeAround(offset int) int {
	callee := -1
	e.cell.Inspect(func(n ast.Node) bool {
		call, isCall := n.(*ast.CallExpr)
		if isCall && e.cell.Offset(call.Lparen) < offset && offset <= e.cell.Offset(call.End()) {
			callee = e.cell.Offset(call.Fun.End())
		}
		return true
	})
	return callee
}

func (e *edit) describeAt(offset int) string {
	name, parent := e.identifierAt(offset)
	if name == nil || e.info.ObjectOf(name) == nil {
		return ""
	}
	object := e.info.ObjectOf(name)
	if imported, ok := object.(*types.PkgName); ok {
		return e.describePackage(imported.Imported())
	}
	if builtin, ok := builtinDocs[object.Name()]; ok && object.Pkg() == nil {
		return builtin.heading + "\n\n" + builtin.text
	}
	var owner *types.Named
	if selector, ok := parent.(*ast.SelectorExpr); ok && e.info.Selections[selector] != nil {
		owner = namedOf(e.info.Selections[selector].Recv())
	}
	if doc := e.packageDoc(object, owner); doc != "" {
		return doc
	}
	return e.describeObject(object)
}

func (in *Interp) describePackage(pkg *types.Package) string {
	heading := strings.TrimSpace(in.linker.Symbols(pkg.Path())[""].Doc + "\n\npackage " + pkg.Path())
	return heading + "\n\n" + strings.Join(in.linker.Names(pkg), ", ")
}

// describeObject gives a declaration, with a function's comment or the documentation of a variable's type.
func (in *Interp) describeObject(object types.Object) string {
	text := types.ObjectString(object, func(pkg *types.Package) string {
		if pkg == in.main {
			return ""
		}
		return pkg.Name()
	})
	if d := in.definitions[object]; d != nil {
		if decl, ok := d.node.(*ast.FuncDecl); ok {
			text += "\n\n" + decl.Doc.Text()
		}
	}
	if v, ok := object.(*types.Var); ok && namedOf(v.Type()) != nil {
		text += "\n\n" + in.packageDoc(namedOf(v.Type()).Obj(), nil)
	}
	return strings.TrimSpace(text)
}

// packageDoc returns the documentation of a compiled symbol, or of a member of owner.
func (in *Interp) packageDoc(object types.Object, owner *types.Named) string {
	pkg, name := object.Pkg(), symbolName(object)
	if owner != nil {
		pkg = owner.Obj().Pkg()
		name = owner.Obj().Name() + "." + object.Name()
	}
	if pkg == nil || isField(object) && owner == nil {
		return ""
	}
	return in.linker.Symbols(pkg.Path())[name].Doc
}

var builtinDocs = map[string]struct{ heading, text string }{
	"append": {
		"func append(slice []T, more ...T) []T",
		"Returns the slice with more elements at its end. Keep the result: s = append(s, x).",
	},
	"cap": {
		"func cap(x) int",
		"Returns how many elements a slice or channel has room for.",
	},
	"clear": {
		"func clear(x)",
		"Empties a map, or sets every element of a slice to zero.",
	},
	"close": {
		"func close(c chan T)",
		"Says that nothing more will be sent on a channel.",
	},
	"complex": {
		"func complex(re, im float64) complex128",
		"Makes a complex number from its two parts.",
	},
	"copy": {
		"func copy(to, from []T) int",
		"Copies as many elements as both slices have, and returns that count.",
	},
	"delete": {
		"func delete(m map[K]V, key K)",
		"Removes a key from a map, if it is there.",
	},
	"imag": {
		"func imag(z complex128) float64",
		"Returns the imaginary part.",
	},
	"len": {
		"func len(x) int",
		"Returns the number of elements in a slice, array, map or channel, or of bytes in a string.",
	},
	"make": {
		"func make(T, size ...int) T",
		"Makes a slice, map or channel: make([]float32, n) has n zeros.",
	},
	"max": {
		"func max(x T, more ...T) T",
		"Returns the greatest of its arguments.",
	},
	"min": {
		"func min(x T, more ...T) T",
		"Returns the least of its arguments.",
	},
	"new": {
		"func new(T) *T",
		"Returns a pointer to a new variable, which holds zero.",
	},
	"panic": {
		"func panic(value any)",
		"Stops the cell with an error, unless a deferred function recovers.",
	},
	"print": {
		"func print(values ...any)",
		"Writes to standard error. fmt.Print is the usual choice.",
	},
	"println": {
		"func println(values ...any)",
		"Writes a line to standard error. fmt.Println is the usual choice.",
	},
	"real": {
		"func real(z complex128) float64",
		"Returns the real part.",
	},
	"recover": {
		"func recover() any",
		"In a deferred function, ends a panic and returns its value.",
	},
}
