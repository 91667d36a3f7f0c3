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
type frame struct{ height, scale float64 }

func (f frame) point(x, y float64) vg.Point {
	return vg.Point{X: vg.Length(x * f.scale), Y: vg.Length((f.height - y) * f.scale)}
}

func draw(c canvas, s *scene.Scene, scale float64) {
	f := frame{s.Height, scale}
	var path vg.Path
	for _, shape := range s.Shapes {
		switch shape.Kind {
		case scene.Label:
			at := shape.Baseline()
			c.SetColor(shape.Fill.RGB())
			c.text(shape.Font.Scaled(scale), f.point(at.X, at.Y), shape.Text)
			continue
		case scene.Picture:
			r := shape.Rect
			if decoded, _, err := image.Decode(bytes.NewReader(shape.Image)); err == nil { // it was checked when read
				c.DrawImage(vg.Rectangle{Min: f.point(r.X, r.Bottom()), Max: f.point(r.Right(), r.Y)}, decoded)
			}
			continue
		case scene.Box:
			path = f.box(path[:0], shape.Rect, shape.Radius)
		default:
			path = f.line(path[:0], shape.Points, shape.Kind == scene.Polygon)
		}
		if shape.Fill != "" {
			c.SetColor(shape.Fill.RGB())
			c.Fill(path)
		}
		if shape.Stroke != "" {
			var dash []vg.Length
			for _, length := range shape.Dash {
				dash = append(dash, vg.Length(length*scale))
			}
			c.SetColor(shape.Stroke.RGB())
			c.SetLineWidth(vg.Length(shape.Width * scale))
			c.SetLineDash(dash, 0)
			c.Stroke(path)
		}
	}
}

func (f frame) line(path vg.Path, points []scene.Point, closed bool) vg.Path {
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

func (f frame) box(path vg.Path, r scene.Rect, radius float64) vg.Path {
	left, top, right, bottom := r.X, r.Y, r.Right(), r.Bottom()
	if radius <= 0 {
		return f.line(path, []scene.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}, true)
	}
	k := radius * 0.4477 // puts a cubic's control points where it follows a circle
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
