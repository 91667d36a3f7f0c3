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
		if text = e.describeAt(offset); text != "" {
			return
		}
		callee := -1
		e.cell.Inspect(func(n ast.Node) bool {
			if call, ok := n.(*ast.CallExpr); ok && e.cell.Offset(call.Lparen) < offset && offset <= e.cell.Offset(call.End()) {
				callee = e.cell.Offset(call.Fun.End())
			}
			return true
		})
		text = e.describeAt(callee)
	})
	return text
}

func (e *edit) describeAt(offset int) string {
	name, parent := e.identifierAt(offset)
	if name == nil {
		return ""
	}
	object := e.info.ObjectOf(name)
	if object == nil {
		return ""
	}
	if imported, ok := object.(*types.PkgName); ok {
		pkg := imported.Imported()
		return strings.TrimSpace(e.linker.Symbols(pkg.Path())[""].Doc+"\n\npackage "+pkg.Path()) + "\n\n" + strings.Join(e.linker.Names(pkg), ", ")
	}
	if object.Pkg() == nil && builtinDocs[object.Name()] != "" {
		return builtinDocs[object.Name()]
	}
	var owner *types.Named
	if selector, ok := parent.(*ast.SelectorExpr); ok && e.info.Selections[selector] != nil {
		owner = namedOf(e.info.Selections[selector].Recv())
	}
	if doc := e.packageDoc(object, owner); doc != "" {
		return doc
	}
	text := types.ObjectString(object, func(pkg *types.Package) string {
		if pkg == e.main {
			return ""
		}
		return pkg.Name()
	})
	if d := e.definitions[object]; d != nil {
		if decl, ok := d.node.(*ast.FuncDecl); ok {
			text += "\n\n" + decl.Doc.Text()
		}
	}
	if v, ok := object.(*types.Var); ok && namedOf(v.Type()) != nil {
		text += "\n\n" + e.packageDoc(namedOf(v.Type()).Obj(), nil)
	}
	return strings.TrimSpace(text)
}

// packageDoc returns the documentation of a compiled symbol, or of a member of owner.
func (in *Interp) packageDoc(object types.Object, owner *types.Named) string {
	pkg, name := object.Pkg(), symbolName(object)
	if owner != nil {
		pkg, name = owner.Obj().Pkg(), owner.Obj().Name()+"."+object.Name()
	}
	if v, ok := object.(*types.Var); pkg == nil || ok && v.IsField() && owner == nil {
		return ""
	}
	return in.linker.Symbols(pkg.Path())[name].Doc
}

var builtinDocs = map[string]string{
	"append":  "func append(slice []T, more ...T) []T\n\nReturns the slice with more elements at its end. Keep the result: s = append(s, x).",
	"cap":     "func cap(x) int\n\nReturns how many elements a slice or channel has room for.",
	"clear":   "func clear(x)\n\nEmpties a map, or sets every element of a slice to zero.",
	"close":   "func close(c chan T)\n\nSays that nothing more will be sent on a channel.",
	"complex": "func complex(re, im float64) complex128\n\nMakes a complex number from its two parts.",
	"copy":    "func copy(to, from []T) int\n\nCopies as many elements as both slices have, and returns that count.",
	"delete":  "func delete(m map[K]V, key K)\n\nRemoves a key from a map, if it is there.",
	"imag":    "func imag(z complex128) float64\n\nReturns the imaginary part.",
	"len":     "func len(x) int\n\nReturns the number of elements in a slice, array, map or channel, or of bytes in a string.",
	"make":    "func make(T, size ...int) T\n\nMakes a slice, map or channel: make([]float32, n) has n zeros.",
	"max":     "func max(x T, more ...T) T\n\nReturns the greatest of its arguments.",
	"min":     "func min(x T, more ...T) T\n\nReturns the least of its arguments.",
	"new":     "func new(T) *T\n\nReturns a pointer to a new variable, which holds zero.",
	"panic":   "func panic(value any)\n\nStops the cell with an error, unless a deferred function recovers.",
	"print":   "func print(values ...any)\n\nWrites to standard error. fmt.Print is the usual choice.",
	"println": "func println(values ...any)\n\nWrites a line to standard error. fmt.Println is the usual choice.",
	"real":    "func real(z complex128) float64\n\nReturns the real part.",
	"recover": "func recover() any\n\nIn a deferred function, ends a panic and returns its value.",
}
