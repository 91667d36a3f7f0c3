package warp

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/format"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// MaxPrinted is the most that kernels may print before the host takes it.
const MaxPrinted = 64 << 20

// An intrinsic carries out a library function that has no body, leaving its result in r.
type intrinsic func(w *warp, args []*vec, r *vec)

func (c *compiler) builtin(e *ir.Expr) expr {
	run, args, out := c.intrinsic(e), c.operands(e.Args), c.register()
	if len(args) == 0 {
		return func(w *warp) *vec { run(w, nil, &w.regs[out]); return &w.regs[out] }
	}
	return func(w *warp) *vec {
		base := len(w.arguments)
		for _, arg := range args {
			value := arg(w)
			w.arguments = append(w.arguments, value)
		}
		run(w, w.arguments[base:], &w.regs[out])
		w.arguments = w.arguments[:base]
		return &w.regs[out]
	}
}

func (c *compiler) intrinsic(e *ir.Expr) intrinsic {
	name, where := e.Func.Name, c.place(e.Pos)
	switch name {
	case "__syncthreads":
		c.barrier = true
		return func(w *warp, _ []*vec, _ *vec) { w.wait(w.siteOf(where)) }
	case "__syncthreads_count":
		c.barrier = true
		return func(w *warp, args []*vec, r *vec) {
			w.votes[0] += bits.OnesCount32(args[0].truth() & w.mask)
			w.wait(w.siteOf(where))
			r.setAll(uint64(w.votes[1]))
		}
	case "__syncwarp":
		return func(w *warp, args []*vec, _ *vec) {
			for rest := w.mask; rest != 0; {
				named := args[0].lane(first(rest))
				w.run.SyncWarp(w.index, uint32(named)&w.present)
				rest &^= args[0].equalTo(named)
			}
		}
	case "__threadfence":
		c.fence = true
		return func(*warp, []*vec, *vec) {}
	case "__activemask":
		return func(w *warp, _ []*vec, r *vec) { r.setAll(uint64(w.mask)) }
	case "__ballot_sync":
		return func(w *warp, args []*vec, r *vec) {
			votes := uint64(args[1].truth() & w.mask)
			w.eachLane(r, func(lane int) uint64 { return votes & args[0].lane(lane) })
		}
	case "__match_any_sync":
		return func(w *warp, args []*vec, r *vec) {
			w.eachLane(r, func(lane int) uint64 { return uint64(args[1].equalTo(args[1].lane(lane))&w.mask) & args[0].lane(lane) })
		}
	case "clock", "clock64":
		return func(w *warp, _ []*vec, r *vec) { w.turn(where.line); r.setAll(uint64(w.turns * turnCost)) }
	case "__trap":
		return func(w *warp, _ []*vec, _ *vec) {
			w.end(engine.Panic, first(w.mask), w.siteOf(where), launchFailed, "called `__trap()`.")
		}
	case "__assert_fail":
		return func(w *warp, args []*vec, _ *vec) {
			w.end(engine.Panic, first(w.mask), w.siteOf(where), assertFailed, "failed the assertion `"+w.text(args[0].lane(first(w.mask)), -1)+"`.")
		}
	case "printf":
		return printf(e, where)
	case "malloc", "free":
		return heap(name, where)
	case "memcpy", "memset":
		return c.bytewise(e)
	}
	switch {
	case strings.HasPrefix(name, "__shfl"):
		return shuffle(name)
	case strings.HasPrefix(name, "atomic"):
		return c.atomic(e)
	}
	return c.math(e)
}

func (w *warp) eachLane(r *vec, value func(lane int) uint64) {
	for to, mask := r.fresh(), w.mask; mask != 0; mask &= mask - 1 {
		to[first(mask)] = value(first(mask))
	}
}

func (c *compiler) math(e *ir.Expr) intrinsic {
	name, k, line := e.Func.Name, e.Args[0].Type.Kind, c.line(e.Pos)
	f := arith.Builtin(name, k)
	if f == nil {
		token.Fail(e.Pos, "`%s` is not supported in device code", name)
	}
	flops := 0
	if strings.HasPrefix(name, "fma") && !strings.HasPrefix(name, "fmax") {
		flops = 2
	} else if name == "__add" || name == "__mul" {
		flops = 1
	}
	if exact := f; k == ir.Float && e.Type.Kind == ir.Float {
		f = func(a, b, c uint64) uint64 { return positiveNaN(exact(a, b, c)) }
	}
	return func(w *warp, args []*vec, r *vec) {
		a, b, c := args[0], args[min(1, len(args)-1)], args[len(args)-1]
		if flops > 0 {
			w.computed(line, flops)
		}
		if a.same && b.same && c.same {
			r.setAll(f(a.v[0], b.v[0], c.v[0]))
			return
		}
		x, y, z := a.lanes(), b.lanes(), c.lanes()
		w.eachLane(r, func(lane int) uint64 { return f(x[lane], y[lane], z[lane]) })
	}
}

func shuffle(name string) intrinsic {
	// Each returns the lane to read, within a group of lanes from start to end.
	source := map[string]func(lane, n, start, width int) int{
		"__shfl_sync":      func(_, n, start, width int) int { return start + n&(width-1) },
		"__shfl_up_sync":   func(lane, n, _, _ int) int { return lane - n },
		"__shfl_down_sync": func(lane, n, _, _ int) int { return lane + n },
		"__shfl_xor_sync":  func(lane, n, _, _ int) int { return lane ^ n },
	}[name]
	reachesBack := name == "__shfl_xor_sync"
	return func(w *warp, args []*vec, r *vec) {
		values := args[1].lanes()
		w.eachLane(r, func(lane int) uint64 {
			width := min(max(int(args[3].lane(lane)), 1), size)
			start := lane &^ (width - 1)
			from := source(lane, int(args[2].lane(lane)&(size-1)), start, width)
			switch {
			case from >= min(start+width, size) || from < start && !reachesBack:
				return values[lane]
			case w.mask>>from&1 == 0: // undefined; cards give 0
				return 0
			}
			return values[from]
		})
	}
}

