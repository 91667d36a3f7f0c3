package kernel_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
)

// output returns the expression for an element among the outputs of the active cell.
func output(selector string) string {
	return fmt.Sprintf(`book.activeCell.node.querySelector(".jp-OutputArea %s")`, selector)
}

func (b labNotebook) scrollTo(element string) {
	b.tab.Wait(element + " != null")
	b.do(element + `.scrollIntoView({block: "start"})`)
}

// testStepper steps to both accesses of a race.
func (b labNotebook) testStepper(t *testing.T) {
	b.run(`%%cuda --step
__global__ void shift(int *a) {
	int t = threadIdx.x;
	a[t] = 7;
	a[t + 64] = a[63 - t];
}
int main() { int *a; cudaMalloc(&a, 512); cudaMemset(a, 0, 512); shift<<<1, 64>>>(a); cudaDeviceSynchronize(); }`)
	b.scrollTo(output("iframe"))
	testenv.Says(t, browsertest.Eval[string](b.tab, output(".jp-RenderedMarkdown strong")+".innerText"), "Race at cell")

	stepper := b.tab.Frame(output("iframe"), "td")
	awaitText := func(selector, text string) {
		const poll = `new Promise(resolve =>
			setInterval(() => document.querySelector(%q)?.textContent.includes(%q) && resolve(true), 20))`
		browsertest.EvalIn[bool](stepper, fmt.Sprintf(poll, selector, text))
	}
	stepper.Click("#next")
	awaitText("#status", "Warp 0 runs line 4")
	b.tab.Do(chromedp.KeyEvent(kb.ArrowLeft))
	awaitText("#status", "Warp 0 runs line 3")
	stepper.Click(".finding button")
	awaitText(".culprit", "a[32] = 0")
	stepper.Click(".finding button + button")
	awaitText(".culprit", "a[32] = 7")
}

// testExplorer drags a slider to its end, and finds that picture again in the saved notebook.
func (b labNotebook) testExplorer(t *testing.T) {
	b.run(`import "github.com/warpbook/warpbook/charts"
charts.ExploreOccupancy(gpumodel.MustDevice("T4"))`)
	b.scrollTo(output(".noUi-handle"))
	picture := output("img")
	b.tab.Wait(picture + `?.alt.includes("256 threads")`)
	b.tab.Drag(output(".noUi-handle"), 150)
	b.tab.Wait(picture + `?.alt.includes("1024 threads") && ` + picture + ".naturalWidth > 0")

	pane := b.tab.Box(picture + ".parentElement")
	if drawn := b.tab.Box(picture); drawn.Width > pane.Width || drawn.Y+drawn.Height > 768 {
		t.Errorf("the picture is at %+v, and does not fit the screen or its pane, %+v", drawn, pane)
	}

	b.awaitOutput("image/png")
	const reopen = `(async () => {
		const path = book.parent.context.path;
		await book.parent.context.save();
		await book.parent.sessionContext.shutdown();
		book.parent.dispose();
		const panel = await jupyterapp.commands.execute("docmanager:open", {path});
		await panel.context.ready;
		window.book = panel.content;
		book.activeCellIndex = book.widgets.findIndex(cell => cell.model.type == "code");
		await book.scrollToItem(book.activeCellIndex);
		return true;
	})()`
	browsertest.Eval[bool](b.tab, reopen)
	b.tab.Wait(picture + `?.alt.includes("1024 threads") && ` + picture + ".naturalWidth > 0")
}
