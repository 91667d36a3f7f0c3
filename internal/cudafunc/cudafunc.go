// Package cudafunc is the plain data in which the grader asks the CUDA C compiler for
// one function of a student's code, and gets its calls back. It lies here because
// both sides must name these types, and users have no need of them.
package cudafunc

// File is a source file, or a cell of a notebook.
type File struct {
	Name string // as messages call it
	Text string
}

// Source is where to look for a function and for what it needs.
type Source struct {
	File
	// Earlier are the cells before it, in order. They lend what it uses and does not declare.
	Earlier []File
	// Headers are the files that it may include.
	Headers []File
}

// Type is a type of a heading, as C spells it.
type Type string

// The types.
const (
	Void    Type = "void"
	Int     Type = "int"
	Bool    Type = "bool"
	Dim3    Type = "dim3"
	Float   Type = "float"
	Double  Type = "double"
	Floats  Type = "float *"
	Doubles Type = "double *"
	Ints    Type = "int *"
	Bytes   Type = "unsigned char *"
)

// Param is a parameter of a heading.
type Param struct {
	Name string
	Type Type
	// IsResult says that it is a reference, which the function must assign.
	IsResult bool
	// Spelling is the type as a starter has it, such as "const float *". It may be empty.
	Spelling string
}

// Side is where a function must be able to run.
type Side int

// The sides.
const (
	Either Side = iota // it is a function of numbers alone
	Device             // it depends on its thread
	Kernel
)

// Heading is the function that is asked for.
type Heading struct {
	Name   string
	Side   Side
	Result Type
	Params []Param
	// Visits names the functions of one int that the check supplies.
	Visits []string
	// Constants are what the check fills before it launches a kernel.
	Constants []Constant
}

// Definition is a function as it was found.
type Definition struct {
	Line int
	// Code is the tokens of the function and of its helpers. Layout and comments do not change it.
	Code string
	// Untouched says that its body is a starter's: empty, or a return of zeros.
	Untouched bool
}

// HeadingError says that a function cannot be called as its Heading asks.
type HeadingError struct {
	Declared string // its own heading
	Reason   string // the first difference, as a clause; it may be empty
}

func (e *HeadingError) Error() string { return e.Declared + ": " + e.Reason }

// CallError says why a call gave no result.
type CallError struct {
	Cause   Cause
	Message string
	Call    int // its place among the calls that were asked for
}

func (e *CallError) Error() string { return e.Message }

// Cause is a class of [CallError].
type Cause int

// The causes.
const (
	Fault         Cause = iota // such as an index out of bounds
	Refused                    // the simulator cannot compile it for the side on which it must run
	Unset                      // it used a value that nothing had set
	Endless                    // it ran out of steps
	TooManyVisits              // it reached the limit on visits
)
