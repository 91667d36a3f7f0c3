package kernel_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/kernel/wire"
)

// Started as "PROGRAM kernel FILE", this binary stands for another program that
// imports package kernel, and has a command of that name for reasons of its own.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "kernel" {
		fmt.Print("ports in use: ", portsInUse(os.Args[2]))
		return
	}
	os.Exit(m.Run())
}

// portsInUse returns the ports of a connection file on which this process cannot listen.
func portsInUse(connectionFile string) []int {
	c, err := wire.ReadConnection(connectionFile)
	if err != nil {
		panic(err)
	}
	ports := []int{c.Shell, c.Control, c.IOPub, c.Stdin, c.Heartbeat}
	return slices.DeleteFunc(ports, func(port int) bool {
		listener, err := net.Listen("tcp", net.JoinHostPort(c.IP, fmt.Sprint(port)))
		if err != nil {
			return false
		}
		_ = listener.Close()
		return true
	})
}

func newConnectionFile(t *testing.T) (wire.Connection, string) {
	t.Helper()
	connection, err := wire.NewConnection()
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(connection)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "connection.json")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return connection, path
}

func TestImportingTheKernelOpensNoPort(t *testing.T) {
	_, file := newConnectionFile(t)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command(self, "kernel", file).CombinedOutput()
	if err != nil || string(output) != "ports in use: []" {
		t.Errorf("got %q, %v", output, err)
	}
}

func TestAnotherProgramCanServe(t *testing.T) {
	connection, file := newConnectionFile(t)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() {
		err := kernel.Serve(ctx, file)
		stop() // so that a kernel which cannot start is not waited for
		served <- err
	}()

	var info struct {
		Protocol string `json:"protocol_version"`
	}
	askErr := wire.Ask(ctx, connection, "kernel_info_request", struct{}{}, &info)
	stop()
	if err := <-served; err != nil {
		t.Fatal(err)
	}
	if askErr != nil || info.Protocol != wire.Version {
		t.Errorf("the kernel speaks protocol %q, and its headers say %q (%v)", info.Protocol, wire.Version, askErr)
	}
}
