package ir

import "github.com/warpbook/warpbook/gpumodel/cuda/internal/token"

// Storage is where a variable lives.
type Storage uint8

// The kinds of storage.
const (
	Local         Storage = iota // in a call's frame, or in a register
	Static                       // in the host's memory, for the whole run
	Literal                      // a string or a constant, which both host and device can read
	Device                       // __device__
	Managed                      // __managed__
	Constant                     // __constant__
	Shared                       // __shared__
	DynamicShared                // extern __shared__, whose size the launch gives
)

// IsShared reports whether each block has its own copy of such a variable.
func (s Storage) IsShared() bool { return s == Shared || s == DynamicShared }

// IsDeviceGlobal reports whether such a variable is on the device for the whole run.
func (s Storage) IsDeviceGlobal() bool { return s == Device || s == Managed || s == Constant }

// Var is a variable, a parameter or a temporary.
type Var struct {
	Name string // as messages call it
	// Key tells a variable that is not Local from all others. It is the same in the host's and the device's
	// compilation of one source.
	Key     string
	Type    *Type     // a Reference is stored as a pointer
	Pos     token.Pos // of its declaration
	Storage Storage
	// Initial is the first bytes of a variable that is not Local; the rest are zero. It may be longer than the
	// variable.
	Initial []byte

	IsTemporary  bool // it has no name in the source
	IsImplied    bool // a range-based for needs it, and it only borrows its name
	AddressTaken bool // some Address names it
	Reassigned   bool // it is assigned after its declaration
}

// InRegister reports whether the variable needs no memory.
func (v *Var) InRegister() bool {
	return v.Storage == Local && !v.AddressTaken && !v.Type.Kind.IsAggregate()
}

// Func is a function.
type Func struct {
	Name string // as messages call it
	// Key tells it from its overloads. It is the same in the host's and the device's compilation of one source.
	Key    string
	Number uint64    // the value of a pointer to it
	Type   *Type     // as it was declared
	Pos    token.Pos // of its name

	Host       bool // host code may call it
	Device     bool // device code may call it
	Kernel     bool // it is __global__
	NoThrow    bool // an exception that would leave it ends the program
	MaxThreads int  // from __launch_bounds__, or 0

	// Params are scalars: the address of a struct result if there is one, "this" if there is one, and then those
	// that were declared, with each struct as the address of the caller's copy.
	Params []*Var
	Locals []*Var // all its other Local variables, from every block
	// Body is a Block. It is nil for a function that is never used, and for one of the library's that the back ends
	// carry out themselves.
	Body *Stmt
}

// Program is a whole translation unit.
type Program struct {
	Funcs []*Func // in the order of their Numbers, which start at 1
	// Refusal is about the first piece of the source that was left out because the simulator cannot run it, or nil.
	Refusal *token.Error

	// Catches says that the program has a try. Without one, an exception ends it at once, and nothing is destroyed.
	Catches bool

	// A run calls these four on the host, in this order.
	InitDevice  *Func // gives the device's variables their first values
	InitHost    *Func // gives the host's variables theirs
	Main        *Func // nil if there is none
	DestroyHost *Func // destroys one of the host's variables in each call
}

// Func returns the function that a pointer holds, or nil.
func (p *Program) Func(number uint64) *Func {
	if number == 0 || number > uint64(len(p.Funcs)) {
		return nil
	}
	return p.Funcs[number-1]
}
