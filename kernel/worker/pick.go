package worker

import (
	"cmp"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/kernel/interp"
)

// group is parts that need each other, so that they are evaluated as one cell.
type group []*part

// source returns the parts with their lines where their cell has them.
func (g group) source() string {
	var text strings.Builder
	line := 1
	for _, p := range g {
		text.WriteString(strings.Repeat("\n", max(p.Line-line, 0)) + p.Source + "\n")
		line = max(p.Line, line) + strings.Count(p.Source, "\n") + 1
	}
	return text.String()
}

func (g group) uses(name string) bool {
	return slices.ContainsFunc(g, func(p *part) bool { return slices.Contains(p.Uses, name) })
}

// picker finds what an answer needs, by Tarjan's walk for strongly connected components.
type picker struct {
	*submission
	answer    string
	shadowing bool // variables may take the names of builtins and packages

	depth, lowest map[*part]int
	stack         []*part
	groups        []group
}

// neededBy returns the answer's declaration and all that it needs, each group
// after those that it needs.
func (s *submission) neededBy(answer *part, name string, shadowing bool) []group {
	p := &picker{submission: s, answer: name, shadowing: shadowing, depth: map[*part]int{}, lowest: map[*part]int{}}
	for _, root := range slices.Concat(s.byName["."], p.meaning(name, &part{order: answer.order + 1})) {
		if _, seen := p.depth[root]; !seen {
			p.visit(root)
		}
	}
	return p.withoutStaleNames()
}

func (p *picker) visit(from *part) {
	depth := len(p.stack)
	p.depth[from], p.lowest[from], p.stack = depth, depth, append(p.stack, from)
	for _, name := range from.needs() {
		for _, to := range p.meaning(name, from) {
			if _, seen := p.depth[to]; !seen {
				p.visit(to)
			}
			if lowest, open := p.lowest[to]; open {
				p.lowest[from] = min(p.lowest[from], lowest)
			}
		}
	}
	if p.lowest[from] == depth {
		g := group(slices.Clone(p.stack[depth:]))
		for _, member := range g {
			delete(p.lowest, member)
		}
		slices.SortFunc(g, func(a, b *part) int { return cmp.Compare(a.order, b.order) })
		p.groups, p.stack = append(p.groups, g), p.stack[:depth]
	}
}

// meaning returns the parts that give a name its meaning where user mentions it:
// its last declaration, with a type's methods or the statements that fill a variable.
func (p *picker) meaning(name string, user *part) []*part {
	declarations := slices.DeleteFunc(slices.Clone(p.byName[name]), func(d *part) bool {
		// In "n := n + 1", the second n is an earlier one.
		return d.isVariable() && (d.order >= user.order && slices.Contains(user.Names, name) || !p.shadowing && isWellKnown(name))
	})
	if len(declarations) == 0 {
		return nil
	}
	last := declarations[len(declarations)-1]
	found := []*part{last}
	for _, method := range p.byName[name+"."] {
		if same := p.byName[method.Names[0]]; method == same[len(same)-1] {
			found = append(found, method)
		}
	}
	for _, statement := range p.users[name] {
		earlier := statement.order < user.order || user.Kind != interp.Statement || user.cell != statement.cell
		if last.isVariable() && earlier && statement.order > last.order && (statement.cell == last.cell || name == p.answer) && !statement.Broken && statement.assigns(name) {
			found = append(found, statement)
		}
	}
	return found
}

func isWellKnown(name string) bool {
	return types.Universe.Lookup(name) != nil || slices.ContainsFunc(slices.Concat(ours, trial.Packages()), func(pkg string) bool { return path.Base(pkg) == name })
}

// withoutStaleNames mends the order where a group such as const (a = 1; b = 2)
// is needed for a, and would put back a b that a later declaration has replaced.
func (p *picker) withoutStaleNames() (groups []group) {
	newest := map[string]group{}
	for _, g := range p.groups {
		groups = append(groups, g)
		for _, member := range g {
			for _, name := range member.Names {
				if newer := newest[name]; newer != nil && newer[0].order > member.order {
					groups = append(groups, newer)
				} else {
					newest[name] = g
				}
			}
		}
	}
	return groups
}
