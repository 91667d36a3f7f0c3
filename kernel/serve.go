// Package kernel runs notebooks of Go cells: for Jupyter, as its kernel, and
// on their own. It also installs the kernel specs by which Jupyter finds it.
package kernel

// The cells are run by package session, which knows no transport. This file
// carries its messages to and from Jupyter, over the sockets of package wire.

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"time"

	"github.com/warpbook/warpbook/kernel/internal/session"
	"github.com/warpbook/warpbook/kernel/wire"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// A server joins a session to Jupyter's sockets.
type server struct {
	sockets *wire.Server
	session *session.Session
	queue   chan *wire.Request // of the shell channel
	logs    io.Writer          // the process's own standard error, which the session has not taken over
	stop    func()             // makes Serve return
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

	// Some front ends interrupt a cell by a signal, which must not end the process.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)

	s := &server{logs: os.Stderr, stop: stop}
	s.sockets, err = wire.Listen(ctx, connection, s.logs)
	if err != nil {
		return err
	}
	s.queue = make(chan *wire.Request, cap(s.sockets.Shell.Requests))
	s.session, err = session.New()
	if err != nil {
		return err
	}
	defer s.session.Close()
	s.session.Configure(servedSetup())

	go watchParent(ctx, stop)
	go s.serveControl(ctx, interrupts)

	// With nobody listening, the first statuses would be lost, and the front end would wait for them.
	s.sockets.AwaitSubscriber(time.Second)
	s.publish(nil, session.Status("starting"))
	go s.sortShell(ctx)
	s.serveShell(ctx)
	return nil
}

// servedSetup lets a session read the kernel's notebook. The protocol does not carry it, but Jupyter's server starts a
// kernel in its notebook's folder, and names the notebook in the environment.
func servedSetup() session.Setup {
	path, _ := filepath.Abs(filepath.Base(os.Getenv("JPY_SESSION_NAME")))
	read := func() *ipynb.Notebook {
		notebook, err := ipynb.ReadFile(path)
		if err != nil {
			return &ipynb.Notebook{} // Other front ends name none.
		}
		return notebook
	}
	return session.Setup{
		Metadata: sync.OnceValue(func() map[string]any { return read().Metadata }),
		Saved:    func() []ipynb.Cell { return read().Cells },
	}
}

func (s *server) serveShell(ctx context.Context) {
	handle := func(request session.Request, to session.Responder) {
		s.session.HandleShell(ctx, request, to)
	}
	for {
		select {
		case request := <-s.queue:
			s.pass(s.sockets.Shell, request, handle)
		case <-ctx.Done():
			return
		}
	}
}

// sortShell queues the requests of the shell channel, but for those that cannot wait for a cell to end.
func (s *server) sortShell(ctx context.Context) {
	for {
		select {
		case request := <-s.sockets.Shell.Requests:
			if (session.Request{Type: request.Type}).IsUrgent() {
				s.pass(s.sockets.Shell, request, s.session.HandleControl)
				continue
			}
			select {
			case s.queue <- request:
			case <-ctx.Done():
			}
		case <-ctx.Done():
			return
		}
	}
}

func (s *server) serveControl(ctx context.Context, interrupts <-chan os.Signal) {
	for {
		select {
		case request := <-s.sockets.Control.Requests:
			s.pass(s.sockets.Control, request, s.session.HandleControl)
		case <-interrupts:
			s.session.Interrupt()
		case <-ctx.Done():
			return
		}
	}
}

// pass gives a request that came on channel to the session's handler for that channel.
func (s *server) pass(channel *wire.Channel, received *wire.Request, handle func(session.Request, session.Responder)) {
	request := session.Request{Type: received.Type, Content: received.Content, Metadata: received.Metadata}
	handle(request, responder{server: s, channel: channel, request: received})
	if request.EndsSession() {
		time.Sleep(10 * time.Millisecond) // the last status needs time to leave, as publishing has no flush
		s.stop()
	}
}

func (s *server) publish(parent *wire.Request, message session.Message) {
	s.log(s.sockets.PublishWith(parent, message.Type, message.Content, message.Metadata))
}

func (s *server) log(err error) {
	if err != nil {
		fmt.Fprintln(s.logs, "warpbook kernel:", err)
	}
}

// A responder is the [session.Responder] for one request.
type responder struct {
	server  *server
	channel *wire.Channel
	request *wire.Request
}

func (r responder) Reply(message session.Message) {
	r.server.log(r.channel.Reply(r.request, message.Type, message.Content))
}

func (r responder) Publish(message session.Message) {
	r.server.publish(r.request, message)
}

// Queued waits until requests stop coming, since the rest of a Run All may be on its way.
func (r responder) Queued() int {
	for {
		queued := len(r.server.queue)
		time.Sleep(20 * time.Millisecond)
		if len(r.server.queue) == queued {
			return queued
		}
	}
}

// HasBacklog makes a responder a [session.Backlogged].
func (r responder) HasBacklog() bool { return len(r.server.queue) > 0 }

// Ask makes a responder a [session.Asker].
func (r responder) Ask(ctx context.Context) (string, error) {
	stdin := r.server.sockets.Stdin
	for len(stdin.Requests) > 0 {
		<-stdin.Requests // a late answer to a question that was interrupted
	}
	// The program's prompt is on another socket, and a front end shows the two in the order in which they come.
	time.Sleep(20 * time.Millisecond)
	if err := stdin.Reply(r.request, "input_request", session.Content{"prompt": "", "password": false}); err != nil {
		return "", err
	}
	select {
	case reply := <-stdin.Requests:
		var typed struct{ Value string }
		err := json.Unmarshal(reply.Content, &typed)
		return typed.Value, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
