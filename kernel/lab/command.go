package lab

import (
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"
)

// A commandLine is a program and its arguments.
type commandLine []string

// with returns a copy that has more arguments.
func (c commandLine) with(args ...string) commandLine {
	return slices.Concat(c, args)
}

func (c commandLine) command(ctx context.Context) *exec.Cmd {
	return exec.CommandContext(ctx, c[0], c[1:]...)
}

// run runs the command to its end, with the given NAME=VALUE pairs added to its
// environment. When ctx ends, it gets time to stop its own children.
func (c commandLine) run(ctx context.Context, output io.Writer, variables ...string) error {
	command := c.command(ctx)
	command.Env = append(os.Environ(), variables...)
	command.Stdout = output
	command.Stderr = output
	command.WaitDelay = 10 * time.Second
	stopGently(command)
	return command.Run()
}
