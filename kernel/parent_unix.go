//go:build !windows

package kernel

import (
	"context"
	"os"
	"time"
)

// watchParent calls gone when the Jupyter that started this process has died.
func watchParent(ctx context.Context, gone func()) {
	if os.Getenv("JPY_PARENT_PID") == "" {
		return // it was started to stand alone
	}
	for parent := os.Getppid(); ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
		if os.Getppid() != parent {
			gone()
		}
	}
}
