package interp

// An error comes with a hint where the way out is known. Most are rules that match
// the message or the student's line; see hintrules.go. The rest look at the names in scope.

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/internal/near"
)

// A rule gives a hint where its pattern matches. The hint may quote the pattern's groups.
type rule struct{ pattern, hint string }

func firstHint(rules []rule, text string) string {
	for _, r := range rules {
		pattern := regexp.MustCompile(r.pattern)
		if match := pattern.FindStringSubmatchIndex(text); match != nil {
			return string(pattern.ExpandString(nil, r.hint, text, match))
		}
	}
	return ""
}

func syntaxHint(source string, frame Frame, message string) string {
	if hint := firstHint(habits, codeOnly(frame.Text)); hint != "" {
		return hint
	}
	if hint := firstHint(syntaxRules, message); hint != "" || frame.Line < 2 {
		return hint
	}
	previous := strings.Split(source, "\n")[frame.Line-2] // the parser may notice a line late
	return firstHint(habits, codeOnly(previous))
}

// codeOnly drops the strings and the comment of a line.
func codeOnly(line string) string {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*`).ReplaceAllString(line, "")
}

func panicHint(message string) string { return firstHint(panicRules, message) }

// lineHint explains the problems whose cause shows only in their place.
func (e *edit) lineHint(problem types.Error) string {
	frame := e.frameAt(problem.Pos)
	unused := strings.HasSuffix(problem.Msg, " is not used")
	switch {
	case strings.HasPrefix(problem.Msg, "not enough return values") && strings.Contains(frame.Text, "//"):
		return "In Go, // starts a comment. A single / divides ints, and rounds down."
	case unused && regexp.MustCompile(`^\s*[-+*]`).MatchString(frame.Text):
		return continuedLine
	case unused && frame.Function != "" && !strings.Contains(problem.Msg, "=="):
		return "Nothing is done with this value. To give it as the function's result, put return before it."
	}
	return ""
}

func (e *edit) typeHint(problem types.Error) string {
	if hint := e.lineHint(problem); hint != "" {
		return hint
	}
	if hint := firstHint(typeRules, problem.Msg); hint != "" {
		return hint
	}
	for _, spec := range e.cell.Imports {
		if spec.Path.Pos() == problem.Pos {
			return e.importHint(spec)
		}
	}
	return e.nameHint(problem)
}

// nameHint helps with a name that the checker does not know.
func (e *edit) nameHint(problem types.Error) string {
	name, parent := e.identifierAt(e.cell.Offset(problem.Pos))
	isUnknown := regexp.MustCompile(`undefined|unknown field|not exported`).MatchString(problem.Msg)
	if name == nil || !isUnknown {
		return ""
	}
	selector, isSelector := parent.(*ast.SelectorExpr)
	if isSelector && selector.X == name {
		for _, pkg := range e.linker.Available() {
			if pkg.Name == name.Name {
				return fmt.Sprintf("Import the package first: import %q", pkg.Path)
			}
		}
	}
	if hint := spellingHint(name.Name, e.candidates(name, parent)); hint != "" {
		return hint
	}
	if isSelector && selector.Sel == name {
		return ""
	}
	return fmt.Sprintf("Declare it first, as in %s := ..., or run the cell that declares it. "+
		"Another notebook's names must be copied in, and text goes in double quotes.", name.Name)
}

func spellingHint(name string, candidates []string) string {
	inOtherCase := slices.IndexFunc(candidates, func(c string) bool { return strings.EqualFold(c, name) })
	if inOtherCase >= 0 && candidates[inOtherCase] != name {
		return fmt.Sprintf("Did you mean %s? Capital letters matter in Go.", candidates[inOtherCase])
	}
	const shortest = 3 // a shorter name is near to everything
	if similar := near.Names(name, candidates, 3); len(similar) > 0 && len(name) >= shortest && similar[0] != name {
		return fmt.Sprintf("Did you mean %s?", strings.Join(similar, " or "))
	}
	return ""
}

func (e *edit) importHint(spec *ast.ImportSpec) string {
	wanted, _ := strconv.Unquote(spec.Path.Value)
	var paths, likely []string
	for _, pkg := range e.linker.Available() {
		paths = append(paths, pkg.Path)
		if strings.HasSuffix("/"+wanted, "/"+pkg.Name) {
			likely = append(likely, pkg.Path)
		}
	}
	hint := "Nothing is downloaded. These packages are available: " + strings.Join(paths, ", ")
	likely = append(likely, near.Names(wanted, paths, 1)...)
	if len(likely) > 0 {
		hint = fmt.Sprintf("Did you mean %q?\n%s", likely[0], hint)
	}
	return hint
}
