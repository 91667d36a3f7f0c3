package display

// This file shows the pictures and charts of other libraries, which have no
// display methods. A failure panics, and so fails the cell that showed the value.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"image"
	"image/png"
	"strings"

	"github.com/go-echarts/statsview/statics"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// imageData shows an image as a PNG.
func imageData(picture image.Image) Data {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		panic(err)
	}
	size := picture.Bounds().Size()
	return makeDataWithText(mimePNG, fmt.Sprintf("image of %d × %d pixels", size.X, size.Y), encoded.Bytes())
}

func addPlot(forms MIMEMap, p *plot.Plot) {
	forms[mimeText] = strings.TrimSpace("plot " + p.Title.Text)
	forms[mimePNG] = drawPlot(p, "png")
	forms[mimeSVG] = drawPlot(p, "svg")
}

func drawPlot(p *plot.Plot, format string) []byte {
	canvas := must(p.WriterTo(16*vg.Centimeter, 10*vg.Centimeter, format))
	var picture bytes.Buffer
	if _, err := canvas.WriteTo(&picture); err != nil {
		panic(err)
	}
	return picture.Bytes()
}

// An echart is any chart of go-echarts.
type echart interface {
	Type() string
	Validate()
	JSON() map[string]any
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

// addEChart shows a chart in a sandbox, with ECharts inside so that it works
// offline. The library's own page would load it from the network, and lets text run as script.
func addEChart(forms MIMEMap, chart echart) {
	chart.Validate()
	options, err := json.Marshal(chart.JSON()) // which escapes < and >, so no title can end the script
	if err != nil {
		panic(fmt.Errorf("cannot show the chart; its data must have no NaN or infinity: %w", err))
	}
	page := fmt.Sprintf(echartPage, statics.EchartJS, options)
	forms[mimeHTML] = fmt.Sprintf(echartFrame, html.EscapeString(page))
	forms[mimeText] = "an interactive " + chart.Type() + " chart, which shows in a trusted notebook"
}
