package wire

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"strconv"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/warpbook/warpbook/internal/usertext"
)

// A Connection is what Jupyter's connection file says.
type Connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Key       string `json:"key"`
	Scheme    string `json:"signature_scheme"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	IOPub     int    `json:"iopub_port"`
	Stdin     int    `json:"stdin_port"`
	Heartbeat int    `json:"hb_port"`
}

// ReadConnection reads a connection file.
func ReadConnection(path string) (Connection, error) {
	var c Connection
	text, err := usertext.ReadFile(path, 1<<20)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal([]byte(text), &c); err != nil || c.Shell == 0 || c.IP == "" {
		return c, fmt.Errorf("%s is not a Jupyter connection file; Jupyter starts this command itself, after `warpbook install`", path)
	}
	if c.Key != "" && c.Scheme != "" && c.Scheme != "hmac-sha256" {
		return c, fmt.Errorf("%s asks for signatures by %s, and only hmac-sha256 is supported", path, c.Scheme)
	}
	return c, nil
}

func (c Connection) endpoint(port int) string {
	if c.Transport == "ipc" {
		return fmt.Sprintf("ipc://%s-%d", c.IP, port)
	}
	return "tcp://" + net.JoinHostPort(c.IP, strconv.Itoa(port))
}

// A Channel is a socket on which requests come and replies go.
type Channel struct {
	Requests <-chan *Request

	socket zmq4.Socket
	signer signer
}

// Reply answers a request.
func (c *Channel) Reply(to *Request, kind string, content any) error {
	return send(c.socket, c.signer, to.identities, to, kind, content)
}

func send(socket zmq4.Socket, s signer, route [][]byte, parent *Request, kind string, content any) error {
	frames, err := s.encode(route, parent, kind, content)
	if err != nil {
		return err
	}
	return socket.SendMulti(zmq4.NewMsgFrom(frames...))
}

// A Server is a kernel's end of the five sockets. It answers heartbeats itself.
type Server struct {
	Shell, Control *Channel

	iopub  zmq4.Socket
	signer signer
}

// maxQueued is how many requests may wait. Run All sends one for each cell.
const maxQueued = 1 << 14

// Listen opens the sockets, for as long as ctx lasts. It says on logs why it drops a message.
func Listen(ctx context.Context, c Connection, logs io.Writer) (*Server, error) {
	quiet := zmq4.WithLogger(log.New(io.Discard, "", 0))
	s := &Server{iopub: zmq4.NewPub(ctx, quiet), signer: signer{c.Key, rand.Text()}}
	shell, control, heartbeat := zmq4.NewRouter(ctx, quiet), zmq4.NewRouter(ctx, quiet), zmq4.NewRouter(ctx, quiet)
	for port, socket := range map[int]zmq4.Socket{c.IOPub: s.iopub, c.Shell: shell, c.Control: control, c.Heartbeat: heartbeat, c.Stdin: zmq4.NewRouter(ctx, quiet)} {
		if err := socket.Listen(c.listenOn(port)); err != nil {
			return nil, fmt.Errorf("cannot listen on %s: %w", c.endpoint(port), err)
		}
	}
	go receive(ctx, heartbeat, func(ping zmq4.Msg) { _ = heartbeat.SendMulti(ping) }) // a lost beat is sent again
	s.Shell, s.Control = s.channel(ctx, shell, logs), s.channel(ctx, control, logs)
	return s, nil
}

func receive(ctx context.Context, socket zmq4.Socket, handle func(zmq4.Msg)) {
	for ctx.Err() == nil {
		if message, err := socket.Recv(); err == nil {
			handle(message)
		}
	}
}

func (s *Server) channel(ctx context.Context, socket zmq4.Socket, logs io.Writer) *Channel {
	requests := make(chan *Request, maxQueued)
	go receive(ctx, socket, func(message zmq4.Msg) {
		if request, err := s.signer.decode(message.Frames); err != nil {
			fmt.Fprintln(logs, "warpbook kernel: dropped a message:", err)
		} else {
			requests <- request
		}
	})
	return &Channel{requests, socket, s.signer}
}

// Publish sends a message to every front end. The parent may be nil.
func (s *Server) Publish(parent *Request, kind string, content any) error {
	return send(s.iopub, s.signer, [][]byte{[]byte(kind)}, parent, kind, content)
}

// AwaitSubscriber waits until a front end can hear what is published, or the limit passes.
func (s *Server) AwaitSubscriber(limit time.Duration) {
	for start := time.Now(); len(s.iopub.(zmq4.Topics).Topics()) == 0 && time.Since(start) < limit; {
		time.Sleep(time.Millisecond)
	}
}
