// Package language lets a text be written once for the course's two languages. Where the words differ, it has both,
// with Go's first:
//
//	Keep {{`t.SyncThreads()`|`__syncthreads()`}} outside each `if`.
//
// Either side may be empty, and Go's may not have a bar in it.
package language

import "github.com/warpbook/warpbook/internal/lazy"

// Language is one of the course's, as flags and files name it.
type Language string

// The languages.
const (
	Go   Language = "go"
	CUDA Language = "cuda"
)

var choice = lazy.Pattern(`(?s)\{\{([^|]*?)\|(.*?)\}\}`)

// Words returns a text with the language's side of each choice.
func (l Language) Words(text string) string {
	if l == CUDA {
		return choice().ReplaceAllString(text, "${2}")
	}
	return choice().ReplaceAllString(text, "${1}")
}
