package kernel

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"time"

	"github.com/warpbook/warpbook/kernel/wire"
)

type content = map[string]any

// A server answers one front end's requests.
type server struct {
	*wire.Server
	session  *session
	logs     io.Writer
	progress progressBar
	history  []entry
	stop     func()

	running   atomic.Pointer[wire.Request]
	interrupt atomic.Pointer[context.CancelFunc]
	aborting  int // how many of the waiting requests were queued behind a cell that failed
}

// Serve is the kernel that Jupyter starts with a connection file. It returns
// when it is told to shut down, when ctx ends, or when Jupyter has gone.
func Serve(ctx context.Context, connectionFile string) error {
	connection, err := wire.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{logs: os.Stderr, stop: stop}
	s.progress.show = s.showProgress
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	defer signal.Stop(signals)
	if s.Server, err = wire.Listen(ctx, connection, s.logs); err != nil {
		return err
	}
	if s.session, err = newSession(s.progress.report); err != nil {
		return err
	}
	defer s.session.close()
	go watchParent(ctx, stop)
	go s.serveControl(ctx, signals)

	// The first statuses would be lost, and the front end would wait for them.
	s.AwaitSubscriber(time.Second)
	s.publish(nil, "status", content{"execution_state": "starting"})
	for {
		select {
		case request := <-s.Shell.Requests:
			s.handle(s.Shell, request, func() content { return s.answerShell(ctx, request) })
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *server) serveControl(ctx context.Context, signals <-chan os.Signal) {
	for {
		select {
		case request := <-s.Control.Requests:
			s.handle(s.Control, request, func() content { return s.answerAnywhere(request) })
		case <-signals:
			s.interruptCell()
		case <-ctx.Done():
			return
		}
	}
}

func (s *server) interruptCell() {
	if cancel := s.interrupt.Load(); cancel != nil {
		(*cancel)()
	}
}

// handle replies to a request between the statuses busy and idle. A nil answer sends no reply.
func (s *server) handle(channel *wire.Channel, request *wire.Request, answer func() content) {
	s.publish(request, "status", content{"execution_state": "busy"})
	if reply := answer(); reply != nil {
		if reply["status"] == nil {
			reply["status"] = "ok"
		}
		s.log(channel.Reply(request, strings.TrimSuffix(request.Type, "request")+"reply", reply))
	}
	s.publish(request, "status", content{"execution_state": "idle"})
	if request.Type == "shutdown_request" {
		time.Sleep(10 * time.Millisecond) // publishing has no flush
		s.stop()
	}
}

func (s *server) publish(parent *wire.Request, kind string, c content) {
	s.log(s.Publish(parent, kind, c))
}

func (s *server) log(err error) {
	if err != nil {
		fmt.Fprintln(s.logs, "warpbook kernel:", err)
	}
}

// decode reads a request's content over the defaults in fields. A field of the wrong type keeps its default.
func decode[T any](request *wire.Request, fields T) T {
	_ = json.Unmarshal(request.Content, &fields)
	return fields
}

func (s *server) showProgress(kind, id, text string) {
	if parent := s.running.Load(); parent != nil {
		s.publish(parent, kind, content{"data": content{"text/plain": text}, "metadata": content{}, "transient": content{"display_id": id}})
	}
}
