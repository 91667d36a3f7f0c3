package wire

// The ZeroMQ library cannot be given a listener, but it can be taught a new transport. A kernel listens through two of
// its own, which are the library's "tcp" and "ipc" with two differences. They take over a port that the warpbook
// command opened as it started, long before Listen is called. And they pass on only clients that have greeted; see
// greeting.go.

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/transport"

	"github.com/warpbook/warpbook/internal/earlyports"
)

// transportPrefix makes the name of one of our transports from the library's.
const transportPrefix = "kernel-"

var registerTransports = sync.OnceValue(func() error {
	return errors.Join(
		zmq4.RegisterTransport(transportPrefix+"tcp", kernelTransport{transport.New("tcp")}),
		zmq4.RegisterTransport(transportPrefix+"ipc", kernelTransport{transport.New("unix")}),
	)
})

// listen opens the kernel's end of one of the connection's ports.
func (c Connection) listen(socket zmq4.Socket, port int) error {
	if err := registerTransports(); err != nil {
		return err
	}
	return socket.Listen(transportPrefix + c.endpoint(port))
}

type kernelTransport struct{ transport.Transport }

func (t kernelTransport) Listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := t.adoptOrListen(ctx, address)
	if err != nil {
		return nil, err
	}
	return newGreeter(ctx, listener), nil
}

func (t kernelTransport) adoptOrListen(ctx context.Context, address string) (net.Listener, error) {
	parsed, err := netip.ParseAddrPort(address)
	if err != nil { // It is a path, or has a host's name, and no such address is opened early.
		return t.Transport.Listen(ctx, address)
	}
	socket := earlyports.Socket(int(parsed.Port()))
	if socket == nil {
		return t.Transport.Listen(ctx, address)
	}
	defer func() { _ = socket.Close() }() // the listener has its own copy
	return net.FileListener(socket)
}
