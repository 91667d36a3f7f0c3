package replay_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
)

// A page is a stepper that is open in a browser.
type page struct{ *browsertest.Tab }

func openStepper(t *testing.T, source string) page {
	path := filepath.Join(t.TempDir(), "steps.html")
	if err := stepProgram(t, source, cuda.Step{}).Stepper.Save(path); err != nil {
		t.Fatal(err)
	}
	p := page{browsertest.New(t)}
	p.OpenPage([]byte(testenv.Read(t, path)))
	p.Wait(`document.querySelector("td") != null`)
	t.Cleanup(p.RequireSelfContained)
	return p
}

func (p page) text(selector string) string {
	const inOneLine = `document.querySelector(%q).innerText.replace(/\s+/g, " ")`
	return browsertest.Eval[string](p.Tab, fmt.Sprintf(inOneLine, selector))
}

func (p page) press(key string, times int) {
	for range times {
		p.Do(chromedp.KeyEvent(key))
	}
}

func (p page) do(script string) { browsertest.Eval[bool](p.Tab, script+"; true") }

func TestThePageStepsBothWaysAndKeepsTextAsText(t *testing.T) {
	p := openStepper(t, launching(divergent, "1, 32", 32))
	p.press(kb.ArrowRight, 4)
	testenv.Says(t, p.text("#status"), "tests the condition on line 7, in 30 of 32 lanes", "true in 8 and false in 22")
	p.do(`document.getElementById("next").click()`)
	testenv.Says(t, p.text(".current"), "a[i] = -a[i]; // </script><b>bold</b>")
	testenv.Says(t, p.text("tbody"), "4 waiting 4 4 5 active 5 5 a[5] = 5 a[5] = -5", "31 ended")
	forwards := p.text("main")

	p.press(kb.End, 1)
	expect(t, p.text("#count"), "16 of 16")
	p.press(kb.ArrowLeft, 10)
	expect(t, p.text("main"), forwards)
	p.Drag(`document.getElementById("position")`, 30)
	testenv.Says(t, p.text("#count"), "9 of 16")
	p.press(kb.Home, 1)
	expect(t, p.text("#count"), "1 of 16")
}

func TestThePageFollowsOneWarpThroughABarrierAndGoesToARace(t *testing.T) {
	p := openStepper(t, launching(racyReduction, "2, 128", 128))
	p.do(`warp.value = "1"; warp.dispatchEvent(new Event("change"))`)
	p.press(kb.ArrowRight, 2)
	expect(t, p.text("#warps"), "Warps 0–1: at the barrier on line 5 Warps 2–3: ready")
	p.press(kb.ArrowRight, 1)
	expect(t, p.text("#warps"), "Warps 0–3: at the barrier on line 5")
	testenv.Says(t, p.text("#status"), "they all go on")

	p.do(`document.querySelector(".finding button").click()`)
	testenv.Says(t, p.text("#status"), "Warp 0 runs line 7", "Lane 16: Race at k.cu, line 7")
	testenv.Says(t, p.text(".culprit")+p.text("#uniform"), "s[16] = 144", "stride = 32")
	p.do(`document.querySelector(".finding button + button").click()`)
	testenv.Says(t, p.text(".culprit")+p.text("#uniform"), "0 active", "s[16] = 144", "stride = 16")
}

func TestAStepperIsNotSavedOverASource(t *testing.T) {
	stepper := stepProgram(t, launching(divergent, "1, 32", 32), cuda.Step{}).Stepper
	err := stepper.Save(filepath.Join(t.TempDir(), "k.cu"))
	testenv.Says(t, fmt.Sprint(err), "ends in .html")
}
