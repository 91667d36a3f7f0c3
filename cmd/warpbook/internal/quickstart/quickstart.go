// Package quickstart opens the kernel's ports as the program starts, if it was
// started as "warpbook kernel CONNECTION_FILE ...". Importing it is all that it takes.
//
// Jupyter connects about 10 ms after launching a kernel. If it is refused, ZeroMQ
// waits up to 200 ms before trying again, and main begins only after every package
// has been initialised, which takes longer than Jupyter does. Go initialises a
// package soon after those that it imports, so this one comes near the start.
package quickstart

import (
	"os"

	"github.com/warpbook/warpbook/internal/earlyports"
)

func init() {
	if len(os.Args) >= 3 && os.Args[1] == "kernel" {
		earlyports.Open(os.Args[2])
	}
}
