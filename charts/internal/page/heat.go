package page

import (
	"fmt"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/warpbook/warpbook/charts/internal/figure"
)

// heatCell adds to go-echarts' cell the style that outlines a marked one.
type heatCell struct {
	opts.HeatMapData
	ItemStyle *opts.ItemStyle `json:"itemStyle,omitempty"`
}

func heatChart(h *figure.Heat) chart {
	var colors []string
	for _, color := range figure.Ramp {
		colors = append(colors, string(color))
	}
	heat := charts.NewHeatMap()
	heat.SetGlobalOptions(commonOptions(nil, tipOnItem, "10%")...)
	heat.SetGlobalOptions(
		charts.WithXAxisOpts(opts.XAxis{Type: "category", Name: h.XLabel, NameLocation: "middle", Data: h.X}),
		charts.WithYAxisOpts(opts.YAxis{Type: "category", Name: h.YLabel, NameLocation: "middle", Data: h.Y}),
		charts.WithVisualMapOpts(opts.VisualMap{
			Calculable: opts.Bool(true),
			Max:        100,
			Right:      "0",
			Top:        "middle",
			Text:       []string{h.Label + " %", ""},
			InRange:    &opts.VisualMapInRange{Color: colors},
		}))
	heat.AddSeries(h.Label, nil,
		withID("heat"),
		func(s *charts.SingleSeries) { s.Data = heatCells(h) },
		charts.WithItemStyleOpts(opts.ItemStyle{BorderColor: string(figure.Paper), BorderWidth: 1}))
	heat.Validate()
	return chart{Option: heat.JSON()}
}

// heatCells returns the cells that have a value.
func heatCells(h *figure.Heat) []heatCell {
	var cells []heatCell
	for row, percents := range h.Values {
		for column, percent := range percents {
			if percent < 0 {
				continue
			}
			var cell heatCell
			cell.Name = fmt.Sprintf("%s: %s\n%s: %s\n%s: %.0f%%",
				h.XLabel, h.X[column], h.YLabel, h.Y[row], h.Label, percent)
			cell.Value = []float64{float64(column), float64(row), percent}
			isHere := func(mark figure.Mark) bool { return int(mark.X) == column && int(mark.Y) == row }
			if slices.ContainsFunc(h.Marks, isHere) {
				cell.ItemStyle = &opts.ItemStyle{BorderColor: string(figure.Alarm), BorderWidth: 6}
			}
			cells = append(cells, cell)
		}
	}
	return cells
}
