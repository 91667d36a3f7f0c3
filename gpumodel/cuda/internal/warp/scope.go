package warp

import (
	"go/token"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// The ir lists a function's variables all together. For the stepper, a variable is in scope from the statement that
// first names it to the end of that statement's block.

// A scope is the variables that can be seen on each side of a statement.
type scope struct{ before, after []*ir.Var }

// scopeOf works out the scopes of the whole function on first use.
func (c *compiler) scopeOf(s *ir.Stmt) scope {
	if c.scopes == nil {
		c.scopes = map[*ir.Stmt]scope{}
		params := slices.DeleteFunc(slices.Clone(c.Params), func(v *ir.Var) bool { return !isWorthShowing(v) })
		c.addScopes(c.Body, params)
	}
	return c.scopes[s]
}

// addScopes is given the variables that are in scope before a statement, which may be nil, and returns those after it.
func (c *compiler) addScopes(s *ir.Stmt, before []*ir.Var) (after []*ir.Var) {
	if s == nil {
		return before
	}
	after = before
	var inner []*ir.Stmt // within its own expressions
	own := &ir.Stmt{Expr: s.Expr}
	own.Walk(func(e *ir.Expr) {
		if e.Var != nil && isWorthShowing(e.Var) && !slices.Contains(after, e.Var) {
			isHidden := func(outer *ir.Var) bool { return outer.Name == e.Var.Name }
			after = append(slices.DeleteFunc(slices.Clone(after), isHidden), e.Var)
		}
		if e.Stmt != nil {
			inner = append(inner, e.Stmt)
		}
	})
	c.scopes[s] = scope{before: before, after: after}
	for _, nested := range append(inner, s.Body, s.Else) {
		c.addScopes(nested, before)
	}
	if s.Kind == ir.Eval {
		return after
	}
	visible := after
	for _, next := range s.List {
		visible = c.addScopes(next, visible)
	}
	return before
}

// isWorthShowing leaves out what the program did not name.
func isWorthShowing(v *ir.Var) bool {
	return v.Storage == ir.Local && !v.IsTemporary && !v.IsImplied && isOwnName(v.Name)
}

// isOwnName reports whether a name is one that a program may have chosen, and not the library's or a phrase.
func isOwnName(name string) bool {
	isWord := token.IsIdentifier(name) || token.IsKeyword(name)
	return isWord && !strings.HasPrefix(name, "__")
}
