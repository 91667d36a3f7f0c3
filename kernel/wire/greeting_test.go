package wire

import (
	"context"
	"io"
	"net"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// serve listens until the test ends, and answers each request on the shell socket with "pong".
func serve(t *testing.T, c Connection) {
	ctx := t.Context()
	server, err := Listen(ctx, c, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		for {
			select {
			case request := <-server.Shell.Requests:
				_ = server.Shell.Reply(request, "ping_reply", "pong") // The client reports a missing reply.
			case <-ctx.Done():
				return
			}
		}
	}()
}

// connectAndSend connects to the shell socket, sends some bytes and then stays silent.
func connectAndSend(t *testing.T, c Connection, sent []byte) net.Conn {
	network, address, _ := strings.Cut(c.endpoint(c.Shell), "://")
	if network == "ipc" {
		network = "unix"
	}
	client, err := net.Dial(network, address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	if _, err := client.Write(sent); err != nil {
		t.Fatal(err)
	}
	return client
}

// requireAnswer gives up long before a silent client would be dropped.
func requireAnswer(t *testing.T, c Connection) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), handshakeTime/3)
	defer cancel()
	answers := make(chan string, 1)
	go func() { // A handshake that hangs does not heed ctx.
		var answer string
		if err := Ask(ctx, c, "ping_request", struct{}{}, &answer); err != nil {
			answer = err.Error()
		}
		answers <- answer
	}()
	select {
	case answer := <-answers:
		if answer != "pong" {
			t.Fatalf("the answer is %q", answer)
		}
	case <-ctx.Done():
		t.Fatal("the second client got no answer")
	}
}

func newConnection(t *testing.T) Connection {
	c, err := NewConnection()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAStalledClientKeepsNoOtherOut(t *testing.T) {
	stalls := map[string][]byte{
		"at once":            nil,
		"in its greeting":    greeting[:10],
		"after its greeting": greeting[:],
		"in its command":     slices.Concat(greeting[:], []byte("\x04\x20\x05READY")),
	}
	for name, sent := range stalls {
		t.Run(name, func(t *testing.T) {
			c := newConnection(t)
			serve(t, c)
			connectAndSend(t, c, sent)
			requireAnswer(t, c)
		})
	}
}

func TestAStalledClientOfASocketFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Jupyter has no ipc transport on Windows")
	}
	c := newConnection(t)
	c.Transport = "ipc"
	c.IP = filepath.Join(t.TempDir(), "k")
	serve(t, c)
	connectAndSend(t, c, nil)
	requireAnswer(t, c)
}

func TestAClientOfAnotherProtocolIsDropped(t *testing.T) {
	c := newConnection(t)
	serve(t, c)
	client := connectAndSend(t, c, []byte(strings.Repeat("x", greetingSize+1)))
	if err := client.SetDeadline(time.Now().Add(handshakeTime / 3)); err != nil {
		t.Fatal(err)
	}
	if received, err := io.ReadAll(client); err != nil || len(received) != greetingSize {
		t.Errorf("received %d bytes, and then %v", len(received), err)
	}
	requireAnswer(t, c)
}
