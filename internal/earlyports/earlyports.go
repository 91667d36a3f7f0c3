// Package earlyports holds a kernel's ports from the first moments of the program
// until package wire is ready to take them over. Nothing is opened unless the
// program calls [Open].
//
// A program gains by that only if it calls Open while its other packages are still
// to be initialised. So this package imports very little, and above all not net.
package earlyports

import (
	"encoding/json"
	"os"
	"strings"
)

// sockets holds the listening sockets by port. It changes only during initialisation.
var sockets = map[int]*os.File{}

// Open listens on the ports that a Jupyter connection file names, if they are
// TCP ports of 127.0.0.1. It may be called only from an init function.
//
// It reports no fault. A port that it leaves closed is opened later in the
// ordinary way, which meets the same fault and explains it.
func Open(connectionFile string) {
	text, err := os.ReadFile(connectionFile)
	if err != nil {
		return
	}
	var connection map[string]any
	if err := json.Unmarshal(text, &connection); err != nil {
		return
	}
	if connection["ip"] != "127.0.0.1" || connection["transport"] != "tcp" {
		return
	}
	for key, value := range connection {
		port, _ := value.(float64)
		if strings.HasSuffix(key, "_port") && port > 0 {
			sockets[int(port)] = listen(int(port))
		}
	}
}

// Socket returns the listening socket for a port of loopback, or nil if none was opened.
func Socket(port int) *os.File { return sockets[port] }
