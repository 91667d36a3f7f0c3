package ir

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// Op is what an expression does.
type Op uint8

// The operations. The operands of an arithmetic operation or a comparison have been converted to one type, except
// that the count of a shift keeps its own.
const (
	Invalid Op = iota // the zero Op, which no finished program holds

	Const        // Value
	Unset        // 0, which counts as no value: the first of Var, or the result of Func if that runs off its end
	Variable     // Var
	Address      // &Var
	Deref        // *Args[0]
	Offset       // the pointer Args[0], moved by Args[1] times Scale bytes
	BuiltinIndex // the Axis of Vector, such as threadIdx.x

	Assign  // Args[0] = Args[1]
	Declare // an Assign that begins the life of a Variable
	Copy    // copies an Object to the address Args[0] from the address Args[1]
	Zero    // clears an Object at the address Args[0]
	Forget  // makes an Object at the address Args[0] count as holding no value; it is Var, or the result of Func

	Convert // Args[0], converted to Type
	Negate  // -Args[0]
	AsSet   // Args[0], which counts as set even if it is not, as the rest of a bit-field's byte must

	Add // Args[0] + Args[1]
	Sub // Args[0] - Args[1]
	Mul // Args[0] * Args[1]
	Div // Args[0] / Args[1]
	Rem // Args[0] % Args[1]
	And // Args[0] & Args[1]
	Or  // Args[0] | Args[1]
	Xor // Args[0] ^ Args[1]
	Shl // Args[0] << Args[1]
	Shr // Args[0] >> Args[1]

	Eq // Args[0] == Args[1]
	Ne // Args[0] != Args[1]
	Lt // Args[0] < Args[1]
	Le // Args[0] <= Args[1]
	Gt // Args[0] > Args[1]
	Ge // Args[0] >= Args[1]

	AndAlso     // Args[0] && Args[1]
	OrElse      // Args[0] || Args[1]
	Conditional // Args[0] ? Args[1] : Args[2]
	Sequence    // evaluates all of Args in order, and gives the last
	Statement   // runs Stmt, and gives nothing

	Call        // calls Func with Args
	CallPointer // calls the function whose Number is Args[0], with the rest of Args
	// Launch starts a kernel. Its Args are the kernel's Number, the addresses of the grid's and the block's dim3,
	// the bytes of dynamic shared memory, the stream, and then the kernel's own arguments.
	Launch

	// Throw throws the object at the address Args[0], as Thrown describes it. With no Args, it throws again the one
	// that is being handled.
	Throw
	// OnThrow stands directly in a Sequence or a Block. If an exception leaves the rest of that, Undo is evaluated.
	OnThrow
)

// IsArithmetic reports whether op computes a number from two others: it is one of + - * / % & | ^ << >>.
func (op Op) IsArithmetic() bool {
	switch op {
	case Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr:
		return true
	}
	return false
}

// IsComparison reports whether op is one of == != < <= > >=.
func (op Op) IsComparison() bool { return op == Eq || op == Ne || op.IsOrdering() }

// IsOrdering reports whether op is one of < <= > >=.
func (op Op) IsOrdering() bool { return op == Lt || op == Le || op == Gt || op == Ge }

// Vector is one of the built-in variables that tell a thread where it is.
type Vector uint8

// The built-in vectors.
const (
	ThreadIdx Vector = iota
	BlockIdx
	BlockDim
	GridDim
)

