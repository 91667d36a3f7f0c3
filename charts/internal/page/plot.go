// A plot is a line chart with a scatter chart laid over it. The lines have no markers of
// their own; the scatter's points are the markers, and they carry the tooltips. ECharts hides
// all the series of one name together, so a click on a key hides a line with its points.

package page

import (
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
)

// plotLayers is the two charts of a plot.
type plotLayers struct {
	lines  *charts.Line
	points *charts.Scatter
}

func plotChart(f *figure.Figure, width, height float64) chart {
	plot := f.Plot
	trigger := tipOnAxis
	if plot.Series[0].Plain { // too few points for the nearest to mean much
		trigger = tipOnItem
	}
	layers := plotLayers{lines: charts.NewLine(), points: charts.NewScatter()}
	layers.lines.SetGlobalOptions(commonOptions(f.Legend, trigger, "3%")...)
	layers.lines.SetGlobalOptions(charts.WithXAxisOpts(xAxis(plot.X)), charts.WithYAxisOpts(yAxis(plot.Y)))
	for _, series := range plot.Series {
		layers.addSeries(series, plot.X.Min, f.Legend)
	}
	layers.addMarks(plot.Marks, layout.Callouts(f, width, height))

	whole := layers.lines
	whole.Overlap(layers.points)
	whole.Validate()
	// The legend shows the first series of each name, so "scatter" is put before "line".
	slices.SortStableFunc(whole.MultiSeries, func(a, b charts.SingleSeries) int {
		return strings.Compare(b.Type, a.Type)
	})
	return chart{Option: whole.JSON(), X: &plot.X, Y: &plot.Y}
}

func withoutMarkers() charts.SeriesOpts {
	return charts.WithLineChartOpts(opts.LineChart{ShowSymbol: opts.Bool(false), Symbol: "none"})
}

// addSeries adds a line that starts at left, with the shading and the points of each key's tone.
func (l plotLayers) addSeries(series figure.Series, left float64, keys []figure.Key) {
	path := series.Path(left)
	if series.Steps {
		for _, key := range keys {
			l.addShading(path, key)
		}
	}
	var corners []opts.LineData
	for _, p := range path {
		corners = append(corners, lineCorner(p.X, p.Y))
	}
	look := series.Tone.Look()
	style := opts.LineStyle{Color: string(look.Line), Width: 3}
	if look.Dash != nil {
		style.Type = "dashed"
	}
	l.lines.AddSeries(series.Name, corners, withoutMarkers(), withColor(look.Line), charts.WithLineStyleOpts(style))

	l.addPoints(series.Name, series.PointsOf(""), look, series.Plain)
	for _, key := range keys {
		l.addPoints(key.Label, series.PointsOf(key.Tone), key.Tone.Look(), series.Plain)
	}
}

func lineCorner(x, y float64) opts.LineData { return opts.LineData{Value: []float64{x, y}} }

// addShading fills the area under the steps that have the key's tone. The path has two corners for each step.
func (l plotLayers) addShading(path []figure.Point, key figure.Key) {
	const noValue = "-" // ECharts breaks a line at this
	var area []opts.LineData
	for i := 1; i < len(path); i += 2 {
		start, end := path[i-1], path[i]
		if end.Tone != key.Tone {
			continue
		}
		if area != nil && path[i-2].Tone != key.Tone {
			area = append(area, opts.LineData{Value: []any{start.X, noValue}})
		}
		area = append(area, lineCorner(start.X, end.Y), lineCorner(end.X, end.Y))
	}
	if area == nil {
		return
	}
	look := key.Tone.Look()
	l.lines.AddSeries(key.Label, area,
		withoutMarkers(),
		withColor(look.Line),
		charts.WithLineStyleOpts(opts.LineStyle{Opacity: opts.Float(0)}),
		charts.WithAreaStyleOpts(opts.AreaStyle{Color: string(look.Fill), Opacity: opts.Float(0.75)}))
}

// addPoints adds markers. Those of a plain line are too small to see, but still have tooltips.
func (l plotLayers) addPoints(name string, points []figure.Point, look figure.Look, plain bool) {
	if len(points) == 0 {
		return
	}
	var data []opts.ScatterData
	for _, p := range points {
		data = append(data, opts.ScatterData{Name: p.Tip, Value: []float64{p.X, p.Y}})
	}
	l.points.AddSeries(name, data, withColor(look.Line), func(s *charts.SingleSeries) {
		s.Symbol = string(look.Marker)
		if look.Marker == figure.Square {
			s.Symbol = "rect"
		}
		s.SymbolSize = 13
		if plain {
			s.SymbolSize = 1
		}
	})
}

// addMarks adds a ring for each mark, and a line from it to the place of its label.
func (l plotLayers) addMarks(marks []figure.Mark, labelPlaces []figure.Point) {
	if len(marks) == 0 {
		return
	}
	var rings, labels []opts.ScatterData
	for i, mark := range marks {
		place := labelPlaces[i]
		rings = append(rings, opts.ScatterData{Value: []float64{mark.X, mark.Y}, SymbolSize: 20})
		labels = append(labels, opts.ScatterData{Name: mark.Label, Value: []float64{place.X, place.Y}, SymbolSize: 1})
		l.lines.AddSeries("", []opts.LineData{lineCorner(mark.X, mark.Y), lineCorner(place.X, place.Y)},
			withoutMarkers(),
			charts.WithLineStyleOpts(opts.LineStyle{Color: string(figure.Ink), Width: 1}))
	}
	l.points.AddSeries("", labels, withID("labels"), withColor(figure.Ink))
	l.points.AddSeries("", rings, withID("marks"), charts.WithItemStyleOpts(opts.ItemStyle{
		Color:       string(figure.Paper),
		BorderColor: string(figure.Ink),
		BorderWidth: 4,
		Opacity:     opts.Float(1),
	}))
}
