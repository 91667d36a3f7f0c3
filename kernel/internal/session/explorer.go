package session

// An explorer shows as two outputs. The first is a widget that holds only the controls, since a widget is gone once the
// kernel is. The second is an ordinary output with the picture, which is redrawn in place, and so is saved with the
// notebook like any other.
//
// A figure's PNG takes far longer to make than its SVG. So a move sends the SVG alone, and the whole bundle follows
// once the controls have come to rest.

import (
	"context"
	"crypto/rand"
	"html"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/internal/explore"
	"github.com/warpbook/warpbook/kernel/internal/display"
)

const (
	// maxExplorers is how many stay live. An older one keeps its picture, and loses its controls.
	maxExplorers = 64
	restingTime  = 400 * time.Millisecond
)

const orphanNote = "This page was reloaded, so the picture may not follow the controls. " +
	"If it does not, run the cell again."

// A liveExplorer is one whose controls a front end shows.
type liveExplorer struct {
	model     explore.Model
	positions []int
	hasMoved  bool // since it was last drawn
	cellID    string
	// isOrphaned says that a front end has lost its widgets. It has then also forgotten which output is the picture.
	isOrphaned bool

	widgets  []*widget // all of them, each after those that it names
	controls []*widget
	remarks  *widget // holds what the function printed

	displayID string
	mutex     sync.Mutex // guards draws, and keeps the pictures in order
	draws     int
}

// showExplorer shows an explorer of the running cell, in the best way that its front end allows.
func (s *Session) showExplorer(outputType string, explorer *charts.Explorer) {
	if explorer.Err() != nil || s.outbox.isDiverted() {
		s.show(outputType, display.Auto(explorer))
		return
	}
	model := *explore.Of(explorer)
	first := s.callExplorer(model, model.Start())
	if s.publish == nil || s.outbox.isFull() {
		s.showStill(outputType, model, first)
		return
	}
	e := newLiveExplorer(model, s.cellID)
	e.remarks.state["value"] = remarksHTML(first.printed)
	for _, w := range e.widgets {
		s.publish(w.openMessage())
	}
	if live := s.explorers.add(e); len(live) > maxExplorers {
		s.explorers.close(func(e *liveExplorer) bool { return e == live[0] }, s.publish)
	}
	s.display(display.Data{Data: e.widgets[len(e.widgets)-1].viewForms()})
	s.publish(e.pictureMessage("display_data", first.data()))
}

func newLiveExplorer(model explore.Model, cellID string) *liveExplorer {
	e := &liveExplorer{
		model:     model,
		positions: model.Start(),
		cellID:    cellID,
		remarks:   newWidget(controlsModule, "HTML", Content{}),
		displayID: rand.Text(),
	}
	style := newLabelStyle()
	layout := newWidget(baseModule, "Layout", Content{"flex_flow": "row wrap"})
	var children []string
	for _, c := range model.Controls {
		control := newControl(c, style)
		e.controls = append(e.controls, control)
		children = append(children, control.reference())
	}
	children = append(children, e.remarks.reference())
	box := newWidget(controlsModule, "HBox", Content{"children": children, "layout": layout.reference()})
	e.widgets = slices.Concat([]*widget{style, layout}, e.controls, []*widget{e.remarks, box})
	return e
}

func remarksHTML(text string) string {
	if text == "" {
		return ""
	}
	return `<pre style="white-space:pre-wrap;line-height:1.3;margin:0">` + html.EscapeString(text) + "</pre>"
}

// An explorerList holds those that are live, the oldest first. Any goroutine of a cell may add to it.
type explorerList struct {
	mutex sync.Mutex
	live  []*liveExplorer
}

func (l *explorerList) all() []*liveExplorer {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.live)
}

// add returns all of them.
func (l *explorerList) add(e *liveExplorer) []*liveExplorer {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.live = append(l.live, e)
	return slices.Clone(l.live)
}

// close ends those for which a test holds.
func (l *explorerList) close(isDone func(*liveExplorer) bool, publish func(Message)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.live = slices.DeleteFunc(l.live, func(e *liveExplorer) bool {
		if !isDone(e) {
			return false
		}
		for _, w := range slices.Backward(e.widgets) {
			publish(closeMessage(w.id))
		}
		return true
	})
}

// move takes a front end's change to a widget.
func (e *liveExplorer) move(w *widget, changed Content, to Responder) {
	i := slices.Index(e.controls, w)
	if i < 0 {
		return
	}
	c := e.model.Controls[i]
	position, moves := positionIn(changed, c)
	if !moves {
		return
	}
	e.positions[i] = position
	e.hasMoved = true
	fields := w.place(c, position)
	to.Publish(w.echoMessage(changed))
	// A number that is typed into a slider may lie between its steps. The slider must show the one that is drawn.
	if typed, isNumber := changed["value"].(float64); isNumber && !c.IsAt(position, typed) {
		to.Publish(w.updateMessage(fields))
	}
}

// redrawMoved calls the functions of the explorers that have moved, as if each were a cell.
func (s *Session) redrawMoved(ctx context.Context, to Responder) {
	for _, e := range s.explorers.all() {
		if e.hasMoved {
			e.hasMoved = false
			s.redraw(ctx, e, to)
		}
	}
}

func (s *Session) redraw(ctx context.Context, e *liveExplorer, to Responder) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.cancelCell.Store(&cancel)

	// A function that is blocked when it is interrupted is left behind, so it shares no variable with this one.
	type drawing struct {
		outcome
		quick display.Data
	}
	positions := slices.Clone(e.positions)
	drawings := make(chan drawing, 1)
	err := s.interp.Do(ctx, func() {
		result := s.callExplorer(e.model, positions)
		drawings <- drawing{result, result.quickData()}
	})
	var drawn drawing
	if err == nil {
		drawn = <-drawings
	} else {
		s.outbox.undivert(nil) // in case the function was left behind
		report := strings.Join(errorOutput(err).Traceback, "\n")
		drawn.quick = display.Data{Data: display.MIMEMap{"text/plain": report}}
	}

	remarks := drawn.printed
	if e.isOrphaned {
		remarks = strings.TrimSpace(orphanNote + "\n" + remarks)
	}
	if text := remarksHTML(remarks); text != e.remarks.state["value"] {
		to.Publish(e.remarks.updateMessage(Content{"value": text}))
	}
	e.update(drawn.quick, drawn.figure(), to.Publish)
}

// update replaces the picture. If that is a figure's, all its forms follow unless another picture comes first.
func (e *liveExplorer) update(quick display.Data, figure *charts.Figure, publish func(Message)) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.draws++
	publish(e.pictureMessage("update_display_data", quick))
	if figure == nil {
		return
	}
	draw := e.draws
	isLatest := func() bool {
		e.mutex.Lock()
		defer e.mutex.Unlock()
		return draw == e.draws
	}
	time.AfterFunc(restingTime, func() {
		// No cell is here to fail, and the picture that was sent can stand.
		defer func() { _ = recover() }()
		if !isLatest() {
			return
		}
		whole := e.pictureMessage("update_display_data", display.Auto(figure))
		e.mutex.Lock()
		defer e.mutex.Unlock()
		if draw == e.draws {
			publish(whole)
		}
	})
}

func (e *liveExplorer) pictureMessage(messageType string, data display.Data) Message {
	bundle, _ := bundleOf(data.Data)
	return Message{Type: messageType, Content: Content{
		"data":      bundle,
		"metadata":  Content{},
		"transient": Content{"display_id": e.displayID},
	}}
}
