// Package notebooks is the course: an index, 00-…, and the lessons from 01.
// They are the students' copies, with no solutions and no outputs.
//
// Both languages' notebooks are made from the Markdown in the folder lessons. Edit that, and run go generate.
package notebooks

import (
	"embed"
	"io/fs"
)

//go:generate go run ./internal/generate

// FS holds the notebooks of the course in Go, named NN-name.ipynb. A lesson that continues another has a letter
// after its number.
//
//go:embed *.ipynb
var FS embed.FS

//go:embed cuda/*.ipynb
var inCUDA embed.FS

// CUDA returns the same notebooks for the course in CUDA C.
func CUDA() fs.FS {
	course, _ := fs.Sub(inCUDA, "cuda") // It fails only for a name that is not valid.
	return course
}
