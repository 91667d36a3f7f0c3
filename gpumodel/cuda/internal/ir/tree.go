package ir

import "github.com/warpbook/warpbook/gpumodel/cuda/internal/token"

// Op is what an expression does.
type Op uint8

// The operations. A scalar is held in 64 bits: an integer extended by its sign,
// a float as its bits.
const (
	Const    Op = iota // Value
	Variable           // Var
	Address            // of Var
	Deref              // *Args[0]
	Offset             // the pointer Args[0], moved by Args[1] times Value bytes
	Assign             // Args[0] = Args[1]
	Declare            // an Assign that begins the life of a Variable
	Copy               // an Object from the address Args[1] to Args[0]
	Zero               // an Object at the address Args[0]
	Convert            // Args[0] to Type
	Negate
	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Shl
	Shr
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	AndAlso
	OrElse
	Choose      // Args[0] ? Args[1] : Args[2]
	Sequence    // all of Args, giving the last
	Do          // Stmt
	Call        // Func with Args
	CallPointer // the function numbered Args[0], with the rest
	Launch      // Args: the kernel's number, the addresses of grid and block, shared bytes, the kernel's own
	Index       // Value is 3*(threadIdx, blockIdx, blockDim, gridDim) + axis

	// These do not outlive the parser.

	Make      // a new struct, which Args[1] builds at the address Args[0], a Slot
	Slot      // an address to be filled in
	List      // { Args }
	Overloads // a function's name, numbered by Value
	Unknown   // depends on a template's parameters
)

// Operators gives the binary operators by their spelling. A higher precedence
// binds tighter.
var Operators = map[string]struct {
	Op         Op
	Precedence int
}{
	"||": {OrElse, 1}, "&&": {AndAlso, 2}, "|": {Or, 3}, "^": {Xor, 4}, "&": {And, 5}, "==": {Eq, 6}, "!=": {Ne, 6},
	"<": {Lt, 7}, "<=": {Le, 7}, ">": {Gt, 7}, ">=": {Ge, 7}, "<<": {Shl, 8}, ">>": {Shr, 8},
	"+": {Add, 9}, "-": {Sub, 9}, "*": {Mul, 10}, "/": {Div, 10}, "%": {Rem, 10},
}

// IsComparison reports whether op compares two operands of one type.
func (op Op) IsComparison() bool { return Eq <= op && op <= Ge }

// Expr is an expression.
type Expr struct {
	Op Op
	// InOrder says that a call's arguments are evaluated from the left. Otherwise
	// host code takes them from the right, as g++ does.
	InOrder bool
	Expires bool // the object is a temporary, or was given to std::move
	Type    *Type
	Pos     token.Pos
	Args    []*Expr
	Value   uint64
	Var     *Var
	Func    *Func
	Object  *Type
	Stmt    *Stmt
}

// Pure reports whether e changes nothing and calls nothing.
func (e *Expr) Pure() bool {
	if Assign <= e.Op && e.Op <= Zero || e.Op >= Do && e.Op != Index {
		return false
	}
	for _, arg := range e.Args {
		if !arg.Pure() {
			return false
		}
	}
	return true
}

// StmtKind is a class of statement.
type StmtKind uint8

// The statements.
const (
	Eval   StmtKind = iota // Expr
	Block                  // List, and then Cleanup however it is left
	If                     // Expr, Body, Else
	Loop                   // while Expr, if any: Body, then Step
	Switch                 // on Expr, to a Label in the Block Body
	Break
	Continue
	Return // Expr, if any
	Goto   // Target, a Label in a Block around it
	Label
)

// Stmt is a statement.
type Stmt struct {
	Kind       StmtKind
	TestLast   bool // a do loop
	Pos        token.Pos
	Expr, Step *Expr
	Body, Else *Stmt
	List       []*Stmt
	Cleanup    []*Expr
	Target     *Stmt // also a Switch's default
	Cases      map[uint64]*Stmt
}

// Storage is where a variable lives.
type Storage uint8

// The kinds of storage.
const (
	Local   Storage = iota
	Static          // in the host's memory
	Literal         // text that both sides can read
	Device
	Managed
	Constant
	Shared
	DynamicShared
)

// Var is a variable, a parameter or a temporary.
type Var struct {
	Name    string
	Key     string // tells a variable that is not Local from all others
	Type    *Type
	Pos     token.Pos
	Storage Storage
	Escapes bool   // its address is taken
	Changes bool   // it is assigned after its declaration
	Text    []byte // of a Literal
}

// InRegister reports whether the variable needs no memory.
func (v *Var) InRegister() bool {
	return v.Storage == Local && !v.Escapes && v.Type.Kind != Array && v.Type.Kind != Struct
}

// Func is a function. One of the library's that has no Body is built in.
type Func struct {
	Name                 string
	Key                  string // tells it from its overloads
	Number               uint64 // the value of a pointer to it
	Type                 *Type
	Pos                  token.Pos
	Host, Device, Kernel bool
	MaxThreads           int // from __launch_bounds__
	// Params are scalars: the address of a struct result, this, and then those
	// declared, with each struct as the address of the caller's copy.
	Params []*Var
	Locals []*Var
	Body   *Stmt
}

// Program is a whole translation unit.
type Program struct {
	Funcs   []*Func // by Number, from 1
	Globals []*Var  // all but Local ones
	// Prepare gives device variables their first values, and Start the host's.
	Prepare, Start *Func
	Finish         *Func // destroys the host's variables
	Main           *Func // nil if there is none
}

// Func returns the function that a pointer holds, or nil.
func (p *Program) Func(number uint64) *Func {
	if number-1 >= uint64(len(p.Funcs)) {
		return nil
	}
	return p.Funcs[number-1]
}
