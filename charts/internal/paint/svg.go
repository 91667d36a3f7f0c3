package paint

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

// The fonts that a browser is asked for. Those of a list share their widths.
const (
	SansFamily = `'Liberation Sans',Arial,Helvetica,sans-serif`
	MonoFamily = `'Liberation Mono','Courier New',monospace`
)

type svgCanvas struct{ *vgsvg.Canvas }

func (c svgCanvas) text(f scene.Font, at vg.Point, text string) {
	face := font.Face{Font: font.Font{Variant: "Sans", Size: vg.Length(f.Size)}, Face: f.Face().Font}
	if f.Bold {
		face.Font.Weight = xfont.WeightBold
	}
	if f.Italic {
		face.Font.Style = xfont.StyleItalic
	}
	c.FillString(face, at, scene.Clean(text))
}

// svgStart replaces gonum's header, which has no place for alt text. Its style indents
// listings in Chromium, which ignores xml:space on an ancestor.
const svgStart = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"` +
	` style="max-width:100%%;height:auto" width="%d" height="%.0f" viewBox="0 0 %.5g %.5g"` +
	` role="img" xml:space="preserve" font-family="` + SansFamily + `" stroke-linejoin="round">
<title>%s</title>
<desc>%s</desc>
<style>text{white-space:pre}</style>
<rect width="100%%" height="100%%" fill="#fff"/>
`

// SVG draws s to be shown width pixels wide. Its text stays text.
func SVG(s *scene.Scene, width int, title, alt string) []byte {
	c := svgCanvas{vgsvg.New(vg.Length(s.Width), vg.Length(s.Height))}
	draw(c, s, 1)
	var drawn bytes.Buffer
	_, _ = c.WriteTo(&drawn) // a buffer takes everything

	// gonum puts all its shapes in one group, and gives each text a font that most
	// computers lack. Users' text cannot match these patterns: its quotes are escaped.
	const group = "<g "
	_, shapes, _ := strings.Cut(drawn.String(), group)
	shapes = strings.NewReplacer(
		`"font-family:Liberation Sans;font-variant:normal;`, `"`,
		`"font-family:Liberation Mono;font-variant:normal;`, `"font-family:`+MonoFamily+`;`,
	).Replace(shapes)

	height := math.Round(float64(width) * s.Height / s.Width)
	file := fmt.Appendf(nil, svgStart, width, height, s.Width, s.Height, escape(title), escape(alt))
	return append(file, group+shapes...)
}

func escape(text string) string { return html.EscapeString(scene.Clean(text)) }
