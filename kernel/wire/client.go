package wire

import (
	"context"
	"encoding/json"
	"time"

	"github.com/go-zeromq/zmq4"
)

// Ask sends one request to a kernel's shell socket, and decodes the reply's
// content. It waits for the kernel to start for as long as ctx lasts.
func Ask(ctx context.Context, c Connection, kind string, content, reply any) error {
	socket := zmq4.NewDealer(ctx, withoutLog(), zmq4.WithDialerMaxRetries(0))
	defer func() { _ = socket.Close() }()
	if err := dialUntilOpen(ctx, socket, c.endpoint(c.Shell)); err != nil {
		return err
	}
	s := newSigner(c.Key)
	if err := s.send(socket, nil, nil, outgoing{kind: kind, content: content}); err != nil {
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

func dialUntilOpen(ctx context.Context, socket zmq4.Socket, endpoint string) error {
	for {
		if err := socket.Dial(endpoint); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}
