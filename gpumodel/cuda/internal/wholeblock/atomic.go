package wholeblock

import (
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// The order of atomics shows, if only in how a sum of floats rounds. So they are put off to the end of their phase, and
// then carried out a warp at a time. One whose result is used cannot wait, and must be its buffer's only touch in the
// phase.

// An atomicTouch is an atomic that has been put off.
type atomicTouch struct {
	touch
	update updater
	// firstOperand is where its operands begin among the journal's. It has one for each offset.
	firstOperand int
}

// An updater carries out an atomic for some threads, and leaves what each found in place of its operand.
type updater func(data unsafe.Pointer, offsets []int32, operands []uint64)

func (c *compiler) atomic(e *ir.Expr, atomic *Intrinsic) expr {
	a := c.access(e, engine.Atomic)
	if a == nil || len(e.Args) != 2 {
		return unsupported
	}
	args := c.operands(e.Args)
	kind := e.Type.Kind
	update := updaterFor(atomic, kind)
	out := c.temporary()
	return func(b *block) value {
		address := args[0].get(b)
		given := args[1].get(b)
		if atomic.FLOPs > 0 {
			a.payer.countFLOPs(b, atomic.FLOPs)
		}
		pending := atomicTouch{touch: a.touch(b, address), update: update, firstOperand: len(b.operands)}
		b.addOperands(pending.threads, given, kind)
		if a.Manner == 0 {
			b.atomics = append(b.atomics, pending)
			return value{}
		}
		b.carryOutAll([]atomicTouch{pending}, b.operands)
		found := whole[uint64](b, out)
		for i, thread := range pending.threads {
			found[thread] = b.operands[pending.firstOperand+i]
		}
		if !isWide(kind) {
			convertRow[uint64, uint32](b, b.scratch[0], out)
			b.copyRow(out, b.scratch[0], kind)
		}
		return value{row: out}
	}
}

func (b *block) addOperands(threads threadList, given value, kind ir.Kind) {
	b.spend(8 * len(threads))
	scalars := whole[uint64](b, b.widened(given, kind, b.scratch[0]))
	if first := int(threads[0]); int(threads[len(threads)-1]) == first+len(threads)-1 {
		b.operands = append(b.operands, scalars[first:][:len(threads)]...)
		return
	}
	for _, thread := range threads {
		b.operands = append(b.operands, scalars[thread])
	}
}

func (b *block) finishAtomics() {
	if len(b.atomics) == 0 {
		return
	}
	if b.runsAhead() {
		b.putOffAtomics()
	}
	b.carryOutAll(b.atomics, b.operands)
}

func (b *block) carryOutAll(atomics []atomicTouch, operands []uint64) {
	for warp := range b.warps {
		for i := range atomics {
			if a := &atomics[i]; a.Threads[warp] != 0 {
				first, end := a.InWarp(warp)
				a.update(a.data(), a.Offsets[first:end], operands[a.firstOperand:][first:end])
			}
		}
	}
}

func updaterFor(atomic *Intrinsic, kind ir.Kind) updater {
	switch {
	case atomic.Adds && kind == ir.Float:
		return addFloats
	case atomic.Adds && (kind == ir.Int || kind == ir.UInt):
		return addIntegers
	}
	return func(data unsafe.Pointer, offsets []int32, operands []uint64) {
		for i, operand := range operands {
			target := unsafe.Add(data, offsets[i])
			found := memory.Load(target, kind)
			memory.Store(target, kind.Size(), atomic.Update(found, operand, operand))
			operands[i] = found
		}
	}
}

func addIntegers(data unsafe.Pointer, offsets []int32, operands []uint64) {
	for i, offset := range offsets[:len(operands)] {
		target := (*uint32)(unsafe.Add(data, offset))
		*target, operands[i] = *target+uint32(operands[i]), uint64(*target)
	}
}

func addFloats(data unsafe.Pointer, offsets []int32, operands []uint64) {
	for i, offset := range offsets[:len(operands)] {
		target := (*float32)(unsafe.Add(data, offset))
		*target, operands[i] = *target+arith.F32(operands[i]), arith.OfF32(*target)
	}
}
