package charts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/internal/gallery"
	"github.com/warpbook/warpbook/internal/browsertest"
)

// inked is the share of the chart's pixels that are painted.
const inked = `(() => {
	const canvas = document.querySelector("#chart canvas");
	const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
	return pixels.filter((value, i) => i % 4 === 3 && value > 0).length / (pixels.length / 4);
})()`

// chartMiddle is where the middle of the chart is in the window.
const chartMiddle = `(() => {
	const box = document.getElementById("chart").getBoundingClientRect();
	return [box.x + box.width / 2, box.y + box.height / 2];
})()`

// chartText is the tooltip, since the rest of a chart is on a canvas.
const chartText = `document.getElementById("chart").innerText`

// titleAndDamage is the title, and what a hostile text would have made had it been taken as markup.
const titleAndDamage = `[document.querySelector("h1").textContent, typeof ran, document.images.length].join()`

// clippedTexts lists the texts that reach outside an SVG.
const clippedTexts = `(() => {
	const page = document.querySelector("svg").getBoundingClientRect();
	const isClipped = (text) => {
		const box = text.getBoundingClientRect();
		return box.left < page.left || box.right > page.right || box.top < page.top || box.bottom > page.bottom;
	};
	return [...document.querySelectorAll("text")].filter(isClipped).map((text) => text.textContent);
})()`

func TestPagesInChromium(t *testing.T) {
	tab := browsertest.New(t)
	for _, entry := range gallery.Entries() {
		tab.OpenPage(export(t, entry.Make(), "html"))
		if share := browsertest.Eval[float64](tab, inked); share < 0.02 {
			t.Errorf("%s paints %.3f of its chart", entry.Name, share)
		}
	}

	// Pointing at the middle of each kind of chart shows its data, with users' text as text.
	for want, f := range map[string]*charts.Figure{
		"limited by registers": charts.Occupancy(t4, 256, 72, 0),
		hostile + ", ":         charts.Compare(t4.Occupancy(0, 32, 0)).Names(hostile),
		hostile:                charts.Bars([]string{hostile}, []float64{100}, hostile),
		"thread 0 of block 0":  charts.Grid(launch1D(1, 1), dim(1)),
	} {
		tab.OpenPage(export(t, f.Title(hostile), "html"))
		middle := browsertest.Eval[[2]float64](tab, chartMiddle)
		tab.Do(chromedp.MouseEvent("mouseMoved", middle[0], middle[1]))
		tab.Wait(chartText + `.trim() !== ""`)
		if tip := browsertest.Eval[string](tab, chartText); !strings.Contains(tip, want) {
			t.Errorf("the tooltip is %q, want %q in it", tip, want)
		}
		if got := browsertest.Eval[string](tab, titleAndDamage); got != hostile+",undefined,0" {
			t.Errorf("the title, the type of ran and the count of images are %s", got)
		}
	}

	// The browser's own measure of an SVG's text agrees with ours.
	for _, entry := range gallery.Entries() {
		tab.OpenPage(fmt.Appendf(nil, `<!doctype html><meta charset="utf-8">%s`, export(t, entry.Make(), "svg")))
		if clipped := browsertest.Eval[[]string](tab, clippedTexts); len(clipped) > 0 {
			t.Errorf("%s clips %q", entry.Name, clipped)
		}
	}
	tab.RequireSelfContained()
}
