package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/kernel/wire"
)

// tryKernel starts a kernel as Jupyter would, and returns the value of one expression.
func tryKernel(ctx context.Context, spec kernel.Spec, expression string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	connection, err := wire.NewConnection()
	if err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp("", "warpbook-doctor-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	file := filepath.Join(folder, "connection.json")
	text, _ := json.Marshal(connection) // strings and numbers always encode
	if err := os.WriteFile(file, text, 0o600); err != nil {
		return "", err
	}
	var args []string
	for _, arg := range spec.Argv[1:] {
		args = append(args, strings.ReplaceAll(arg, "{connection_file}", file))
	}
	var messages bytes.Buffer
	process := exec.CommandContext(ctx, spec.Argv[0], args...)
	process.Stderr, process.WaitDelay = &messages, time.Second
	if err := process.Start(); err != nil {
		return "", fmt.Errorf("the kernel does not start: %w", err)
	}
	ended := make(chan struct{})
	go func() {
		_ = process.Wait() // what it printed says more than its status
		cancel()
		close(ended)
	}()
	var reply struct {
		Expressions map[string]struct{ Data map[string]string } `json:"user_expressions"`
	}
	err = wire.Ask(ctx, connection, "execute_request", map[string]any{"code": "", "user_expressions": map[string]string{"x": expression}}, &reply)
	cancel()
	<-ended
	if err != nil {
		return "", fmt.Errorf("the kernel did not answer on %s. %s", connection.IP, bytes.TrimSpace(messages.Bytes()))
	}
	return reply.Expressions["x"].Data["text/plain"], nil
}
