//go:build !windows

package kernel

import (
	"context"
	"os"
	"time"
)

// watchParent calls gone when the Jupyter that started this process has died.
// The system then gives the process another parent.
func watchParent(ctx context.Context, gone func()) {
	if os.Getenv("JPY_PARENT_PID") == "" {
		return // it was started to stand alone
	}
	parent := os.Getppid()
	for ctx.Err() == nil {
		if os.Getppid() != parent {
			gone()
			return
		}
		time.Sleep(250 * time.Millisecond)
	}
}
