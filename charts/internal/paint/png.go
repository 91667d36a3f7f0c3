package paint

import (
	"image"
	"math"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

type pngCanvas struct {
	*vgimg.Canvas
	// Both are reused from one text to the next.
	buffer sfnt.Buffer
	path   vg.Path
}

// text fills glyph outlines, which is sharper and quicker than vgimg's
// resampled glyph bitmaps.
func (c *pngCanvas) text(f scene.Font, at vg.Point, text string) {
	face := f.Face()
	text, _ = face.Drawable(scene.Clean(text))
	unit := vg.Length(f.Size / scene.Em / 64) // an outline's points count in 64ths
	place := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: at.X + vg.Length(p.X)*unit, Y: at.Y - vg.Length(p.Y)*unit}
	}
	c.path = c.path[:0]
	for _, r := range text {
		glyph, _ := face.GlyphIndex(&c.buffer, r)
		segments, _ := face.LoadGlyph(&c.buffer, glyph, fixed.I(scene.Em), nil)
		for _, s := range segments {
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				c.path.Move(place(s.Args[0]))
			case sfnt.SegmentOpLineTo:
				c.path.Line(place(s.Args[0]))
			case sfnt.SegmentOpQuadTo:
				c.path.QuadTo(place(s.Args[0]), place(s.Args[1]))
			case sfnt.SegmentOpCubeTo:
				c.path.CubeTo(place(s.Args[0]), place(s.Args[1]), place(s.Args[2]))
			}
		}
		at.X += vg.Length(face.Advance(r) * f.Size)
	}
	c.Fill(c.path)
}

// PNG draws s width pixels wide.
func PNG(s *scene.Scene, width int, alt string) []byte {
	scale := float64(width) / s.Width
	img := image.NewRGBA(image.Rect(0, 0, width, int(math.Round(s.Height*scale))))
	context := gg.NewContextForRGBA(img)
	context.SetLineCapButt()
	context.InvertY()
	const pointsPerInch = 72 // at this resolution, one of the canvas's units is a pixel
	c := vgimg.NewWith(vgimg.UseImageWithContext(img, context), vgimg.UseDPI(pointsPerInch))
	draw(&pngCanvas{Canvas: c}, s, scale)
	return encodePNG(img, scale*pointsPerInch, alt)
}
