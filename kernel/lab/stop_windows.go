package lab

import (
	"os/exec"
	"strconv"
)

// stopGently makes the end of the command's context end its children too.
// Windows has no request to terminate.
func stopGently(command *exec.Cmd) {
	command.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
	}
}
