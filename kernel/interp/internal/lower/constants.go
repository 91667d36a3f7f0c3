package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"math"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// constant returns a constant, which the checker has folded, as a value of type t.
func (f *function) constant(value constant.Value, t types.Type) operand {
	layout := f.layout(t)
	v := reflect.New(machine.Predeclared(layout)).Elem()
	switch {
	case v.CanInt():
		n, exact := constant.Int64Val(constant.ToInt(value))
		if !exact { // the checker has caught this, unless it is the cell's last expression
			f.refuse(f.refusalPos, "the constant %s overflows int; convert it with float64(...)", value)
		}
		v.SetInt(n)
	case v.CanUint():
		n, _ := constant.Uint64Val(constant.ToInt(value))
		v.SetUint(n)
	case v.CanFloat():
		v.SetFloat(floatOf(value, v.Kind() == reflect.Float32))
	case v.CanComplex():
		z, short := constant.ToComplex(value), v.Kind() == reflect.Complex64
		v.SetComplex(complex(floatOf(constant.Real(z), short), floatOf(constant.Imag(z), short)))
	case v.Kind() == reflect.Bool:
		v.SetBool(constant.BoolVal(value))
	default:
		v.SetString(constant.StringVal(value))
	}
	return operand{typ: t, value: machine.Constant(v, layout)}
}

// floatOf rounds a constant once: to a float32 if short is set, and otherwise to a float64.
func floatOf(value constant.Value, short bool) float64 {
	var x float64
	if short {
		single, _ := constant.Float32Val(constant.ToFloat(value))
		x = float64(single)
	} else {
		x, _ = constant.Float64Val(constant.ToFloat(value))
	}
	if x == 0 { // a constant is never minus zero, however it rounds
		return 0
	}
	return x
}

func (f *function) number(n int, t types.Type) operand {
	return f.constant(constant.MakeInt64(int64(n)), t)
}

// integer lowers an index, a size or a shift's count. A constant one may be untyped, as 1e3 is.
func (f *function) integer(x ast.Expr) machine.Value {
	value := f.info.Types[x].Value
	if value == nil {
		return f.value(x)
	}
	n, exact := constant.Int64Val(constant.ToInt(value))
	if !exact {
		n = math.MaxInt
	}
	return f.number(int(n), intType).value
}

func (f *function) boolean(b bool) operand { return f.constant(constant.MakeBool(b), boolType) }
