package gallery

import (
	_ "embed" // the entries' own source, so that the page shows the calls that ran
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"github.com/warpbook/warpbook/internal/prose"
)

//go:embed gallery.go
var source string

// Picture returns the entry's PNG, as the docs keep it.
func (e Entry) Picture() ([]byte, error) { return e.Make().Size(1280, 720).Bytes("png") }

// Page returns docs/gallery.md.
func Page() (string, error) {
	calls, err := calls()
	if err != nil {
		return "", err
	}
	var page strings.Builder
	page.WriteString("# Gallery\n\n" +
		"Every figure, with the call that draws it in a cell and the command that exports it. " +
		"The [lecturer's guide](lecturer.md) covers formats, sizes and decks.\n\n" +
		"`go generate ./charts/internal/gallery` writes this page and its pictures, and the tests compare each figure with its picture here.\n\n" +
		"In the calls, `t4`, `a100`, `h100` and `g80` are devices such as `gpumodel.MustDevice(\"T4\")`, " +
		"and `globalIndex` and `wrongIndex` are functions from a `gpumodel.Thread` to an index.\n")
	for i, e := range Entries() {
		fmt.Fprintf(&page, "\n## %s\n\n![%s](gallery/%s.png)\n\n```go\n%s\n```\n", e.Heading, prose.Escape(e.Make().Alt()), e.Name, calls[i])
		if e.Command != "" {
			fmt.Fprintf(&page, "\n```sh\nwarpbook chart %s -o %s.png\n```\n", e.Command, e.Name)
		}
	}
	return page.String(), nil
}

// calls returns the body of each entry's Make, as a cell would have it.
func calls() ([]string, error) {
	text := strings.ReplaceAll(source, "\r\n", "\n")
	file, err := parser.ParseFile(token.NewFileSet(), "gallery.go", text, 0)
	if err != nil {
		return nil, err
	}
	var bodies []string
	ast.Inspect(file, func(node ast.Node) bool {
		function, ok := node.(*ast.FuncLit)
		if ok {
			body := text[function.Body.Lbrace-file.FileStart+1 : function.Body.Rbrace-file.FileStart]
			bodies = append(bodies, strings.TrimSpace(strings.NewReplacer("\n\t\t\treturn ", "\n", "\n\t\t\t", "\n").Replace(body)))
		}
		return !ok
	})
	return bodies, nil
}
