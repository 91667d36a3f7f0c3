// Package pptx writes a deck as a PowerPoint file. Prose goes into
// placeholders and colours name the theme's slots, so that pasted slides take
// on another theme. Plots and bars are native charts with their workbook.
package pptx

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
)

// Encode returns d as a pptx file. Its figures must pass their Check.
func Encode(d deck.Deck) []byte {
	file := new(archive)
	var root, related relations
	root.add("officeDocument", "ppt/presentation.xml")
	root.add("http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties", "docProps/core.xml")
	file.relate("", root)
	file.xml("docProps/core.xml", "application/vnd.openxmlformats-package.core-properties+xml",
		`<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">`+
			`<dc:title>`+escape(d.Title)+`</dc:title></cp:coreProperties>`, nil)

	addMaster(file)
	addNotesMaster(file)
	master := related.add("slideMaster", "slideMasters/slideMaster1.xml")
	notesMaster := related.add("notesMaster", "notesMasters/notesMaster1.xml")
	related.add("theme", "theme/theme1.xml")
	related.add("presProps", "presProps.xml")
	file.xml("ppt/presProps.xml", officeTypes+"presentationml.presProps+xml", `<p:presentationPr `+namespaces+`/>`, nil)

	var slides strings.Builder
	for i, slide := range d.Slides {
		(&slideWriter{file: file, number: i + 1}).write(slide)
		fmt.Fprintf(&slides, `<p:sldId id="%d" r:id="%s"/>`, 256+i, related.add("slide", fmt.Sprintf("slides/slide%d.xml", i+1)))
	}
	file.xml("ppt/presentation.xml", officeTypes+"presentationml.presentation.main+xml", fmt.Sprintf(
		`<p:presentation %s><p:sldMasterIdLst><p:sldMasterId id="%d" r:id="%s"/></p:sldMasterIdLst>`+
			`<p:notesMasterIdLst><p:notesMasterId r:id="%s"/></p:notesMasterIdLst><p:sldIdLst>%s</p:sldIdLst>`+
			`<p:sldSz cx="%d" cy="%d"/><p:notesSz cx="6858000" cy="9144000"/><p:defaultTextStyle>%s</p:defaultTextStyle></p:presentation>`,
		namespaces, firstMasterID, master, notesMaster, slides.String(), emu(figure.SlideWidth), emu(figure.SlideHeight), themeText), related)
	return file.bytes()
}
