package display

// This file shows the charts of go-echarts. A chart lists the scripts that its page would fetch, and we have only the
// first of them, ECharts itself. The others either draw a kind of chart, which would be blank without them,
// or adorn one.

import (
	"encoding/json"
	"fmt"
	"html"
	"path"
	"strings"

	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"
	"github.com/go-echarts/statsview/statics"

	"github.com/warpbook/warpbook/internal/prose"
)

// An echart is any chart of go-echarts.
type echart interface {
	Type() string
	Validate()
	JSON() map[string]any
	GetAssets() opts.Assets
}

const (
	// echartPage takes the script of ECharts, and the chart's options as JSON.
	echartPage = `<!DOCTYPE html><meta charset="utf-8"><body style="margin:0;background:#fff">` +
		`<div id="chart" style="height:100vh"></div><script>%s</script>` +
		`<script>echarts.init(document.getElementById("chart")).setOption(%s)</script>`
	// echartFrame takes the page, escaped.
	echartFrame = `<iframe sandbox="allow-scripts" title="Chart" style="width:100%%;height:480px;border:0" ` +
		`srcdoc="%s"></iframe>`
)

const (
	// cannotDraw takes the chart's type, and what it lacks.
	cannotDraw = "This %s chart cannot be shown here: it needs %s.\n" + onlyECharts + "\n" + renderAdvice
	// drawnWithout takes what the chart lacks.
	drawnWithout = "This chart is drawn without %s. " + onlyECharts + " " + renderAdvice

	onlyECharts  = "Charts in a notebook work offline, so they have only the main script of ECharts."
	renderAdvice = "To see it in full, write it to an .html file with its Render method, and open that while online."
)

// addEChart shows a chart in a sandbox, with ECharts inside so that it works
// offline. The library's own page would load it from the network, and lets text run as script.
func addEChart(forms MIMEMap, chart echart) {
	chart.Validate()
	if lacking := lackingParts(chart); len(lacking) > 0 {
		forms[mimeText] = fmt.Sprintf(cannotDraw, chart.Type(), prose.Join(lacking, "and"))
		return
	}
	options, err := json.Marshal(chart.JSON()) // which escapes < and >, so no title can end the script
	if err != nil {
		panic(fmt.Errorf("cannot show the chart; its data must have no NaN or infinity: %w", err))
	}
	page := fmt.Sprintf(echartPage, statics.EchartJS, options)
	frame := fmt.Sprintf(echartFrame, html.EscapeString(page))
	if lacking := lackingExtras(chart); len(lacking) > 0 {
		note := fmt.Sprintf(drawnWithout, prose.Join(lacking, "and"))
		frame += "<p>" + html.EscapeString(note) + "</p>"
	}
	forms[mimeHTML] = frame
	forms[mimeText] = "an interactive " + chart.Type() + " chart, which shows in a trusted notebook"
}

// lackingParts names what we lack, and a chart cannot be drawn without.
func lackingParts(chart echart) (parts []string) {
	// This goes by the type, since a map that go-echarts does not know asks for no script.
	if chart.Type() == types.ChartMap || chart.Type() == types.ChartGeo {
		return []string{"the outlines of a map"}
	}
	for _, script := range chart.GetAssets().JSAssets.Values {
		name := path.Base(script)
		if name != opts.EchartsJS && name != opts.CompatibleEchartsJS && !isTheme(script) {
			parts = append(parts, "the script "+name)
		}
	}
	return parts
}

// lackingExtras names what we lack, and a chart can do without.
func lackingExtras(chart echart) (extras []string) {
	assets := chart.GetAssets()
	for _, script := range assets.JSAssets.Values {
		if isTheme(script) {
			extras = append(extras, "the theme "+strings.TrimSuffix(path.Base(script), ".js"))
		}
	}
	for _, script := range assets.CustomizedJSAssets.Values {
		extras = append(extras, "the script "+script)
	}
	return extras
}

func isTheme(script string) bool { return path.Base(path.Dir(script)) == "themes" }
