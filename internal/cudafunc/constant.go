package cudafunc

import (
	"fmt"
	"strings"
)

// Constant is a variable in constant memory, which the check fills before it launches a kernel.
type Constant struct {
	Name    string
	Type    Type  // of a buffer with the same elements
	Lengths []int // along each axis; none if it is no array
}

// Len returns how many elements it has.
func (c Constant) Len() int {
	elements := 1
	for _, length := range c.Lengths {
		elements *= length
	}
	return elements
}

// String returns its declaration.
func (c Constant) String() string {
	declaration := "__constant__ " + strings.TrimSuffix(string(c.Type), "*") + c.Name
	for _, length := range c.Lengths {
		declaration += fmt.Sprintf("[%d]", length)
	}
	return declaration + ";"
}

// Filling is the bytes for a [Constant]. It may stand among the arguments of an answer's launch.
type Filling struct {
	Name string
	Data []byte
}
