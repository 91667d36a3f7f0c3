package arith

import (
	"math"
	"math/big"
)

// unaryMath has C's functions of one double. Go's own serve, except where they are missing or are less exact than C's.
var unaryMath = map[string]func(float64) float64{
	"sqrt":  math.Sqrt,
	"rsqrt": rsqrt,
	"cbrt":  math.Cbrt,
	"exp":   math.Exp,
	"exp2":  math.Exp2,
	"exp10": exp10,
	"expm1": math.Expm1,
	"log":   math.Log,
	"log2":  log2,
	"log10": log10,
	"log1p": math.Log1p,
	"logb":  math.Logb,

	"sin":   math.Sin,
	"cos":   math.Cos,
	"tan":   math.Tan,
	"sinpi": sinPi,
	"cospi": cosPi,
	"asin":  math.Asin,
	"acos":  math.Acos,
	"atan":  math.Atan,
	"sinh":  math.Sinh,
	"cosh":  math.Cosh,
	"tanh":  math.Tanh,
	"asinh": math.Asinh,
	"acosh": math.Acosh,
	"atanh": math.Atanh,

	"erf":     math.Erf,
	"erfc":    math.Erfc,
	"erfinv":  math.Erfinv,
	"tgamma":  math.Gamma,
	"lgamma":  logGamma,
	"normcdf": normalCDF,

	"abs":       math.Abs,
	"fabs":      math.Abs,
	"floor":     math.Floor,
	"ceil":      math.Ceil,
	"round":     math.Round,
	"trunc":     math.Trunc,
	"rint":      math.RoundToEven,
	"nearbyint": math.RoundToEven,
}

// binaryMath has C's functions of two doubles.
var binaryMath = map[string]func(x, y float64) float64{
	"pow":       pow,
	"atan2":     math.Atan2,
	"fmod":      math.Mod,
	"remainder": math.Remainder,
	"hypot":     math.Hypot,
	"copysign":  math.Copysign,
	"fdim":      math.Dim,
	"fmin":      least,
	"fmax":      greatest,
	"min":       least,
	"max":       greatest,
	"__add":     func(x, y float64) float64 { return x + y },
	"__mul":     func(x, y float64) float64 { return x * y },
}

func rsqrt(x float64) float64 { return 1 / math.Sqrt(x) }

func exp10(x float64) float64 { return pow(10, x) }

func normalCDF(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }

func logGamma(x float64) float64 {
	y, _ := math.Lgamma(x) // the second result is the sign
	return y
}

// sinPi returns sin(πx), which is exactly 0 for a whole x.
func sinPi(x float64) float64 {
	x = math.Mod(x, 2)
	if x == math.Trunc(x) {
		return 0
	}
	return math.Sin(math.Pi * x)
}

func cosPi(x float64) float64 { return sinPi(math.Abs(math.Mod(x, 2)) + 0.5) }

func log2(x float64) float64 {
	if x > 0.5 && x < 2 {
		return math.Log(x) / math.Ln2 // math.Log2 loses digits near 1
	}
	return math.Log2(x)
}

// log10 is exact for a power of ten, as programs that count digits expect.
func log10(x float64) float64 {
	y := math.Log(x) / math.Ln10
	whole := math.Round(y)
	if math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

// pow rounds a small whole power correctly, as C libraries do. Go's Pow rounds at each of its multiplications.
func pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	isSmallWhole := y == math.Trunc(y) && math.Abs(y) <= 1024
	roundedOnce := -1 <= y && y <= 2
	isSpecial := rough == 0 || math.IsInf(rough, 0) || math.IsNaN(rough)
	if !isSmallWhole || roundedOnce || isSpecial {
		return rough
	}
	return wholePower(x, int(y))
}

// wholePower computes x to the power n by repeated squaring, with enough bits that only the last rounding shows.
func wholePower(x float64, n int) float64 {
	const precision = 128
	result := big.NewFloat(1).SetPrec(precision)
	base := big.NewFloat(x).SetPrec(precision)
	if n < 0 {
		n = -n
		base.Quo(result, base) // 1/x
	}
	for ; n > 0; n >>= 1 {
		if n&1 != 0 {
			result.Mul(result, base)
		}
		base.Mul(base, base)
	}
	rounded, _ := result.Float64()
	return rounded
}

// least is C's fmin, which unlike Go's min passes over a NaN.
func least(x, y float64) float64 {
	if math.IsNaN(x) || y < x {
		return y
	}
	return x
}

// greatest is C's fmax.
func greatest(x, y float64) float64 {
	if math.IsNaN(x) || y > x {
		return y
	}
	return x
}
