package wire

import (
	"context"
	"net"
	"net/netip"
	"strconv"
	"sync"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/transport"

	"github.com/warpbook/warpbook/kernel/wire/internal/early"
)

// adopting is a ZeroMQ transport that takes over the sockets of package early.
type adopting struct{ transport.Transport }

func (adopting) Listen(_ context.Context, address string) (net.Listener, error) {
	parsed, err := netip.ParseAddrPort(address)
	if err != nil {
		return nil, err
	}
	socket := early.Socket(int(parsed.Port()))
	defer func() { _ = socket.Close() }() // the listener has its own copy
	return net.FileListener(socket)
}

var registerAdopting = sync.OnceValue(func() error { return zmq4.RegisterTransport("adopt", adopting{transport.New("tcp")}) })

// listenOn is endpoint for the kernel's end, where the port may be open already.
func (c Connection) listenOn(port int) string {
	if early.Socket(port) != nil && registerAdopting() == nil {
		return "adopt://" + net.JoinHostPort(c.IP, strconv.Itoa(port))
	}
	return c.endpoint(port)
}
