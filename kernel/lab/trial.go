package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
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
	folder, err := os.MkdirTemp("", "warpbook-doctor-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	connectionFile := filepath.Join(folder, "connection.json")
	connection, err := writeNewConnection(connectionFile)
	if err != nil {
		return "", err
	}

	var messages bytes.Buffer
	process := kernelCommand(spec, connectionFile).command(ctx)
	process.Stderr = &messages
	process.WaitDelay = time.Second
	if err := process.Start(); err != nil {
		return "", fmt.Errorf("the kernel does not start: %w", err)
	}
	ended := make(chan struct{})
	go func() {
		_ = process.Wait() // what it printed says more than its status
		cancel()           // a kernel that has died is not waited for
		close(ended)
	}()

	value, err := evaluate(ctx, connection, expression)
	cancel() // which ends the kernel
	<-ended
	if err != nil {
		return "", fmt.Errorf("the kernel did not answer on %s. %s", connection.IP, bytes.TrimSpace(messages.Bytes()))
	}
	return value, nil
}

func writeNewConnection(path string) (wire.Connection, error) {
	connection, err := wire.NewConnection()
	if err != nil {
		return connection, err
	}
	text, _ := json.Marshal(connection) // strings and numbers always encode
	return connection, os.WriteFile(path, text, 0o600)
}

func kernelCommand(spec kernel.Spec, connectionFile string) commandLine {
	command := commandLine{spec.Argv[0]}
	for _, arg := range spec.Argv[1:] {
		command = append(command, strings.ReplaceAll(arg, "{connection_file}", connectionFile))
	}
	return command
}

// evaluate sends a "user expression" with an empty cell. Its value comes in the
// reply, whereas a cell's own would be published on another socket.
func evaluate(ctx context.Context, connection wire.Connection, expression string) (string, error) {
	request := map[string]any{
		"code":             "",
		"user_expressions": map[string]string{"x": expression},
	}
	var reply struct {
		Expressions map[string]struct{ Data map[string]string } `json:"user_expressions"`
	}
	err := wire.Ask(ctx, connection, "execute_request", request, &reply)
	return reply.Expressions["x"].Data["text/plain"], err
}
