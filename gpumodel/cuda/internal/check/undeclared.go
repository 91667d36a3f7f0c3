package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/library"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/near"
)

// This file reports a name that means nothing. It must decide whether that is the program's mistake, which is an error
// at once, or a real name that the simulator lacks, which stops the program only where it is reached.

// RefuseKnown fails if a token names a real feature that the simulator lacks.
func (c *Checker) RefuseKnown(t *token.Token) {
	if t.Kind == token.Name && c.Scope.Find(t.Text) == nil {
		c.refuseIfLacking(t.Text, t.Pos)
	}
}

func (c *Checker) refuseIfLacking(name string, at token.Pos) {
	if why := library.Lacks(name); why != "" {
		c.report.Lack(at, "`%s` is not supported by the simulator: %s", name, why)
	}
}

// Undeclared reports a name that means nothing, with the likeliest reason.
func (c *Checker) Undeclared(n Name) {
	name := n.Token.Text
	at := n.Token.Pos
	if n.In == nil && c.inStd(name) != nil {
		c.fail(at, "`%s` is not declared; write `std::%s`", name, name)
	}
	if n.In == nil || n.In == c.global || n.In == c.std {
		c.refuseIfLacking(name, at)
	}
	qualified := name
	if n.In != nil {
		qualified = n.In.Path + name
	}
	known := c.namesIn(n.In)
	if n.In == nil || n.In == c.std {
		known = slices.AppendSeq(known, library.PartNames())
		known = slices.DeleteFunc(known, func(other string) bool { return other == name })
	}
	switch {
	case n.In == nil && c.lackingNamespace != nil:
		c.report.Lack(at, "`%s` is not declared, and may be from the namespace on line %d; %s",
			name, c.lackingNamespace.Line, c.lackingNamespace.Message)
	case library.MayLack(qualified):
		c.lackOrSlip(n.Token, "`"+qualified+"`", known)
	case n.In == nil && (strings.HasPrefix(name, "cuda") || strings.HasPrefix(name, "__")):
		c.fail(at, "`%s` is not supported by the simulator, or does not exist%s", name, suggestion(name, known))
	}
	c.fail(at, "`%s` is not declared%s", name, cmp.Or(inventedNames[name], suggestion(name, known)))
}

func (c *Checker) noSuchMember(t *ir.Type, name *token.Token) {
	class := c.classes.Of(t)
	if class.Refusal != nil {
		panic(class.Refusal)
	}
	if t.Kind == ir.Struct && !class.Complete {
		c.refuseIfLacking(t.Record.Name, name.Pos)
	}
	known := c.namesIn(class.Scope)
	if library.MayLack(class.Scope.Path) { // the real one has more members
		c.lackOrSlip(name, "`"+name.Text+"` of `"+t.String()+"`", known)
	}
	c.fail(name.Pos, "`%v` has no member `%s`%s", t, name.Text, suggestion(name.Text, known))
}

// lackOrSlip reports a name from a library that is built in only in part. It is taken to be real, unless one slip of
// the fingers would make it of a known name.
func (c *Checker) lackOrSlip(name *token.Token, spelt string, known []string) {
	const message = "%s is not supported by the simulator, or does not exist%s"
	hint := suggestion(name.Text, known)
	isAnswer := name.Text == "type" || name.Text == "value" // which a trait leaves out to say no
	if isAnswer || slices.ContainsFunc(known, func(other string) bool { return isSlip(name.Text, other) }) {
		c.fail(name.Pos, message, spelt, hint)
	}
	c.report.Lack(name.Pos, message, spelt, hint)
}

func isSlip(typed, meant string) bool {
	const shortest = 4 // Shorter names, such as "map" and "max", lie close together by chance.
	return len(meant) >= shortest && near.Distance(typed, meant) <= 1
}

// namesIn returns the names of a scope, or all that are visible here if it is nil.
func (c *Checker) namesIn(in *symbol.Scope) []string {
	if in != nil {
		return slices.Collect(maps.Keys(in.Names))
	}
	names := slices.Collect(maps.Keys(builtinVectors))
	for s := c.Scope; s != nil; s = s.Parent {
		names = slices.AppendSeq(names, maps.Keys(s.Names))
	}
	c.report.Spend(len(names))
	return names
}

// suggestion returns the end of a message that offers the known name nearest to a misspelt one, or "".
func suggestion(name string, known []string) string {
	if len(name) < 3 || len(name) > 100 {
		return ""
	}
	slices.Sort(known)
	if names := near.Names(name, known, 1); len(names) > 0 {
		return "; did you mean `" + names[0] + "`?"
	}
	return ""
}
