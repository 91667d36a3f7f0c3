package pptx

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/paint"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// pixelsPerPoint makes a diagram sharp on a projector of 2560 × 1440 or more.
const pixelsPerPoint = 3

type slideWriter struct {
	tree
	file    *archive
	number  int
	related relations
}

func (w *slideWriter) write(slide deck.Slide) {
	texts := 0
	for _, box := range slide.Boxes {
		texts += bit(box.Text != nil)
	}
	layoutNumber, title, roles := []int{titleOnlyLayout, contentLayout, textsLayout}[min(texts, 2)], titleRole, bodyRoles[:]
	usualSize := deck.TitleSize
	if slide.Cover {
		layoutNumber, title, roles, usualSize = coverLayout, coverTitleRole, []string{subtitleRole}, deck.CoverSize
	}
	w.related.add("slideLayout", fmt.Sprintf("../slideLayouts/slideLayout%d.xml", layoutNumber))
	if _, font, lines := slide.Heading(); len(lines) > 0 {
		text := slide.Title
		if strings.HasSuffix(lines[len(lines)-1], "…") {
			text = strings.Join(lines, " ")
		}
		w.placeholder("Title", title, "", inherited+`<a:p>`+w.runs([]deck.Run{{Text: text}}, font.Size, usualSize)+`</a:p>`)
	}
	for _, box := range slide.Boxes {
		switch {
		case box.Text != nil && len(roles) > 0:
			w.placeholder("Text", roles[0], placed(box.Rect), inherited+w.paragraphs(box, deck.BodySize))
			roles = roles[1:]
		case box.Text != nil:
			w.textBox("Text", box.Rect, "", 0, w.paragraphs(box, 0))
		case box.Code != nil:
			w.code(box)
		case box.Table != nil:
			w.table(box)
		case box.Picture != nil:
			w.picture(box.Rect, box.Picture.Data, box.Picture.Format, box.Picture.Alt)
		case IsNative(box.Figure):
			w.chart(box.Rect, box.Figure)
		default:
			drawn := layout.Inside(box.Figure, box.W, box.H)
			w.picture(box.Rect, paint.PNG(drawn, int(box.W*pixelsPerPoint), box.Figure.Alt), "png", box.Figure.Alt)
		}
	}
	if !slide.Cover {
		w.placeholder("Slide Number", numberRole, "", inherited+slideNumber(fmt.Sprint(w.number)))
	}
	if slide.Notes != "" {
		w.notes(slide.Notes)
	}
	w.file.xml(fmt.Sprintf("ppt/slides/slide%d.xml", w.number), officeTypes+"presentationml.slide+xml",
		`<p:sld `+namespaces+`><p:cSld>`+w.String()+`</p:cSld>`+masterColors+`</p:sld>`, w.related)
}

// runs states a size only where it is not the one inherited.
func (w *slideWriter) runs(runs []deck.Run, size, inheritedSize float64) string {
	var out strings.Builder
	for _, run := range runs {
		attributes, children := "", ""
		if actual := run.Font(size).Size; actual != inheritedSize {
			attributes += fmt.Sprintf(` sz="%d"`, hundredths(actual))
		}
		if run.Bold {
			attributes += ` b="1"`
		}
		if run.Italic {
			attributes += ` i="1"`
		}
		if run.Color != "" {
			children += fill(run.Color)
		}
		if run.Mono {
			attributes += ` noProof="1"`
			children += `<a:latin typeface="Courier New"/>`
		}
		if run.Link != "" {
			children += `<a:hlinkClick r:id="` + w.related.add("hyperlink", run.Link) + `"/>`
		}
		for i, line := range strings.Split(run.Text, "\n") {
			if i > 0 {
				fmt.Fprintf(&out, `<a:br><a:rPr lang="en-US"%s/></a:br>`, attributes)
			}
			fmt.Fprintf(&out, `<a:r><a:rPr lang="en-US"%s>%s</a:rPr><a:t>%s</a:t></a:r>`, attributes, children, escape(line))
		}
	}
	return out.String()
}

