//go:build unix

package early

import (
	"os"
	"syscall"
)

// listen does without package net, which is initialised too late.
func listen(port int) *os.File {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil
	}
	syscall.CloseOnExec(socket)
	if syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1) != nil ||
		syscall.Bind(socket, &syscall.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}}) != nil ||
		syscall.Listen(socket, syscall.SOMAXCONN) != nil {
		_ = syscall.Close(socket)
		return nil
	}
	return os.NewFile(uintptr(socket), "socket")
}
