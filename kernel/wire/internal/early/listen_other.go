//go:build !unix

package early

import "os"

func listen(int) *os.File { return nil }
