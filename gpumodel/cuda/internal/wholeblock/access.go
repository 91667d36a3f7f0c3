package wholeblock

import (
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

const pointerKind = ir.Pointer

// An access is one load, store or atomic in the source, as far as it goes to global, shared or constant memory.
type access struct {
	engine.Access
	payer    payer
	patterns patterns
	uses     []*use // in this launch, with the latest first
	// storesConstant says that it might be one that raises a flag; see [engine.Access].
	storesConstant bool
}

// access returns nil if the plan does not cover it.
func (c *compiler) access(e *ir.Expr, op engine.Op) *access {
	place, ok := c.plan.Accesses.get(Access{Expr: e, Op: op})
	if !ok {
		return nil
	}
	a := &access{
		Access: engine.Access{Site: c.siteOf(place), Op: op, Manner: place.Manner, Form: place.Form, Size: place.Size},
		payer:  c.payer(c.lineFor(place.Line)),
	}
	c.accesses = append(c.accesses, a)
	return a
}

// A touch is one time that the active threads made an access.
type touch struct {
	*use
	*pattern
	start int // the offset of the lowest address
}

func (t touch) data() unsafe.Pointer { return unsafe.Pointer(&t.memory.Data[t.start]) }

// touch checks an access, and notes all that must be counted, checked later or undone. It gives the block up unless the
// access is within one allocation, is aligned, and reads nothing that is unset.
func (a *access) touch(b *block, address value) touch {
	a.payer.lineIn(b)
	at := a.patterns.of(b, address, a.Size)
	target := b.plan.Space.At(at.lowest)
	start := target.Offset(at.lowest)
	if target.IsPartial() {
		b.requireTouched(target, start, at.Span)
	}
	inBounds := start >= 0 && start <= len(target.Data)-at.Span
	if !inBounds || start&(a.Size-1) != 0 {
		giveUp()
	}
	t := touch{use: a.useOf(b, target), pattern: at.pattern, start: start}
	switch {
	case a.Op == engine.Store || t.memory.Unset.AllSet():
	case b.putsOff(t): // Even to look at a large allocation's record may change it.
		b.spend(touchBytes)
		b.mustBeSet = append(b.mustBeSet, t)
	default:
		t.requireSet()
	}
	b.note(t)
	return t
}

// requireTouched makes a first touch itself where that is the same whoever makes it. It is mostly of a kernel's output,
// so to give up would waste all of the block's work.
func (b *block) requireTouched(target *memory.Block, start, span int) {
	if target.IsTouchedUpTo(start + span) {
		return
	}
	// The first and the last byte are used, so no chunk is touched for nothing.
	followsOn := target.IsTouchedUpTo(start) && span <= 1<<memory.ChunkShift
	inBounds := start >= 0 && start+span <= target.Size
	if !followsOn && !target.IsTouchedAtOnce() || !inBounds || target.Checked == nil || b.runsAhead() {
		giveUp()
	}
	target.Touch(start, span)
}

func (t touch) requireSet() {
	shadow := &t.memory.Unset
	if t.isDense() && shadow.IsSet(t.start, t.Span) {
		return
	}
	for _, s := range t.touched() {
		if !shadow.IsSet(t.start+int(s.start), int(s.length)) {
			giveUp()
		}
	}
}

// pointerTo compiles the address of a Variable or a Deref.
func (c *compiler) pointerTo(e *ir.Expr) expr {
	if e.Op == ir.Variable {
		return c.address(e.Var)
	}
	return c.expr(e.Args[0])
}

func (c *compiler) load(e *ir.Expr) expr {
	kind := kindOf(e.Type)
	pointer := c.pointerTo(e)
	a := c.access(e, engine.Load)
	if a == nil {
		return unsupported
	}
	load, _ := movers(kind, a.Size)
	out := c.temporary()
	return func(b *block) value {
		address := pointer(b)
		if isLocal(address) {
			// It is copied, since a later operand may change it by way of a pointer.
			return b.copyTo(out, b.localScalar(address.base, kind).read(b), kind)
		}
		if address.isUniform() {
			if x, ok := b.literalAt(address, kind); ok {
				return x
			}
		}
		t := a.touch(b, address)
		if t.Span == a.Size {
			return uniform(memory.Load(t.data(), kind))
		}
		load(out, t.data(), t.pattern)
		return value{row: out}
	}
}

// literalAt loads from a constant of the program, such as an array's first values. That is neither checked nor counted.
func (b *block) literalAt(address value, kind ir.Kind) (x value, ok bool) {
	if !address.isUniform() {
		return value{}, false
	}
	literal := b.plan.Space.At(address.base)
	if literal.Kind != memory.Literal || literal.IsPartial() || !literal.Holds(address.base, uint64(kind.Size())) {
		return value{}, false
	}
	return uniform(memory.Load(unsafe.Pointer(&literal.Data[literal.Offset(address.base)]), kind)), true
}

// copyTo returns a value that shares nothing with a variable.
func (b *block) copyTo(out row, x value, kind ir.Kind) value {
	if x.row == nil {
		return x
	}
	b.copyRow(out, x.row, kind)
	return value{row: out}
}

func (c *compiler) store(e *ir.Expr) expr {
	target, source := e.Args[0], e.Args[1]
	kind := kindOf(target.Type)
	a := c.access(e, engine.Store)
	if a == nil || target.Op == ir.Deref && interfere(source, target.Args[0]) {
		return unsupported
	}
	if source.Op == ir.Unset {
		return forgetAt(c.pointerTo(target), a.Size)
	}
	stored := c.expr(source)
	pointer := c.pointerTo(target)
	a.storesConstant = source.Op == ir.Const
	_, store := movers(kind, a.Size)
	return func(b *block) value {
		x := stored(b)
		address := pointer(b)
		if isLocal(address) {
			b.localScalar(address.base, kind).write(b, x)
			return x
		}
		if kind == ir.Pointer {
			requireNotLocal(x)
		}
		b.store(store, x, kind, a.touch(b, address), 0)
		return x
	}
}
