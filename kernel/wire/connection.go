package wire

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"strconv"

	"github.com/warpbook/warpbook/internal/usertext"
)

const (
	signatureScheme   = "hmac-sha256"
	maxConnectionFile = 1 << 20 // bytes
)

// A Connection is what Jupyter's connection file says.
type Connection struct {
	Transport string `json:"transport"` // "tcp", or "ipc" for sockets in the file system
	IP        string `json:"ip"`        // with "ipc", the start of each socket's path
	Key       string `json:"key"`       // signs every message; if it is empty, none is signed
	Scheme    string `json:"signature_scheme"`

	// The ports of the five sockets.
	Shell     int `json:"shell_port"`   // cells, and other requests that wait their turn
	Control   int `json:"control_port"` // requests that must not wait, such as an interrupt
	IOPub     int `json:"iopub_port"`   // outputs and statuses, for every front end
	Stdin     int `json:"stdin_port"`   // a kernel's requests for input
	Heartbeat int `json:"hb_port"`      // echoes, by which Jupyter knows that the kernel lives
}

// ReadConnection reads a connection file.
func ReadConnection(path string) (Connection, error) {
	var c Connection
	text, err := usertext.ReadFile(path, maxConnectionFile)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal([]byte(text), &c); err != nil || c.Shell == 0 || c.IP == "" {
		return c, fmt.Errorf("%s is not a Jupyter connection file; "+
			"Jupyter starts this command itself, after `warpbook install`", path)
	}
	if c.Key != "" && c.Scheme != "" && c.Scheme != signatureScheme {
		return c, fmt.Errorf("%s asks for signatures by %s, and only %s is supported", path, c.Scheme, signatureScheme)
	}
	return c, nil
}

// NewConnection returns a connection on free ports of loopback, with a new key.
func NewConnection() (Connection, error) {
	c := Connection{Transport: "tcp", IP: "127.0.0.1", Key: rand.Text(), Scheme: signatureScheme}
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

// endpoint returns ZeroMQ's address for one of the connection's ports.
func (c Connection) endpoint(port int) string {
	if c.Transport == "ipc" {
		return fmt.Sprintf("ipc://%s-%d", c.IP, port)
	}
	return "tcp://" + net.JoinHostPort(c.IP, strconv.Itoa(port))
}
