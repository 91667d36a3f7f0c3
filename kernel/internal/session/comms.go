package session

// This file answers the messages that front ends send on comms. The only comms are those of widgets.

import (
	"context"
	"slices"
)

// A commRequest opens a comm, or is a message on one.
type commRequest struct {
	ID     string `json:"comm_id"`
	Target string `json:"target_name"`
	Data   struct {
		Method string
		State  Content
	}
}

// A Backlogged is a [Responder] that can tell at once whether more requests have come.
type Backlogged interface {
	HasBacklog() bool
}

func (s *Session) openWidgets() (widgets []*widget) {
	for _, e := range s.explorers.all() {
		widgets = append(widgets, e.widgets...)
	}
	return widgets
}

func (s *Session) answerCommInfo(request Request) Content {
	var query commRequest
	request.decode(&query)
	comms := Content{}
	if query.Target == "" || query.Target == widgetTarget {
		for _, w := range s.openWidgets() {
			comms[w.id] = Content{"target_name": widgetTarget}
		}
	}
	return Content{"comms": comms}
}

// openComm closes a comm again if its target is not known, as the protocol asks.
func openComm(request Request, to Responder) {
	var comm commRequest
	request.decode(&comm)
	if comm.Target != controlTarget {
		to.Publish(closeMessage(comm.ID))
	}
}

func (s *Session) takeCommMessage(ctx context.Context, request Request, to Responder) {
	var message commRequest
	request.decode(&message)
	if message.Data.Method == "request_states" {
		for _, e := range s.explorers.all() {
			e.isOrphaned = true
		}
		to.Publish(statesMessage(message.ID, s.openWidgets()))
	}
	for _, e := range s.explorers.all() {
		i := slices.IndexFunc(e.widgets, func(w *widget) bool { return w.id == message.ID })
		switch {
		case i < 0:
		case message.Data.Method == "request_state":
			to.Publish(e.widgets[i].updateMessage(e.widgets[i].state))
		case message.Data.Method == "update":
			e.move(e.widgets[i], message.Data.State, to)
		}
	}
	// In a fast drag, only the latest position is worth drawing.
	if queue, ok := to.(Backlogged); !ok || !queue.HasBacklog() {
		s.redrawMoved(ctx, to)
	}
}
