package cell

import (
	"go/ast"
	"go/token"
	"slices"
)

// LeadingVariables counts the var declarations before the first other statement.
func (c *Cell) LeadingVariables() int {
	for i, stmt := range c.Body.List {
		if _, ok := stmt.(*ast.DeclStmt); !ok {
			return i
		}
	}
	return len(c.Body.List)
}

// OrderVariables sorts the var declarations that open the cell as Go sorts
// those of a package: each comes after the ones that it needs.
func (c *Cell) OrderVariables() {
	var specs []ast.Spec
	leading := c.LeadingVariables()
	for _, stmt := range c.Body.List[:leading] {
		specs = append(specs, stmt.(*ast.DeclStmt).Decl.(*ast.GenDecl).Specs...)
	}
	if len(specs) < 2 {
		return
	}
	var ordered []ast.Stmt
	for _, spec := range inOrderOfNeed(specs, c.functionUses()) {
		decl := &ast.GenDecl{TokPos: spec.Pos(), Tok: token.VAR, Specs: []ast.Spec{spec}}
		ordered = append(ordered, &ast.DeclStmt{Decl: decl})
	}
	c.Body.List = append(ordered, c.Body.List[leading:]...)
}

// functionUses returns the names that each of the cell's functions uses. A method
// stands under its type, since a use of the type may lead to any of its methods.
func (c *Cell) functionUses() map[string][]string {
	uses := map[string][]string{}
	for _, decl := range c.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			name := Receiver(decl)
			if name == "" {
				name = decl.Name.Name
			}
			uses[name] = append(uses[name], Free(decl)...)
		}
	}
	return uses
}

// inOrderOfNeed takes, again and again, the first spec that needs no other that is left.
func inOrderOfNeed(specs []ast.Spec, functionUses map[string][]string) (ordered []ast.Spec) {
	pending := map[string]ast.Spec{} // by the names that they declare
	needs := map[ast.Spec][]string{}
	for _, spec := range specs {
		needs[spec] = reachable(Free(spec), functionUses)
		for _, name := range Declared(spec) {
			pending[name] = spec
		}
	}
	isReady := func(spec ast.Spec) bool {
		isAwaited := func(name string) bool { return pending[name] != nil && pending[name] != spec }
		return !slices.ContainsFunc(needs[spec], isAwaited)
	}
	for len(specs) > 0 {
		next := max(0, slices.IndexFunc(specs, isReady)) // in a cycle none is, and the checker will say so
		for _, name := range Declared(specs[next]) {
			delete(pending, name)
		}
		ordered = append(ordered, specs[next])
		specs = slices.Delete(specs, next, next+1)
	}
	return ordered
}

// reachable returns the names, and all that the edges lead to from them.
func reachable(names []string, edges map[string][]string) (found []string) {
	seen := map[string]bool{}
	for i := 0; i < len(names); i++ { // the list grows as it is read
		if name := names[i]; !seen[name] {
			seen[name] = true
			found = append(found, name)
			names = append(names, edges[name]...)
		}
	}
	return found
}
