//go:build !windows

package lab

import (
	"os/exec"
	"syscall"
)

// stopGently makes the end of the command's context a request to terminate.
// In a group of its own it gets that request alone, and not Ctrl-C as well.
func stopGently(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
}
