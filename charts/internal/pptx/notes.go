package pptx

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

// addNotesMaster adds the page on which speaker notes are printed.
func addNotesMaster(file *archive) {
	var related relations
	related.add("theme", "../theme/theme2.xml")
	file.addXML("ppt/theme/theme2.xml", officeTypes+"theme+xml", theme(), nil)

	slideArea := scene.Rect{X: 54, Y: 60, W: 432, H: 243}
	notesArea := scene.Rect{X: 54, Y: 330, W: 432, H: 330}
	var t shapeTree
	t.addPlaceholder("Slide Image", slideImageRole, rectangle(slideArea), "")
	t.addPlaceholder("Notes", notesRole, rectangle(notesArea), inheritedStyle+plainParagraph("Notes"))
	master := expand(`
		<p:notesMaster ${namespaces}>
			<p:cSld>${shapes}</p:cSld>
			${colorMap}
		</p:notesMaster>`, values{
		"namespaces": namespaces,
		"shapes":     t.xml(),
		"colorMap":   colorMap(),
	})
	file.addXML("ppt/notesMasters/notesMaster1.xml", officeTypes+"presentationml.notesMaster+xml", master, related)
}

// addNotes adds the slide's speaker notes, which are a part of their own.
func (w *slideWriter) addNotes(text string) {
	var paragraphs []markup
	for line := range strings.SplitSeq(text, "\n") {
		paragraphs = append(paragraphs, plainParagraph(line))
	}
	var t shapeTree
	t.addPlaceholder("Slide Image", slideImageRole, "", "")
	t.addPlaceholder("Notes", notesRole, "", inheritedStyle+join(paragraphs))
	notes := expand(`
		<p:notes ${namespaces}>
			<p:cSld>${shapes}</p:cSld>
			${colors}
		</p:notes>`, values{
		"namespaces": namespaces,
		"shapes":     t.xml(),
		"colors":     masterColors,
	})

	var related relations
	related.add("notesMaster", "../notesMasters/notesMaster1.xml")
	related.add("slide", fmt.Sprintf("../slides/slide%d.xml", w.number))
	name := fmt.Sprintf("notesSlides/notesSlide%d.xml", w.number)
	w.related.add("notesSlide", "../"+name)
	w.file.addXML("ppt/"+name, officeTypes+"presentationml.notesSlide+xml", notes, related)
}
