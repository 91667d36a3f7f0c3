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

	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/wire"
)

// startLab runs `warpbook lab` until the test ends, and returns its address.
func (in installation) startLab(t *testing.T) string {
	const config = `{"LabApp": {"expose_app_in_browser": true}, "IdentityProvider": {"token": "test"}}`
	if err := atomicfile.Write(filepath.Join(in.prefix, "config", "jupyter_lab_config.json"), []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
	free, err := wire.NewConnection()
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	lab := in.command(in.program, "lab", filepath.Join(in.prefix, "my course"), "--no-browser", "--port", fmt.Sprint(free.Shell))
	lab.Stderr, lab.WaitDelay = &log, 20*time.Second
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
	address := fmt.Sprintf("http://127.0.0.1:%d", free.Shell)
	for range 600 {
		if response, err := http.Get(address + "/api/contents"); err == nil {
			if _ = response.Body.Close(); response.StatusCode != http.StatusForbidden {
				t.Errorf("without the token, the status is %s", response.Status)
			}
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return address + "/?token=test"
}

// testLab is a student's first lesson: see figures, fail an exercise, stop a loop, and pass.
func (in installation) testLab(t *testing.T) {
	testenv.Program(t, "jupyter-lab")
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C on Windows")
	}
	address := in.startLab(t)
	tab := browsertest.New(t)
	tab.Open(address)
	const panel = `[...window.jupyterapp?.shell.widgets("main") ?? []].find(panel => panel.sessionContext?.isReady && panel.sessionContext.session?.kernel?.status == "idle")`
	tab.Wait(panel + " != null")
	do := func(script string) { browsertest.Eval[bool](tab, script+"; true") }
	do("window.book = " + panel + ".content")
	do(`jupyterapp.commands.execute("notebook:run-all-cells")`)
	tab.Wait(`book.widgets.every(cell => cell.model.type != "code" || cell.model.executionCount)`)
	do(`book.scrollToItem(book.widgets.findIndex(cell => JSON.stringify(cell.model.toJSON()).includes("image/png")), "center")`)
	tab.Wait(`[...document.querySelectorAll(".jp-OutputArea img")].some(img => img.naturalWidth > 0)`)
	if path := os.Getenv("WARPBOOK_SCREENSHOT"); path != "" {
		time.Sleep(time.Second) // for the scrolling
		if err := os.WriteFile(path, tab.Screenshot(), 0o644); err != nil {
			t.Error(err)
		}
	}

	const answer = `func globalIndex(t gpumodel.Thread) int { %s }; verdict := exercises.Check("index-1d", globalIndex); fmt.Print("passed: ", verdict.Passed)`
	await := func(text string) {
		tab.Wait(fmt.Sprintf(`JSON.stringify(book.activeCell.model.toJSON().outputs).includes(%q)`, text))
	}
	run := func(source, want string) {
		do(fmt.Sprintf(`book.activeCellIndex = book.widgets.findIndex(cell => cell.model.type == "code")
			book.activeCell.model.sharedModel.setSource(%q); jupyterapp.commands.execute("notebook:run-cell")`, source))
		await(want)
	}
	run(fmt.Sprintf(answer, "return t.ThreadIdx.X"), "passed: false")
	run(`fmt.Println("looping"); for {}`, "looping")
	do(`jupyterapp.commands.execute("notebook:interrupt-kernel")`)
	await("Interrupted")
	run(fmt.Sprintf(answer, "return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X"), "passed: true")
}
