// Package page writes a notebook as a self-contained web page.
package page

import (
	"bytes"
	_ "embed" // for the template
	"encoding/base64"
	"html/template"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/warpbook/warpbook/notebooks/ipynb"
)

//go:embed page.html
var layout string

// A block is one thing on the page. One of its forms is set.
type block struct {
	Class   string
	Count   int
	Text    string
	Prose   template.HTML
	Picture template.URL
	Frame   string // HTML that a cell made, which stays in a sandbox
}

// Render returns the page.
func Render(notebook *ipynb.Notebook) ([]byte, error) {
	var page struct {
		Title  string
		Blocks []block
	}
	for _, cell := range notebook.Cells {
		switch cell.Type {
		case ipynb.Markdown:
			page.Blocks = append(page.Blocks, block{Class: "prose", Prose: markdown(cell.Source, cell.Attachments)})
			if heading, ok := strings.CutPrefix(cell.Source, "# "); ok && page.Title == "" {
				page.Title, _, _ = strings.Cut(heading, "\n")
			}
		case ipynb.Code:
			page.Blocks = append(page.Blocks, block{Class: "code", Count: cell.ExecutionCount, Text: cell.Source})
			for _, out := range cell.Outputs {
				page.Blocks = append(page.Blocks, output(out))
			}
		}
	}
	var html bytes.Buffer
	err := template.Must(template.New("page").Parse(layout)).Execute(&html, page)
	return html.Bytes(), err
}

func output(out ipynb.Output) block {
	b := block{Class: "output"}
	switch {
	case out.Type == ipynb.Stream:
		b.Class, b.Text = "output "+out.Name, out.Text
	case out.Type == ipynb.Error:
		b.Class, b.Text = "output stderr", strings.Join(out.Traceback, "\n")
	case out.Data["text/markdown"] != nil:
		b.Prose = markdown(out.Data.Text("text/markdown"), nil)
	case picture(out.Data) != "":
		b.Picture, b.Text = template.URL(picture(out.Data)), out.Data.Text("text/plain")
	case out.Data["text/html"] != nil:
		b.Frame = out.Data.Text("text/html")
	default:
		b.Text = out.Data.Text("text/plain")
	}
	return b
}

func picture(bundle ipynb.Bundle) string {
	for _, mime := range []string{"image/png", "image/svg+xml", "image/jpeg", "image/gif"} {
		if data := bundle.Bytes(mime); data != nil {
			return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data)
		}
	}
	return ""
}

func markdown(source string, attachments map[string]ipynb.Bundle) template.HTML {
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(rawHTML{}, 0))))
	document := converter.Parser().Parse(text.NewReader([]byte(source)))
	_ = ast.Walk(document, func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		if image, ok := n.(*ast.Image); ok {
			if name, attached := strings.CutPrefix(string(image.Destination), "attachment:"); attached {
				image.Destination = []byte(picture(attachments[name]))
			}
		}
		return ast.WalkContinue, nil
	})
	var html strings.Builder
	_ = converter.Renderer().Render(&html, []byte(source), document) // a Builder cannot fail
	return template.HTML(html.String())
}

// rawHTML writes the HTML in Markdown as text, but for a few harmless tags.
type rawHTML struct{}

func (rawHTML) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	var harmless []string
	for _, tag := range strings.Fields("b i em strong br sub sup kbd code p details summary") {
		harmless = append(harmless, "&lt;"+tag+"&gt;", "<"+tag+">", "&lt;/"+tag+"&gt;", "</"+tag+">")
	}
	restore := strings.NewReplacer(harmless...)
	write := func(w util.BufWriter, source []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		var raw []byte
		if inline, ok := n.(*ast.RawHTML); ok {
			raw = inline.Segments.Value(source)
		} else if raw = n.Lines().Value(source); n.(*ast.HTMLBlock).HasClosure() {
			raw = append(raw, n.(*ast.HTMLBlock).ClosureLine.Value(source)...)
		}
		if bytes.HasPrefix(raw, []byte("<!--")) {
			return ast.WalkContinue, nil
		}
		_, err := w.WriteString(restore.Replace(template.HTMLEscapeString(string(raw))))
		return ast.WalkContinue, err
	}
	registry.Register(ast.KindRawHTML, write)
	registry.Register(ast.KindHTMLBlock, write)
}
