// The page has a <section> for each slide, and every box in it is placed where flow put
// it, so that the browser decides only where lines break. deck.js shows one section at a
// time, scaled to the window. Whatever a user wrote goes through escape.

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

// pageStart takes the title, the theme's variables and the style sheet.
const pageStart = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<link rel="icon" href="data:,">
<style>
:root { %s }
%s</style>
</head>
<body>
<main>
`

// pageEnd takes the script.
const pageEnd = `</main>
<div id="notes" hidden></div>
<nav>` +
	`<button id="back" aria-label="Previous slide">‹</button>` +
	`<span>← → to move · N for notes · F for full screen</span>` +
	`<button id="on" aria-label="Next slide">›</button>` +
	`</nav>
<script>%s</script>
</body>
</html>
`

// HTML returns the deck as one page that needs nothing from the network.
func HTML(d deck.Deck) []byte {
	var p page
	p.printf(pageStart, escape(d.Title), themeVariables(), styleSheet)
	for i, slide := range d.Slides {
		p.slide(slide, i+1)
	}
	p.printf(pageEnd, script)
	return p.Bytes()
}

// themeVariables hands the figures' colours and fonts to deck.css.
func themeVariables() string {
	return strings.Join([]string{
		"--ink: " + string(figure.Ink) + ";",
		"--muted: " + string(figure.Muted) + ";",
		"--rule: " + string(figure.Rule) + ";",
		"--panel: " + string(figure.Panel) + ";",
		"--accent: " + string(figure.Blue.Look().Line) + ";",
		"--sans: " + paint.SansFamily + ";",
		"--mono: " + paint.MonoFamily + ";",
	}, " ")
}

func (p *page) slide(slide deck.Slide, number int) {
	p.printf(`<section aria-label="Slide %d">`, number)
	tag := "h2"
	if slide.Cover {
		tag = "h1"
		p.printf(`<div class="rule" style="%s"></div>`, placed(deck.CoverRule))
	} else {
		p.printf(`<div class="number" style="%s">%d</div>`, placed(deck.NumberArea), number)
	}
	area, font, lines := slide.Heading()
	title := escape(strings.Join(lines, "\n"))
	p.printf(`<%s style="%s;font-size:%gpx">%s</%s>`+"\n", tag, placed(area), font.Size, title, tag)
	for _, box := range slide.Boxes {
		p.box(box)
	}
	p.printf("<aside hidden>%s</aside></section>\n", escape(slide.Notes))
}

func (p *page) box(box deck.Box) {
	p.printf(`<div class="box" data-step="%d" style="%s;font-size:%gpx">`, box.Step, placed(box.Rect), box.Size)
	switch {
	case box.Text != nil:
		p.paragraphs(box)
	case box.Code != nil:
		p.code(box.Code)
	case box.Table != nil:
		p.table(box.Table)
	case box.Page != "":
		p.printf(`<iframe sandbox="allow-scripts" title="%s" srcdoc="%s"></iframe>`,
			escape(box.Figure.Alt), html.EscapeString(box.Page))
	case box.Picture != nil:
		data := base64.StdEncoding.EncodeToString(box.Picture.Data)
		p.printf(`<img alt="%s" src="data:image/%s;base64,%s">`, escape(box.Picture.Alt), box.Picture.Format, data)
	default:
		drawn := layout.Inside(box.Figure, box.W, box.H)
		p.Write(paint.SVG(drawn, int(box.W), box.Figure.Title, box.Figure.Alt))
	}
	p.printf("</div>\n")
}

func (p *page) runs(runs []deck.Run) {
	for _, run := range runs {
		markup := escape(run.Text)
		if run.Mono {
			markup = "<code>" + markup + "</code>"
		}
		if run.Bold {
			markup = "<b>" + markup + "</b>"
		}
		if run.Italic {
			markup = "<i>" + markup + "</i>"
		}
		if run.Color != "" {
			markup = fmt.Sprintf(`<span style="color:%s">%s</span>`, run.Color, markup)
		}
		if run.Link != "" {
			markup = fmt.Sprintf(`<a rel="noreferrer" href="%s">%s</a>`, escape(run.Link), markup)
		}
		p.WriteString(markup)
	}
}

// paragraphs writes prose. Items at every level share one flat list, and are indented by their margins.
func (p *page) paragraphs(box deck.Box) {
	isListItem := func(i int) bool { return i >= 0 && i < len(box.Text) && box.Text[i].Level != 0 }
	for i, paragraph := range box.Text {
		if !isListItem(i) {
			p.printf("<p>")
			p.runs(paragraph.Runs)
			p.printf("</p>")
			continue
		}
		if !isListItem(i - 1) {
			p.printf("<ul>")
		}
		p.printf(`<li aria-level="%d" data-marker="%s" style="margin-left:%.2fpx">`,
			paragraph.Level, marker(paragraph), paragraph.Indent(box.Size))
		p.runs(paragraph.Runs)
		p.printf("</li>")
		if !isListItem(i + 1) {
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

var textAlign = map[scene.Align]string{scene.Left: "left", scene.Center: "center", scene.Right: "right"}

func (p *page) table(t *deck.Table) {
	p.printf("<table>")
	for _, width := range t.Widths {
		p.printf(`<col style="width:%.2fpx">`, width)
	}
	tag := "th"
	for _, row := range t.Rows {
		p.printf("<tr>")
		for j, cell := range row {
			p.printf(`<%s style="text-align:%s">`, tag, textAlign[t.Align[j]])
			p.runs(cell)
			p.printf("</%s>", tag)
		}
		p.printf("</tr>")
		tag = "td"
	}
	p.printf("</table>")
}
