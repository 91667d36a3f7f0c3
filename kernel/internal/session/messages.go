package session

// This file is the session's side of Jupyter's messaging protocol.
//
// A front end sends requests on two channels. Those on the shell channel are
// answered in order, so they wait while a cell runs. Those on the control channel
// are answered at once, which is how a running cell is interrupted. A request
// gets at most one reply, which goes to its sender. Outputs, statuses and comm
// messages are published instead, to every front end that is listening.
//
// Headers, signatures and routing are the business of the transport.

import (
	"context"
	"encoding/json"
	"runtime"
	"runtime/debug"
	"strings"
)

// ProtocolVersion is the version of Jupyter's protocol that a session speaks.
const ProtocolVersion = "5.3"

// A Request is a message from a front end.
type Request struct {
	Type     string // such as "execute_request"
	Content  json.RawMessage
	Metadata json.RawMessage // may be nil
}

// A Message is a reply to a request, or something that the session publishes.
type Message struct {
	Type     string // such as "execute_reply", "stream" or "comm_close"
	Content  Content
	Metadata Content // nil for most
}

// Content is the body of a message, ready to be encoded as JSON.
type Content = map[string]any

// A Responder carries back the messages that one request causes.
type Responder interface {
	// Reply sends a message to the front end that made the request.
	Reply(Message)
	// Publish sends a message to every front end, with the request as its parent. Any
	// goroutine may call it, even after the reply, since a cell's goroutines can go on printing.
	Publish(Message)
	// Queued counts the requests that are waiting behind this one on its channel.
	Queued() int
}

// Status returns the message that says whether a kernel is "starting", "busy" or "idle".
func Status(state string) Message {
	return Message{Type: "status", Content: Content{"execution_state": state}}
}

// HandleShell answers a request of the shell channel. The end of ctx interrupts a cell.
func (s *Session) HandleShell(ctx context.Context, request Request, to Responder) {
	to.Publish(Status("busy"))
	finish(request, s.answerShell(ctx, request, to), to)
}

// HandleControl answers a request of the control channel, even while a cell runs.
func (s *Session) HandleControl(request Request, to Responder) {
	to.Publish(Status("busy"))
	finish(request, s.answerOnEitherChannel(request), to)
}

// IsUrgent reports whether a request should go to [Session.HandleControl] even if it came on the shell channel, as an
// older VS Code's interrupt does.
func (r Request) IsUrgent() bool {
	return r.Type == "interrupt_request"
}

// EndsSession reports whether the transport should close the session once it has handled the request.
func (r Request) EndsSession() bool {
	return r.Type == "shutdown_request"
}

// finish sends the reply, unless it is nil, and says that the request is done with.
func finish(request Request, reply Content, to Responder) {
	if reply != nil {
		if reply["status"] == nil {
			reply["status"] = "ok"
		}
		replyType := strings.TrimSuffix(request.Type, "request") + "reply"
		to.Reply(Message{Type: replyType, Content: reply})
	}
	to.Publish(Status("idle"))
}

// answerShell returns the content of the reply, or nil if the request gets none.
func (s *Session) answerShell(ctx context.Context, request Request, to Responder) Content {
	behindFailedCell := s.toAbort > 0
	if behindFailedCell {
		s.toAbort--
	}
	if request.Type != "comm_msg" {
		s.redrawMoved(ctx, to) // whose drawing was put off, since this request was waiting
	}
	switch request.Type {
	case "execute_request":
		if behindFailedCell {
			return Content{"status": "aborted", "execution_count": s.count}
		}
		return s.answerExecute(ctx, request, to)
	case "complete_request":
		return s.answerComplete(request)
	case "inspect_request":
		return s.answerInspect(request)
	case "is_complete_request":
		return s.answerIsComplete(request)
	case "history_request":
		return s.answerHistory(request)
	case "comm_info_request":
		return s.answerCommInfo(request)
	case "comm_open":
		openComm(request, to)
		return nil
	case "comm_msg":
		s.takeCommMessage(ctx, request, to)
		return nil
	}
	return s.answerOnEitherChannel(request)
}

func (s *Session) answerOnEitherChannel(request Request) Content {
	switch request.Type {
	case "kernel_info_request":
		return kernelInfo()
	case "interrupt_request":
		s.Interrupt()
		return Content{}
	case "shutdown_request":
		s.Interrupt()
		var shutdown struct{ Restart bool }
		request.decode(&shutdown)
		return Content{"restart": shutdown.Restart}
	}
	return nil
}

// decode reads the request's content into a struct that holds the defaults.
// A field that is missing, or has the wrong type, keeps its default.
func (r Request) decode(fields any) {
	_ = json.Unmarshal(r.Content, fields)
}

func kernelInfo() Content {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = build.Main.Version
	}
	return Content{
		"protocol_version":       ProtocolVersion,
		"implementation":         "warpbook",
		"implementation_version": version,
		"banner":                 "warpbook: Go, with a model of a GPU. Type %help for help.",
		"help_links":             []Content{{"text": "A Tour of Go", "url": "https://go.dev/tour/"}},
		"language_info": Content{
			"name":            "go",
			"version":         strings.TrimPrefix(runtime.Version(), "go"),
			"mimetype":        "text/x-go",
			"file_extension":  ".go",
			"pygments_lexer":  "go",
			"codemirror_mode": "go",
		},
	}
}
