package kernel_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/wire"
)

// startLab runs `warpbook lab` until the test ends, and returns its address.
func (in installation) startLab(t *testing.T) string {
	const config = `{"LabApp": {"expose_app_in_browser": true}, "IdentityProvider": {"token": "test"}}`
	configFile := filepath.Join(in.prefix, "config", "jupyter_lab_config.json")
	if err := atomicfile.Write(configFile, []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
	free, err := wire.NewConnection()
	if err != nil {
		t.Fatal(err)
	}
	port := fmt.Sprint(free.Shell)

	var log bytes.Buffer
	lab := in.command(in.program, "lab", filepath.Join(in.prefix, "my course"), "--no-browser", "--port", port)
	lab.Stderr = &log
	lab.WaitDelay = 20 * time.Second
	if err := lab.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = lab.Process.Signal(os.Interrupt)
		// A process that is left behind would keep the log open, which Wait reports.
		if err := lab.Wait(); err != nil || t.Failed() {
			t.Errorf("after Ctrl-C: %v\n%s", err, &log)
		}
	})
	address := "http://127.0.0.1:" + port
	awaitGuardedServer(t, address)
	return address + "/?token=test"
}

// awaitGuardedServer waits for Jupyter to answer, and requires it to refuse a request that has no token.
func awaitGuardedServer(t *testing.T, address string) {
	for range 600 {
		response, err := http.Get(address + "/api/contents")
		if err != nil {
			time.Sleep(100 * time.Millisecond)
			continue
		}
		_ = response.Body.Close()
		if response.StatusCode != http.StatusForbidden {
			t.Errorf("without the token, the status is %s", response.Status)
		}
		return
	}
	t.Fatal("JupyterLab never answered")
}

// A labNotebook is the notebook that is open in JupyterLab. Scripts know it as book.
type labNotebook struct{ tab *browsertest.Tab }

// openLab is a first visit, which opens on the index.
func openLab(t *testing.T, address string) labNotebook {
	book := labNotebook{browsertest.New(t)}
	book.tab.Open(address)
	book.awaitNotebook("00-start-here.ipynb")
	return book
}

// awaitNotebook waits until the notebook of a name is open and its kernel is idle. That one is then the book.
func (b labNotebook) awaitNotebook(name string) {
	const readyPanel = `[...window.jupyterapp?.shell.widgets("main") ?? []].find(panel => panel.context?.path == %q &&
		panel.sessionContext.isReady && panel.sessionContext.session?.kernel?.status == "idle")`
	b.tab.Wait("(window.book = " + fmt.Sprintf(readyPanel, name) + "?.content) != null")
}

// open closes the book first, so that commands can go only to the new one.
func (b labNotebook) open(name string) {
	b.do("book.parent.dispose()")
	b.do(fmt.Sprintf(`jupyterapp.commands.execute("docmanager:open", {path: %q})`, name))
	b.awaitNotebook(name)
}

func (b labNotebook) do(script string) {
	browsertest.Eval[bool](b.tab, script+"; true")
}

// command gives one of JupyterLab's commands, as a menu would.
func (b labNotebook) command(name string) {
	b.do(fmt.Sprintf("jupyterapp.commands.execute(%q)", name))
}

// run types source into the first code cell, and starts it.
func (b labNotebook) run(source string) {
	b.do(`book.activeCellIndex = book.widgets.findIndex(cell => cell.model.type == "code")`)
	b.do(fmt.Sprintf("book.activeCell.model.sharedModel.setSource(%q)", source))
	b.command("notebook:run-cell")
}

func (b labNotebook) awaitOutput(text string) {
	b.tab.Wait(fmt.Sprintf("JSON.stringify(book.activeCell.model.toJSON().outputs).includes(%q)", text))
}

// runCellWith changes the first code cell that has some text, and starts it.
func (b labNotebook) runCellWith(text, old, replacement string) {
	b.do(fmt.Sprintf(`book.activeCellIndex = book.widgets.findIndex(cell =>
		cell.model.type == "code" && cell.model.sharedModel.source.includes(%q))`, text))
	b.do("window.text = book.activeCell.model.sharedModel")
	b.do(fmt.Sprintf("text.source = text.source.replace(%q, %q)", old, replacement))
	b.command("notebook:run-cell")
}

// testGoingOn starts in the middle of a lesson, with no cell run. It takes a hint, and then looks at the index.
func (b labNotebook) testGoingOn() {
	b.open("02-launches-and-guards.ipynb")
	b.runCellWith("func spareThreads", "return 0", "return blockCount(n, blockSize)*blockSize - n")
	b.awaitOutput(`First run the cell under the heading \"Exercise: Enough blocks\"`)

	b.runCellWith("func blockCount", "return 0", "return n / blockSize")
	b.awaitOutput("rounds-down")
	b.scrollTo("book.activeCell.node")
	const hint = `book.activeCell.node.querySelector("details")`
	b.tab.Wait(hint + `?.innerText.trim() == "Hint 1 of 2"`)
	b.do(hint + `.querySelector("summary").click()`)
	b.tab.Wait(hint + `.innerText.includes("Try 8, 9 and 12 elements")`)

	b.runCellWith("func blockCount", "n / blockSize", "(n-1)/blockSize + 1")
	b.awaitOutput("block-count: right")
	b.do("book.parent.context.save().then(() => window.isSaved = true)")
	b.tab.Wait("window.isSaved == true")

	b.open("00-start-here.ipynb")
	b.runCellWith("exercises.Progress", "", "")
	b.awaitOutput("2 solved, 0 wrong")
}

// testLab is a student's first lesson: see figures, fail an exercise, stop a loop, and pass.
func (in installation) testLab(t *testing.T) {
	testenv.Program(t, "jupyter-lab")
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C on Windows")
	}
	book := openLab(t, in.startLab(t))
	book.testGoingOn()
	book.open("01-threads-and-blocks.ipynb")
	book.command("notebook:run-all-cells")
	book.tab.Wait(`book.widgets.every(cell => cell.model.type != "code" || cell.model.executionCount)`)
	const firstFigure = `book.widgets.findIndex(cell => JSON.stringify(cell.model.toJSON()).includes("image/png"))`
	book.do("book.scrollToItem(" + firstFigure + `, "center")`)
	book.tab.Wait(`[...document.querySelectorAll(".jp-OutputArea img")].some(img => img.naturalWidth > 0)`)
	if path := os.Getenv("WARPBOOK_SCREENSHOT"); path != "" {
		time.Sleep(time.Second) // for the scrolling
		if err := os.WriteFile(path, book.tab.Screenshot(), 0o644); err != nil {
			t.Error(err)
		}
	}

	const answer = `func globalIndex(t gpumodel.Thread) int { return %s }
verdict := exercises.Check("index-1d", globalIndex)
fmt.Print("passed: ", verdict.Passed)`
	book.run(fmt.Sprintf(answer, "t.ThreadIdx.X"))
	book.awaitOutput("passed: false")

	book.run(`fmt.Println("looping"); for {}`)
	book.awaitOutput("looping")
	book.command("notebook:interrupt-kernel")
	book.awaitOutput("Interrupted")

	book.run(fmt.Sprintf(answer, "t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X"))
	book.awaitOutput("passed: true")

	book.testHelp()
	book.testColours(t)

	book.tab.Do(chromedp.EmulateViewport(1366, 768))
	book.testStepper(t)
	book.testExplorer(t)
}
