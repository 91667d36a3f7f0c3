// Package paint draws a scene on gonum/plot's canvases, as SVG, PNG or PDF.
// The same scene always gives the same bytes.
package paint

import (
	"bytes"
	"image"
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

// canvas is the part of a vg.Canvas that scenes need. Text is a method of its
// own because each format needs something other than vg's FillString.
type canvas interface {
	SetColor(color.Color)
	SetLineWidth(vg.Length)
	SetLineDash([]vg.Length, vg.Length)
	Fill(vg.Path)
	Stroke(vg.Path)
	DrawImage(vg.Rectangle, image.Image)
	text(font scene.Font, at vg.Point, text string)
}

// frame turns a scene's points into a canvas's, whose y runs upwards.
type frame struct {
	height float64 // of the scene
	scale  float64 // the canvas's units for each of the scene's
}

func (f frame) point(x, y float64) vg.Point {
	return vg.Point{X: vg.Length(x * f.scale), Y: vg.Length((f.height - y) * f.scale)}
}

func draw(c canvas, s *scene.Scene, scale float64) {
	f := frame{height: s.Height, scale: scale}
	var path vg.Path // reused from shape to shape
	for _, shape := range s.Shapes {
		switch shape.Kind {
		case scene.Label:
			at := shape.Baseline()
			c.SetColor(shape.Fill.RGB())
			c.text(shape.Font.Scaled(scale), f.point(at.X, at.Y), shape.Text)
		case scene.Picture:
			f.drawPicture(c, shape.Rect, shape.Image)
		case scene.Box:
			path = f.appendBox(path[:0], shape.Rect, shape.Radius)
			f.drawPath(c, path, shape.Style)
		default:
			path = f.appendLine(path[:0], shape.Points, shape.Kind == scene.Polygon)
			f.drawPath(c, path, shape.Style)
		}
	}
}

func (f frame) drawPicture(c canvas, r scene.Rect, file []byte) {
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return // it was checked when it was read
	}
	c.DrawImage(vg.Rectangle{Min: f.point(r.X, r.Bottom()), Max: f.point(r.Right(), r.Y)}, decoded)
}

func (f frame) drawPath(c canvas, path vg.Path, style scene.Style) {
	if style.Fill != "" {
		c.SetColor(style.Fill.RGB())
		c.Fill(path)
	}
	if style.Stroke == "" {
		return
	}
	var dash []vg.Length
	for _, length := range style.Dash {
		dash = append(dash, vg.Length(length*f.scale))
	}
	c.SetColor(style.Stroke.RGB())
	c.SetLineWidth(vg.Length(style.Width * f.scale))
	c.SetLineDash(dash, 0)
	c.Stroke(path)
}

func (f frame) appendLine(path vg.Path, points []scene.Point, closed bool) vg.Path {
	for i, p := range points {
		switch {
		case i == 0:
			path.Move(f.point(p.X, p.Y))
		case p != points[i-1]:
			path.Line(f.point(p.X, p.Y))
		}
	}
	if closed {
		path.Close()
	}
	return path
}

func (f frame) appendBox(path vg.Path, r scene.Rect, radius float64) vg.Path {
	left, right := r.X, r.Right()
	top, bottom := r.Y, r.Bottom()
	if radius <= 0 {
		corners := []scene.Point{
			{X: left, Y: top},
			{X: right, Y: top},
			{X: right, Y: bottom},
			{X: left, Y: bottom},
		}
		return f.appendLine(path, corners, true)
	}
	// A cubic curve follows a quarter circle when its control points are this far from the corner.
	k := radius * 0.4477
	path.Move(f.point(left+radius, top))
	path.Line(f.point(right-radius, top))
	path.CubeTo(f.point(right-k, top), f.point(right, top+k), f.point(right, top+radius))
	path.Line(f.point(right, bottom-radius))
	path.CubeTo(f.point(right, bottom-k), f.point(right-k, bottom), f.point(right-radius, bottom))
	path.Line(f.point(left+radius, bottom))
	path.CubeTo(f.point(left+k, bottom), f.point(left, bottom-k), f.point(left, bottom-radius))
	path.Line(f.point(left, top+radius))
	path.CubeTo(f.point(left, top+k), f.point(left+k, top), f.point(left+radius, top))
	path.Close()
	return path
}
