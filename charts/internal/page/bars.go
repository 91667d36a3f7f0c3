package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

func barChart(f *figure.Figure) chart {
	b := f.Bars
	rightMargin := "3%"
	if b.Across {
		rightMargin = "28%" // for the notes
	}
	bars := charts.NewBar()
	bars.SetGlobalOptions(commonOptions(f.Legend, tipOnItem, rightMargin)...)
	stacked := charts.WithBarChartOpts(opts.BarChart{Stack: "all"})
	for _, layer := range b.Layers {
		var data []opts.BarData
		for i, value := range layer.Values {
			tip := fmt.Sprintf("%s\n%s: %s%s", b.Labels[i], layer.Name, figure.Number(value), b.Value.Unit)
			data = append(data, opts.BarData{Name: tip, Value: value})
		}
		bars.AddSeries(layer.Name, data, stacked, withColor(layer.Tone.Look().Fill))
	}
	// A layer of no length carries the notes to the end of each stack.
	bars.AddSeries("", slices.Repeat([]opts.BarData{{Value: 0}}, len(b.Labels)), stacked, withID("notes"))
	bars.Validate()

	c := chart{Notes: wrapAll(b.Notes, 280, 3)}
	labels := wrapAll(b.Labels, 340, 2)
	if b.Across {
		c.X = &b.Value
		bars.XAxisList[0] = xAxis(b.Value)
		bars.YAxisList[0] = opts.YAxis{Type: "category", Data: labels, Inverse: opts.Bool(true)}
	} else {
		c.Y = &b.Value
		bars.XAxisList[0] = opts.XAxis{Type: "category", Data: labels}
		bars.YAxisList[0] = yAxis(b.Value)
	}
	c.Option = bars.JSON()
	return c
}

// wrapAll puts line breaks in texts, since ECharts breaks no line itself.
func wrapAll(texts []string, width float64, mostLines int) []string {
	font := scene.Font{Size: figure.DefaultFontSize}
	var wrapped []string
	for _, text := range texts {
		wrapped = append(wrapped, strings.Join(font.Wrap(text, width, mostLines), "\n"))
	}
	return wrapped
}
