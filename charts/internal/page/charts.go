package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

func xAxis(a figure.Axis) opts.XAxis {
	axis := opts.XAxis{Type: "value", Name: a.Label, NameLocation: "middle", Min: a.Min, Max: a.Max,
		SplitLine: &opts.SplitLine{Show: opts.Bool(true), LineStyle: &opts.LineStyle{Color: string(figure.Rule)}}}
	if a.Log {
		axis.Type = "log"
	}
	return axis
}

func yAxis(a figure.Axis) opts.YAxis {
	x := xAxis(a)
	return opts.YAxis{Type: x.Type, Name: x.Name, NameLocation: x.NameLocation, Min: x.Min, Max: x.Max,
		SplitLine: x.SplitLine, AxisLabel: &opts.AxisLabel{}}
}

// frame sets what all charts share.
func frame(keys []figure.Key, trigger, right string) []charts.GlobalOpts {
	var names []string
	for _, key := range keys {
		names = append(names, key.Label)
	}
	return []charts.GlobalOpts{
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(len(keys) > 0), Type: "scroll", Bottom: "0", Data: names}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: trigger}),
		charts.WithGridOpts(opts.Grid{Left: "5%", Right: right, Top: "6%", Bottom: "17%", ContainLabel: opts.Bool(true)}),
	}
}

func painted(color scene.Color) charts.SeriesOpts {
	return charts.WithItemStyleOpts(opts.ItemStyle{Color: string(color), Opacity: opts.Float(1)})
}

func named(id string) charts.SeriesOpts { return func(s *charts.SingleSeries) { s.Id = id } }

func plotChart(f *figure.Figure, width, height float64) chart {
	plot, trigger := f.Plot, "axis"
	if plot.Series[0].Plain { // too few points for the nearest to mean much
		trigger = "item"
	}
	lines, points := charts.NewLine(), charts.NewScatter()
	lines.SetGlobalOptions(append(frame(f.Legend, trigger, "3%"), charts.WithXAxisOpts(xAxis(plot.X)), charts.WithYAxisOpts(yAxis(plot.Y)))...)
	bare := charts.WithLineChartOpts(opts.LineChart{ShowSymbol: opts.Bool(false), Symbol: "none"})
	for _, series := range plot.Series {
		look, path := series.Tone.Look(), series.Path(plot.X.Min)
		for _, key := range f.Legend {
			if area := areaUnder(path, key.Tone); series.Steps && area != nil {
				lines.AddSeries(key.Label, area, bare, painted(key.Tone.Look().Line),
					charts.WithLineStyleOpts(opts.LineStyle{Opacity: opts.Float(0)}),
					charts.WithAreaStyleOpts(opts.AreaStyle{Color: string(key.Tone.Look().Fill), Opacity: opts.Float(0.75)}))
			}
		}
		var corners []opts.LineData
		for _, p := range path {
			corners = append(corners, opts.LineData{Value: []float64{p.X, p.Y}})
		}
		style := opts.LineStyle{Color: string(look.Line), Width: 3}
		if look.Dash != nil {
			style.Type = "dashed"
		}
		lines.AddSeries(series.Name, corners, bare, painted(look.Line), charts.WithLineStyleOpts(style))

		addPoints(points, series, figure.Key{Label: series.Name}, look)
		for _, key := range f.Legend {
			addPoints(points, series, key, key.Tone.Look())
		}
	}
	var marks, labels []opts.ScatterData
	for i, place := range layout.Callouts(f, width, height) {
		mark := plot.Marks[i]
		at, to := []float64{mark.X, mark.Y}, []float64{place.X, place.Y}
		marks = append(marks, opts.ScatterData{Value: at, SymbolSize: 20})
		labels = append(labels, opts.ScatterData{Name: mark.Label, Value: to, SymbolSize: 1})
		lines.AddSeries("", []opts.LineData{{Value: at}, {Value: to}}, bare, charts.WithLineStyleOpts(opts.LineStyle{Color: string(figure.Ink), Width: 1}))
	}
	if marks != nil {
		points.AddSeries("", labels, named("labels"), painted(figure.Ink))
		points.AddSeries("", marks, named("marks"), charts.WithItemStyleOpts(opts.ItemStyle{
			Color: string(figure.Paper), BorderColor: string(figure.Ink), BorderWidth: 4, Opacity: opts.Float(1)}))
	}
	lines.Overlap(points)
	lines.Validate()
	// The legend shows the first series of each name, which should be the markers.
	slices.SortStableFunc(lines.MultiSeries, func(a, b charts.SingleSeries) int { return strings.Compare(b.Type, a.Type) })
	return chart{Option: lines.JSON(), X: &plot.X, Y: &plot.Y}
}

