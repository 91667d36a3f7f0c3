//go:build !js

package display_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/internal/display"
)

func TestAChartThatCannotBeDrawnSaysWhy(t *testing.T) {
	world := charts.NewMap()
	world.RegisterMapType("world")
	geo := charts.NewGeo()
	geo.SetGlobalOptions(charts.WithGeoComponentOpts(opts.GeoComponent{Map: "china"}))
	for _, c := range []struct {
		chart any
		lacks string
	}{
		{charts.NewWordCloud(), "echarts-wordcloud.min.js"},
		{charts.NewLiquid(), "echarts-liquidfill.min.js"},
		{charts.NewBar3D(), "echarts-gl.min.js"},
		{charts.NewSurface3D(), "echarts-gl.min.js"},
		{world, "the outlines of a map"},
		{geo, "the outlines of a map"},
		{charts.NewMap(), "the outlines of a map"},
	} {
		forms := display.Auto(c.chart).Data
		testenv.Says(t, fmt.Sprint(forms["text/plain"]), "cannot be shown", c.lacks, "Render")
		if forms["text/html"] != nil {
			t.Errorf("%T has a frame, which would be blank", c.chart)
		}
	}
}

func TestAChartIsDrawnWithoutItsThemeAndSaysSo(t *testing.T) {
	bar := charts.NewBar()
	bar.SetXAxis([]string{"a"}).AddSeries("s", []opts.BarData{{Value: 1}})
	if page := fmt.Sprint(display.Auto(bar).Data["text/html"]); !strings.HasSuffix(page, "</iframe>") {
		t.Error("a plain chart has a note")
	}

	bar.SetGlobalOptions(charts.WithInitializationOpts(opts.Initialization{Theme: "chalk"}))
	bar.AddCustomizedJSAssets("<b>mine.js")
	tab := browsertest.New(t)
	tab.OpenPage(fmt.Append(nil, display.Auto(bar).Data["text/html"]))
	tab.Wait(`document.querySelector("iframe") != null`)
	testenv.Says(t, browsertest.Eval[string](tab, "document.body.innerText"), "without the theme chalk", "<b>mine.js")
	tab.RequireSelfContained()
}
