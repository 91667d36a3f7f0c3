package harness

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/cudafunc"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file says how an answer's heading differs from the one that was asked for. A difference that changes nothing,
// such as "const float *" for "float *" or "unsigned" for "int", is none.

func (a *Answer) wrongHeading(reason string) error {
	return &cudafunc.HeadingError{Declared: a.Heading(), Reason: reason}
}

// wrongSide says what is wrong with the answer's __global__ or __device__, or returns "".
func (a *Answer) wrongSide() string {
	isKernel := a.Says("__global__")
	switch side := a.heading.Side; {
	case side == cudafunc.Kernel && !isKernel:
		return "without `__global__` it is not a kernel, and cannot be launched"
	case side != cudafunc.Kernel && isKernel:
		return "`__global__` makes it a kernel, which can only be launched, and this function is called"
	case side == cudafunc.Device && !a.Says("__device__"):
		return "without `__device__` it is host code, which has no thread"
	}
	return ""
}

// explainFailedCall compiles the answer alone, to tell why the harness could not call it.
func (a *Answer) explainFailedCall(before *token.File) error {
	code, err := a.Function.Compile(before, &token.File{})
	if err != nil {
		return err
	}
	if a.Says("template") {
		return a.wrongHeading("the arguments of the call do not fit it, or do not settle its template's parameters")
	}
	return a.wrongHeading(a.difference(a.nearest(code)))
}

// nearest returns the overload that fits the heading, or else the last.
func (a *Answer) nearest(code *ir.Program) (nearest *ir.Func) {
	for _, f := range code.Funcs {
		if !a.isNamedAsAsked(f) || f.Body == nil || f.Kernel != (a.heading.Side == cudafunc.Kernel) {
			continue
		}
		nearest = f
		if a.difference(f) == "" {
			break
		}
	}
	return nearest
}

// isNamedAsAsked allows for the arguments in the name of a kernel template's instance.
func (a *Answer) isNamedAsAsked(f *ir.Func) bool {
	name, _, _ := strings.Cut(f.Name, "<")
	return name == a.heading.Name && f.Pos.InProgram()
}

// difference returns the first way in which f does not fit the heading, or "".
func (a *Answer) difference(f *ir.Func) string {
	if f == nil {
		return "its name is also that of something built in, which the call reaches instead"
	}
	declared := f.Type.Params
	asked := a.heading.Params
	// A call that has compiled shows that any further parameters have defaults. A launch from Go cannot use those.
	hasDefaults := f == a.Func && !f.Kernel
	if len(declared) < len(asked) || len(declared) > len(asked) && !hasDefaults {
		return fmt.Sprintf("it takes %s, and is given %d", prose.Count(len(declared), "parameter"), len(asked))
	}
	for i, param := range asked {
		t := declared[i]
		switch {
		case param.IsResult && t.Kind != ir.Reference:
			return fmt.Sprintf("`%s` is a result, so parameter %d must be a reference, with `&`", param.Name, i+1)
		case param.IsResult && (t.Elem.Const || t.Elem.String() != string(param.Type)):
			return fmt.Sprintf("parameter %d is `%v`, where the result `%s` needs `%s &`",
				i+1, t, param.Name, param.Type)
		case !fits(t.Referent(), param.Type):
			return fmt.Sprintf("parameter %d is `%v`, where `%s` is `%s`", i+1, t, param.Name, param.Type)
		}
	}
	if result := f.Type.Result.Referent(); !fits(result, a.heading.Result) {
		return fmt.Sprintf("it returns `%v`, and must return `%s`", result, a.heading.Result)
	}
	return ""
}

func fits(t *ir.Type, asked cudafunc.Type) bool {
	switch asked {
	case cudafunc.Void:
		return true // whatever it returns is ignored
	case cudafunc.Dim3:
		return t.Kind == ir.Struct && (t.Record.Name == "dim3" || t.Record.Name == "uint3")
	case cudafunc.Float, cudafunc.Double:
		return t.Kind.IsFloat()
	case cudafunc.Floats, cudafunc.Doubles, cudafunc.Ints, cudafunc.Bytes:
		return t.Kind == ir.Pointer && holds(t.Elem.Innermost().Kind, asked)
	}
	return t.Kind.IsNumber()
}

// holds reports whether elements of a kind can be those of a buffer. A struct, such as float4, can be any.
func holds(element ir.Kind, buffer cudafunc.Type) bool {
	if !element.IsScalar() {
		return true
	}
	switch buffer {
	case cudafunc.Floats:
		return element == ir.Float
	case cudafunc.Doubles:
		return element == ir.Double
	case cudafunc.Bytes:
		return element.IsInteger() && element.Size() == 1 && element != ir.Bool
	}
	return element == ir.Int || element == ir.UInt
}
