// Package page writes a figure as one interactive web page, drawn by ECharts,
// that needs nothing from the network.
//
// Plots, bars and heat maps become ECharts' own kinds of chart. Any other figure is laid
// out by package layout, and ECharts only draws its shapes. The options are built here as
// data; page.js adds what has to be code or depends on the window's size, and finds the series
// that need it by their ids.
package page

import (
	"bytes"
	"cmp"
	_ "embed" // the page's template and script
	"encoding/json"
	"fmt"
	"html/template"
	"sync"

	"github.com/go-echarts/statsview/statics"

	"github.com/warpbook/warpbook/charts/internal/figure"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.js
	pageJS string

	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Parse(pageHTML))
	})
)

// mostRows bounds the table under the chart; the CSV has every row.
const mostRows = 1000

// chart is what the page's script reads: go-echarts' options, and what they
// have no field for.
type chart struct {
	Option   map[string]any `json:"option"`
	FontSize float64        `json:"fontSize"`    // as a share of the chart's width
	X        *figure.Axis   `json:"x,omitempty"` // an axis is set only if it is one of numbers
	Y        *figure.Axis   `json:"y,omitempty"`
	Notes    []string       `json:"notes,omitempty"` // at the end of each bar
	Picture  *picture       `json:"picture,omitempty"`
}

// HTML returns the page for f, which must pass its Check.
func HTML(f *figure.Figure) ([]byte, error) {
	width, height := f.Canvas()
	height *= 0.8 // the page itself sets the title and the note
	var c chart
	switch {
	case f.Plot != nil:
		c = plotChart(f, width, height)
	case f.Bars != nil:
		c = barChart(f)
	case f.Heat != nil:
		c = heatChart(f.Heat)
	default:
		c = diagramChart(f, width, height)
	}
	c.FontSize = cmp.Or(f.FontSize, figure.DefaultFontSize) / width
	// go-echarts' own renderer lets a title close the script element, and turns
	// marked strings into code. json.Marshal does neither.
	data, err := json.Marshal(c)
	if err != nil {
		return nil, fmt.Errorf("cannot describe the chart: %w", err)
	}
	var out bytes.Buffer
	err = pageTemplate().Execute(&out, map[string]any{
		"Figure":  f,
		"Aspect":  width / height,
		"Rows":    f.Data[:min(len(f.Data), mostRows+1)],
		"Omitted": max(0, len(f.Data)-mostRows-1),
		"Chart":   template.JS(data),
		"ECharts": template.JS(statics.EchartJS),
		"Script":  template.JS(pageJS),
	})
	return out.Bytes(), err
}
