package wire

// A ZeroMQ connection opens with a handshake (ZMTP 3.0): each side sends a greeting of 64 bytes, and then a READY
// command, the client's first. The library does this inside its loop that accepts, with no deadline, so one client that
// connected and said nothing would keep out all later ones.
//
// A greeter therefore stands before the library. It collects each client's half of the handshake on a goroutine of that
// client's own, and only then lets the library accept the connection and read the same bytes again. A client holds back
// most of its half until it has been greeted, so the greeter sends the greeting, and drops the library's copy.

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"time"
)

const (
	greetingSize = 64
	// maxReadySize bounds a READY command, which has little more than a socket's type and its identity.
	maxReadySize = 1 << 16
	// handshakeTime is how long a silent client may keep its connection.
	handshakeTime = 30 * time.Second
)

// greeting has the signature, the version 3.0 and the mechanism NULL. The rest is zeros.
var greeting = [greetingSize]byte{0: 0xff, 9: 0x7f, 10: 3, 12: 'N', 'U', 'L', 'L'}

// A greeter is a listener that gives only connections whose clients have sent their handshake.
type greeter struct {
	net.Listener
	greeted chan net.Conn
	ended   <-chan struct{}
	stop    context.CancelFunc
}

// newGreeter takes over a listener, and closes it when ctx ends.
func newGreeter(ctx context.Context, listener net.Listener) *greeter {
	ctx, stop := context.WithCancel(ctx)
	g := &greeter{Listener: listener, greeted: make(chan net.Conn), ended: ctx.Done(), stop: stop}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	go g.admitAll(ctx)
	return g
}

func (g *greeter) Accept() (net.Conn, error) {
	select {
	case client := <-g.greeted:
		return client, nil
	case <-g.ended:
		return nil, net.ErrClosed
	}
}

func (g *greeter) Close() error {
	g.stop()
	return nil
}

func (g *greeter) admitAll(ctx context.Context) {
	for ctx.Err() == nil {
		client, err := g.Listener.Accept()
		if err != nil {
			time.Sleep(10 * time.Millisecond) // The process may be out of descriptors for a while.
			continue
		}
		go g.admit(ctx, client)
	}
}

func (g *greeter) admit(ctx context.Context, client net.Conn) {
	hangUp := func() { _ = client.Close() }
	stopWatching := context.AfterFunc(ctx, hangUp)
	defer stopWatching()

	greeted, err := greet(client)
	if err != nil {
		hangUp()
		return
	}
	select {
	case g.greeted <- greeted:
	case <-ctx.Done():
		hangUp()
	}
}

// greet waits for a client's handshake, and returns its connection as it would be if nothing had passed.
func greet(client net.Conn) (net.Conn, error) {
	if err := client.SetDeadline(time.Now().Add(handshakeTime)); err != nil {
		return nil, err
	}
	if _, err := client.Write(greeting[:]); err != nil {
		return nil, err
	}
	var handshake bytes.Buffer
	if err := readHandshake(io.TeeReader(client, &handshake)); err != nil {
		return nil, err
	}
	greeted := &greetedConn{Conn: client, reader: io.MultiReader(&handshake, client), toDrop: greetingSize}
	return greeted, client.SetDeadline(time.Time{})
}

var errNoHandshake = errors.New("not a ZeroMQ handshake")

// readHandshake reads a greeting and one command, and no more. The library checks what they say.
func readHandshake(client io.Reader) error {
	var start struct {
		Greeting [greetingSize]byte
		Flags    byte // of the command's frame
	}
	if err := binary.Read(client, binary.BigEndian, &start); err != nil {
		return err
	}
	if start.Greeting[0] != greeting[0] {
		return errNoHandshake
	}
	size, err := readFrameSize(client, start.Flags)
	if err != nil {
		return err
	}
	if size > maxReadySize {
		return errNoHandshake
	}
	_, err = io.CopyN(io.Discard, client, int64(size))
	return err
}

// readFrameSize reads one byte, or eight if the frame's flags say that it is long.
func readFrameSize(client io.Reader, flags byte) (uint64, error) {
	const longFrame = 0x02
	var size [8]byte
	sent := size[7:]
	if flags&longFrame != 0 {
		sent = size[:]
	}
	_, err := io.ReadFull(client, sent)
	return binary.BigEndian.Uint64(size[:]), err
}

// A greetedConn lets the library go through a handshake of which most has already passed.
type greetedConn struct {
	net.Conn
	reader io.Reader // the client's handshake again, and then what follows it
	toDrop int       // how many bytes of the library's greeting are still to come
}

func (c *greetedConn) Read(data []byte) (int, error) { return c.reader.Read(data) }

func (c *greetedConn) Write(data []byte) (int, error) {
	if c.toDrop == 0 {
		return c.Conn.Write(data)
	}
	dropped := min(c.toDrop, len(data))
	c.toDrop -= dropped
	written, err := c.Conn.Write(data[dropped:])
	return dropped + written, err
}
