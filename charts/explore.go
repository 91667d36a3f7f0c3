package charts

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/explore"
	"github.com/warpbook/warpbook/internal/prose"
)

// Control is a slider, a drop-down or a check box of an [Explorer].
type Control struct{ control explore.Control }

// Slider gives whole numbers from low up to high, a step apart.
func Slider(label string, low, high, step int) Control {
	return Control{explore.NewSlider(explore.IntSlider, label, float64(low), float64(high), float64(step))}
}

// FloatSlider gives numbers with fractions from low up to high, a step apart.
func FloatSlider(label string, low, high, step float64) Control {
	return Control{explore.NewSlider(explore.FloatSlider, label, low, high, step)}
}

// Choice is a drop-down that gives one of its options. They may also come as one slice. It lists a card by its name,
// and anything else by the first line that fmt.Print would give.
func Choice(label string, options ...any) Control {
	choice := explore.NewChoice(explore.Choice, label, options)
	choice.Name = func(option any) (string, bool) {
		card, isCard := option.(gpumodel.Device)
		return card.Name, isCard
	}
	return Control{choice}
}

// CheckBox gives false or true.
func CheckBox(label string) Control {
	return Control{explore.NewChoice(explore.CheckBox, label, []any{false, true})}
}

// modelHandle keeps [explore.Handle] out of the API of the type that embeds it.
type modelHandle = explore.Handle //nolint:unused // package explore reaches it through its method

// Explorer is a figure or a value with controls above it, which is drawn again whenever one of them moves. Where
// Jupyter's widgets cannot be had, it shows as its first picture. It never changes: [Explorer.At] returns a new one.
type Explorer struct {
	modelHandle //nolint:unused // as above
}

// Explore ties one control to each parameter of a function, in their order. The function may return a figure or any
// other value, and an error. Each control starts at its first value.
//
//	charts.Explore(func(stride int) *charts.Figure {
//		return charts.Banks(sim.Strided(4, 0, stride))
//	}, charts.Slider("Stride", 1, 33, 1))
func Explore(function any, controls ...Control) *Explorer {
	var inner []explore.Control
	for _, c := range controls {
		inner = append(inner, c.control)
	}
	return explorerOf(explore.New(function, inner))
}

func explorerOf(model explore.Model) *Explorer {
	e := &Explorer{}
	*explore.Of(e) = model
	return e
}

// Err returns why the explorer cannot be shown, or nil.
func (e *Explorer) Err() error {
	if e == nil || explore.Of(e).Err == nil && explore.Of(e).Controls == nil {
		return errors.New("the explorer is empty; make one with charts.Explore")
	}
	return explore.Of(e).Err
}

// At returns the explorer with the control of that label starting at a value.
func (e *Explorer) At(label string, value any) *Explorer {
	if e.Err() != nil {
		return e
	}
	model := *explore.Of(e)
	model.Controls = slices.Clone(model.Controls)
	var labels []string
	for i, c := range model.Controls {
		if strings.EqualFold(c.Label, label) {
			model.Controls[i], model.Err = c.StartAt(value)
			return explorerOf(model)
		}
		labels = append(labels, fmt.Sprintf("%q", c.Label))
	}
	model.Err = fmt.Errorf("the explorer has no control %q; it has %s", label, prose.Join(labels, "and"))
	return explorerOf(model)
}

// first returns what the function gives at the start, or the error that stands for it.
func (e *Explorer) first() any {
	if err := e.Err(); err != nil {
		return failed(err)
	}
	model := explore.Of(e)
	results := model.Call(model.Start())
	if len(results) == 0 {
		return ""
	}
	if err, isError := results[len(results)-1].(error); isError {
		return err
	}
	return results[0]
}

// SimpleRender returns the first picture by media type, for a notebook that has no widgets.
func (e *Explorer) SimpleRender() map[string]any {
	switch first := e.first().(type) {
	case interface{ SimpleRender() map[string]any }:
		return first.SimpleRender()
	case interface{ Markdown() string }:
		return map[string]any{"text/markdown": first.Markdown(), "text/plain": fmt.Sprint(first)}
	default:
		return map[string]any{"text/plain": fmt.Sprint(first)}
	}
}

// String describes the first picture.
func (e *Explorer) String() string { return fmt.Sprint(e.first()) }
