// A slide inherits from its layout, and a layout from the master. A placeholder finds the
// one that it inherits from by its role, which is the attributes of its <p:ph>.

package pptx

import (
	"fmt"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
)

// The layouts, numbered as their parts are. The first three have the names
// and types of PowerPoint's own, by which a pasted slide finds its new layout.
const (
	coverLayout = iota + 1
	contentLayout
	titleOnlyLayout
	textsLayout
)

// The roles of placeholders.
const (
	coverTitleRole   markup = `type="ctrTitle"`
	subtitleRole     markup = `type="subTitle" idx="1"`
	titleRole        markup = `type="title"`
	numberRole       markup = `type="sldNum" sz="quarter" idx="12"`
	notesRole        markup = `type="body" idx="1"`
	slideImageRole   markup = `type="sldImg" idx="2"`
	masterBodyRole   markup = `type="body" idx="1"`
	masterNumberRole markup = `type="sldNum" sz="quarter" idx="4"`
)

// bodyRoles hold the prose of a slide, which code or a table may part.
var bodyRoles = []markup{`idx="1"`, `type="body" idx="13"`, `type="body" idx="14"`}

const (
	// inheritedStyle opens a text that has no style of its own.
	inheritedStyle markup = `<a:bodyPr/><a:lstStyle/>`
	// masterColors says that a part keeps the master's colours.
	masterColors markup = `<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>`
)

// listLevels is how deep PowerPoint's lists go.
const listLevels = 9

// firstMasterID is the least id that a master or a layout may have.
const firstMasterID uint32 = 1 << 31

// anyNumber is what PowerPoint shows for a slide's number on a master or a layout.
const anyNumber = "‹#›"

// slideNumber returns a field that PowerPoint keeps up to date as slides are moved.
func slideNumber(text string) markup {
	return expand(`
		<a:p>
			<a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum">
				<a:rPr lang="en-US"/>
				<a:t>${text}</a:t>
			</a:fld>
		</a:p>`, values{"text": text})
}

// addMaster adds the slide master, its layouts and its theme.
func addMaster(file *archive) {
	var related relations
	var layouts []markup
	for number := coverLayout; number <= textsLayout; number++ {
		name := fmt.Sprintf("slideLayouts/slideLayout%d.xml", number)
		var toMaster relations
		toMaster.add("slideMaster", "../slideMasters/slideMaster1.xml")
		file.addXML("ppt/"+name, officeTypes+"presentationml.slideLayout+xml", slideLayout(number), toMaster)
		layouts = append(layouts, expand(`<p:sldLayoutId id="${id}" r:id="${relation}"/>`, values{
			"id":       firstMasterID + uint32(number),
			"relation": related.add("slideLayout", "../"+name),
		}))
	}
	related.add("theme", "../theme/theme1.xml")
	file.addXML("ppt/theme/theme1.xml", officeTypes+"theme+xml", theme(), nil)

	master := expand(`
		<p:sldMaster ${namespaces}>
			<p:cSld>
				<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>
				${shapes}
			</p:cSld>
			${colorMap}
			<p:sldLayoutIdLst>${layouts}</p:sldLayoutIdLst>
			<p:txStyles>
				<p:titleStyle><a:lvl1pPr algn="l"><a:buNone/>${titleFont}</a:lvl1pPr></p:titleStyle>
				<p:bodyStyle>${listStyles}</p:bodyStyle>
				<p:otherStyle>${otherStyle}</p:otherStyle>
			</p:txStyles>
		</p:sldMaster>`, values{
		"namespaces": namespaces,
		"shapes":     masterShapes(),
		"colorMap":   colorMap(),
		"layouts":    layouts,
		"titleFont":  defaultFont(deck.TitleSize, true, "+mj-lt"),
		"listStyles": listStyles(),
		"otherStyle": themeTextStyle(),
	})
	file.addXML("ppt/slideMasters/slideMaster1.xml", officeTypes+"presentationml.slideMaster+xml", master, related)
}