// Expr is an expression. Its value is a scalar, held in 64 bits: an integer extended by its sign, a float as its
// bits, a pointer as an address, and a pointer to a function as the function's Number.
//
// One Expr may appear at several places in a tree. The fields after Args belong to the operations that they name.
type Expr struct {
	Op   Op
	Type *Type     // of the result
	Pos  token.Pos // where a fault in it is reported
	Args []*Expr   // the operands

	Value  uint64  // Const: the constant
	Scale  int64   // Offset: the bytes that one step moves, negative to move backwards
	Var    *Var    // Variable, Address, Unset and Forget: the variable
	Func   *Func   // Call: the function called; Unset and Forget: the function, if there is no Var
	Object *Type   // Copy, Zero and Forget: the type of the object; Const: one whose sizeof is in it
	Stmt   *Stmt   // Statement: the statement
	Vector Vector  // BuiltinIndex: which vector is read
	Axis   uint8   // BuiltinIndex: 0 for x, 1 for y and 2 for z
	Thrown *Thrown // Throw: what it throws
	Undo   *Expr   // OnThrow: the step that destroys what has been built so far

	// FromLeft is how many of a Call's first arguments are evaluated first, from the left. Host code takes the others
	// from the right, as g++ does.
	FromLeft int
}

// EvaluationOrder returns the indices of some arguments in the order in which host code evaluates them: so many from
// the left, and then the rest from the right, which is what g++ does wherever C++ lets it choose.
func EvaluationOrder(count, fromLeft int) []int {
	order := make([]int, count)
	for i := range order {
		order[i] = i
	}
	slices.Reverse(order[fromLeft:])
	return order
}

// Thrown describes the object of an exception.
type Thrown struct {
	Type    *Type
	Discard *Func // destroys and frees it, given its address
	What    *Func // gives the text of a std::exception, given the same address; nil for any other object
}

// IsRegister reports whether e is a variable that needs no memory.
func (e *Expr) IsRegister() bool { return e.Op == Variable && e.Var.InRegister() }

// Pure reports whether e changes nothing and calls nothing.
func (e *Expr) Pure() bool {
	switch e.Op {
	case Invalid, Assign, Declare, Copy, Zero, Forget, Statement, Call, CallPointer, Launch, Throw, OnThrow:
		return false
	}
	for _, arg := range e.Args {
		if !arg.Pure() {
			return false
		}
	}
	return true
}

// IsWrittenLike reports whether two expressions are the same, apart from the functions that they call.
func (e *Expr) IsWrittenLike(other *Expr) bool {
	alike := e.Op == other.Op && e.Type.Kind == other.Type.Kind && e.Var == other.Var && e.Value == other.Value &&
		e.Scale == other.Scale && e.Vector == other.Vector && e.Axis == other.Axis
	return alike && slices.EqualFunc(e.Args, other.Args, (*Expr).IsWrittenLike)
}

// StmtKind is a class of statement.
type StmtKind uint8

// The statements.
const (
	Eval     StmtKind = iota // evaluates Expr
	Block                    // runs List, and then Cleanup however it is left
	If                       // runs Body if Expr holds, and otherwise Else
	Loop                     // runs Body and then Step, for as long as Expr holds
	Switch                   // enters the Block Body at the Label that Expr chooses
	Break                    // leaves the innermost Loop or Switch
	Continue                 // goes on to the Step of the innermost Loop
	Return                   // leaves the function, with the value of Expr
	Goto                     // jumps to Target
	Label                    // marks a place in the List of a Block
	Try                      // runs Body, and then the first Catch of List that suits an exception from it
	// Catch runs Body. Expr is the Variable that gets the exception's address, or its value if Caught is a pointer.
	Catch
)

// Stmt is a statement. The fields after Pos belong to the kinds that they name.
type Stmt struct {
	Kind StmtKind
	Pos  token.Pos

	Expr *Expr // Eval, If, Loop, Switch and Return: what it evaluates; a Loop or a Return may have none
	Body *Stmt // If, Loop and Switch: the statement that it controls
	Else *Stmt // If: the other branch, or nil

	Step     *Expr // Loop: the third part of a for, or nil
	TestLast bool  // Loop: it is a do loop, whose first turn has no test

	List    []*Stmt // Block: its statements
	Cleanup []*Expr // Block: what destroys its variables, in the order of running

	Cases   map[uint64]*Stmt // Switch: the Label for each value
	Default *Stmt            // Switch: the Label for all other values, or nil

	Target *Stmt // Goto: a Label, in a Block around the Goto

	Caught *Type // Catch: the type that it takes, or nil for any
}
