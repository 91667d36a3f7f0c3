package pptx

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// The layouts, numbered as their parts are. The first three have the names
// and types of PowerPoint's own, by which a pasted slide finds its new layout.
const (
	coverLayout = iota + 1
	contentLayout
	titleOnlyLayout
	textsLayout
)

// The placeholders.
const (
	coverTitleRole = `type="ctrTitle"`
	subtitleRole   = `type="subTitle" idx="1"`
	titleRole      = `type="title"`
	numberRole     = `type="sldNum" sz="quarter" idx="12"`
	notesRole      = `type="body" idx="1"`
	slideImageRole = `type="sldImg" idx="2"`
)

// bodyRoles hold the prose of a slide, which code or a table may part.
var bodyRoles = [...]string{`idx="1"`, `type="body" idx="13"`, `type="body" idx="14"`}

const (
	inherited = `<a:bodyPr/><a:lstStyle/>`
	colorMap  = `<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" ` +
		`accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>`
	masterColors = `<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>`
)

func plainParagraph(text string) string {
	return `<a:p><a:r><a:rPr lang="en-US"/><a:t>` + escape(text) + `</a:t></a:r></a:p>`
}

func slideNumber(text string) string {
	return `<a:p><a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum"><a:rPr lang="en-US"/><a:t>` + text + `</a:t></a:fld></a:p>`
}

func theme() string {
	slot := func(name string, c scene.Color) string {
		return fmt.Sprintf(`<a:%s><a:srgbClr val="%s"/></a:%[1]s>`, name, hex(c))
	}
	colors := slot("dk1", figure.Ink) + slot("lt1", figure.Paper) + slot("dk2", figure.Muted) + slot("lt2", figure.Panel)
	for i, hue := range figure.Hues {
		colors += slot(fmt.Sprint("accent", i+1), hue.Look().Line)
	}
	colors += slot("hlink", figure.Blue.Look().Line) + slot("folHlink", figure.Violet.Look().Line)
	const font, solid = `<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>`, `<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>`
	three := func(list, item string) string {
		return "<a:" + list + ">" + strings.Repeat(item, 3) + "</a:" + list + ">"
	}
	return `<a:theme ` + drawingNamespaces + ` name="warpbook"><a:themeElements><a:clrScheme name="warpbook">` + colors + `</a:clrScheme>` +
		`<a:fontScheme name="warpbook"><a:majorFont>` + font + `</a:majorFont><a:minorFont>` + font + `</a:minorFont></a:fontScheme>` +
		`<a:fmtScheme name="warpbook">` + three("fillStyleLst", solid) + three("lnStyleLst", `<a:ln w="12700">`+solid+`</a:ln>`) +
		three("effectStyleLst", `<a:effectStyle><a:effectLst/></a:effectStyle>`) + three("bgFillStyleLst", solid) +
		`</a:fmtScheme></a:themeElements></a:theme>`
}

func textStyles() string {
	run := func(size float64, bold bool, font string) string {
		return fmt.Sprintf(`<a:defRPr sz="%d" b="%d">%s<a:latin typeface="+%s-lt"/></a:defRPr>`, hundredths(size), bit(bold), fill(figure.Ink), font)
	}
	var levels strings.Builder
	for level := 1; level <= 9; level++ {
		step := deck.IndentStep * deck.BodySize
		fmt.Fprintf(&levels, `<a:lvl%dpPr marL="%d" indent="%d" algn="l"><a:spcBef><a:spcPts val="%d"/></a:spcBef>`+
			`<a:buFont typeface="Arial"/><a:buChar char="•"/>%s</a:lvl%[1]dpPr>`,
			level, emu(step*float64(level)), -emu(step), hundredths(deck.ParagraphGap*deck.BodySize), run(deck.BodySize, false, "mn"))
	}
	return `<p:txStyles><p:titleStyle><a:lvl1pPr algn="l"><a:buNone/>` + run(deck.TitleSize, true, "mj") + `</a:lvl1pPr></p:titleStyle>` +
		`<p:bodyStyle>` + levels.String() + `</p:bodyStyle><p:otherStyle>` + themeText + `</p:otherStyle></p:txStyles>`
}

// themeText makes tables and text boxes follow the theme's font and ink too.
const themeText = `<a:lvl1pPr><a:defRPr><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/></a:defRPr></a:lvl1pPr>`