func masterShapes() markup {
	anchored := func(anchor string) markup {
		return expand(`
			<a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="${anchor}">
				<a:normAutofit/>
			</a:bodyPr>`, values{"anchor": anchor})
	}
	numberStyle := expand(`
		<a:lstStyle>
			<a:lvl1pPr algn="r">
				<a:defRPr sz="${size}">${ink}<a:latin typeface="+mn-lt"/></a:defRPr>
			</a:lvl1pPr>
		</a:lstStyle>`, values{
		"size": hundredths(deck.NumberSize),
		"ink":  fill(figure.Muted),
	})
	title := anchored("ctr") + `<a:lstStyle/>` + plainParagraph("Title")
	text := anchored("t") + `<a:lstStyle/>` + plainParagraph("Text")
	number := anchored("ctr") + numberStyle + slideNumber(anyNumber)

	var t shapeTree
	t.addPlaceholder("Title", titleRole, rectangle(deck.TitleArea), title)
	t.addPlaceholder("Text", masterBodyRole, rectangle(deck.BodyArea), text)
	t.addPlaceholder("Slide Number", masterNumberRole, rectangle(deck.NumberArea), number)
	return t.xml()
}

// defaultFont names one of the theme's typefaces: +mj-lt for headings, or +mn-lt for the rest.
func defaultFont(size float64, bold bool, typeface string) markup {
	return expand(`<a:defRPr sz="${size}" b="${bold}">${ink}<a:latin typeface="${typeface}"/></a:defRPr>`, values{
		"size":     hundredths(size),
		"bold":     bold,
		"ink":      fill(figure.Ink),
		"typeface": typeface,
	})
}

// listStyles returns the style of prose at each level of a list.
func listStyles() []markup {
	step := deck.IndentStep * deck.BodySize
	var styles []markup
	for level := 1; level <= listLevels; level++ {
		styles = append(styles, expand(`
			<a:lvl${level}pPr marL="${margin}" indent="${indent}" algn="l">
				<a:spcBef><a:spcPts val="${gap}"/></a:spcBef>
				<a:buFont typeface="Arial"/>
				<a:buChar char="•"/>
				${font}
			</a:lvl${level}pPr>`, values{
			"level":  level,
			"margin": emu(step * float64(level)),
			"indent": -emu(step),
			"gap":    hundredths(deck.ParagraphGap * deck.BodySize),
			"font":   defaultFont(deck.BodySize, false, "+mn-lt"),
		}))
	}
	return styles
}

func slideLayout(number int) markup {
	var t shapeTree
	if number != coverLayout {
		t.addPlaceholder("Title", titleRole, "", inheritedStyle+plainParagraph("Title"))
		t.addPlaceholder("Slide Number", numberRole, "", inheritedStyle+slideNumber(anyNumber))
	}
	text := inheritedStyle + plainParagraph("Text")
	switch number {
	case coverLayout:
		titleStyle := expand(`
			<a:bodyPr anchor="b"/>
			<a:lstStyle>
				<a:lvl1pPr><a:defRPr sz="${size}"/></a:lvl1pPr>
			</a:lstStyle>`, values{"size": hundredths(deck.CoverSize)})
		t.addPlaceholder("Title", coverTitleRole, rectangle(deck.CoverTitleArea), titleStyle+plainParagraph("Title"))
		t.addPlaceholder("Subtitle", subtitleRole, rectangle(deck.CoverBodyArea), text)
		t.addTextBox("Rule", deck.CoverRule, figure.Blue.Look().Line, 0, `<a:p/>`)
		return layoutOf("Title Slide", "title", t)
	case contentLayout:
		t.addPlaceholder("Content", bodyRoles[0], "", text)
		return layoutOf("Title and Content", "obj", t)
	case textsLayout:
		area := deck.BodyArea
		area.H /= float64(len(bodyRoles))
		for _, role := range bodyRoles {
			t.addPlaceholder("Text", role, rectangle(area), text)
			area.Y += area.H
		}
		return layoutOf("Title and Three Texts", "", t)
	}
	return layoutOf("Title Only", "titleOnly", t)
}

// layoutOf returns a layout. Its kind is one of PowerPoint's types, or "".
func layoutOf(name, kind string, shapes shapeTree) markup {
	return expand(`
		<p:sldLayout ${namespaces}${kind} preserve="1">
			<p:cSld name="${name}">${shapes}</p:cSld>
			${colors}
		</p:sldLayout>`, values{
		"namespaces": namespaces,
		"kind":       when(kind != "", attribute("type", kind)),
		"name":       name,
		"shapes":     shapes.xml(),
		"colors":     masterColors,
	})
}
