package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

func (f *function) constant(value constant.Value, t types.Type) operand {
	v := reflect.New(ops.Plain(f.layout(t))).Elem()
	exact := true
	switch {
	case v.CanInt():
		var n int64
		n, exact = constant.Int64Val(constant.ToInt(value))
		v.SetInt(n)
	case v.CanUint():
		n, _ := constant.Uint64Val(constant.ToInt(value))
		v.SetUint(n)
	case v.CanFloat():
		v.SetFloat(floatOf(value, v.Kind() == reflect.Float32))
	case v.CanComplex():
		value, short := constant.ToComplex(value), v.Kind() == reflect.Complex64
		v.SetComplex(complex(floatOf(constant.Real(value), short), floatOf(constant.Imag(value), short)))
	case v.Kind() == reflect.Bool:
		v.SetBool(constant.BoolVal(value))
	default:
		v.SetString(constant.StringVal(value))
	}
	if !exact { // the checker has caught this, unless it is the cell's last expression
		f.refuse(f.pos, "the constant %s overflows int; convert it with float64(...)", value)
	}
	return operand{typ: t, value: f.Machine.Constant(v.Interface()), constant: v}
}

func floatOf(value constant.Value, short bool) float64 {
	if short {
		x, _ := constant.Float32Val(constant.ToFloat(value))
		return float64(x)
	}
	x, _ := constant.Float64Val(constant.ToFloat(value))
	return x
}

func (f *function) number(n int, t types.Type) operand {
	return f.constant(constant.MakeInt64(int64(n)), t)
}

func (f *function) boolean(b bool) operand { return f.constant(constant.MakeBool(b), boolType) }

// opaque hides a constant from gomacro, which would fold 0*Inf to 0 and drop
// the effects of f()*0.
func (f *function) opaque(x operand) ast.Expr {
	if x.constant.IsValid() {
		return f.node(ops.Fixed(x.constant))
	}
	return f.load(x)
}

func (f *function) zero(layout reflect.Type) ast.Expr {
	if ops.IsBasic(layout) {
		return f.Machine.Constant(reflect.Zero(ops.Plain(layout)).Interface())
	}
	return f.node(ops.Fixed(reflect.Zero(layout)))
}
