// Package page writes a notebook as a self-contained web page.
//
// Pictures are embedded in the page. A notebook's own HTML never becomes part of
// it: what a cell made stays in a sandboxed frame, and tags in prose are shown as text.
package page

import (
	"bytes"
	_ "embed" // for the template
	"encoding/base64"
	"html/template"
	"strings"

	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/markdown"
	"github.com/warpbook/warpbook/internal/offline"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

//go:embed page.html
var layout string

// A page is what the template is given.
type page struct {
	Title  string
	Blocks []block
}

// A block is one thing on the page. The first of its forms that is set is shown.
type block struct {
	Class string // for the style sheet
	Count int    // the number beside a code cell

	Prose   template.HTML
	Picture template.URL
	Frame   string // HTML that a cell made
	Text    string // also a picture's alternative text
}

// Render returns the page.
func Render(notebook *ipynb.Notebook) ([]byte, error) {
	p := page{Title: title(notebook)}
	for _, cell := range notebook.Cells {
		if !dialect.IsColabBadge(cell.Source) {
			p.Blocks = append(p.Blocks, cellBlocks(cell)...)
		}
	}
	var html bytes.Buffer
	err := template.Must(template.New("page").Parse(layout)).Execute(&html, p)
	return html.Bytes(), err
}

// title returns the first main heading that opens a cell, or "".
func title(notebook *ipynb.Notebook) string {
	for _, cell := range notebook.Cells {
		firstLine, _, _ := strings.Cut(cell.Source, "\n")
		heading, isHeading := strings.CutPrefix(firstLine, "# ")
		if cell.Type == ipynb.Markdown && isHeading && heading != "" {
			return strings.Trim(heading, "* ") // Colab's writers like theirs bold.
		}
	}
	return ""
}

func cellBlocks(cell ipynb.Cell) []block {
	switch cell.Type {
	case ipynb.Markdown:
		return []block{{Class: "prose", Prose: markdown.HTML(cell.Source, attachedPictures(cell))}}
	case ipynb.Code:
		blocks := []block{{Class: "code", Count: cell.ExecutionCount, Text: cell.Source}}
		for _, out := range cell.Outputs {
			blocks = append(blocks, outputBlock(out))
		}
		return blocks
	}
	return nil
}

func outputBlock(out ipynb.Output) block {
	switch out.Type {
	case ipynb.Stream:
		return block{Class: "output " + out.Name, Text: out.Text}
	case ipynb.Error:
		return block{Class: "output stderr", Text: strings.Join(out.Traceback, "\n")}
	}
	if own, ok := offline.Unframe(out.Data.Text("text/html")); ok {
		return block{Class: "output", Frame: own}
	}
	if out.Data["text/markdown"] != nil {
		return block{Class: "output", Prose: markdown.HTML(out.Data.Text("text/markdown"), nil)}
	}
	if url := PictureURL(out.Data); url != "" {
		return block{Class: "output", Picture: template.URL(url), Text: out.Data.Text("text/plain")}
	}
	if out.Data["text/html"] != nil {
		return block{Class: "output", Frame: out.Data.Text("text/html")}
	}
	return block{Class: "output", Text: out.Data.Text("text/plain")}
}

// attachedPictures returns a URL for each of a cell's attachments, by name.
func attachedPictures(cell ipynb.Cell) map[string]string {
	urls := map[string]string{}
	for name, bundle := range cell.Attachments {
		urls[name] = PictureURL(bundle)
	}
	return urls
}

// PictureURL returns a URL that holds a bundle's picture itself, or "" if the bundle has none.
func PictureURL(bundle ipynb.Bundle) string {
	for _, mime := range []string{"image/png", "image/svg+xml", "image/jpeg", "image/gif"} {
		if data := bundle.Bytes(mime); data != nil {
			return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data)
		}
	}
	return ""
}
