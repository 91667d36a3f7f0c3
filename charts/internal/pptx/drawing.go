// These are the pieces of DrawingML that slides and charts share: lengths, places, colours and lines.

package pptx

import (
	"math"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

const (
	drawingNamespaces markup = `xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"` +
		` xmlns:r="` + relationTypes + `"`
	namespaces = drawingNamespaces + ` xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"`
)

// emu converts points to English Metric Units, in which Office gives lengths.
func emu(points float64) int { return int(math.Round(points * 12700)) }

// hundredths converts points to the unit of font sizes and line spacing.
func hundredths(points float64) int { return int(math.Round(points * 100)) }

func extent(r scene.Rect) markup {
	return expand(`<a:off x="${x}" y="${y}"/><a:ext cx="${width}" cy="${height}"/>`, values{
		"x":      emu(r.X),
		"y":      emu(r.Y),
		"width":  emu(r.W),
		"height": emu(r.H),
	})
}

// rectangle returns the geometry of a shape that fills r.
func rectangle(r scene.Rect) markup {
	return expand(`
		<a:xfrm>${extent}</a:xfrm>
		<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`, values{"extent": extent(r)})
}

func rgb(c scene.Color) markup {
	hex := strings.ToUpper(strings.TrimPrefix(string(c), "#"))
	return expand(`<a:srgbClr val="${hex}"/>`, values{"hex": hex})
}

// color names the theme's slot for c where it has one, so that another theme recolours it.
func color(c scene.Color) markup {
	if slot := themeSlot(c); slot != "" {
		return expand(`<a:schemeClr val="${slot}"/>`, values{"slot": slot})
	}
	return rgb(c)
}

func fill(c scene.Color) markup {
	if c == "" {
		return `<a:noFill/>`
	}
	return `<a:solidFill>` + color(c) + `</a:solidFill>`
}

// outline returns a line. Its dash is one of Office's presets, or "" for a solid line.
func outline(c scene.Color, width float64, dash string) markup {
	return expand(`<a:ln w="${width}">${fill}${dash}</a:ln>`, values{
		"width": emu(width),
		"fill":  fill(c),
		"dash":  when(dash != "", expand(`<a:prstDash val="${dash}"/>`, values{"dash": dash})),
	})
}
