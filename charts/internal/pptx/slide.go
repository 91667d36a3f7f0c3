package pptx

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/paint"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// pixelsPerPoint makes a diagram sharp on a projector of 2560 × 1440 or more.
const pixelsPerPoint = 3

// slideWriter writes one slide, and adds to the file the parts that it refers to.
type slideWriter struct {
	shapeTree
	file      *archive
	number    int // from 1
	related   relations
	freeRoles []markup // the layout's placeholders for prose that are still empty
}

func addSlide(file *archive, slide deck.Slide, number int) {
	w := &slideWriter{file: file, number: number, freeRoles: bodyRoles}
	if slide.Cover {
		w.freeRoles = []markup{subtitleRole}
	}
	w.related.add("slideLayout", fmt.Sprintf("../slideLayouts/slideLayout%d.xml", layoutFor(slide)))
	w.addTitle(slide)
	for _, box := range slide.Boxes {
		w.addBox(box)
	}
	if !slide.Cover {
		w.addPlaceholder("Slide Number", numberRole, "", inheritedStyle+slideNumber(strconv.Itoa(number)))
	}
	if slide.Notes != "" {
		w.addNotes(slide.Notes)
	}
	body := expand(`
		<p:sld ${namespaces}>
			<p:cSld>${shapes}</p:cSld>
			${colors}
		</p:sld>`, values{
		"namespaces": namespaces,
		"shapes":     w.xml(),
		"colors":     masterColors,
	})
	file.addXML(fmt.Sprintf("ppt/slides/slide%d.xml", number), officeTypes+"presentationml.slide+xml", body, w.related)
}

// layoutFor returns the layout that has placeholders for the slide's prose.
func layoutFor(slide deck.Slide) int {
	texts := 0
	for _, box := range slide.Boxes {
		if box.Text != nil {
			texts++
		}
	}
	switch {
	case slide.Cover:
		return coverLayout
	case texts == 0:
		return titleOnlyLayout
	case texts == 1:
		return contentLayout
	}
	return textsLayout
}

func (w *slideWriter) addTitle(slide deck.Slide) {
	_, font, lines := slide.Heading()
	if len(lines) == 0 {
		return
	}
	title := deck.Run{Text: slide.Title}
	if wasClipped := strings.HasSuffix(lines[len(lines)-1], "…"); wasClipped {
		title.Text = strings.Join(lines, " ")
	}
	role := titleRole
	inheritedSize := deck.TitleSize
	if slide.Cover {
		role = coverTitleRole
		inheritedSize = deck.CoverSize
	}
	w.addPlaceholder("Title", role, "", inheritedStyle+`<a:p>`+w.run(title, font.Size, inheritedSize)+`</a:p>`)
}

func (w *slideWriter) addBox(box deck.Box) {
	switch {
	case box.Text != nil:
		w.addProse(box)
	case box.Code != nil:
		w.addCode(box)
	case box.Table != nil:
		w.addTable(box)
	case box.Picture != nil:
		w.addPicture(box.Rect, box.Picture)
	case IsNative(box.Figure):
		w.addChart(box.Rect, box.Figure)
	default:
		drawn := layout.Inside(box.Figure, box.W, box.H)
		data := paint.PNG(drawn, int(box.W*pixelsPerPoint), box.Figure.Alt)
		w.addPicture(box.Rect, &deck.Picture{Data: data, Format: "png", Alt: box.Figure.Alt})
	}
}

// partSuffix tells the parts of the next shape from all others in the file.
func (w *slideWriter) partSuffix() string { return fmt.Sprintf("%d_%d", w.number, len(w.shapes)) }

func (w *slideWriter) addPicture(r scene.Rect, picture *deck.Picture) {
	name := "media/image" + w.partSuffix() + "." + picture.Format
	w.file.addPart("ppt/"+name, "image/"+picture.Format, picture.Data)
	w.addImage(picture.Alt, r, w.related.add("image", "../"+name))
}

// addChart adds a native chart, with the figure's words in text boxes around it.
func (w *slideWriter) addChart(area scene.Rect, f *figure.Figure) {
	size := min(cmp.Or(f.FontSize, figure.DefaultFontSize), area.H/18)
	area = w.addCaption("Chart Title", deck.Run{Text: f.Title, Bold: true}, size*1.25, area, atTop)
	area = w.addCaption("Chart Subtitle", deck.Run{Text: f.Subtitle, Color: figure.Muted}, size, area, atTop)
	area = w.addCaption("Chart Note", deck.Run{Text: f.Note, Color: figure.Muted}, size*0.78, area, atFoot)
	area = area.Trim(0, 6, 0, 0)

	chart, workbook := nativeChart(f, area)
	chartName := "charts/chart" + w.partSuffix() + ".xml"
	workbookName := "embeddings/data" + w.partSuffix() + ".xlsx"
	var toWorkbook relations
	toWorkbook.add("package", "../"+workbookName)
	w.file.addPart("ppt/"+workbookName, officeTypes+"spreadsheetml.sheet", workbook)
	w.file.addXML("ppt/"+chartName, officeTypes+"drawingml.chart+xml", chart, toWorkbook)
	w.addFrame("Chart", f.Alt, area, "chart", expand(`<c:chart ${namespace} r:id="${relation}"/>`, values{
		"namespace": chartNamespace,
		"relation":  w.related.add("chart", "../"+chartName),
	}))
}

// captionPlace is the end of a chart's area that a caption takes.
type captionPlace int

const (
	atTop captionPlace = iota
	atFoot
)

// addCaption adds a text box for a run that has any text, and returns what is left of area.
func (w *slideWriter) addCaption(name string, run deck.Run, size float64, area scene.Rect, at captionPlace) scene.Rect {
	const (
		mostLines = 3
		gap       = 2
	)
	lines := run.Font(size).Wrap(run.Text, area.W*deck.Slack, mostLines)
	if len(lines) == 0 {
		return area
	}
	box := area
	box.H = float64(len(lines)) * deck.Leading(size)
	area.H -= box.H + gap
	if at == atFoot {
		box.Y = area.Bottom() + gap
	} else {
		area.Y += box.H + gap
	}
	run.Text = strings.Join(lines, " ")
	w.addTextBox(name, box, "", 0, `<a:p>`+w.run(run, size, noInheritedSize)+`</a:p>`)
	return area
}
