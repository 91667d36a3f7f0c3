package main

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/earlyports"
	"github.com/warpbook/warpbook/kernel/wire"
)

// listPortsVariable, if it is set, has TestMain call listEarlyPorts in place of main.
const listPortsVariable = "WARPBOOK_TEST_LIST_PORTS"

// listEarlyPorts prints the ports of a connection file that were opened before main.
func listEarlyPorts(connectionFile string) {
	c, err := wire.ReadConnection(connectionFile)
	if err != nil {
		panic(err)
	}
	for _, port := range portsOf(c) {
		if earlyports.Socket(port) != nil {
			fmt.Println(port)
		}
	}
}

func portsOf(c wire.Connection) []int {
	return []int{c.Shell, c.Control, c.IOPub, c.Stdin, c.Heartbeat}
}

func TestOnlyTheKernelCommandOpensItsPortsEarly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("ports are opened early only on Unix")
	}
	connection, err := wire.NewConnection()
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(connection)
	if err != nil {
		t.Fatal(err)
	}
	d := newDesk(t)
	d.write("connection.json", string(text), 0o600)
	t.Setenv(listPortsVariable, "1")

	if opened, _ := d.warpbook(0, "run", "connection.json"); opened != "" {
		t.Errorf("another command opened these ports:\n%s", opened)
	}

	withMore, _ := d.warpbook(0, "kernel", "connection.json", "script.go")
	if got, want := fmt.Sprint(strings.Fields(withMore)), fmt.Sprint(portsOf(connection)); got != want {
		t.Errorf("with a front end's argument, opened the ports %s, want %s", got, want)
	}

	t.Setenv("GODEBUG", "inittrace=1") // which logs each package as it is initialised
	opened, trace := d.warpbook(0, "kernel", "connection.json")
	if got, want := fmt.Sprint(strings.Fields(opened)), fmt.Sprint(portsOf(connection)); got != want {
		t.Errorf("opened the ports %s, want %s", got, want)
	}
	_, later, _ := strings.Cut(trace, "/quickstart @")
	for _, slow := range []string{"net/http", "go/types", "gonum.org/v1/plot"} {
		if !strings.Contains(later, "init "+slow+" @") {
			t.Errorf("the ports were not opened before %s was initialised:\n%s", slow, trace)
		}
	}
}
