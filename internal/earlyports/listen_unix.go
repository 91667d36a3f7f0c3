//go:build unix

package earlyports

import (
	"os"
	"syscall"
)

// listen returns a socket that listens on a port of loopback, or nil if it cannot.
func listen(port int) *os.File {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil
	}
	syscall.CloseOnExec(socket)
	if err := bindAndListen(socket, port); err != nil {
		_ = syscall.Close(socket)
		return nil
	}
	return os.NewFile(uintptr(socket), "socket")
}

func bindAndListen(socket, port int) error {
	// A kernel that is restarted gets the same ports, which the system may still be holding.
	if err := syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1); err != nil {
		return err
	}
	address := &syscall.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}}
	if err := syscall.Bind(socket, address); err != nil {
		return err
	}
	return syscall.Listen(socket, syscall.SOMAXCONN)
}
