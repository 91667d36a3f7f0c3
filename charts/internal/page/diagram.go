package page

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// picture is a laid-out diagram, for a custom series to draw.
type picture struct {
	Width  float64 `json:"width"` // in points, by which the script scales the shapes
	Shapes []shape `json:"shapes"`
}

// shape is a scene.Shape as the script reads it: a text if it has Text, a line
// or a polygon if it has Points, and otherwise a rectangle.
type shape struct {
	Rect   [4]float32    `json:"rect"` // x, y, width and height
	Points []scene.Point `json:"points,omitempty"`
	Fill   scene.Color   `json:"fill,omitempty"`
	Stroke scene.Color   `json:"stroke,omitempty"`
	Width  float64       `json:"width,omitempty"` // of the stroke
	Dash   []float64     `json:"dash,omitempty"`
	Text   string        `json:"text,omitempty"`
	Bold   bool          `json:"bold,omitempty"`
	Mono   bool          `json:"mono,omitempty"`
	Tip    bool          `json:"tip,omitempty"` // it has the next item of the series "tips"
}

func shapeOf(s scene.Shape) shape {
	return shape{
		Rect:   [4]float32{float32(s.Rect.X), float32(s.Rect.Y), float32(s.Rect.W), float32(s.Rect.H)},
		Points: s.Points,
		Fill:   s.Fill,
		Stroke: s.Stroke,
		Width:  s.Width,
		Dash:   s.Dash,
		Text:   s.Text,
		Bold:   s.Font.Bold,
		Mono:   s.Font.Mono,
		Tip:    s.Tip != "",
	}
}

// diagramChart has one series whose only item is the whole picture, and another
// with an unseen item over each shape that has a tip.
func diagramChart(f *figure.Figure, width, height float64) chart {
	// The page itself sets the words around the picture.
	body := *f
	body.Title = ""
	body.Subtitle = ""
	body.Note = ""

	anywhere := []int{0, 0} // an item must have a value, though the script places it
	drawn := &picture{Width: width}
	var tips []opts.CustomData
	for _, s := range layout.Inside(&body, width, height).Shapes {
		drawn.Shapes = append(drawn.Shapes, shapeOf(s))
		if s.Tip != "" {
			tips = append(tips, opts.CustomData{Name: s.Tip, Value: anywhere})
		}
	}
	custom := charts.NewCustom()
	custom.SetGlobalOptions(commonOptions(nil, tipOnItem, "0")...)
	custom.SetGlobalOptions(
		charts.WithXAxisOpts(opts.XAxis{Type: "value", Show: opts.Bool(false)}),
		charts.WithYAxisOpts(opts.YAxis{Type: "value", Show: opts.Bool(false)}))
	custom.AddSeries("", []opts.CustomData{{Value: anywhere}}, withID("picture"))
	if tips != nil {
		custom.AddSeries("", tips, withID("tips"))
	}
	custom.Validate()
	return chart{Option: custom.JSON(), Picture: drawn}
}