func (w *slideWriter) paragraphs(box deck.Box, inheritedSize float64) string {
	var out strings.Builder
	var start, next [10]int // of the numbered list at each level
	for i, p := range box.Text {
		level := min(max(p.Level-1, 0), 8)
		attributes, children := fmt.Sprintf(` lvl="%d"`, level), ""
		if i == 0 {
			children = `<a:spcBef><a:spcPts val="0"/></a:spcBef>`
		} else if box.Size != inheritedSize {
			children = fmt.Sprintf(`<a:spcBef><a:spcPts val="%d"/></a:spcBef>`, hundredths(deck.ParagraphGap*box.Size))
		}
		if !p.Bullet || box.Size != inheritedSize {
			attributes += fmt.Sprintf(` marL="%d" indent="%d"`, emu(p.Indent(box.Size)), -emu(deck.IndentStep*box.Size)*bit(p.Bullet))
		}
		clear(next[level+1:])
		switch {
		case p.Bullet && p.Number > 0:
			// PowerPoint counts on from the start that a row of items shares.
			if next[level] != p.Number {
				start[level] = min(p.Number, 32767)
			}
			next[level] = p.Number + 1
			children += fmt.Sprintf(`<a:buFont typeface="+mj-lt"/><a:buAutoNum type="arabicPeriod" startAt="%d"/>`, start[level])
		case !p.Bullet:
			next[level], children = 0, children+`<a:buNone/>`
		case inheritedSize == 0:
			next[level], children = 0, children+`<a:buChar char="•"/>`
		default:
			next[level] = 0
		}
		fmt.Fprintf(&out, `<a:p><a:pPr%s>%s</a:pPr>%s</a:p>`, attributes, children, w.runs(p.Runs, box.Size, inheritedSize))
	}
	return out.String()
}

func (w *slideWriter) code(box deck.Box) {
	var out strings.Builder
	for _, line := range box.Code.Lines {
		fmt.Fprintf(&out, `<a:p><a:pPr><a:lnSpc><a:spcPts val="%d"/></a:lnSpc></a:pPr>%s<a:endParaRPr lang="en-US" sz="%d"/></a:p>`,
			hundredths(deck.Leading(box.Size)), w.runs(line, box.Size, 0), hundredths(box.Size))
	}
	if box.Code.Output {
		w.textBox("Output", box.Rect, "", deck.CodePadding, out.String())
	} else {
		w.textBox("Code", box.Rect, figure.Panel, deck.CodePadding, out.String())
	}
}

func (w *slideWriter) table(box deck.Box) {
	var out strings.Builder
	out.WriteString(`<a:tbl><a:tblPr firstRow="1"/><a:tblGrid>`)
	for _, width := range box.Table.Widths {
		fmt.Fprintf(&out, `<a:gridCol w="%d"/>`, emu(width))
	}
	out.WriteString(`</a:tblGrid>`)
	edge := func(side string, c scene.Color, width float64) string {
		return fmt.Sprintf(`<a:ln%s w="%d">%s</a:ln%[1]s>`, side, emu(width), fill(c))
	}
	above := edge("T", "", 0)
	for i, row := range box.Table.Rows {
		ink, width := figure.Rule, 1.0
		if i == 0 {
			ink, width = figure.Ink, 1.5
		}
		fmt.Fprintf(&out, `<a:tr h="%d">`, emu(box.Table.Heights[i]))
		for j, cell := range row {
			align := map[scene.Align]string{scene.Left: "l", scene.Center: "ctr", scene.Right: "r"}[box.Table.Align[j]]
			fmt.Fprintf(&out, `<a:tc><a:txBody>%s<a:p><a:pPr algn="%s"/>%s<a:endParaRPr lang="en-US" sz="%d"/></a:p></a:txBody>`+
				`<a:tcPr marL="%[5]d" marR="%[5]d" marT="%[6]d" marB="%[6]d">%s<a:noFill/></a:tcPr></a:tc>`,
				inherited, align, w.runs(cell, box.Size, 0), hundredths(box.Size), emu(deck.CellPaddingX), emu(deck.CellPaddingY),
				edge("L", "", 0)+edge("R", "", 0)+above+edge("B", ink, width))
		}
		above = edge("T", ink, width)
		out.WriteString(`</a:tr>`)
	}
	w.frame("Table", "", box.Rect, "table", out.String()+`</a:tbl>`)
}

func (w *slideWriter) picture(r scene.Rect, data []byte, format, alt string) {
	name := fmt.Sprintf("media/image%d_%d.%s", w.number, w.count, format)
	w.file.part("ppt/"+name, "image/"+format, data)
	fmt.Fprintf(&w.shapes, `<p:pic><p:nvPicPr>%s<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>`+
		`<p:blipFill><a:blip r:embed="%s"/><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr>%s</p:spPr></p:pic>`,
		w.identity("Picture", alt), w.related.add("image", "../"+name), placed(r))
}

// chart adds a native chart, with the figure's words in text boxes around it.
func (w *slideWriter) chart(r scene.Rect, f *figure.Figure) {
	size := min(cmp.Or(f.FontSize, figure.DefaultFontSize), r.H/18)
	words := func(name string, run deck.Run, size float64, atFoot bool) {
		lines := run.Font(size).Wrap(run.Text, r.W*deck.Slack, 3)
		if len(lines) == 0 {
			return
		}
		run.Text = strings.Join(lines, " ")
		box := r
		box.H = float64(len(lines)) * deck.Leading(size)
		if r.H -= box.H + 2; atFoot {
			box.Y = r.Bottom() + 2
		} else {
			r.Y += box.H + 2
		}
		w.textBox(name, box, "", 0, `<a:p>`+w.runs([]deck.Run{run}, size, 0)+`</a:p>`)
	}
	words("Chart Title", deck.Run{Text: f.Title, Bold: true}, size*1.25, false)
	words("Chart Subtitle", deck.Run{Text: f.Subtitle, Color: figure.Muted}, size, false)
	words("Chart Note", deck.Run{Text: f.Note, Color: figure.Muted}, size*0.78, true)

	r = r.Trim(0, 6, 0, 0)
	chart, workbook := nativeChart(f, r)
	name := fmt.Sprintf("%d_%d", w.number, w.count)
	var related relations
	related.add("package", "../embeddings/data"+name+".xlsx")
	w.file.part("ppt/embeddings/data"+name+".xlsx", officeTypes+"spreadsheetml.sheet", workbook)
	w.file.xml("ppt/charts/chart"+name+".xml", officeTypes+"drawingml.chart+xml", chart, related)
	w.frame("Chart", f.Alt, r, "chart", `<c:chart xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" r:id="`+
		w.related.add("chart", "../charts/chart"+name+".xml")+`"/>`)
}

func (w *slideWriter) notes(text string) {
	var t tree
	paragraphs := ""
	for line := range strings.SplitSeq(text, "\n") {
		paragraphs += plainParagraph(line)
	}
	t.placeholder("Slide Image", slideImageRole, "", "")
	t.placeholder("Notes", notesRole, "", inherited+paragraphs)
	var related relations
	related.add("notesMaster", "../notesMasters/notesMaster1.xml")
	related.add("slide", fmt.Sprintf("../slides/slide%d.xml", w.number))
	name := fmt.Sprintf("notesSlides/notesSlide%d.xml", w.number)
	w.related.add("notesSlide", "../"+name)
	w.file.xml("ppt/"+name, officeTypes+"presentationml.notesSlide+xml",
		`<p:notes `+namespaces+`><p:cSld>`+t.String()+`</p:cSld>`+masterColors+`</p:notes>`, related)
}
