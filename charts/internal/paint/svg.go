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

// SVG draws s to be shown width pixels wide. Its text stays text.
func SVG(s *scene.Scene, width int, title, alt string) []byte {
	c := svgCanvas{vgsvg.New(vg.Length(s.Width), vg.Length(s.Height))}
	draw(c, s, 1)
	var drawn bytes.Buffer
	_, _ = c.WriteTo(&drawn) // a buffer takes everything

	// gonum's header has no place for alt text, and it names one font that
	// most computers lack. Users' text cannot match: its quotes are escaped.
	_, body, _ := strings.Cut(drawn.String(), "<g ")
	body = strings.NewReplacer(
		`"font-family:Liberation Sans;font-variant:normal;`, `"`,
		`"font-family:Liberation Mono;font-variant:normal;`, `"font-family:`+MonoFamily+`;`,
	).Replace(body)
	escape := func(text string) string { return html.EscapeString(scene.Clean(text)) }
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" style="max-width:100%%;height:auto" `+
		`width="%d" height="%.0f" viewBox="0 0 %.5g %.5g" role="img" xml:space="preserve" font-family="%s" stroke-linejoin="round">`+
		"\n<title>%s</title>\n<desc>%s</desc>\n"+keepSpaces+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n<g %s",
		width, math.Round(float64(width)*s.Height/s.Width), s.Width, s.Height, SansFamily, escape(title), escape(alt), body)
}

// keepSpaces indents listings in Chromium, which ignores xml:space on an ancestor.
const keepSpaces = "<style>text{white-space:pre}</style>\n"
