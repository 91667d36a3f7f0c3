package paint

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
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
	buffer sfnt.Buffer
	path   vg.Path
}

// text fills glyph outlines, which is sharper and quicker than vgimg's
// resampled glyph bitmaps.
func (c *pngCanvas) text(f scene.Font, at vg.Point, text string) {
	face := f.Face()
	text, _ = face.Drawable(scene.Clean(text))
	unit := vg.Length(f.Size / scene.Em / 64)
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
	draw(&pngCanvas{Canvas: vgimg.NewWith(vgimg.UseImageWithContext(img, context), vgimg.UseDPI(72))}, s, scale)
	return encodePNG(img, scale*72, alt)
}

// encodePNG stands in for image/png, which cannot store the resolution or alt
// text, and spends most of an export trying five filters on each row. In a
// figure most rows repeat the one above, so the "up" filter always does.
func encodePNG(img *image.RGBA, dpi float64, alt string) []byte {
	const trueColor, upFilter, inchesPerMetre = 2, 2, 39.3701
	width, height := img.Rect.Dx(), img.Rect.Dy()

	var pixels bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&pixels, 2) // the level is valid, and a buffer takes everything
	above, filtered := make([]byte, 4*width), make([]byte, 1+3*width)
	for y := range height {
		row := img.Pix[y*img.Stride:][:4*width]
		clear(filtered)
		filtered[0] = upFilter
		if !bytes.Equal(row, above) {
			for x := range width {
				now, was, out := row[4*x:][:3], above[4*x:][:3], filtered[1+3*x:][:3]
				out[0], out[1], out[2] = now[0]-was[0], now[1]-was[1], now[2]-was[2]
			}
		}
		_, _ = packer.Write(filtered)
		above = row
	}
	_ = packer.Close()

	file := []byte("\x89PNG\r\n\x1a\n")
	add := binary.BigEndian.AppendUint32
	chunk := func(name string, data []byte) {
		file = append(append(add(file, uint32(len(data))), name...), data...)
		file = add(file, crc32.ChecksumIEEE(file[len(file)-len(data)-len(name):]))
	}
	chunk("IHDR", append(add(add(nil, uint32(width)), uint32(height)), 8, trueColor, 0, 0, 0))
	density := uint32(math.Round(dpi * inchesPerMetre))
	chunk("pHYs", append(add(add(nil, density), density), 1))
	chunk("iTXt", []byte("Description\x00\x00\x00\x00\x00"+scene.Clean(alt)))
	chunk("IDAT", pixels.Bytes())
	chunk("IEND", nil)
	return file
}
