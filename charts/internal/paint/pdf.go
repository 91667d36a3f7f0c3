package paint

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/png"
	"slices"
	"strconv"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

// pdfCanvas draws with the library under gonum's vgpdf. That canvas writes
// text in one 8-bit code page, which garbles × and é, and stamps the time of
// day; this one embeds Unicode fonts, so text can be searched and copied.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height float64         // of a page
	fonts  map[string]bool // the faces embedded so far, by name
}

// PDF draws a page for each scene. All have the size of the first.
func PDF(title string, pages ...*scene.Scene) ([]byte, error) {
	size := fpdf.SizeType{Wd: pages[0].Width, Ht: pages[0].Height}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size})
	// With fixed dates and a sorted catalogue, the same pages give the same bytes.
	epoch := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	doc.SetCreationDate(epoch)
	doc.SetModificationDate(epoch)
	doc.SetCatalogSort(true)

	title, _ = scene.Font{}.Face().Drawable(scene.Clean(title))
	doc.SetTitle(title, true)
	doc.SetCreator("warpbook", false)
	doc.SetLineJoinStyle("round")
	c := &pdfCanvas{doc: doc, height: size.Ht, fonts: map[string]bool{}}
	for _, page := range pages {
		doc.AddPage()
		doc.SetFillColor(255, 255, 255)
		doc.Rect(0, 0, page.Width, page.Height, "F")
		draw(c, page, 1)
	}
	var out bytes.Buffer
	if err := doc.Output(&out); err != nil {
		return nil, fmt.Errorf("cannot make the PDF: %w", err)
	}
	return out.Bytes(), nil
}

// xy turns a canvas's point into fpdf's, whose y runs downwards.
func (c *pdfCanvas) xy(p vg.Point) (x, y float64) { return float64(p.X), c.height - float64(p.Y) }

func (c *pdfCanvas) SetColor(ink color.Color) {
	r, g, b, _ := ink.RGBA()
	c.doc.SetFillColor(int(r>>8), int(g>>8), int(b>>8))
	c.doc.SetDrawColor(int(r>>8), int(g>>8), int(b>>8))
	c.doc.SetTextColor(int(r>>8), int(g>>8), int(b>>8))
}

func (c *pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(float64(width)) }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	dash := make([]float64, len(pattern))
	for i, length := range pattern {
		dash[i] = float64(length)
	}
	c.doc.SetDashPattern(dash, float64(offset))
}

func (c *pdfCanvas) Fill(path vg.Path)   { c.trace(path, "F") }
func (c *pdfCanvas) Stroke(path vg.Path) { c.trace(path, "D") }

// trace follows a path, and then fills it ("F") or draws its outline ("D").
func (c *pdfCanvas) trace(path vg.Path, operator string) {
	for _, part := range path {
		x, y := c.xy(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.CurveComp:
			x0, y0 := c.xy(part.Control[0])
			x1, y1 := c.xy(part.Control[1])
			c.doc.CurveBezierCubicTo(x0, y0, x1, y1, x, y)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(operator)
}

func (c *pdfCanvas) text(f scene.Font, at vg.Point, text string) {
	face := f.Face()
	if !c.fonts[face.Name] {
		c.fonts[face.Name] = true
		c.doc.AddUTF8FontFromBytes(face.Name, "", slices.Clone(face.TTF)) // fpdf writes into it
	}
	c.doc.SetFont(face.Name, "", f.Size)
	text, _ = face.Drawable(scene.Clean(text))
	x, y := c.xy(at)
	c.doc.Text(x, y, text)
}

func (c *pdfCanvas) DrawImage(r vg.Rectangle, img image.Image) {
	// fpdf reads only 8-bit PNG, and orders pictures of one width at random.
	// A strip of white, cut off again below, gives each a width of its own.
	size := img.Bounds().Size()
	width := size.X
	for c.doc.GetImageInfo(strconv.Itoa(width)) != nil {
		width++
	}
	name := strconv.Itoa(width)
	flat := image.NewRGBA(image.Rect(0, 0, width, size.Y))
	imagedraw.Draw(flat, flat.Rect, image.White, image.Point{}, imagedraw.Src)
	imagedraw.Draw(flat, flat.Rect, img, img.Bounds().Min, imagedraw.Over)
	var encoded bytes.Buffer
	c.doc.SetError(png.Encode(&encoded, flat))
	options := fpdf.ImageOptions{ImageType: "png"}
	c.doc.RegisterImageOptionsReader(name, options, &encoded)

	x, y := c.xy(vg.Point{X: r.Min.X, Y: r.Max.Y})
	w, h := float64(r.Size().X), float64(r.Size().Y)
	c.doc.ClipRect(x, y, w, h, false)
	c.doc.ImageOptions(name, x, y, w*float64(width)/float64(size.X), h, false, options, 0, "")
	c.doc.ClipEnd()
}
