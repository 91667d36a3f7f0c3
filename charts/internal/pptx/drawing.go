package pptx

import (
	"fmt"
	"math"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

const (
	drawingNamespaces = `xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="` + relationTypes + `"`
	namespaces        = drawingNamespaces + ` xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"`
	rectangle         = `<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`
	noInsets          = `lIns="0" tIns="0" rIns="0" bIns="0"`
)

// emu converts points to Office's unit of length.
func emu(points float64) int { return int(math.Round(points * 12700)) }

func hundredths(points float64) int { return int(math.Round(points * 100)) }

func bit(on bool) int {
	if on {
		return 1
	}
	return 0
}

func extent(r scene.Rect) string {
	return fmt.Sprintf(`<a:off x="%d" y="%d"/><a:ext cx="%d" cy="%d"/>`, emu(r.X), emu(r.Y), emu(r.W), emu(r.H))
}

func placed(r scene.Rect) string { return `<a:xfrm>` + extent(r) + `</a:xfrm>` + rectangle }

func hex(c scene.Color) string { return strings.ToUpper(strings.TrimPrefix(string(c), "#")) }

// color names the theme's slot for c where it has one, so that another theme
// recolours it.
func color(c scene.Color) string {
	slot := map[scene.Color]string{figure.Ink: "tx1", figure.Paper: "bg1", figure.Muted: "tx2", figure.Panel: "bg2"}[c]
	for i, hue := range figure.Hues {
		if c == hue.Look().Line {
			slot = fmt.Sprint("accent", i+1)
		}
	}
	if slot != "" {
		return `<a:schemeClr val="` + slot + `"/>`
	}
	return `<a:srgbClr val="` + hex(c) + `"/>`
}

func fill(c scene.Color) string {
	if c == "" {
		return `<a:noFill/>`
	}
	return `<a:solidFill>` + color(c) + `</a:solidFill>`
}

func outline(c scene.Color, width float64, dash string) string {
	if dash != "" {
		dash = `<a:prstDash val="` + dash + `"/>`
	}
	return fmt.Sprintf(`<a:ln w="%d">%s%s</a:ln>`, emu(width), fill(c), dash)
}

// tree collects the shapes of a slide, a layout or a master.
type tree struct {
	shapes strings.Builder
	count  int
}

// identity returns the element that names the next shape.
func (t *tree) identity(name, alt string) string {
	t.count++
	if alt != "" {
		alt = ` descr="` + escape(alt) + `"`
	}
	return fmt.Sprintf(`<p:cNvPr id="%d" name="%s %d"%s/>`, t.count+1, name, t.count, alt)
}

// placeholder adds a shape that takes from its layout whatever it leaves unsaid.
func (t *tree) placeholder(name, role, geometry, text string) {
	if text != "" {
		text = `<p:txBody>` + text + `</p:txBody>`
	}
	fmt.Fprintf(&t.shapes, `<p:sp><p:nvSpPr>%s<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph %s/></p:nvPr></p:nvSpPr><p:spPr>%s</p:spPr>%s</p:sp>`,
		t.identity(name, ""), role, geometry, text)
}

func (t *tree) textBox(name string, r scene.Rect, background scene.Color, padding float64, paragraphs string) {
	fmt.Fprintf(&t.shapes, `<p:sp><p:nvSpPr>%s<p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr><p:spPr>%s%s</p:spPr>`+
		`<p:txBody><a:bodyPr wrap="square" lIns="%[4]d" tIns="%[4]d" rIns="%[4]d" bIns="%[4]d"><a:noAutofit/></a:bodyPr><a:lstStyle/>%s</p:txBody></p:sp>`,
		t.identity(name, ""), placed(r), fill(background), emu(padding), paragraphs)
}

// frame adds a chart or a table.
func (t *tree) frame(name, alt string, r scene.Rect, kind, content string) {
	fmt.Fprintf(&t.shapes, `<p:graphicFrame><p:nvGraphicFramePr>%s<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>%s</p:xfrm>`+
		`<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/%s">%s</a:graphicData></a:graphic></p:graphicFrame>`,
		t.identity(name, alt), extent(r), kind, content)
}

func (t *tree) String() string {
	return `<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>` + t.shapes.String() + `</p:spTree>`
}