// areaUnder returns the steps of one tone, with breaks between them.
func areaUnder(path []figure.Point, tone figure.Tone) []opts.LineData {
	var area []opts.LineData
	for i := 1; i < len(path); i += 2 {
		if path[i].Tone != tone {
			continue
		}
		if area != nil && path[i-2].Tone != tone {
			area = append(area, opts.LineData{Value: []any{path[i-1].X, "-"}})
		}
		area = append(area, opts.LineData{Value: []float64{path[i-1].X, path[i].Y}}, opts.LineData{Value: []float64{path[i].X, path[i].Y}})
	}
	return area
}

// addPoints adds the points of series that have the key's tone.
func addPoints(to *charts.Scatter, series figure.Series, key figure.Key, look figure.Look) {
	var data []opts.ScatterData
	for _, p := range series.Points {
		if p.Tone == key.Tone {
			data = append(data, opts.ScatterData{Name: p.Tip, Value: []float64{p.X, p.Y}})
		}
	}
	if data == nil {
		return
	}
	to.AddSeries(key.Label, data, painted(look.Line), func(s *charts.SingleSeries) {
		s.Symbol, s.SymbolSize = strings.Replace(string(look.Marker), "square", "rect", 1), 13
		if series.Plain {
			s.SymbolSize = 1
		}
	})
}

func barChart(f *figure.Figure) chart {
	b, bars, right := f.Bars, charts.NewBar(), "3%"
	if b.Across {
		right = "28%"
	}
	bars.SetGlobalOptions(frame(f.Legend, "item", right)...)
	font := scene.Font{Size: figure.DefaultFontSize}
	var labels []string
	for _, label := range b.Labels {
		labels = append(labels, strings.Join(font.Wrap(label, 340, 2), "\n"))
	}
	stacked := charts.WithBarChartOpts(opts.BarChart{Stack: "all"})
	for _, layer := range b.Layers {
		var data []opts.BarData
		for i, value := range layer.Values {
			tip := fmt.Sprintf("%s\n%s: %s%s", b.Labels[i], layer.Name, figure.Number(value), b.Value.Unit)
			data = append(data, opts.BarData{Name: tip, Value: value})
		}
		bars.AddSeries(layer.Name, data, stacked, painted(layer.Tone.Look().Fill))
	}
	// A layer of no length carries the notes to the end of each stack.
	bars.AddSeries("", slices.Repeat([]opts.BarData{{Value: 0}}, len(labels)), stacked, named("notes"))
	bars.Validate()
	c := chart{}
	for _, note := range b.Notes {
		c.Notes = append(c.Notes, strings.Join(font.Wrap(note, 280, 3), "\n"))
	}
	if b.Across {
		c.X = &b.Value
		bars.XAxisList[0], bars.YAxisList[0] = xAxis(b.Value), opts.YAxis{Type: "category", Data: labels, Inverse: opts.Bool(true)}
	} else {
		c.Y = &b.Value
		bars.XAxisList[0], bars.YAxisList[0] = opts.XAxis{Type: "category", Data: labels}, yAxis(b.Value)
	}
	c.Option = bars.JSON()
	return c
}

