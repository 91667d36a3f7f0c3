package scene

import "math"

// Point is a place in a scene.
type Point struct{ X, Y float64 }

// Rect is a box whose top left corner is at X, Y.
type Rect struct{ X, Y, W, H float64 }

// Right returns the x of r's right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of r's bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Center returns the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Inset returns r with each side moved in by d.
func (r Rect) Inset(d float64) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

// Trim returns r less the given margins.
func (r Rect) Trim(left, top, right, bottom float64) Rect {
	return Rect{r.X + left, r.Y + top, r.W - left - right, r.H - top - bottom}
}

// Overlaps reports whether r and s share any area.
func (r Rect) Overlaps(s Rect) bool {
	return r.X < s.Right() && s.X < r.Right() && r.Y < s.Bottom() && s.Y < r.Bottom()
}

// Holds reports whether s lies inside r, but for rounding.
func (r Rect) Holds(s Rect) bool {
	const slack = 0.01
	across := s.X >= r.X-slack && s.Right() <= r.Right()+slack
	down := s.Y >= r.Y-slack && s.Bottom() <= r.Bottom()+slack
	return across && down
}

// Nearest returns the point of r that is nearest to p, which is p itself if r holds it.
func (r Rect) Nearest(p Point) Point {
	return Point{
		X: min(max(p.X, r.X), r.Right()),
		Y: min(max(p.Y, r.Y), r.Bottom()),
	}
}

// Distance returns how far p is from q.
func (p Point) Distance(q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }
