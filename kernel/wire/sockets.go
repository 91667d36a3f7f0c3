package wire

import (
	"context"
	"fmt"
	"io"
	"log"
	"time"

	"github.com/go-zeromq/zmq4"
)

// A Server is a kernel's end of the five sockets. It answers heartbeats itself.
type Server struct {
	Shell, Control *Channel
	// Stdin works the other way round: the kernel asks for input by [Channel.Reply] to a request of Shell, and the
	// front end's answers come as requests.
	Stdin *Channel

	iopub  zmq4.Socket
	signer signer
}

// A Channel is a socket on which requests come and replies go.
type Channel struct {
	Requests <-chan *Request

	socket zmq4.Socket
	signer signer
}

// maxQueued is how many requests may wait. Run All sends one for each cell.
const maxQueued = 1 << 14

// Listen opens the sockets, for as long as ctx lasts. It says on logs why it drops a message.
func Listen(ctx context.Context, c Connection, logs io.Writer) (*Server, error) {
	iopub := zmq4.NewPub(ctx, withoutLog())
	shell := zmq4.NewRouter(ctx, withoutLog())
	control := zmq4.NewRouter(ctx, withoutLog())
	heartbeat := zmq4.NewRouter(ctx, withoutLog())
	stdin := zmq4.NewRouter(ctx, withoutLog())
	byPort := map[int]zmq4.Socket{
		c.IOPub:     iopub,
		c.Shell:     shell,
		c.Control:   control,
		c.Heartbeat: heartbeat,
		c.Stdin:     stdin,
	}
	for port, socket := range byPort {
		if err := c.listen(socket, port); err != nil {
			return nil, fmt.Errorf("cannot listen on %s: %w", c.endpoint(port), err)
		}
	}

	go receive(ctx, heartbeat, func(ping zmq4.Msg) {
		_ = heartbeat.SendMulti(ping) // Jupyter sends a lost beat again
	})
	s := &Server{iopub: iopub, signer: newSigner(c.Key)}
	s.Shell = s.startChannel(ctx, shell, logs)
	s.Control = s.startChannel(ctx, control, logs)
	s.Stdin = s.startChannel(ctx, stdin, logs)
	return s, nil
}

// withoutLog silences the ZeroMQ library, which would write to standard error.
func withoutLog() zmq4.Option {
	return zmq4.WithLogger(log.New(io.Discard, "", 0))
}

func (s *Server) startChannel(ctx context.Context, socket zmq4.Socket, logs io.Writer) *Channel {
	requests := make(chan *Request, maxQueued)
	go receive(ctx, socket, func(message zmq4.Msg) {
		request, err := s.signer.decode(message.Frames)
		if err != nil {
			fmt.Fprintln(logs, "warpbook kernel: dropped a message:", err)
			return
		}
		requests <- request
	})
	return &Channel{Requests: requests, socket: socket, signer: s.signer}
}

// receive handles a socket's messages until ctx ends. An error, such as a front
// end going away, does not stop it.
func receive(ctx context.Context, socket zmq4.Socket, handle func(zmq4.Msg)) {
	for ctx.Err() == nil {
		if message, err := socket.Recv(); err == nil {
			handle(message)
		}
	}
}

// Reply answers a request.
func (c *Channel) Reply(to *Request, kind string, content any) error {
	return c.signer.send(c.socket, to.route, to, outgoing{kind: kind, content: content})
}

// Publish sends a message to every front end. The parent may be nil.
func (s *Server) Publish(parent *Request, kind string, content any) error {
	return s.PublishWith(parent, kind, content, nil)
}

// PublishWith is [Server.Publish] for a message that has metadata.
func (s *Server) PublishWith(parent *Request, kind string, content any, metadata map[string]any) error {
	topic := [][]byte{[]byte(kind)}
	return s.signer.send(s.iopub, topic, parent, outgoing{kind: kind, content: content, metadata: metadata})
}

func (s signer) send(socket zmq4.Socket, route [][]byte, parent *Request, message outgoing) error {
	frames, err := s.encode(route, parent, message)
	if err != nil {
		return err
	}
	return socket.SendMulti(zmq4.NewMsgFrom(frames...))
}

// AwaitSubscriber waits until a front end can hear what is published, or the limit passes.
func (s *Server) AwaitSubscriber(limit time.Duration) {
	subscriptions := s.iopub.(zmq4.Topics)
	deadline := time.Now().Add(limit)
	for len(subscriptions.Topics()) == 0 && time.Now().Before(deadline) {
		time.Sleep(time.Millisecond)
	}
}
