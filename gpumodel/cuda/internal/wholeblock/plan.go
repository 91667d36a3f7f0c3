package wholeblock

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A Plan is what package warp decided when it compiled the same code. Following it keeps the two paths alike, down to
// the last bit of a sum and the line that a count goes to. Code that the plan does not cover is left to package warp.
type Plan struct {
	Space *memory.Space
	// Line returns the counts for a position's line, or nil for a position in the library.
	Line func(token.Pos) *tally.Counts
	// Statement returns the counts for a statement, or nil for one that is not counted.
	Statement func(*ir.Stmt) *tally.Statement
	// Address returns where a variable that is not local lies.
	Address func(*ir.Var) uint64
	// ElseFirst reports whether an if runs its else before its other branch.
	ElseFirst func(*ir.Stmt) bool
	// MayWait reports whether a loop might be waiting for another thread.
	MayWait func(*ir.Stmt) bool

	Accesses   Notes[Access, Place]
	Calls      Notes[*ir.Expr, Place] // of functions that have a body, and of barriers
	Intrinsics Notes[*ir.Expr, *Intrinsic]
	Fusions    Notes[*ir.Expr, Fusion]
	// Factored holds the variables whose factors a [Fusion] uses.
	Factored Notes[*ir.Var, bool]
}

// Notes holds one decision for each part of a tree. Its zero value is empty.
type Notes[K, V comparable] struct {
	decisions map[K]V
	disputed  map[K]bool // those that stand at several places in the tree, and were decided differently
}

// Add notes a decision.
func (n *Notes[K, V]) Add(key K, decision V) {
	if n.decisions == nil {
		n.decisions = map[K]V{}
		n.disputed = map[K]bool{}
	}
	if earlier, found := n.decisions[key]; found && earlier != decision {
		n.disputed[key] = true
	}
	n.decisions[key] = decision
}

func (n *Notes[K, V]) get(key K) (decision V, ok bool) {
	decision, ok = n.decisions[key]
	return decision, ok && !n.disputed[key]
}

// An Access names what a load, an assignment, a copy or an atomic does to memory.
type Access struct {
	Expr *ir.Expr
	Op   engine.Op
}

// A Place is where an access, a call or a barrier is in the source.
type Place struct {
	Line   *tally.Counts // nil in the library
	Site   *engine.Site  // likewise
	Size   int           // of an access, in bytes
	Form   engine.Form   // of an access
	Manner engine.Manner // of an access; it is 0, or Observes for an atomic whose result is used
}

// An Intrinsic is a library function with no body. One of its functions is set.
type Intrinsic struct {
	Math arith.Function
	// Update is an atomic. It gives the new value from the old one and the operand.
	Update arith.Function
	Adds   bool // Update is a plain sum.
	// Shuffle gives the lane from which a lane reads. It reports false for arguments that deserve a word.
	Shuffle func(lane, n, width int) (from int, ok bool)
	FLOPs   int // for each thread
}

// A Fusion is a sum that is computed as one multiply-add. Its Product is nil for any other floating sum.
type Fusion struct {
	Product      *ir.Expr // a Mul, or a variable that was declared as one
	Addend       *ir.Expr
	ProductFirst bool
	// ProductSign and AddendSign are each a sign bit or 0, to be XORed in.
	ProductSign, AddendSign uint64
	FLOPs                   int
}
