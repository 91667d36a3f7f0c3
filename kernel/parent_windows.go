package kernel

import (
	"context"
	"os"
	"strconv"
	"syscall"
)

// watchParent calls gone when the Jupyter that started this process has died.
// On Windows the variable holds a handle, not a process id.
func watchParent(_ context.Context, gone func()) {
	handle, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	if err != nil {
		return // it was started to stand alone
	}
	event, _ := syscall.WaitForSingleObject(syscall.Handle(handle), syscall.INFINITE)
	if event == syscall.WAIT_OBJECT_0 {
		gone()
	}
}
