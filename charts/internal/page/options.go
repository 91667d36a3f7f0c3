package page

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// What the pointer must be over for a tooltip to show.
const (
	tipOnItem = "item" // a point, a bar or a cell
	tipOnAxis = "axis" // anywhere above or below a point
)

// commonOptions returns the legend, the tooltip and the margins, which all charts have.
func commonOptions(keys []figure.Key, tipTrigger, rightMargin string) []charts.GlobalOpts {
	var names []string
	for _, key := range keys {
		names = append(names, key.Label)
	}
	return []charts.GlobalOpts{
		charts.WithLegendOpts(opts.Legend{
			Show:   opts.Bool(len(keys) > 0),
			Type:   "scroll",
			Bottom: "0",
			Data:   names,
		}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: tipTrigger}),
		charts.WithGridOpts(opts.Grid{
			Left:         "5%",
			Right:        rightMargin,
			Top:          "6%",
			Bottom:       "17%",
			ContainLabel: opts.Bool(true),
		}),
	}
}

func xAxis(a figure.Axis) opts.XAxis {
	return opts.XAxis{
		Type:         scaleOf(a),
		Name:         a.Label,
		NameLocation: "middle",
		Min:          a.Min,
		Max:          a.Max,
		SplitLine:    gridLines(),
	}
}

func yAxis(a figure.Axis) opts.YAxis {
	return opts.YAxis{
		Type:         scaleOf(a),
		Name:         a.Label,
		NameLocation: "middle",
		Min:          a.Min,
		Max:          a.Max,
		SplitLine:    gridLines(),
		AxisLabel:    &opts.AxisLabel{},
	}
}

func scaleOf(a figure.Axis) string {
	if a.Log {
		return "log"
	}
	return "value"
}

func gridLines() *opts.SplitLine {
	return &opts.SplitLine{Show: opts.Bool(true), LineStyle: &opts.LineStyle{Color: string(figure.Rule)}}
}

func withColor(color scene.Color) charts.SeriesOpts {
	return charts.WithItemStyleOpts(opts.ItemStyle{Color: string(color), Opacity: opts.Float(1)})
}

// withID lets page.js find a series.
func withID(id string) charts.SeriesOpts {
	return func(s *charts.SingleSeries) { s.Id = id }
}
