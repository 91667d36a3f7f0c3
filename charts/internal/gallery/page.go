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

const introduction = "# Gallery\n\n" +
	"Every figure, with the call that draws it in a cell and the command that exports it. " +
	"The [lecturer's guide](lecturer.md) covers formats, sizes and decks.\n\n" +
	"`go generate ./charts/internal/gallery` writes this page and its pictures, " +
	"and the tests compare each figure with its picture here.\n\n" +
	"In the calls, `t4`, `a100`, `h100` and `g80` are devices such as `gpumodel.MustDevice(\"T4\")`, " +
	"and `globalIndex` and `wrongIndex` are functions from a `gpumodel.Thread` to an index.\n"

// Page returns docs/gallery.md.
func Page() (string, error) {
	cells, err := cellsOfEntries()
	if err != nil {
		return "", err
	}
	var page strings.Builder
	page.WriteString(introduction)
	for i, e := range Entries() {
		fmt.Fprintf(&page, "\n## %s\n", e.Heading)
		fmt.Fprintf(&page, "\n![%s](gallery/%s.png)\n", prose.Escape(e.Make().Alt()), e.Name)
		fmt.Fprintf(&page, "\n```go\n%s\n```\n", cells[i])
		if e.Command != "" {
			fmt.Fprintf(&page, "\n```sh\nwarpbook chart %s -o %s.png\n```\n", e.Command, e.Name)
		}
	}
	return page.String(), nil
}

// cellsOfEntries returns the body of each entry's Make, as a cell would have it.
func cellsOfEntries() ([]string, error) {
	text := strings.ReplaceAll(source, "\r\n", "\n")
	file, err := parser.ParseFile(token.NewFileSet(), "gallery.go", text, 0)
	if err != nil {
		return nil, err
	}
	// A cell is not indented, and ends with its value in place of a return.
	const indent = "\n\t\t\t\t"
	asCell := strings.NewReplacer(indent+"return ", "\n", indent, "\n")

	var cells []string
	ast.Inspect(file, func(node ast.Node) bool {
		function, ok := node.(*ast.FuncLit)
		if !ok {
			return true
		}
		start := function.Body.Lbrace + 1 - file.FileStart
		end := function.Body.Rbrace - file.FileStart
		cells = append(cells, strings.TrimSpace(asCell.Replace(text[start:end])))
		return false // the functions inside it are not entries
	})
	return cells, nil
}
