//go:build !unix

package earlyports

import "os"

// listen opens nothing, since only on Unix can package net take over a socket that is made this way.
func listen(int) *os.File { return nil }
