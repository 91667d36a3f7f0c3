package show

import (
	"bytes"
	_ "embed" // the page's style and script
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/paint"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

var (
	//go:embed deck.css
	styleSheet string
	//go:embed deck.js
	script string
)

// page is the web page being written. A point of the deck is a pixel here.
type page struct{ bytes.Buffer }

func (p *page) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func escape(text string) string { return html.EscapeString(scene.Clean(text)) }

func placed(r scene.Rect) string {
	return fmt.Sprintf("left:%.2fpx;top:%.2fpx;width:%.2fpx;height:%.2fpx", r.X, r.Y, r.W, r.H)
}

// HTML returns the deck as one page that needs nothing from the network.
func HTML(d deck.Deck) []byte {
	var p page
	p.printf(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<link rel="icon" href="data:,">
<style>
:root { --ink: %s; --muted: %s; --rule: %s; --panel: %s; --accent: %s; --sans: %s; --mono: %s; }
%s</style>
</head>
<body>
<main>
`, escape(d.Title), figure.Ink, figure.Muted, figure.Rule, figure.Panel, figure.Blue.Look().Line, paint.SansFamily, paint.MonoFamily, styleSheet)
	for i, slide := range d.Slides {
		p.slide(slide, i+1)
	}
	p.printf(`</main>
<div id="notes" hidden></div>
<nav><button id="back" aria-label="Previous slide">‹</button><span>← → to move · N for notes · F for full screen</span><button id="on" aria-label="Next slide">›</button></nav>
<script>%s</script>
</body>
</html>
`, script)
	return p.Bytes()
}

func (p *page) slide(slide deck.Slide, number int) {
	area, font, lines := slide.Heading()
	tag := "h2"
	p.printf(`<section aria-label="Slide %d">`, number)
	if slide.Cover {
		tag = "h1"
		p.printf(`<div class="rule" style="%s"></div>`, placed(deck.CoverRule))
	} else {
		p.printf(`<div class="number" style="%s">%d</div>`, placed(deck.NumberArea), number)
	}
	p.printf(`<%s style="%s;font-size:%gpx">%s</%[1]s>`+"\n", tag, placed(area), font.Size, escape(strings.Join(lines, "\n")))
	for _, box := range slide.Boxes {
		p.printf(`<div class="box" data-step="%d" style="%s;font-size:%gpx">`, box.Step, placed(box.Rect), box.Size)
		switch {
		case box.Text != nil:
			p.paragraphs(box)
		case box.Code != nil:
			p.code(box.Code)
		case box.Table != nil:
			p.table(box.Table)
		case box.Picture != nil:
			p.printf(`<img alt="%s" src="data:image/%s;base64,%s">`, escape(box.Picture.Alt), box.Picture.Format, base64.StdEncoding.EncodeToString(box.Picture.Data))
		default:
			p.Write(paint.SVG(layout.Inside(box.Figure, box.W, box.H), int(box.W), box.Figure.Title, box.Figure.Alt))
		}
		p.printf("</div>\n")
	}
	p.printf("<aside hidden>%s</aside></section>\n", escape(slide.Notes))
}

func (p *page) runs(runs []deck.Run) {
	for _, run := range runs {
		text := escape(run.Text)
		wrap := func(on bool, tag, attributes string) {
			if on {
				text = "<" + tag + attributes + ">" + text + "</" + tag + ">"
			}
		}
		wrap(run.Mono, "code", "")
		wrap(run.Bold, "b", "")
		wrap(run.Italic, "i", "")
		wrap(run.Color != "", "span", ` style="color:`+string(run.Color)+`"`)
		wrap(run.Link != "", "a", ` rel="noreferrer" href="`+escape(run.Link)+`"`)
		p.WriteString(text)
	}
}

func (p *page) paragraphs(box deck.Box) {
	for i, paragraph := range box.Text {
		if paragraph.Level == 0 {
			p.printf("<p>")
			p.runs(paragraph.Runs)
			p.printf("</p>")
			continue
		}
		if i == 0 || box.Text[i-1].Level == 0 {
			p.printf("<ul>")
		}
		sign := ""
		if paragraph.Bullet {
			sign = marker(paragraph)
		}
		p.printf(`<li aria-level="%d" data-marker="%s" style="margin-left:%.2fpx">`, paragraph.Level, sign, paragraph.Indent(box.Size))
		p.runs(paragraph.Runs)
		if p.printf("</li>"); i+1 == len(box.Text) || box.Text[i+1].Level == 0 {
			p.printf("</ul>")
		}
	}
}

func (p *page) code(code *deck.Code) {
	class := "source"
	if code.Output {
		class = "output"
	}
	p.printf("<pre class=\"%s\">\n", class)
	for _, line := range code.Lines {
		p.runs(line)
		p.printf("\n")
	}
	p.printf("</pre>")
}

func (p *page) table(t *deck.Table) {
	p.printf("<table>")
	for _, width := range t.Widths {
		p.printf(`<col style="width:%.2fpx">`, width)
	}
	tag := "th"
	for _, row := range t.Rows {
		p.printf("<tr>")
		for j, cell := range row {
			p.printf(`<%s style="text-align:%s">`, tag, [...]string{"left", "center", "right"}[int(t.Align[j]*2)])
			p.runs(cell)
			p.printf("</%s>", tag)
		}
		p.printf("</tr>")
		tag = "td"
	}
	p.printf("</table>")
}
