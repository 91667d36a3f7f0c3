package warp

import (
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/wholeblock"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// atomic compiles atomicAdd(pointer, value) or one of its kin. The lanes take their turns in order,
// and each gets the value that it found.
func (c *compiler) atomic(e *ir.Expr) intrinsic {
	name, scope := atomicName(e.Func.Name)
	k := e.Type.Kind
	a := c.access(e, engine.Atomic, k.Size())
	if scope == engine.BlockScope {
		a.manner |= engine.BlockScoped
	}
	if e != c.dropped {
		a.manner |= engine.Observes
		a.mayDecide = true
		a.triesLock = traitsOfAtomic(e).has(triesLock)
	}
	// A swap makes up for a stale read only if its failure is seen, or if it compares with a constant.
	if name == "CAS" && (e != c.dropped || e.Args[1].Op == ir.Const) {
		a.manner |= engine.Swaps
		c.markGuesses()
	}
	update := atomicUpdate(name, k)
	flops := 0
	if k.IsFloat() && name == "Add" {
		flops = 1
	}
	if addition := float16Operation(e); addition != nil {
		update = addition.Compute
		flops = addition.FLOPs
	} else {
		c.planAccess(e, a)
		c.device.plan.Intrinsics.Add(e, &wholeblock.Intrinsic{Update: update, Adds: name == "Add", FLOPs: flops})
	}
	return func(w *warp, args []*register, r *register) {
		if flops > 0 {
			w.countFLOPs(a.line, flops)
		}
		pointers := args[0]
		operands := args[1]
		lastOperands := args[len(args)-1] // Only atomicCAS has a second.
		found := r.forWriting()
		clear(found[:])
		for rest := w.mask; rest != 0; {
			data, group, valid := w.resolve(a, pointers, rest)
			for lanes := valid; lanes != 0; lanes &= lanes - 1 {
				lane := lowestLane(lanes)
				target := byteAt(data, w.offsets[lane])
				found[lane] = memory.Load(target, k)
				updated := update(found[lane], operands.lane(lane), lastOperands.lane(lane))
				if updated != found[lane] {
					memory.Store(target, a.Size, updated)
					w.writes++
				}
			}
			if w.recording {
				left := w.valuesOf(r, e.Type)
				for lane := range left.Bits {
					left.Bits[lane] = update(found[lane], operands.lane(lane), lastOperands.lane(lane))
				}
				w.recordAccess(a, pointers, group, valid, left)
			}
			rest &^= group
		}
	}
}

// mayWriteBack reports whether a call is an atomicExch of a value that may come from an earlier read,
// so that what another thread wrote in between would be lost. Only these atomics are stops, since
// code around a stop runs slower.
func mayWriteBack(call *ir.Expr) bool {
	operation, _ := atomicName(call.Func.Name)
	return isAtomic(call.Func.Name) && operation == "Exch" && call.Args[1].Op != ir.Const
}

// givingWayBefore returns an atomic whose lanes, when blocks take turns, first let the others run.
func (at stop) givingWayBefore(atomic intrinsic) intrinsic {
	return func(w *warp, args []*register, r *register) {
		if w.Run.Overlapping && !w.seeking {
			w.park(at, w.mask, yielded)
			return
		}
		w.seeking = false
		atomic(w, args, r)
	}
}

// atomicName splits a name such as atomicAdd_block into its operation and its scope.
func atomicName(function string) (operation string, scope engine.Scope) {
	operation, suffix, _ := strings.Cut(strings.TrimPrefix(function, "atomic"), "_")
	if suffix == "block" {
		return operation, engine.BlockScope
	}
	return operation, engine.DeviceScope
}

var atomicOperators = map[string]ir.Op{"Add": ir.Add, "Sub": ir.Sub, "And": ir.And, "Or": ir.Or, "Xor": ir.Xor}

// atomicUpdate returns the function from the old value and the operands to the new value.
func atomicUpdate(name string, k ir.Kind) arith.Function {
	switch name {
	case "Load":
		return func(old, _, _ uint64) uint64 { return old }
	case "Exch":
		return func(_, value, _ uint64) uint64 { return value }
	case "CAS":
		return func(old, expected, value uint64) uint64 {
			if old == expected {
				return value
			}
			return old
		}
	case "Inc":
		return func(old, limit, _ uint64) uint64 {
			if old < limit {
				return old + 1
			}
			return 0
		}
	case "Dec": // From 0, the subtraction wraps round, and gives the limit.
		return func(old, limit, _ uint64) uint64 { return min(old-1, limit) }
	case "Min", "Max":
		return arith.Builtin(strings.ToLower(name), k)
	default:
		operator := arith.Binary(atomicOperators[name], k)
		return func(old, value, _ uint64) uint64 { return operator(old, value) }
	}
}
