package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/explore"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

const overrun = `__global__ void k(int *a) { a[threadIdx.x] = 1; }
int main() { int *a; cudaMalloc(&a, 128); k<<<1, 33>>>(a); cudaDeviceSynchronize(); }`

func TestStepWritesAPageEvenForAProgramWithAFinding(t *testing.T) {
	d := newDesk(t)
	d.write("k.cu", overrun, 0o644)
	d.warpbook(1, "cuda", "k.cu", "--step", "k.html", "--warp", "1")
	for want, args := range map[string][]string{
		"ends in .html":       {"--step", "k.cu"},
		"add --step":          {"--block", "0"},
		"there is no block 1": {"--step", "k.html", "--block", "1"},
	} {
		_, log := d.warpbook(2, append([]string{"cuda", "k.cu"}, args...)...)
		testenv.Says(t, log, want)
	}

	tab := browsertest.New(t)
	tab.OpenPage([]byte(testenv.Read(t, filepath.Join(d.dir, "k.html"))))
	tab.Wait(`document.querySelector(".culprit")?.innerText.includes("a[32], outside")`)
	tab.RequireSelfContained()
}

func TestExplorersAndSteppersWorkOfflineInAPageAndADeck(t *testing.T) {
	// It was saved from Jupyter, so it has a widget and no frames.
	saved := []ipynb.Output{{Type: ipynb.DisplayData, Data: ipynb.Bundle{explore.WidgetView: map[string]any{}}}}
	notebook := &ipynb.Notebook{Cells: []ipynb.Cell{
		{Type: ipynb.Code, Outputs: saved, Source: `import "github.com/warpbook/warpbook/charts"
import "github.com/warpbook/warpbook/gpumodel/sim"
charts.Explore(func(stride int, name string) *charts.Figure {
	return charts.Banks(sim.Strided(4, 0, 32/stride)).Title(name)
}, charts.Slider("Stride", 0, 4, 1), charts.Choice("Name", "</script><i>", "b")).At("Stride", 1)`},
		{Type: ipynb.Code, Source: "%%cuda --step\n" + overrun},
	}}
	notebook.Metadata = map[string]any{"kernelspec": map[string]any{"name": "warpbook", "language": "go"}}
	d := newDesk(t)
	if err := notebook.WriteFile(filepath.Join(d.dir, "n.ipynb")); err != nil {
		t.Fatal(err)
	}
	d.warpbook(0, "run", "n.ipynb", "-o", "page.html")
	d.warpbook(0, "slides", "n.ipynb", "--hide-code", "-o", "deck.html", "-o", "deck.pptx", "-o", "deck.pdf")

	tab := browsertest.New(t)
	for _, name := range []string{"page.html", "deck.html"} {
		tab.OpenPage([]byte(testenv.Read(t, filepath.Join(d.dir, name))))
		explorer := tab.Frame(`document.querySelector("iframe")`, "img")
		awaitText := func(text string) {
			const poll = `new Promise(resolve => setInterval(() => {
				const frame = document.getElementById("frame");
				(frame.querySelector("img")?.alt ?? frame.textContent).includes(%q) && resolve(true);
			}, 20))`
			browsertest.EvalIn[bool](explorer, fmt.Sprintf(poll, text))
		}
		awaitText("</script><i>")
		explorer.Click("input")
		awaitText("16 wavefronts")
		tab.Do(chromedp.KeyEvent(kb.Home))
		awaitText("divide by zero")
		tab.Frame(`document.querySelectorAll("iframe")[1]`, "td")
	}
	tab.RequireSelfContained()
}