// addMaster adds the slide master, its layouts and its theme.
func addMaster(file *archive) {
	var related relations
	var ids strings.Builder
	for number := coverLayout; number <= textsLayout; number++ {
		name := fmt.Sprintf("slideLayouts/slideLayout%d.xml", number)
		var master relations
		master.add("slideMaster", "../slideMasters/slideMaster1.xml")
		file.xml("ppt/"+name, officeTypes+"presentationml.slideLayout+xml", layoutXML(number), master)
		fmt.Fprintf(&ids, `<p:sldLayoutId id="%d" r:id="%s"/>`, firstMasterID+uint32(number), related.add("slideLayout", "../"+name))
	}
	related.add("theme", "../theme/theme1.xml")
	file.xml("ppt/theme/theme1.xml", officeTypes+"theme+xml", theme(), nil)

	var t tree
	body := func(anchor string) string {
		return `<a:bodyPr ` + noInsets + ` anchor="` + anchor + `"><a:normAutofit/></a:bodyPr>`
	}
	t.placeholder("Title", titleRole, placed(deck.TitleArea), body("ctr")+`<a:lstStyle/>`+plainParagraph("Title"))
	t.placeholder("Text", `type="body" idx="1"`, placed(deck.BodyArea), body("t")+`<a:lstStyle/>`+plainParagraph("Text"))
	t.placeholder("Slide Number", `type="sldNum" sz="quarter" idx="4"`, placed(deck.NumberArea), body("ctr")+fmt.Sprintf(
		`<a:lstStyle><a:lvl1pPr algn="r"><a:defRPr sz="%d">%s<a:latin typeface="+mn-lt"/></a:defRPr></a:lvl1pPr></a:lstStyle>`,
		hundredths(deck.NumberSize), fill(figure.Muted))+slideNumber("‹#›"))
	file.xml("ppt/slideMasters/slideMaster1.xml", officeTypes+"presentationml.slideMaster+xml",
		`<p:sldMaster `+namespaces+`><p:cSld><p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>`+t.String()+`</p:cSld>`+colorMap+
			`<p:sldLayoutIdLst>`+ids.String()+`</p:sldLayoutIdLst>`+textStyles()+`</p:sldMaster>`, related)
}

// firstMasterID is the least id that a master or a layout may have.
const firstMasterID uint32 = 1 << 31

func layoutXML(number int) string {
	var t tree
	title, text := inherited+plainParagraph("Title"), inherited+plainParagraph("Text")
	name, kind := "Title Only", ` type="titleOnly"`
	if number != coverLayout {
		t.placeholder("Title", titleRole, "", title)
		t.placeholder("Slide Number", numberRole, "", inherited+slideNumber("‹#›"))
	}
	switch number {
	case coverLayout:
		name, kind = "Title Slide", ` type="title"`
		t.placeholder("Title", coverTitleRole, placed(deck.CoverTitleArea), fmt.Sprintf(
			`<a:bodyPr anchor="b"/><a:lstStyle><a:lvl1pPr><a:defRPr sz="%d"/></a:lvl1pPr></a:lstStyle>`, hundredths(deck.CoverSize))+plainParagraph("Title"))
		t.placeholder("Subtitle", subtitleRole, placed(deck.CoverBodyArea), text)
		t.textBox("Rule", deck.CoverRule, figure.Blue.Look().Line, 0, `<a:p/>`)
	case contentLayout:
		name, kind = "Title and Content", ` type="obj"`
		t.placeholder("Content", bodyRoles[0], "", text)
	case textsLayout:
		name, kind = "Title and Three Texts", ""
		area := deck.BodyArea
		area.H /= float64(len(bodyRoles))
		for _, role := range bodyRoles {
			t.placeholder("Text", role, placed(area), text)
			area.Y += area.H
		}
	}
	return `<p:sldLayout ` + namespaces + kind + ` preserve="1"><p:cSld name="` + name + `">` + t.String() + `</p:cSld>` + masterColors + `</p:sldLayout>`
}

// addNotesMaster adds the page on which speaker notes are printed.
func addNotesMaster(file *archive) {
	var related relations
	related.add("theme", "../theme/theme2.xml")
	file.xml("ppt/theme/theme2.xml", officeTypes+"theme+xml", theme(), nil)
	var t tree
	t.placeholder("Slide Image", slideImageRole, placed(scene.Rect{X: 54, Y: 60, W: 432, H: 243}), "")
	t.placeholder("Notes", notesRole, placed(scene.Rect{X: 54, Y: 330, W: 432, H: 330}), inherited+plainParagraph("Notes"))
	file.xml("ppt/notesMasters/notesMaster1.xml", officeTypes+"presentationml.notesMaster+xml",
		`<p:notesMaster `+namespaces+`><p:cSld>`+t.String()+`</p:cSld>`+colorMap+`</p:notesMaster>`, related)
}
