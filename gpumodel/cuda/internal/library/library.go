// Package library is the built-in headers: the parts of the C and C++ libraries and of the CUDA runtime that a first
// course uses, written in the subset of C++ that the simulator runs. A function without a body is carried out in Go.
// The file headers/all.h lists the headers and their conventions.
//
// All of the library is visible to every program, in a scope around the program's own. So including a standard header
// reads nothing: [Has] only says whether the name is one to accept.
package library

import (
	"embed"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/preprocess"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

//go:embed headers
var headers embed.FS

// Load returns the library's tokens and macros. They are made once and shared, so they must not be changed.
var Load = sync.OnceValues(func() ([]token.Token, preprocess.Macros) {
	all, err := readHeader("all.h", true)
	if err != nil {
		panic(err)
	}
	return preprocess.Run(all, nil, readHeader)
})

func readHeader(name string, _ bool) (*token.File, error) {
	text, err := headers.ReadFile("headers/" + name)
	return &token.File{Name: name, Text: string(text), Library: true}, err
}

// Sides says who may call a header's functions, which its name tells.
func Sides(header *token.File) (host, device bool) {
	hostOnly := strings.HasPrefix(header.Name, "host_")
	deviceOnly := strings.HasPrefix(header.Name, "device_")
	return !deviceOnly, !hostOnly
}
