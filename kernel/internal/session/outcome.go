package session

// This file calls an explorer's function, and makes pictures of what it gives: for a live explorer, and for one that
// has no front end.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/internal/explore"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/markdown"
	"github.com/warpbook/warpbook/internal/offline"
	"github.com/warpbook/warpbook/kernel/internal/display"
	"github.com/warpbook/warpbook/kernel/internal/frames"
	"github.com/warpbook/warpbook/kernel/internal/page"
)

// An outcome is what one call of an explorer's function came to.
type outcome struct {
	results   []any
	displayed *display.Data // the last thing that it showed itself, if it returned nothing
	printed   string
}

// callExplorer calls an explorer's function, and keeps what it prints and shows out of the notebook.
func (s *Session) callExplorer(model explore.Model, positions []int) (o outcome) {
	diverted := &diversion{takesShown: true}
	s.divert(diverted, func() { o.results = model.Call(positions) })
	returnsNothing := !slices.ContainsFunc(o.results, func(result any) bool { return result != nil })
	shown := diverted.shown
	if last := len(shown) - 1; returnsNothing && last >= 0 {
		o.displayed = &shown[last]
		shown = shown[:last]
	}
	for _, data := range shown {
		if text, ok := data.Data["text/plain"].(string); ok {
			diverted.add([]byte(text + "\n"))
		}
	}
	o.printed = diverted.text()
	if returnsNothing && o.displayed == nil {
		o.displayed = &display.Data{Data: display.MIMEMap{"text/plain": o.printed}}
		o.printed = ""
	}
	return o
}

func (o outcome) data() display.Data {
	if o.displayed != nil {
		return *o.displayed
	}
	data, _ := display.Results(o.results)
	return data
}

// figure returns the outcome's figure, or nil if it is something else.
func (o outcome) figure() *charts.Figure {
	present := slices.DeleteFunc(slices.Clone(o.results), func(result any) bool { return result == nil })
	if len(present) != 1 {
		return nil
	}
	if figure, ok := present[0].(*charts.Figure); ok && figure.Err() == nil {
		return figure
	}
	return nil
}

// quickData is data without a figure's PNG.
func (o outcome) quickData() display.Data {
	figure := o.figure()
	if figure == nil {
		return o.data()
	}
	svg, _ := figure.Bytes("svg") // Only a figure with an error has none.
	return display.Data{Data: display.MIMEMap{
		"image/svg+xml": svg,
		"text/html":     offline.Image(svg, figure.Alt()),
		"text/plain":    figure.Alt(),
	}}
}

// showStill shows an explorer's first picture. If the session is to make frames, the output also holds their page.
func (s *Session) showStill(outputType string, model explore.Model, first outcome) {
	fmt.Fprint(s.capture.Stdout, first.printed)
	data := first.data()
	forms := display.MIMEMap{} // The outcome's may be a cell's own.
	maps.Copy(forms, data.Data)
	data.Data = forms
	if first.figure() == nil { // A figure says for itself what it shows.
		data.Data["text/plain"] = fmt.Sprintf("With %s:\n%v", model.Describe(model.Start()), data.Data["text/plain"])
	}
	if s.setup.Frames {
		framed, err := frames.Page(model, func(positions []int) frames.Frame { return s.frame(model, positions) })
		if err == nil {
			data.Data["text/html"] = offline.Frame(framed)
		} else {
			s.note(fmt.Sprintf("An explorer shows only its first picture, since %v.", err))
		}
	}
	s.show(outputType, data)
}

// frame draws an explorer at some positions. If its function fails there, the frame says so.
func (s *Session) frame(model explore.Model, positions []int) (frame frames.Frame) {
	defer func() {
		reason := recover()
		if reason != nil && halt.IsInterrupted() {
			panic(reason)
		}
		if reason != nil {
			frame = frames.Frame{Text: strings.Join(s.interp.Explain(reason).Report(), "\n")}
		}
	}()
	drawn := s.callExplorer(model, positions)
	bundle, _ := bundleOf(drawn.quickData().Data)
	frame = frames.Frame{Text: bundle.Text("text/plain"), Printed: drawn.printed}
	switch {
	case bundle["text/markdown"] != nil:
		frame.Prose = string(markdown.HTML(bundle.Text("text/markdown"), nil))
	case bundle["image/svg+xml"] != nil:
		frame.SVG = bundle.Text("image/svg+xml")
	default:
		frame.Picture = page.PictureURL(bundle)
	}
	return frame
}
