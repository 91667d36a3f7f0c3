package arith

import (
	"math"
	"math/big"
	"math/bits"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// Function is a built-in function of up to three scalars, with no other effect.
type Function func(a, b, c uint64) uint64

var ofOne = map[string]func(float64) float64{
	"sqrt": math.Sqrt, "cbrt": math.Cbrt, "exp": math.Exp, "exp2": math.Exp2, "expm1": math.Expm1,
	"log": math.Log, "log2": log2, "log10": log10, "log1p": math.Log1p, "logb": math.Logb,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	"erf": math.Erf, "erfc": math.Erfc, "erfinv": math.Erfinv, "tgamma": math.Gamma, "fabs": math.Abs, "abs": math.Abs,
	"floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "trunc": math.Trunc, "rint": math.RoundToEven, "nearbyint": math.RoundToEven,
	"rsqrt":   func(x float64) float64 { return 1 / math.Sqrt(x) },
	"exp10":   func(x float64) float64 { return pow(10, x) },
	"lgamma":  func(x float64) float64 { y, _ := math.Lgamma(x); return y },
	"normcdf": func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 },
	"sinpi":   sinPi,
	"cospi":   func(x float64) float64 { return sinPi(math.Abs(math.Mod(x, 2)) + 0.5) },
}

var ofTwo = map[string]func(x, y float64) float64{
	"pow": pow, "atan2": math.Atan2, "fmod": math.Mod, "remainder": math.Remainder, "hypot": math.Hypot, "copysign": math.Copysign, "fdim": math.Dim,
	"fmin": least, "fmax": greatest, "min": least, "max": greatest,
	"__add": func(x, y float64) float64 { return x + y },
	"__mul": func(x, y float64) float64 { return x * y },
}

func sinPi(x float64) float64 {
	if x = math.Mod(x, 2); x == math.Trunc(x) {
		return 0
	}
	return math.Sin(math.Pi * x)
}

func log2(x float64) float64 {
	if x > 0.5 && x < 2 {
		return math.Log(x) / math.Ln2 // math.Log2 loses digits near 1
	}
	return math.Log2(x)
}

func log10(x float64) float64 {
	y := math.Log(x) / math.Ln10
	if whole := math.Round(y); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

// pow rounds a small whole power correctly, as C libraries do.
func pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	if y != math.Trunc(y) || y >= -1 && y <= 2 || math.Abs(y) > 1024 || rough == 0 || math.IsInf(rough, 0) || math.IsNaN(rough) {
		return rough
	}
	return wholePower(x, int(y))
}

func wholePower(x float64, n int) float64 {
	result, base := big.NewFloat(1).SetPrec(128), big.NewFloat(x).SetPrec(128)
	if n < 0 {
		n = -n
		base.Quo(result, base)
	}
	for ; n > 0; n >>= 1 {
		if n&1 != 0 {
			result.Mul(result, base)
		}
		base.Mul(base, base)
	}
	f, _ := result.Float64()
	return f
}

func least(x, y float64) float64 {
	if math.IsNaN(x) || y < x {
		return y
	}
	return x
}

func greatest(x, y float64) float64 {
	if math.IsNaN(x) || y > x {
		return y
	}
	return x
}

// Builtin returns the library function of that name whose first parameter is of
// kind k, or nil. Floats are computed as doubles and rounded once.
func Builtin(name string, k ir.Kind) Function {
	if !k.IsFloat() {
		return onIntegers(name, k)
	}
	if k == ir.Float && name != "erf" {
		name = strings.TrimSuffix(name, "f")
	}
	one, two := ofOne[name], ofTwo[name]
	if k == ir.Float && name == "pow" {
		two = math.Pow
	}
	switch {
	case one != nil && k == ir.Float:
		return func(a, _, _ uint64) uint64 { return OfF32(float32(one(float64(F32(a))))) }
	case one != nil:
		return func(a, _, _ uint64) uint64 { return OfF64(one(F64(a))) }
	case two != nil && k == ir.Float:
		return func(a, b, _ uint64) uint64 { return OfF32(float32(two(float64(F32(a)), float64(F32(b))))) }
	case two != nil:
		return func(a, b, _ uint64) uint64 { return OfF64(two(F64(a), F64(b))) }
	case name == "fma" && k == ir.Float:
		return func(a, b, c uint64) uint64 { return OfF32(FMA32(F32(a), F32(b), F32(c))) }
	case name == "fma":
		return func(a, b, c uint64) uint64 { return OfF64(math.FMA(F64(a), F64(b), F64(c))) }
	case name == "ldexp":
		return func(a, b, _ uint64) uint64 { return OfF64(math.Ldexp(F64(a), int(b))) }
	case name == "__float_as_uint" || name == "__double_as_longlong":
		return func(a, _, _ uint64) uint64 { return a }
	}
	return nil
}

func onIntegers(name string, k ir.Kind) Function {
	less, wrap, spare := Binary(ir.Lt, k), Wrap(k), 64-8*k.Size()
	switch name {
	case "min", "max":
		keepFirst := Truth(name == "min")
		return func(a, b, _ uint64) uint64 {
			if less(a, b) == keepFirst {
				return a
			}
			return b
		}
	case "abs", "labs", "llabs":
		return func(a, _, _ uint64) uint64 { return wrap(uint64(max(int64(a), -int64(a)))) }
	case "__popc", "__popcll":
		return func(a, _, _ uint64) uint64 { return uint64(bits.OnesCount64(a)) }
	case "__clz", "__clzll":
		return func(a, _, _ uint64) uint64 { return uint64(bits.LeadingZeros64(a) - spare) }
	case "__ffs", "__ffsll":
		return func(a, _, _ uint64) uint64 { return uint64(bits.TrailingZeros64(a)+1) % 65 }
	case "__brev", "__brevll":
		return func(a, _, _ uint64) uint64 { return bits.Reverse64(a) >> spare }
	case "__umul64hi":
		return func(a, b, _ uint64) uint64 { high, _ := bits.Mul64(a, b); return high }
	case "__uint_as_float", "__longlong_as_double":
		return func(a, _, _ uint64) uint64 { return a }
	}
	return nil
}
