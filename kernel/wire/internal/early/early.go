// Package early opens a kernel's ports before the rest of the program starts.
//
// Jupyter connects about 10 ms after launching a kernel. If it is refused,
// ZeroMQ waits up to 200 ms before trying again, and our packages take 20 ms to
// initialise. This one imports so little that it is initialised near the start.
package early

import (
	"encoding/json"
	"os"
	"strings"
)

// sockets never changes once the package is initialised.
var sockets = open(os.Args)

// Socket returns the listening socket for a port of loopback, or nil if none was opened.
func Socket(port int) *os.File { return sockets[port] }

// open acts on "PROGRAM kernel CONNECTION_FILE". It leaves every fault for the
// ordinary way of listening to meet and explain.
func open(args []string) map[int]*os.File {
	if len(args) != 3 || args[1] != "kernel" {
		return nil
	}
	var connection map[string]any
	text, _ := os.ReadFile(args[2])
	if json.Unmarshal(text, &connection) != nil || connection["ip"] != "127.0.0.1" || connection["transport"] != "tcp" {
		return nil
	}
	opened := map[int]*os.File{}
	for key, value := range connection {
		if port, _ := value.(float64); strings.HasSuffix(key, "_port") && port > 0 {
			opened[int(port)] = listen(int(port))
		}
	}
	return opened
}
