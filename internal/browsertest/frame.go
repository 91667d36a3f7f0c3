package browsertest

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A Frame is a page within a tab's, which that page's scripts cannot reach if it is sandboxed.
type Frame struct {
	tab     *Tab
	element string // the expression for its iframe
	world   runtime.ExecutionContextID
}

// Frame returns the page in the iframe that an expression gives, once that page has an element that fits a selector.
func (tab *Tab) Frame(element, selector string) *Frame {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("(%s) != null", element))
	frame := &Frame{tab: tab, element: element}
	tab.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		// Until the frame has loaded, it holds an empty page, whose world then ends.
		for ctx.Err() == nil {
			if frame.enter(ctx, target) == nil && frame.has(ctx, target, selector) {
				return nil
			}
		}
		return ctx.Err()
	}))
	return frame
}

func (f *Frame) enter(ctx context.Context, target *chromedp.Target) error {
	object, err := chromedp.Evaluate[*runtime.RemoteObject](f.element)(ctx, target)
	if err != nil {
		return err
	}
	described, err := cdp.Call(ctx, target, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: object.ObjectID})
	if err != nil {
		return err
	}
	params := page.CreateIsolatedWorldParams{FrameID: described.Node.FrameID}
	world, err := cdp.Call(ctx, target, page.CreateIsolatedWorld, params)
	if err == nil {
		f.world = world.ExecutionContextID
	}
	return err
}

func (f *Frame) has(ctx context.Context, target *chromedp.Target, selector string) bool {
	const soon = `new Promise(resolve => setTimeout(() => resolve(document.querySelector(%q) != null), 50))`
	found, err := chromedp.Evaluate[bool](fmt.Sprintf(soon, selector), f.inside)(ctx, target)
	return err == nil && found
}

func (f *Frame) inside(params *runtime.EvaluateParams) {
	chromedp.EvalAwaitPromise(params)
	params.ContextID = f.world
}

// EvalIn returns the value of a JavaScript expression in a frame. It sees the elements, but not the page's variables.
func EvalIn[T any](f *Frame, expression string) T {
	f.tab.t.Helper()
	return run(f.tab, chromedp.Evaluate[T](expression, f.inside))
}

// A Box is the place of an element in a viewport.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

const boxOf = "(%s).getBoundingClientRect().toJSON()"

// Box returns where the element that an expression gives is.
func (tab *Tab) Box(element string) Box {
	tab.t.Helper()
	return Eval[Box](tab, fmt.Sprintf(boxOf, element))
}

// Click clicks the mouse on the first element of the frame that fits a selector. It must be in view.
func (f *Frame) Click(selector string) {
	f.tab.t.Helper()
	outer := f.tab.Box(f.element)
	inner := EvalIn[Box](f, fmt.Sprintf(boxOf, fmt.Sprintf("document.querySelector(%q)", selector)))
	scale := outer.Width / EvalIn[float64](f, "innerWidth") // A deck scales its slides.
	x := outer.X + scale*(inner.X+inner.Width/2)
	y := outer.Y + scale*(inner.Y+inner.Height/2)
	f.tab.Do(chromedp.MouseClickXY(x, y))
}

// Drag presses the mouse on the middle of an element, moves it so many pixels to the right, one at a time, and lets go.
func (tab *Tab) Drag(element string, pixels int) {
	tab.t.Helper()
	box := tab.Box(element)
	x, y := box.X+box.Width/2, box.Y+box.Height/2
	tab.Do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for range pixels {
		x++
		tab.Do(chromedp.MouseEvent("mouseMoved", x, y, chromedp.ButtonLeft))
	}
	tab.Do(chromedp.MouseEvent("mouseReleased", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}
