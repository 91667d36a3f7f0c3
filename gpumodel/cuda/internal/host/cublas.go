package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/blas"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has cuBLAS's handles, and the steps that its routines are made of: taking the arguments, refusing wrong
// ones, and passing scalars on the side that the handle's pointer mode says. The routines are in cublasroutines.go
// and cublasproducts.go.

// cuBLAS's status codes, as the header host_cublas.h has them.
const (
	blasSuccess         = 0
	blasNotInitialized  = 1
	blasInvalidValue    = 7
	blasExecutionFailed = 13
	blasNotSupported    = 15
)

// The settings of a handle, as that header numbers them.
const (
	blasStream = iota
	blasPointerMode
	blasMathMode
	blasSettingCount
)

type blasHandle struct {
	lifetime
	settings [blasSettingCount]uint64
}

// blasHandle returns what a handle names, or nil after a finding.
func (m *Machine) blasHandle(value uint64) *blasHandle {
	h := m.blasHandles[value]
	var life *lifetime
	if h != nil {
		life = &h.lifetime
	}
	if !m.checkLibraryHandle(life, "cuBLAS handle", "cublasCreate", "cublasDestroy") {
		return nil
	}
	return h
}

func (m *Machine) cublasCreate(args []uint64) uint64 {
	m.UsedBLAS = true
	if m.stickyError != success {
		return blasNotInitialized
	}
	h := &blasHandle{}
	m.blasHandles[m.newHandle(args[0], &h.lifetime)] = h
	return blasSuccess
}

// cublasDestroy waits for the whole device, as its manual says.
func (m *Machine) cublasDestroy(args []uint64) uint64 {
	if h := m.blasHandles[args[0]]; h != nil && h.byReset {
		return blasSuccess
	}
	h := m.blasHandle(args[0])
	if h == nil {
		return blasNotInitialized
	}
	h.destroyedAt = m.callLine()
	m.synchronize()
	return blasSuccess
}

func (m *Machine) setBlasSetting(args []uint64) uint64 {
	h := m.blasHandle(args[0])
	if h == nil {
		return blasNotInitialized
	}
	h.settings[args[1]%blasSettingCount] = args[2]
	return blasSuccess
}

func (m *Machine) getBlasSetting(args []uint64) uint64 {
	h := m.blasHandle(args[0])
	if h == nil {
		return blasNotInitialized
	}
	m.storeWord(args[2], h.settings[args[1]%blasSettingCount])
	return blasSuccess
}

// A blasCall is a routine in progress.
type blasCall struct {
	libraryCall
	handle  *blasHandle
	element blas.Element // of its scalars, and of its arrays unless it is told their types
	args    []uint64     // after the handle
	taken   int          // how many of them have been
	status  uint64
}

// blasNative returns the native for a routine, under its name for one type of element.
func blasNative(name string, element blas.Element, routine func(*blasCall)) native {
	return func(m *Machine, args []uint64) uint64 {
		h := m.blasHandle(args[0])
		if h == nil {
			return blasNotInitialized
		}
		c := &blasCall{libraryCall: libraryCall{m: m, name: name}, handle: h, element: element, args: args[1:]}
		c.issue(h.settings[blasStream])
		defer m.stopClock()()
		routine(c)
		c.book()
		if c.hasBadStream() || m.stickyError != success {
			return blasExecutionFailed
		}
		return c.status
	}
}

// next takes an argument.
func (c *blasCall) next() uint64 {
	c.taken++
	return c.args[c.taken-1]
}

func (c *blasCall) nextInt() int { return int(int64(c.next())) }

// nextSize takes a number of rows, columns or matrices.
func (c *blasCall) nextSize(name string) int {
	size := c.nextInt()
	if size < 0 {
		c.refuseLatest(fmt.Sprintf("`%s` is %d", name, size),
			"A size cannot be negative. Check the order of the arguments.")
	}
	return max(size, 0)
}

// nextTransposes takes a cublasOperation_t. For real numbers, the conjugate transpose is the transpose.
func (c *blasCall) nextTransposes(name string) bool {
	const conjugateTranspose = 2
	operation := c.next()
	if operation > conjugateTranspose {
		c.refuseLatest(fmt.Sprintf("`%s` is %d", name, int32(operation)), "Pass `CUBLAS_OP_N` or `CUBLAS_OP_T`.")
	}
	return operation != 0
}

// nextVector takes a pointer and an increment, for n elements.
func (c *blasCall) nextVector(name string, n int) (vector array, increment int) {
	vector.name = name
	vector.pointer = c.next()
	increment = c.nextInt()
	vector.Layout = blas.Vector(c.element, max(n, 0), increment)
	vector.sizeCure = fmt.Sprintf("The call takes %d elements, with an increment of %d. Both count elements, "+
		"while the size given to `cudaMalloc` counts bytes.", n, increment)
	return vector, increment
}

// A side is a matrix's number of rows or of columns, with the parameter that gives it.
type side struct {
	name   string
	length int
}

func (c *blasCall) nextSide(name string) side { return side{name: name, length: c.nextSize(name)} }

// A matrixArgument is what a call says of a matrix.
type matrixArgument struct {
	name        string
	leadingName string // of the parameter that gives its leading dimension
	rows, cols  side   // as the routine sees them, which is after any transposing
	transposes  bool
}

const columnMajorRule = "cuBLAS stores a matrix column by column, so an array laid out row by row is its transpose."

