package host

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/blas"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file reads the types that cublasGemmEx and its kin take as arguments.

// blasTypes has each cudaDataType_t, and each cublasComputeType_t, by its number in the header host_cublas.h. The
// compute types that let a card use less precision get a float's all the same.
var blasTypes = map[uint64]blas.Element{
	0:  blas.Float,    // CUDA_R_32F
	1:  blas.Double,   // CUDA_R_64F
	2:  blas.Half,     // CUDA_R_16F
	14: blas.BFloat16, // CUDA_R_16BF
	64: blas.Half,     // CUBLAS_COMPUTE_16F
	65: blas.Half,     // CUBLAS_COMPUTE_16F_PEDANTIC
	68: blas.Float,    // CUBLAS_COMPUTE_32F
	69: blas.Float,    // CUBLAS_COMPUTE_32F_PEDANTIC
	70: blas.Double,   // CUBLAS_COMPUTE_64F
	71: blas.Double,   // CUBLAS_COMPUTE_64F_PEDANTIC
	74: blas.Float,    // CUBLAS_COMPUTE_32F_FAST_16F
	75: blas.Float,    // CUBLAS_COMPUTE_32F_FAST_16BF
	77: blas.Float,    // CUBLAS_COMPUTE_32F_FAST_TF32
}

func (c *blasCall) nextType() blas.Element {
	number := c.next()
	element, known := blasTypes[number]
	if !known {
		token.Refuse(c.m.callSite, "the type numbered %d is not supported by the simulator's `%s`, "+
			"which has half, bfloat16, float and double", int32(number), c.name)
	}
	return element
}

// checkTypes fails the call unless the real library has a product of these matrices, in the call's compute type.
func (c *blasCall) checkTypes(p product) {
	inputs := p.a.Element
	result := p.c.Element
	fits := inputs == c.element && result == c.element && c.element != blas.BFloat16
	if c.element == blas.Float && inputs != blas.Double {
		fits = result == inputs || result == blas.Float
	}
	if c.failed || fits && p.b.Element == inputs {
		return
	}
	c.failed = true
	c.status = blasNotSupported
	c.m.report(sim.Launch, c.m.callSite,
		"`%s` was refused: cuBLAS has no product for this mixture of types.\n"+
			"The call returns `CUBLAS_STATUS_NOT_SUPPORTED`, and computes nothing.\n"+
			"Give `A`, `B`, `C` and the computation one type. Or give `A` and `B` the same 16-bit type, "+
			"and compute in `CUBLAS_COMPUTE_32F`.",
		c.name)
}
