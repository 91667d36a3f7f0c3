package effort

import (
	"math/bits"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// A price is what one operation costs. The figures are rounded from loops of each kind on an H100.
type price struct {
	instructions float64 // turns of a scheduler; for doubles, instructions of that kind
	latency      float64 // cycles until its result is ready
	// branches says that it has a slow path for rare operands, across which the compiler moves nothing.
	branches bool
}

var (
	free   = price{}
	simple = price{instructions: 1, latency: 4}
	wide   = price{instructions: 2, latency: 8} // on integers of 64 bits, or to halve one with a sign

	// The special function unit, which also converts numbers, takes four lanes a cycle.
	special = price{instructions: 8, latency: 20}

	root             = price{instructions: 16, latency: 50, branches: true} // also a division of floats
	exponential      = price{instructions: 16, latency: 40}
	function         = price{instructions: 36, latency: 90, branches: true} // such as sin or log
	power            = price{instructions: 90, latency: 200, branches: true}
	divisionByNumber = price{instructions: 8, latency: 24} // of an integer by a constant
	division         = price{instructions: 24, latency: 70}
	wideDivision     = price{instructions: 100, latency: 300, branches: true}

	acrossLanes = price{instructions: 4, latency: 25} // a shuffle or a vote
	sharedLoad  = price{latency: 30}                  // The instructions that access memory are counted as they run.
	branch      = price{instructions: 2, latency: 20, branches: true}
	barrier     = price{instructions: 2, latency: 30, branches: true}

	// A thread's own array is in memory, and not in registers, if an index is not constant.
	localLoad  = price{instructions: 4, latency: 35}
	localStore = price{instructions: 16}
)

func priceOfArithmetic(e *ir.Expr, byConstant bool) price {
	kind := e.Args[0].Type.Kind
	divisor := e.Args[1]
	switch {
	case e.Op != ir.Div && e.Op != ir.Rem:
		return simple
	case kind.IsFloat() && divisor.Op == ir.Const && isPowerOfTwo(divisor.Value, kind):
		return simple
	case kind.IsFloat():
		return root
	case divisor.Op == ir.Const && bits.OnesCount64(divisor.Value) == 1 && kind.IsSigned():
		return wide
	case divisor.Op == ir.Const && bits.OnesCount64(divisor.Value) == 1:
		return simple
	case byConstant:
		return divisionByNumber
	case kind.Size() > ir.Int.Size() && kind != ir.ULong: // A size_t mostly fits in 32 bits, which takes a short cut.
		return wideDivision
	}
	return division
}

// isPowerOfTwo is for the bits of a float or a double.
func isPowerOfTwo(x uint64, kind ir.Kind) bool {
	const floatFraction, doubleFraction = 23, 52
	if kind == ir.Float {
		return bits.TrailingZeros64(x) >= floatFraction
	}
	return bits.TrailingZeros64(x) >= doubleFraction
}

func priceOfConversion(from, to ir.Kind) price {
	switch {
	case from == to || !from.IsFloat() && !to.IsFloat():
		return free
	case !from.IsFloat() && to == ir.Float:
		return simple
	}
	return special
}

var functionPrices = sync.OnceValue(func() map[string]price {
	prices := map[string]price{}
	for cost, names := range map[price]string{
		simple:      "min max abs fabs fmin fmax fma copysign saturate mul24 umul24 mulhi umulhi fadd fsub fmul",
		special:     "rsqrt frsqrt exp2 floor ceil trunc rint round nearbyint lrint popc clz ffs brev",
		root:        "sqrt",
		exponential: "exp exp10 tanh",
		power:       "pow erfc erfinv erfcinv normcdf normcdfinv lgamma tgamma",
	} {
		for name := range strings.FieldsSeq(names) {
			prices[name] = cost
			prices[name+"f"] = cost
		}
	}
	return prices
})

// isFastFunction reports whether a function is one such as __sinf, which the library spells out with the slow one.
func isFastFunction(f *ir.Func) bool {
	isOnFloats := f.Type.Result.Kind == ir.Float && (strings.HasSuffix(f.Name, "f") || f.Name == "__frsqrt_rn")
	return !f.Pos.InProgram() && strings.HasPrefix(f.Name, "__") && isOnFloats
}

// priceOfFunction is for one of the library's that is not read, and is neither a barrier nor an atomic.
func priceOfFunction(name string) price {
	bare, isIntrinsic := strings.CutPrefix(name, "__")
	bare, _, _ = strings.Cut(bare, "_r") // as in __fadd_rn
	listed, isListed := functionPrices()[bare]
	switch {
	case strings.HasSuffix(name, "_sync") || strings.HasPrefix(bare, "shfl"):
		return acrossLanes
	case isListed && (!isIntrinsic || listed == simple):
		return listed
	case isIntrinsic && (isListed || strings.HasSuffix(name, "f")): // as in __sinf
		return special
	case isIntrinsic:
		return simple
	}
	return function
}