// matrix checks a matrix's leading dimension, and returns its array.
func (c *blasCall) matrix(a matrixArgument, pointer uint64, element blas.Element, leading int) array {
	rows, cols := a.rows, a.cols
	if a.transposes {
		rows, cols = cols, rows
	}
	stored := fmt.Sprintf("`%s` is stored with `%s` = %d rows and `%s` = %d columns",
		a.name, rows.name, rows.length, cols.name, cols.length)
	if leading < max(rows.length, 1) {
		c.refuseLatest(fmt.Sprintf("`%s` is %d, but %s", a.leadingName, leading, stored),
			fmt.Sprintf("`%s` is the distance from one column to the next, so make it at least %d. %s",
				a.leadingName, max(rows.length, 1), columnMajorRule))
	}
	result := array{name: a.name, pointer: pointer}
	result.Layout = blas.ColumnMajor(element, rows.length, cols.length, leading)
	result.sizeCure = fmt.Sprintf("%s, which start `%s` = %d elements apart. Check these against the allocation. %s",
		stored, a.leadingName, leading, columnMajorRule)
	if a.transposes {
		result.Layout = result.Transposed()
	}
	return result
}

// nextMatrix takes a pointer and a leading dimension.
func (c *blasCall) nextMatrix(a matrixArgument) array {
	pointer := c.next()
	return c.matrix(a, pointer, c.element, c.nextInt())
}

// refuse fails the call for an argument that the real library refuses too.
func (c *blasCall) refuse(problem, cure string) {
	if c.failed {
		return
	}
	c.failed = true
	c.status = blasInvalidValue
	c.m.report(sim.Launch, c.m.callSite,
		"`%s` was refused: %s.\nThe call returns `CUBLAS_STATUS_INVALID_VALUE`, and computes nothing.\n%s",
		c.name, problem, cure)
}

// printsRefusals has the routines for which the real library also prints the number of an argument that it refuses.
var printsRefusals = []string{"SGEMM", "DGEMM", "SGEAM", "DGEAM", "SGER", "DGER"}

// refuseLatest is refuse for the argument that was just taken.
func (c *blasCall) refuseLatest(problem, cure string) {
	name := strings.ToUpper(strings.TrimPrefix(c.name, "cublas"))
	if !c.failed && slices.Contains(printsRefusals, name) {
		const text = " ** On entry to %-6s parameter number %d had an illegal value\n"
		c.m.print(stdoutFile, fmt.Appendf(nil, text, name, c.taken))
	}
	c.refuse(problem, cure)
}

// scalarsOnDevice reports whether the pointer mode is CUBLAS_POINTER_MODE_DEVICE.
func (c *blasCall) scalarsOnDevice() bool { return c.handle.settings[blasPointerMode] != 0 }

// checkScalar fails the call unless a scalar is on the side that the pointer mode says.
func (c *blasCall) checkScalar(name string, pointer uint64) {
	m := c.m
	switch b := m.Space.At(pointer); {
	case c.failed:
	case pointer == 0:
		c.refuse("`"+name+"` is a null pointer", "Pass the address of a variable, as in `&"+name+"`.")
	case c.scalarsOnDevice() && b.OnHost() && b.Checked == nil:
		m.report(sim.InvalidPointer, m.callSite,
			"`%s` was given %v, which is the host's, as `%s`, but the handle's pointer mode is the device's.\n"+
				"The library's kernel stops with an illegal address, and the next wait for it fails.\n"+
				"Pass device memory, or call `cublasSetPointerMode` with `CUBLAS_POINTER_MODE_HOST` first.",
			c.name, b, name)
		m.kernelFailure = illegalAddress
		c.failed = true
	case !c.scalarsOnDevice() && b.OnDevice() && !b.OnHost():
		m.report(sim.InvalidPointer, m.callSite,
			"`%s` was given %v as `%s`, but the handle's pointer mode is the host's.\n"+
				"A real program stops with a segmentation fault.\n"+
				"Pass the address of a host variable, or call `cublasSetPointerMode` with "+
				"`CUBLAS_POINTER_MODE_DEVICE` first.",
			c.name, b, name)
		m.exitWith(exitSegfault)
	}
}

func scalarArray(name string, pointer uint64, element blas.Element) array {
	return array{
		name:     name,
		pointer:  pointer,
		Layout:   blas.Vector(element, 1, 1),
		sizeCure: fmt.Sprintf("Give `%s` room for one element.", name),
	}
}

// scalar returns the value of a factor such as alpha, or 0 if the call has failed.
func (c *blasCall) scalar(name string, pointer uint64) float64 {
	c.checkScalar(name, pointer)
	var data []byte
	switch {
	case c.failed:
	case c.scalarsOnDevice():
		data = c.read(scalarArray(name, pointer, c.element)).Data
	default:
		data = c.m.readable(pointer, uint64(c.element.Size()))
	}
	if data == nil {
		c.failed = true
		return 0
	}
	return c.element.Load(data)
}

// result returns the bytes for a routine's one result, or nil if the call has failed. The host has to wait for one that
// goes to its own side.
func (c *blasCall) result(pointer uint64, element blas.Element) []byte {
	c.checkScalar("result", pointer)
	if c.scalarsOnDevice() {
		return c.write(scalarArray("result", pointer, element)).Data
	}
	c.wait()
	if c.failed {
		return nil
	}
	return c.m.writable(pointer, uint64(element.Size()))
}