func heatChart(h *figure.Heat) chart {
	var colors []string
	for _, color := range figure.Ramp {
		colors = append(colors, string(color))
	}
	heat := charts.NewHeatMap()
	heat.SetGlobalOptions(append(frame(nil, "item", "10%"),
		charts.WithXAxisOpts(opts.XAxis{Type: "category", Name: h.XLabel, NameLocation: "middle", Data: h.X}),
		charts.WithYAxisOpts(opts.YAxis{Type: "category", Name: h.YLabel, NameLocation: "middle", Data: h.Y}),
		charts.WithVisualMapOpts(opts.VisualMap{Calculable: opts.Bool(true), Max: 100, Right: "0", Top: "middle",
			Text: []string{h.Label + " %", ""}, InRange: &opts.VisualMapInRange{Color: colors}}))...)
	type datum struct {
		opts.HeatMapData
		ItemStyle *opts.ItemStyle `json:"itemStyle,omitempty"`
	}
	var data []datum
	for j, row := range h.Values {
		for i, value := range row {
			if value < 0 {
				continue
			}
			tip := fmt.Sprintf("%s: %s\n%s: %s\n%s: %.0f%%", h.XLabel, h.X[i], h.YLabel, h.Y[j], h.Label, value)
			d := datum{HeatMapData: opts.HeatMapData{Name: tip, Value: []float64{float64(i), float64(j), value}}}
			if slices.ContainsFunc(h.Marks, func(m figure.Mark) bool { return int(m.X) == i && int(m.Y) == j }) {
				d.ItemStyle = &opts.ItemStyle{BorderColor: string(figure.Alarm), BorderWidth: 6}
			}
			data = append(data, d)
		}
	}
	heat.AddSeries(h.Label, nil, named("heat"), func(s *charts.SingleSeries) { s.Data = data },
		charts.WithItemStyleOpts(opts.ItemStyle{BorderColor: string(figure.Paper), BorderWidth: 1}))
	heat.Validate()
	return chart{Option: heat.JSON()}
}

// picture is a laid-out diagram, for a custom series to draw.
type picture struct {
	Width  float64 `json:"width"`
	Shapes []shape `json:"shapes"`
}

type shape struct {
	Rect   [4]float32    `json:"rect"`
	Points []scene.Point `json:"points,omitempty"`
	Fill   scene.Color   `json:"fill,omitempty"`
	Stroke scene.Color   `json:"stroke,omitempty"`
	Width  float64       `json:"width,omitempty"`
	Dash   []float64     `json:"dash,omitempty"`
	Text   string        `json:"text,omitempty"`
	Bold   bool          `json:"bold,omitempty"`
	Mono   bool          `json:"mono,omitempty"`
	Tip    bool          `json:"tip,omitempty"`
}

func diagramChart(f *figure.Figure, width, height float64) chart {
	body := *f
	body.Title, body.Subtitle, body.Note = "", "", ""
	drawn := &picture{Width: width}
	var tips []opts.CustomData
	for _, s := range layout.Inside(&body, width, height).Shapes {
		drawn.Shapes = append(drawn.Shapes, shape{
			Rect:   [4]float32{float32(s.Rect.X), float32(s.Rect.Y), float32(s.Rect.W), float32(s.Rect.H)},
			Points: s.Points, Fill: s.Fill, Stroke: s.Stroke, Width: s.Width, Dash: s.Dash,
			Text: s.Text, Bold: s.Font.Bold, Mono: s.Font.Mono, Tip: s.Tip != "",
		})
		if s.Tip != "" {
			tips = append(tips, opts.CustomData{Name: s.Tip, Value: []int{0, 0}})
		}
	}
	custom := charts.NewCustom()
	custom.SetGlobalOptions(append(frame(nil, "item", "0"),
		charts.WithXAxisOpts(opts.XAxis{Type: "value", Show: opts.Bool(false)}),
		charts.WithYAxisOpts(opts.YAxis{Type: "value", Show: opts.Bool(false)}))...)
	custom.AddSeries("", []opts.CustomData{{Value: []int{0, 0}}}, named("picture"))
	if tips != nil {
		custom.AddSeries("", tips, named("tips"))
	}
	custom.Validate()
	return chart{Option: custom.JSON(), Picture: drawn}
}
