package outline

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

const (
	maxListDepth = 5 // deeper items are set at this depth
	maxColumns   = 16
)

// document is one piece of Markdown being added to the outline.
type document struct {
	*reader
	source   []byte
	mayTitle bool // its headings may start slides, as an output's may not

	item     deck.Paragraph // where in a list the next paragraph stands
	style    deck.Run
	pictures [][2]string // the address and alt text of each one met in a paragraph
}

// tangled matches a line that would keep the parser busy for minutes: blocks
// nested 40 deep, or a row of 100 columns.
var tangled = lazyPattern(`(?m)^(?:[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t])){40}|^(?:[^|\n]*\|){100}`)

func (r *reader) markdown(source string, mayTitle bool) {
	if tangled().MatchString(source) {
		r.warn("its Markdown is shown as it was typed, because it nests 40 deep or has a row of 100 columns")
		r.output(source, "")
		return
	}
	d := &document{reader: r, source: []byte(source), mayTitle: mayTitle}
	d.blocks(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(d.source)))
}

func (d *document) blocks(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Heading:
			d.heading(n.Level, d.runs(n), d.mayTitle)
		case *ast.Paragraph, *ast.TextBlock:
			d.paragraph(d.runs(n))
		case *ast.List:
			d.list(n)
		case *ast.Blockquote:
			outer := d.style
			d.style.Italic, d.style.Color = true, figure.Muted
			d.blocks(n)
			d.style = outer
		case *ast.FencedCodeBlock:
			language := strings.ToLower(string(n.Language(d.source)))
			d.code(string(n.Lines().Value(d.source)), slices.Contains([]string{"go", "c", "cpp", "c++", "cu", "cuda"}, language))
		case *ast.CodeBlock:
			d.code(string(n.Lines().Value(d.source)), false)
		case *table.Table:
			d.table(n)
		case *ast.HTMLBlock:
			markup := string(n.Lines().Value(d.source))
			if n.HasClosure() {
				markup += string(n.ClosureLine.Value(d.source))
			}
			d.htmlBlock(markup)
		case *ast.ThematicBreak:
			if d.mayTitle && !d.marked && !d.aside {
				d.start(d.current().Title)
			}
		}
		d.flushPictures()
	}
}

func (d *document) flushPictures() {
	for _, picture := range d.pictures {
		d.linkedPicture(picture[0], picture[1])
	}
	d.pictures = nil
}

func (d *document) paragraph(runs []deck.Run) {
	if strings.TrimSpace(deck.Plain(runs)) == "" {
		return
	}
	p := d.item
	p.Runs = runs
	d.add(Item{Paragraph: &p})
	d.item.Bullet, d.item.Number = false, 0
}

func (d *document) list(list *ast.List) {
	outer, number := d.item.Level, list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		d.item = deck.Paragraph{Level: min(outer+1, maxListDepth), Bullet: true}
		if list.IsOrdered() {
			d.item.Number = max(number, 1)
			number = d.item.Number + 1
		}
		d.blocks(item)
	}
	d.item = deck.Paragraph{Level: outer}
}

func (d *document) table(node *table.Table) {
	t := new(deck.Table)
	for _, alignment := range node.Alignments[:min(len(node.Alignments), maxColumns)] {
		t.Align = append(t.Align, map[table.Alignment]scene.Align{table.AlignCenter: scene.Center, table.AlignRight: scene.Right}[alignment])
	}
	if len(node.Alignments) > maxColumns {
		d.warn("a table has %d columns, and only the first %d fit on a slide", len(node.Alignments), maxColumns)
	}
	outer := d.style
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		d.style.Bold = row == node.FirstChild()
		cells := make([][]deck.Run, len(t.Align))
		for i, cell := 0, row.FirstChild(); cell != nil && i < len(cells); i, cell = i+1, cell.NextSibling() {
			cells[i] = d.runs(cell)
		}
		t.Rows = append(t.Rows, cells)
	}
	d.style = outer
	d.add(Item{Table: t})
}