func (c *compiler) atomic(e *ir.Expr) intrinsic {
	name, k := strings.TrimPrefix(e.Func.Name, "atomic"), e.Type.Kind
	a := c.access(e, engine.Atomic, k.Size())
	var change arith.Function
	switch name {
	case "Exch":
		c.exchange, a.IgnoresOld = true, true
		change = func(_, value, _ uint64) uint64 { return value }
	case "CAS":
		c.swap = true
		change = func(old, expected, value uint64) uint64 { return old + (value-old)*arith.Truth(old == expected) }
	case "Inc":
		change = func(old, limit, _ uint64) uint64 { return (old + 1) * arith.Truth(old < limit) }
	case "Dec":
		change = func(old, limit, _ uint64) uint64 { return min(old-1, limit) }
	case "Min", "Max":
		change = arith.Builtin(strings.ToLower(name), k)
	default:
		op := arith.Binary(map[string]ir.Op{"Add": ir.Add, "Sub": ir.Sub, "And": ir.And, "Or": ir.Or, "Xor": ir.Xor}[name], k)
		change = func(old, value, _ uint64) uint64 { return op(old, value) }
	}
	return func(w *warp, args []*vec, r *vec) {
		to := r.fresh()
		if clear(to[:]); k.IsFloat() && name == "Add" {
			w.computed(a.line, 1)
		}
		for rest := w.mask; rest != 0; {
			data, group, valid := w.resolve(a, args[0], rest)
			for rest &^= group; valid != 0; valid &= valid - 1 {
				lane := first(valid)
				to[lane] = memory.Load(at(data, w.offsets[lane]), k)
				memory.Store(at(data, w.offsets[lane]), a.Size, change(to[lane], args[1].lane(lane), args[len(args)-1].lane(lane)))
			}
		}
	}
}

// heap is malloc or free in a kernel. Such memory is checked for bounds alone.
func heap(name string, where place) intrinsic {
	return func(w *warp, args []*vec, r *vec) {
		site := w.siteOf(where)
		w.eachLane(r, func(lane int) uint64 {
			switch x, b := args[0].lane(lane), w.space.At(args[0].lane(lane)); {
			case name == "malloc":
				return w.space.Allocate(memory.KernelHeap, int(x), site.Line).Base
			case b.Kind == memory.KernelHeap && b.FreedAt == 0 && x == b.Base:
				w.space.Free(b, site.Line)
			case x != 0:
				w.end(engine.InvalidPointer, lane, site, illegalAddress, "freed a pointer that was already freed, or did not come from `malloc` or `new` in a kernel.")
			}
			return 0
		})
	}
}

func (c *compiler) bytewise(e *ir.Expr) intrinsic {
	load, store, copies := c.access(e, engine.Load, 1), c.access(e, engine.Store, 1), e.Func.Name == "memcpy"
	load.IgnoresOld = true
	return func(w *warp, args []*vec, r *vec) {
		active := w.mask
		for rest := active; rest != 0; rest &^= w.mask {
			bytes, from, fill := args[2].lane(first(rest)), args[1], args[1].lane(first(rest))
			if w.mask = rest & args[2].equalTo(bytes); !copies {
				w.mask, from = w.mask&from.equalTo(fill), nil
			}
			w.move(load, store, from, args[0], int(min(bytes, memory.MaxBytes)), byte(fill))
		}
		w.mask = active
		r.set(args[0])
	}
}

// text reads a string for printf. One in a thread's own memory is w.speaker's.
func (w *warp) text(p uint64, limit int) string {
	b := w.space.At(p)
	if !b.Holds(p, 1) || b.Data == nil {
		return ""
	}
	data := b.Data
	if b.Kind == memory.Local {
		data = data[w.speaker*b.Size:][:b.Size]
	}
	data = data[b.Offset(p):]
	if end := slices.Index(data, 0); end >= 0 {
		data = data[:end]
	}
	if limit >= 0 {
		data = data[:min(limit, len(data))]
	}
	return string(data)
}

func printf(e *ir.Expr, where place) intrinsic {
	var kinds []ir.Kind
	for _, arg := range e.Args[1:] {
		kinds = append(kinds, arg.Type.Kind)
	}
	return func(w *warp, args []*vec, r *vec) {
		values, d := make([]uint64, len(kinds)), w.device
		w.eachLane(r, func(lane int) uint64 {
			for i := range values {
				values[i] = args[i+1].lane(lane)
			}
			given := format.Args{Values: values, Kinds: kinds, Text: w.text}
			w.speaker = lane
			if d.Printed = format.Append(d.Printed, w.text(args[0].lane(lane), -1), &given); given.Mismatch != "" {
				w.run.Report(engine.Panic, w.thread(lane), w.siteOf(where), "called `printf` with no fitting argument for `"+given.Mismatch+"`.\n"+format.MismatchAdvice)
			}
			return uint64(len(values))
		})
		if len(d.Printed) > MaxPrinted {
			w.run.Refuse(fmt.Sprintf("Kernels printed over %d MiB. Print from fewer threads.", MaxPrinted>>20))
			d.Printed = d.Printed[:MaxPrinted]
			panic(ended{})
		}
	}
}
