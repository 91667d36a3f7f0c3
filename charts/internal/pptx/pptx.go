// Package pptx writes a deck as a PowerPoint file. Prose goes into
// placeholders and colours name the theme's slots, so that pasted slides take
// on another theme. Plots and bars are native charts with their workbook.
//
// The file's parts refer to each other like this:
//
//	presentation ─┬─ slide master ── theme, layouts
//	              ├─ notes master ── theme
//	              └─ slides ──────── a layout, notes, pictures, charts ── workbook
//
// All XML is written with expand, which escapes every value that is not itself markup.
// The order of elements throughout is the one that the schema demands.
package pptx

import (
	"fmt"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
)

// firstSlideID is the least id that a slide may have.
const firstSlideID = 256

// Encode returns d as a pptx file. Its figures must pass their Check.
func Encode(d deck.Deck) []byte {
	file := new(archive)
	addRoot(file, d.Title)
	addMaster(file)
	addNotesMaster(file)

	var related relations
	master := related.add("slideMaster", "slideMasters/slideMaster1.xml")
	notesMaster := related.add("notesMaster", "notesMasters/notesMaster1.xml")
	related.add("theme", "theme/theme1.xml")
	related.add("presProps", "presProps.xml")
	properties := expand(`<p:presentationPr ${namespaces}/>`, values{"namespaces": namespaces})
	file.addXML("ppt/presProps.xml", officeTypes+"presentationml.presProps+xml", properties, nil)

	var slides []markup
	for i, slide := range d.Slides {
		addSlide(file, slide, i+1)
		slides = append(slides, expand(`<p:sldId id="${id}" r:id="${relation}"/>`, values{
			"id":       firstSlideID + i,
			"relation": related.add("slide", fmt.Sprintf("slides/slide%d.xml", i+1)),
		}))
	}
	presentation := expand(`
		<p:presentation ${namespaces}>
			<p:sldMasterIdLst><p:sldMasterId id="${masterID}" r:id="${master}"/></p:sldMasterIdLst>
			<p:notesMasterIdLst><p:notesMasterId r:id="${notesMaster}"/></p:notesMasterIdLst>
			<p:sldIdLst>${slides}</p:sldIdLst>
			<p:sldSz cx="${width}" cy="${height}"/>
			<p:notesSz cx="6858000" cy="9144000"/>
			<p:defaultTextStyle>${textStyle}</p:defaultTextStyle>
		</p:presentation>`, values{
		"namespaces":  namespaces,
		"masterID":    firstMasterID,
		"master":      master,
		"notesMaster": notesMaster,
		"slides":      slides,
		"width":       emu(figure.SlideWidth),
		"height":      emu(figure.SlideHeight),
		"textStyle":   themeTextStyle(),
	})
	file.addXML("ppt/presentation.xml", officeTypes+"presentationml.presentation.main+xml", presentation, related)
	return file.bytes()
}

// addRoot adds what a reader opens first: where the presentation is, and its title.
func addRoot(file *archive, title string) {
	const coreProperties = "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"
	var root relations
	root.add("officeDocument", "ppt/presentation.xml")
	root.add(coreProperties, "docProps/core.xml")
	file.addRelations("", root)

	core := expand(`
		<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"
			xmlns:dc="http://purl.org/dc/elements/1.1/">
			<dc:title>${title}</dc:title>
		</cp:coreProperties>`, values{"title": title})
	file.addXML("docProps/core.xml", "application/vnd.openxmlformats-package.core-properties+xml", core, nil)
}
