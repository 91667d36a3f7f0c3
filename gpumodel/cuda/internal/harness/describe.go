package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/cudafunc"
)

// This file reads from an instructor's reference the heading that answers must have.

// Describe compiles the function by itself, and returns its heading.
func (a *Answer) Describe() (cudafunc.Heading, error) {
	if a.Says("template") || a.IsOverloaded() {
		return cudafunc.Heading{}, errors.New("it is a template, or has overloads; give its heading in Go, as declares")
	}
	switch {
	case a.Says("__global__"):
		a.heading.Side = cudafunc.Kernel
	case a.Says("__device__") && !a.Says("__host__"):
		a.heading.Side = cudafunc.Device
	}
	code, err := a.Function.Compile(&token.File{}, &token.File{})
	if err != nil {
		return cudafunc.Heading{}, err
	}
	f := a.nearest(code)
	if f == nil {
		return cudafunc.Heading{}, errors.New("its name is also that of something built in")
	}

	h := a.heading
	h.Result = scalarType(f.Type.Result)
	if h.Result == "" {
		return h, fmt.Errorf("it returns `%v`", f.Type.Result)
	}
	for i, t := range f.Type.Params {
		param := describeParam(f.Params[i].Name, t)
		if param.Type == "" || param.Name == "" {
			return h, fmt.Errorf("parameter %d is `%v %s`; each needs a name, and can be a number, a dim3, or a "+
				"pointer to float, double, int or unsigned char", i+1, t, param.Name)
		}
		h.Params = append(h.Params, param)
	}
	h.Constants, err = constantsToFill(needsOf(code, f).variables)
	return h, err
}

func describeParam(name string, t *ir.Type) cudafunc.Param {
	param := cudafunc.Param{Name: name}
	switch t.Kind {
	case ir.Pointer:
		param.Type = bufferType(t.Elem)
	case ir.Reference:
		param.Type = scalarType(t.Elem)
		param.IsResult = !t.Elem.Const
		return param
	default:
		param.Type = scalarType(t)
	}
	// The name of an enum or a struct would mean nothing in a starter.
	if t.Record == nil && (t.Elem == nil || t.Elem.Record == nil) {
		param.Spelling = strings.Replace(t.String(), "*", " *", 1)
	}
	return param
}

// scalarType returns "" for a type that a heading cannot have.
func scalarType(t *ir.Type) cudafunc.Type {
	switch {
	case t.Kind == ir.Void:
		return cudafunc.Void
	case t.Kind == ir.Bool:
		return cudafunc.Bool
	case t.Kind == ir.Float:
		return cudafunc.Float
	case t.Kind == ir.Double:
		return cudafunc.Double
	case t.Kind.IsInteger():
		return cudafunc.Int
	case fits(t, cudafunc.Dim3):
		return cudafunc.Dim3
	}
	return ""
}

// bufferType returns "" for elements that no buffer holds.
func bufferType(element *ir.Type) cudafunc.Type {
	for _, buffer := range []cudafunc.Type{cudafunc.Floats, cudafunc.Doubles, cudafunc.Ints, cudafunc.Bytes} {
		if element.Kind.IsScalar() && holds(element.Kind, buffer) {
			return buffer
		}
	}
	return ""
}

// isUnfilled reports whether a variable is in constant memory, and has no values of its own.
func isUnfilled(v *ir.Var) bool {
	hasValues := slices.ContainsFunc(v.Initial, func(b byte) bool { return b != 0 })
	return v.Storage == ir.Constant && !hasValues && !v.Type.Innermost().Const && v.Pos.InProgram()
}

func constantsToFill(variables []*ir.Var) (constants []cudafunc.Constant, err error) {
	for _, v := range variables {
		if !isUnfilled(v) {
			continue
		}
		constant := cudafunc.Constant{Name: v.Name, Type: bufferType(v.Type.Innermost())}
		if constant.Type == "" {
			return nil, fmt.Errorf("`%s`, in constant memory, is `%v`", v.Name, v.Type)
		}
		for t := v.Type; t.Kind == ir.Array; t = t.Elem {
			constant.Lengths = append(constant.Lengths, t.Len)
		}
		constants = append(constants, constant)
	}
	slices.SortFunc(constants, func(a, b cudafunc.Constant) int { return strings.Compare(a.Name, b.Name) })
	return constants, nil
}

// ConstantNamed returns the variable that the answer uses under a name, or nil. If the heading has one constant and the
// answer has one, their names need not agree.
func (a *Answer) ConstantNamed(name string) *ir.Var {
	i := slices.IndexFunc(a.needs.variables, func(v *ir.Var) bool { return v.Name == name && !v.Storage.IsShared() })
	if i >= 0 {
		return a.needs.variables[i]
	}
	if others := a.unaskedConstants(); len(others) == 1 && len(a.heading.Constants) == 1 {
		return others[0]
	}
	return nil
}

// unaskedConstants returns those with no values that the answer uses, and the heading does not name.
func (a *Answer) unaskedConstants() []*ir.Var {
	return slices.DeleteFunc(slices.Clone(a.needs.variables), func(v *ir.Var) bool {
		isAsked := slices.ContainsFunc(a.heading.Constants, func(c cudafunc.Constant) bool { return c.Name == v.Name })
		return isAsked || !isUnfilled(v)
	})
}

// wrongConstant says which of the variables that the check fills is not as the heading has it, or returns "".
func (a *Answer) wrongConstant() string {
	for _, asked := range a.heading.Constants {
		v := a.ConstantNamed(asked.Name)
		if others := a.unaskedConstants(); v == nil && len(others) > 0 {
			return fmt.Sprintf("the check fills `%s` and not `%s`, so keep the starter's name",
				asked.Name, others[0].Name)
		}
		if v == nil {
			continue
		}
		element := v.Type.Innermost()
		hasRoom := v.Type.Size() >= asked.Len()*element.Size()
		if v.Storage != ir.Constant || bufferType(element) != asked.Type || !hasRoom {
			return fmt.Sprintf("the check fills `%s`, so that must be declared as `%s`", asked.Name, asked)
		}
	}
	return ""
}
