package host

import (
	"fmt"
	"maps"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/blas"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/order"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/unset"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has what the calls of cuBLAS and cuRAND share. On a card each launches kernels. Here it is computed in Go,
// but it is still work in a stream, and its arrays are checked as a kernel's accesses would be.

// libraryState is the handles of cuBLAS and the generators of cuRAND, by their values.
type libraryState struct {
	blasHandles map[uint64]*blasHandle
	generators  map[uint64]*generator
}

func newLibraryState() libraryState {
	return libraryState{blasHandles: map[uint64]*blasHandle{}, generators: map[uint64]*generator{}}
}

// libraryNatives has the natives of NVIDIA's libraries, by their names in the headers.
var libraryNatives = func() map[string]native {
	all := blasNatives()
	maps.Copy(all, curandNatives())
	maps.Copy(all, thrustNatives())
	return all
}()

// checkLibraryHandle reports whether a handle, whose life is nil if it was never created, can be used. The noun says
// what it is, and create and destroy are the calls that do so.
func (m *Machine) checkLibraryHandle(life *lifetime, noun, create, destroy string) bool {
	const outcome = "A real program crashes, or the call fails and does nothing.\n"
	switch {
	case life == nil:
		m.report(sim.InvalidPointer, m.callSite,
			"The %s here was never created.\n"+outcome+"Give its address to `%s` first.", noun, create)
	case life.byReset:
		m.report(sim.InvalidPointer, m.callSite,
			"The %s here was destroyed by `cudaDeviceReset` on line %d.\n"+outcome+
				"Make `cudaDeviceReset()` the program's last call of CUDA.", noun, life.destroyedAt)
	case life.destroyedAt != 0:
		m.report(sim.InvalidPointer, m.callSite,
			"The %s here was destroyed on line %d.\n"+outcome+"Call `%s` once, after its last use.",
			noun, life.destroyedAt, destroy)
	default:
		return true
	}
	return false
}

// A libraryCall is a call in progress. Once it has failed, it checks nothing more, and must compute nothing.
type libraryCall struct {
	m      *Machine
	name   string
	work   *operation
	failed bool

	// These give its time, until that has been booked.
	bytes, multiplyAdds float64
	onDoubles           bool
}

// issue puts the call in a stream.
func (c *libraryCall) issue(streamHandle uint64) {
	s, _ := c.m.stream(streamHandle)
	if s == nil || c.m.kernelFailure != success { // A card runs nothing more once a kernel has failed.
		c.failed = true
		return
	}
	c.work = c.m.issue(s, "`"+c.name+"`")
}

// hasBadStream reports whether the call could not be issued because of its stream.
func (c *libraryCall) hasBadStream() bool { return c.work == nil && c.m.kernelFailure == success }

// book gives the work so far the time that it would take at the card's peak rates.
func (c *libraryCall) book() {
	if c.work != nil && c.bytes > 0 {
		c.m.book(c.work, booking{engine: computing, nanoseconds: c.m.card.AtPeak(c.bytes, c.multiplyAdds, c.onDoubles)})
	}
	c.bytes = 0
	c.multiplyAdds = 0
}

// wait is for a call that gives the host a result, and so returns only when its work is done.
func (c *libraryCall) wait() {
	c.book()
	if c.work != nil {
		c.m.waitFor(c.m.order.End(c.work.stream.Stream), "The call on line %d waits only for its own stream.")
	}
}

// An array is an argument that points to elements on the device.
type array struct {
	name    string // of its parameter
	pointer uint64
	blas.Layout
	sizeCure  string // for an array that is too short
	unsetCure string // for one that was not written, or "" for the usual advice
}

// reach returns the elements of an array, which have no data if the call has failed.
func (c *libraryCall) reach(a array) blas.Matrix {
	matrix := blas.Matrix{Layout: a.Layout}
	if a.Span() == 0 || !c.check(a) {
		return matrix
	}
	m := c.m
	size := a.Element.Size()
	c.bytes += float64(a.Rows * a.Cols * size)
	c.onDoubles = size == 8
	m.chargeBytes(a.Rows * a.Cols * size)
	m.step(&m.callSite)
	matrix.Data = m.Space.At(a.pointer).Bytes(a.pointer, uint64(a.Span()*size))
	return matrix
}

// check fails the call unless an array is there on the device, and reports whether the call goes on.
func (c *libraryCall) check(a array) bool {
	if c.failed {
		return false
	}
	m := c.m
	b := m.Space.At(a.pointer)
	size := a.Element.Size()
	held := max(0, b.Size-b.Offset(a.pointer)) / size
	problem, cure := m.whyUnreachable(a.pointer)
	switch {
	case problem != "":
		m.report(sim.InvalidPointer, m.callSite,
			"`%s` was given %s as `%s`.\n"+
				"The library's kernel stops with an illegal address, and the next wait for it fails.\n%s",
			c.name, problem, a.name, cure)
		m.kernelFailure = illegalAddress
	case b.Offset(a.pointer) < 0:
		m.report(sim.OutOfBounds, m.callSite,
			"`%s` was given a pointer %d bytes before %v as `%s`.\n"+libraryDoesNotCheck+
				"Check the offset that is added to the pointer.",
			c.name, -b.Offset(a.pointer), b, a.name)
	case a.Span() > held:
		m.report(sim.OutOfBounds, m.callSite,
			"`%s` needs %d elements of %d bytes in `%s`, but %v has only %d from that pointer on.\n"+
				libraryDoesNotCheck+"%s",
			c.name, a.Span(), size, a.name, b, held, a.sizeCure)
	default:
		return true
	}
	c.failed = true
	return false
}

const libraryDoesNotCheck = "The real library does not check: it uses or overwrites whatever lies there.\n"

// whyUnreachable says what p is, and gives the cure, if a kernel cannot follow it. Otherwise it returns "".
func (m *Machine) whyUnreachable(p uint64) (problem, cure string) {
	switch b := m.Space.At(p); {
	case m.history.NamedSymbol(m.callSite, p) != nil:
		return fmt.Sprintf("the name of the device variable %v", b),
			"In host code, that name is no address on the device. Pass the one that `cudaGetSymbolAddress` gives."
	case !b.KnownToHost():
		return "a null or unset pointer", "Allocate the array with `cudaMalloc` before this call."
	case b.FreedAt != 0:
		return fmt.Sprintf("%v, which was freed on line %d,", b, b.FreedAt), m.history.UseAfterRelease(b)
	case b.Checked == nil:
		return fmt.Sprintf("%v, which is the host's,", b),
			"The library works on the device. Pass memory from `cudaMalloc`, and move the data with `cudaMemcpy`."
	}
	return "", ""
}

// read returns an array on whose values the call depends.
func (c *libraryCall) read(a array) blas.Matrix {
	matrix := c.reach(a)
	if matrix.Data == nil {
		return matrix
	}
	c.use(a, order.Read)
	b := c.m.Space.At(a.pointer)
	for offset, bytes := range a.Stretches() {
		offset += b.Offset(a.pointer)
		if !b.Unset.IsSet(offset, bytes) {
			c.reportUnset(a, b, b.Unset.FirstUnset(offset, bytes).Offset)
			break
		}
	}
	return matrix
}

// write returns an array that the call fills.
func (c *libraryCall) write(a array) blas.Matrix {
	matrix := c.reach(a)
	if matrix.Data == nil {
		return matrix
	}
	if a.Span() < a.Rows*a.Cols {
		c.m.report(sim.Race, c.m.callSite,
			"`%s` stores all its results for `%s` in one element, because the increment is 0.\n"+
				"The library's threads overwrite one another's results.\n"+
				"The increment is the distance from one element to the next, which is usually 1.",
			c.name, a.name)
	}
	c.use(a, order.Write)
	b := c.m.Space.At(a.pointer)
	for offset, bytes := range a.Stretches() {
		b.Unset.MarkSet(b.Offset(a.pointer)+offset, bytes)
	}
	b.Unset.Own().NoteFill(c.m.callLine(), 0) // Any gaps that remain are not an earlier kernel's or copy's doing.
	return matrix
}

// update returns an array that the call reads and then writes.
func (c *libraryCall) update(a array) blas.Matrix {
	c.read(a)
	return c.write(a)
}

func (c *libraryCall) use(a array, manner order.Manner) {
	if !c.m.hasHistory(c.m.Space.At(a.pointer)) {
		return
	}
	for offset, bytes := range a.Stretches() {
		c.m.addUse(c.work.use(manner), a.pointer+uint64(offset), uint64(bytes))
	}
}

// reportUnset reports that the call reads the unset byte at an offset of b.
func (c *libraryCall) reportUnset(a array, b *memory.Block, offset int) {
	size := a.Element.Size()
	start := offset - (offset-b.Offset(a.pointer))%size
	finding := unset.Finding{Mark: b.Unset.Load(start, size), OnDevice: true}
	if c.m.Space.Ledger.Admit(finding.Origin) {
		c.m.report(sim.Uninitialized, c.m.callSite, "%s", finding.ExplainInput(c.name, a.name, a.unsetCure))
	}
}
