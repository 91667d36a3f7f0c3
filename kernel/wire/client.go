package wire

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"log"
	"net"
	"time"

	"github.com/go-zeromq/zmq4"
)

// NewConnection returns a connection on free ports of loopback, with a new key.
func NewConnection() (Connection, error) {
	c := Connection{Transport: "tcp", IP: "127.0.0.1", Key: rand.Text(), Scheme: "hmac-sha256"}
	for _, port := range []*int{&c.Shell, &c.Control, &c.IOPub, &c.Stdin, &c.Heartbeat} {
		listener, err := net.Listen("tcp", c.IP+":0")
		if err != nil {
			return c, err
		}
		defer func() { _ = listener.Close() }() // only at the end, so that the ports differ
		*port = listener.Addr().(*net.TCPAddr).Port
	}
	return c, nil
}

// Ask sends one request to a kernel's shell socket, and decodes the reply's
// content. It waits for the kernel to start for as long as ctx lasts.
func Ask(ctx context.Context, c Connection, kind string, content, reply any) error {
	socket := zmq4.NewDealer(ctx, zmq4.WithLogger(log.New(io.Discard, "", 0)), zmq4.WithDialerMaxRetries(0))
	defer func() { _ = socket.Close() }()
	for socket.Dial(c.endpoint(c.Shell)) != nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
	s := signer{c.Key, rand.Text()}
	if err := send(socket, s, nil, nil, kind, content); err != nil {
		return err
	}
	message, err := socket.Recv()
	if err != nil {
		return err
	}
	answer, err := s.decode(message.Frames)
	if err != nil {
		return err
	}
	return json.Unmarshal(answer.Content, reply)
}
