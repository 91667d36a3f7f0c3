package display

import (
	"encoding/json"
	"fmt"
	"html"

	"github.com/go-echarts/statsview/statics"
)

// An echart is any chart of go-echarts.
type echart interface {
	Type() string
	Validate()
	JSON() map[string]any
}

// addEChart shows a chart in a sandbox, with ECharts inside so that it works
// offline. The library's own page would load it from the network, and lets text run as script.
func addEChart(data Data, chart echart) {
	chart.Validate()
	options, err := json.Marshal(chart.JSON())
	if err != nil {
		panic(fmt.Errorf("cannot show the chart; its data must have no NaN or infinity: %w", err))
	}
	page := `<!DOCTYPE html><meta charset="utf-8"><body style="margin:0;background:#fff"><div id="chart" style="height:100vh"></div><script>` +
		statics.EchartJS + `</script><script>echarts.init(document.getElementById("chart")).setOption(` + string(options) + `)</script>`
	data.Data["text/html"] = `<iframe sandbox="allow-scripts" title="Chart" style="width:100%;height:480px;border:0" srcdoc="` + html.EscapeString(page) + `"></iframe>`
	data.Data[mimeText] = "an interactive " + chart.Type() + " chart, which shows in a trusted notebook"
}
