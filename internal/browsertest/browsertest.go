// Package browsertest drives a headless Chromium from a test, and records what
// a page asks of the network and what goes wrong in its console.
package browsertest

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/warpbook/warpbook/internal/testenv"
)

// patience bounds one step. It is long because CI machines are busy.
const patience = 90 * time.Second

// Tab is one tab of a browser that closes when the test ends. A step that
// fails ends the test.
type Tab struct {
	t   testing.TB
	ctx context.Context

	mu       sync.Mutex // guards what follows, which the browser's events add to
	requests []string   // the addresses asked for
	errors   []string   // uncaught exceptions and console errors
}

// New starts the Chromium or Chrome on PATH, with a 1280 × 720 viewport.
func New(t testing.TB) *Tab {
	t.Helper()
	browser := testenv.Program(t, "chromium", "chromium-browser", "google-chrome", "chrome")
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(browser),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		// A frame in a process of its own would be out of reach, and its errors unseen.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.WSURLReadTimeout(patience),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root otherwise
	}
	tab := &Tab{t: t}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator, chromedp.WithListener(tab.record))
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
	})
	tab.ctx = ctx
	// The browser lives as long as the context of its first step, so no deadline here.
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720)); err != nil {
		t.Fatalf("starting the browser: %v", err)
	}
	return tab
}

// record keeps the events that tell of a request or an error.
func (tab *Tab) record(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		tab.requests = append(tab.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		text := e.ExceptionDetails.Text
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			text += " " + thrown.Description
		}
		tab.errors = append(tab.errors, text)
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			text := "console.error:"
			for _, arg := range e.Args {
				text += " " + string(arg.Value) + arg.Description
			}
			tab.errors = append(tab.errors, text)
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			tab.errors = append(tab.errors, e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

// Do runs chromedp's actions in the tab.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	run(tab, chromedp.Steps(steps...))
}

// run returns the result of one step, and ends the test if it fails or takes too long.
func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("in the browser: %v (console errors: %q)", err, tab.Errors())
	}
	return result
}

// Open loads address and waits for it.
func (tab *Tab) Open(address string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(address))
}

// OpenPage writes html to a file and loads it, as a user's double click would.
func (tab *Tab) OpenPage(html []byte) {
	tab.t.Helper()
	path := filepath.Join(tab.t.TempDir(), "page.html")
	if err := os.WriteFile(path, html, 0o600); err != nil {
		tab.t.Fatal(err)
	}
	// A Windows path starts with its drive, and needs a slash before that.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	tab.Open(address.String())
}

// Eval returns the value of a JavaScript expression in the tab's page.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Wait returns once a JavaScript expression is true.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	tab.Do(chromedp.Poll[chromedp.Void](expression,
		chromedp.WithPollingInterval(50*time.Millisecond), chromedp.WithPollingTimeout(patience)))
}

// Screenshot returns the viewport as a PNG.
func (tab *Tab) Screenshot() []byte {
	tab.t.Helper()
	return run(tab, chromedp.CaptureScreenshot())
}

// Requests returns the addresses asked for so far, but for data: addresses and
// the pages written by [Tab.OpenPage].
func (tab *Tab) Requests() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(tab.requests), func(address string) bool {
		address, _, _ = strings.Cut(address, "#")
		isOwnPage := strings.HasPrefix(address, "file:") && strings.HasSuffix(address, "/page.html")
		return isOwnPage || strings.HasPrefix(address, "data:")
	})
}

// Errors returns the uncaught exceptions and console errors so far.
func (tab *Tab) Errors() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.Clone(tab.errors)
}

// RequireSelfContained fails the test if a page asked for anything outside
// itself or logged an error.
func (tab *Tab) RequireSelfContained() {
	tab.t.Helper()
	if requests := tab.Requests(); len(requests) > 0 {
		tab.t.Errorf("the page asked for %q", requests)
	}
	if errors := tab.Errors(); len(errors) > 0 {
		tab.t.Errorf("the console shows %q", errors)
	}
}
