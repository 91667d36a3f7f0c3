package check

// This file has the advice that ends a message on a slip that beginners often make. Each function returns a clause to
// append, or "".

import (
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// inventedNames are built-in variables that people expect, and CUDA lacks.
var inventedNames = map[string]string{
	"threadDim": "; a thread has no size, and `blockDim` counts the threads of a block",
	"gridIdx":   "; a launch has one grid, and `blockIdx` is a block's place in it",
}

// adviseOnArguments is for a call that no function of its name takes.
func adviseOnArguments(name string, types []*ir.Type) string {
	if len(types) == 0 {
		return ""
	}
	first := types[0]
	switch {
	case strings.HasPrefix(name, "atomic") && first.Kind.IsNumber():
		return "; an atomic takes the element's address, as in `&counts[i]`"
	case strings.HasPrefix(name, "cudaMalloc") && first.Kind == ir.Pointer && first.Elem.Kind.IsNumber():
		return "; it takes the address of a pointer, as in `&p`, and in `float *p, *q;` each pointer needs its own `*`"
	}
	return ""
}

// adviseOnOperands is for an operator that does not suit its operands.
func adviseOnOperands(types ...*ir.Type) string {
	for _, t := range types {
		if name := strings.TrimPrefix(t.String(), "const "); name == "uint3" || name == "dim3" {
			return "; such a value has three axes, so take one, as in `blockDim.x`"
		}
	}
	return ""
}

// adviseOnSubscript is for a `[]` after something that has no elements.
func adviseOnSubscript(t *ir.Type) string {
	if t.Kind.IsNumber() {
		return "; a matrix behind a plain pointer takes one index, as in `a[row * width + col]`"
	}
	return ""
}
