package host

import (
	"encoding/binary"
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/blas"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has cuBLAS's routines that multiply matrices. All come down to a [product].

// multiplicationsPerStep is what a product costs. It keeps a step at about the time that it takes elsewhere.
const multiplicationsPerStep = 16

// A product is the operation c = alpha × a × b + beta × c.
type product struct {
	alpha, beta float64
	a, b, c     array
	precision   blas.Element // of its sums
}

func (c *blasCall) multiply(p product) {
	if p.c.Span() == 0 {
		return
	}
	if p.a.Cols == 0 {
		p.alpha = 0
	}
	m := c.m
	// A product that cannot finish is not begun.
	steps := float64(p.a.Cols) * float64(p.c.Rows*p.c.Cols) / multiplicationsPerStep
	if p.alpha != 0 && steps > float64(m.GPU.Steps) && c.fits(p) {
		m.outOfSteps(m.callSite)
	}
	p.c.unsetCure = fmt.Sprintf("This call adds to what `%s` holds. Clear it with `cudaMemset` first, "+
		"or pass a `beta` of 0 if the call has one.", p.c.name)
	work := blas.Product{Alpha: p.alpha, Beta: p.beta, Precision: p.precision}
	work.A = c.term(p.alpha, p.a).Matrix
	work.B = c.term(p.alpha, p.b).Matrix
	c.term(p.beta, p.c)
	work.C = c.write(p.c)
	if c.failed {
		return
	}
	if p.alpha != 0 {
		c.checkApart(p.a, p.c)
		c.checkApart(p.b, p.c)
	}
	m.flush()
	m.Space.Charge(work.WorkingBytes())
	work.Compute(func(multiplications int) {
		c.multiplyAdds += float64(multiplications)
		m.untilPoll -= multiplications / multiplicationsPerStep
		m.step(&m.callSite)
	})
	m.Space.Refund(work.WorkingBytes())
}

// fits reports whether a product's arrays are all there. Sizes that are far too large are a finding, and not a limit.
func (c *blasCall) fits(p product) bool {
	return c.check(p.a) && c.check(p.b) && c.check(p.c)
}

// checkApart reports a product that is stored over one of its factors.
func (c *blasCall) checkApart(factor, result array) {
	if factor.pointer == result.pointer && result.Span() > 1 {
		c.m.report(sim.Race, c.m.callSite,
			"`%s` was given the same array as `%s` and as `%s`.\n"+
				"The library's threads overwrite elements that others have yet to read, so the result varies.\n"+
				"Give the result an array of its own.",
			c.name, factor.name, result.name)
	}
}

func (c *blasCall) gemv() {
	transposes := c.nextTransposes("trans")
	rows := c.nextSide("m")
	cols := c.nextSide("n")
	if transposes { // Here, m and n are those of the matrix as it is stored.
		rows, cols = cols, rows
	}
	p := product{precision: blas.Double}
	alphaPointer := c.next()
	p.a = c.nextMatrix(matrixArgument{name: "A", leadingName: "lda", rows: rows, cols: cols, transposes: transposes})
	p.b, _ = c.nextVector("x", cols.length)
	betaPointer := c.next()
	p.c, _ = c.nextVector("y", rows.length)
	if p.a.Span() == 0 {
		return
	}
	p.alpha = c.scalar("alpha", alphaPointer)
	p.beta = c.scalar("beta", betaPointer)
	c.multiply(p)
}

// nextSteppingVector takes a vector whose increment may not be 0.
func (c *blasCall) nextSteppingVector(name string, n int) array {
	vector, increment := c.nextVector(name, n)
	if increment == 0 {
		c.refuseLatest("`inc"+name+"` is 0", "It is the distance from one element to the next, which is usually 1.")
	}
	return vector
}

func (c *blasCall) ger() {
	m := c.nextSide("m")
	n := c.nextSide("n")
	p := product{beta: 1, precision: blas.Double}
	alphaPointer := c.next()
	p.a = c.nextSteppingVector("x", m.length)
	p.b = c.nextSteppingVector("y", n.length)
	p.b.Layout = p.b.Transposed()
	p.c = c.nextMatrix(matrixArgument{name: "A", leadingName: "lda", rows: m, cols: n})
	p.alpha = c.scalar("alpha", alphaPointer)
	c.multiply(p)
}

// gemmForm says which arguments a member of the gemm family has, besides those of gemm itself.
type gemmForm struct {
	strided bool // each matrix has the distance to the next of its batch
	batched bool // there is a number of products
	typed   bool // each matrix has a type, and so has the computation
}

// A batch is the products of one call. The arrays of first have the pointers that the call was given.
type batch struct {
	first   product
	strides [3]int // in elements, for A, B and C
	count   int
}

func (p *product) arrays() [3]*array { return [3]*array{&p.a, &p.b, &p.c} }

// nextBatch takes all the arguments of a member of the gemm family.
func (c *blasCall) nextBatch(form gemmForm) batch {
	transposesA := c.nextTransposes("transa")
	transposesB := c.nextTransposes("transb")
	m := c.nextSide("m")
	n := c.nextSide("n")
	k := c.nextSide("k")

	b := batch{count: 1}
	takeMatrix := func(i int, a matrixArgument) {
		pointer := c.next()
		element := c.element
		if form.typed {
			element = c.nextType()
		}
		*b.first.arrays()[i] = c.matrix(a, pointer, element, c.nextInt())
		if form.strided {
			b.strides[i] = c.nextInt()
		}
	}
	alphaPointer := c.next()
	takeMatrix(0, matrixArgument{name: "A", leadingName: "lda", rows: m, cols: k, transposes: transposesA})
	takeMatrix(1, matrixArgument{name: "B", leadingName: "ldb", rows: k, cols: n, transposes: transposesB})
	betaPointer := c.next()
	takeMatrix(2, matrixArgument{name: "C", leadingName: "ldc", rows: m, cols: n})
	if form.batched {
		b.count = c.nextSize("batchCount")
	}
	if form.typed {
		c.element = c.nextType()
		c.checkTypes(b.first)
	}
	if b.first.c.Span() == 0 {
		return batch{}
	}
	b.first.precision = c.element
	b.first.alpha = c.scalar("alpha", alphaPointer)
	b.first.beta = c.scalar("beta", betaPointer)
	for _, matrix := range b.first.arrays() {
		if matrix.pointer == 0 && b.first.alpha != 0 && matrix.Span() > 0 && b.count > 0 {
			c.refuse("`"+matrix.name+"` is a null or unset pointer", "Allocate it with `cudaMalloc` before this call.")
		}
	}
	return b
}

func (c *blasCall) gemm() { c.multiply(c.nextBatch(gemmForm{}).first) }

func (c *blasCall) gemmStridedBatched() {
	c.multiplyStrided(c.nextBatch(gemmForm{strided: true, batched: true}))
}

func (c *blasCall) gemmEx() { c.multiply(c.nextBatch(gemmForm{typed: true}).first) }

func (c *blasCall) gemmStridedBatchedEx() {
	c.multiplyStrided(c.nextBatch(gemmForm{strided: true, batched: true, typed: true}))
}

func (c *blasCall) multiplyStrided(b batch) {
	for i := 0; i < b.count && !c.failed; i++ {
		p := b.first
		for j, matrix := range p.arrays() {
			matrix.pointer += uint64(i * b.strides[j] * matrix.Element.Size())
			if i > 0 {
				matrix.sizeCure = fmt.Sprintf("This is matrix %d of the batch, counting from 0. Check `batchCount`, "+
					"and that `stride%s`, which is %d, counts elements.", i, matrix.name, b.strides[j])
			}
		}
		c.multiply(p)
	}
}

// gemmBatched is given three arrays of pointers, which lie on the device themselves.
func (c *blasCall) gemmBatched() {
	b := c.nextBatch(gemmForm{batched: true})
	var pointers [3][]byte
	for j, matrix := range b.first.arrays() {
		pointers[j] = c.read(array{
			name:     matrix.name + "array",
			pointer:  matrix.pointer,
			Layout:   blas.Vector(blas.Double, b.count, 1), // A pointer takes the room of a double.
			sizeCure: "It must hold `batchCount` pointers, one for each matrix.",
		}).Data
	}
	for i := 0; i < b.count && !c.failed; i++ {
		p := b.first
		for j, matrix := range p.arrays() {
			matrix.name = fmt.Sprintf("%sarray[%d]", matrix.name, i)
			matrix.pointer = binary.LittleEndian.Uint64(pointers[j][i*pointerSize:])
		}
		c.multiply(p)
	}
}
