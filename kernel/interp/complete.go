package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/warpbook/warpbook/kernel/interp/internal/cell"
)

// analyse checks unfinished source as well as it can, for look, and leaves no trace.
func (in *Interp) analyse(source string, look func(*edit)) {
	c, _ := cell.Parse(in.fset, "", cell.Closed(source))
	e := in.newEdit(c)
	defer func() {
		_ = recover() // the tree of broken source may lack any part
		e.revert()
		for _, change := range e.changes {
			if change.current.node != nil {
				delete(in.definitions, change.current.object)
			}
		}
		for _, file := range c.Files() {
			in.fset.RemoveFile(file)
		}
	}()
	e.check()
	look(e)
}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Complete returns the names that could end the word before offset, and where that word starts.
func (in *Interp) Complete(source string, offset int) (matches []string, start int) {
	if start, inPath := importPathStart(source[:offset]); inPath {
		var paths []string
		for _, pkg := range in.linker.Available() {
			paths = append(paths, pkg.Path)
		}
		return startingWith(source[start:offset], paths), start
	}
	before := strings.TrimRightFunc(source[:offset], isNameRune)
	after := strings.TrimLeftFunc(source[offset:], isNameRune)
	return startingWith(source[len(before):offset], in.namesBetween(before, after)), len(before)
}

// namesBetween lists the names that could stand between two pieces of a cell.
func (in *Interp) namesBetween(before, after string) (names []string) {
	const standIn = "Xǂ" // which makes `t.` and a half-typed keyword parse
	in.analyse(before+standIn+after, func(e *edit) {
		if name, parent := e.identifierAt(len(before)); name != nil {
			names = e.candidates(name, parent)
		}
	})
	if !strings.HasSuffix(before, ".") {
		names = append(names, in.topLevelNames()...)
		for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
			names = append(names, keyword.String())
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == standIn })
}

// topLevelNames lists what cells have declared, but for methods, and the predeclared names.
func (in *Interp) topLevelNames() []string {
	names := slices.AppendSeq(slices.Clone(types.Universe.Names()), maps.Keys(in.names))
	return slices.DeleteFunc(names, func(name string) bool { return !token.IsIdentifier(name) })
}

// startingWith returns, sorted, the names that start with typed. If none does, letter case is ignored.
func startingWith(typed string, names []string) []string {
	var exact, inAnyCase []string
	for _, name := range names {
		if strings.HasPrefix(name, typed) {
			exact = append(exact, name)
		} else if strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) {
			inAnyCase = append(inAnyCase, name)
		}
	}
	matches := exact
	if len(matches) == 0 {
		matches = inAnyCase
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

// importPathStart finds the start of the import path in which text ends.
func importPathStart(text string) (int, bool) {
	tokens, _ := cell.Scan(text)
	chunks := cell.Chunks(text, tokens)
	line := text[strings.LastIndexByte(text, '\n')+1:]
	if len(chunks) == 0 || chunks[len(chunks)-1].Kind != cell.Import || strings.Count(line, `"`)%2 == 0 {
		return 0, false
	}
	return strings.LastIndexByte(text, '"') + 1, true
}

// identifierAt returns the name that touches an offset of the cell, and the node around it.
func (e *edit) identifierAt(offset int) (found *ast.Ident, parent ast.Node) {
	var stack []ast.Node
	e.cell.Inspect(func(n ast.Node) bool {
		if n == nil {
			stack = stack[:len(stack)-1]
			return true
		}
		name, isName := n.(*ast.Ident)
		if isName && e.cell.Offset(name.Pos()) <= offset && offset <= e.cell.Offset(name.End()) {
			found = name
			parent = stack[len(stack)-1]
			if pair, ok := parent.(*ast.KeyValueExpr); ok && pair.Key == name {
				parent = stack[len(stack)-2]
			}
		}
		stack = append(stack, n)
		return true
	})
	return found, parent
}

// candidates lists the names that could stand where name does.
func (e *edit) candidates(name *ast.Ident, parent ast.Node) []string {
	if selector, ok := parent.(*ast.SelectorExpr); ok && selector.Sel == name {
		if x, ok := selector.X.(*ast.Ident); ok {
			if imported, ok := e.info.Uses[x].(*types.PkgName); ok {
				return e.linker.Names(imported.Imported())
			}
		}
		return e.members(e.info.TypeOf(selector.X), true)
	}
	names := e.topLevelNames()
	for _, object := range e.info.Defs {
		inScope := object != nil && object.Parent() != nil && object.Parent().Contains(name.Pos())
		if inScope && object.Pos() < name.Pos() {
			names = append(names, object.Name())
		}
	}
	if literal, ok := parent.(*ast.CompositeLit); ok {
		names = append(names, e.members(e.info.TypeOf(literal), false)...)
	}
	return names
}

// members lists the fields, and perhaps the methods, that a cell can select from t.
func (e *edit) members(t types.Type, withMethods bool) (names []string) {
	seen := map[types.Type]bool{nil: true}
	add := func(member types.Object) {
		if member.Exported() || member.Pkg() == e.main {
			names = append(names, member.Name())
		}
	}
	// The queue is t, and then the types that are embedded in it.
	for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if seen[t] {
			continue
		}
		seen[t] = true
		for _, receiver := range []types.Type{t, types.NewPointer(t)} {
			for method := range types.NewMethodSet(receiver).Methods() {
				if withMethods {
					add(method.Obj())
				}
			}
		}
		if fields, ok := t.Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				add(field)
				if field.Embedded() {
					queue = append(queue, field.Type())
				}
			}
		}
	}
	return names
}
