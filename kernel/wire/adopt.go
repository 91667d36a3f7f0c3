package wire

// The warpbook command opens a kernel's ports as it starts, long before Listen is
// called. The ZeroMQ library cannot be given an open socket, but it can be taught
// a new transport. The transport "adopt" is TCP, except that it listens by taking
// over the socket that is open already.

import (
	"context"
	"net"
	"net/netip"
	"strconv"
	"sync"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/transport"

	"github.com/warpbook/warpbook/internal/earlyports"
)

type adoptTransport struct{ transport.Transport }

func (adoptTransport) Listen(_ context.Context, address string) (net.Listener, error) {
	parsed, err := netip.ParseAddrPort(address)
	if err != nil {
		return nil, err
	}
	socket := earlyports.Socket(int(parsed.Port()))
	defer func() { _ = socket.Close() }() // the listener has its own copy
	return net.FileListener(socket)
}

var registerAdoptTransport = sync.OnceValue(func() error {
	return zmq4.RegisterTransport("adopt", adoptTransport{transport.New("tcp")})
})

// listenEndpoint is endpoint for the kernel's end, where the port may be open already.
func (c Connection) listenEndpoint(port int) string {
	if earlyports.Socket(port) == nil {
		return c.endpoint(port)
	}
	if err := registerAdoptTransport(); err != nil {
		return c.endpoint(port)
	}
	return "adopt://" + net.JoinHostPort(c.IP, strconv.Itoa(port))
}
