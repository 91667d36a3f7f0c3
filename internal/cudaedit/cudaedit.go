// Package cudaedit is how a notebook's kernel asks the CUDA C compiler about the names in code that is being typed. It
// lies here because both sides must name these types, and users have no need of them.
package cudaedit

// A Completion is something that could end the word before the cursor.
type Completion struct {
	Text string
	Kind string // such as "function" or "variable", which an editor shows beside it
}

// An Editor answers for code that need not compile. Its offsets are in bytes.
type Editor interface {
	// Complete returns what could end the word before offset, and where that word starts.
	Complete(source string, offset int) (matches []Completion, start int)
	// Inspect describes the name at offset, or else the function whose brackets hold it. It returns "" for neither.
	Inspect(source string, offset int) string
}

// Simulator knows the simulator's library. Package cuda sets it once, as that package is initialised.
var Simulator Editor
