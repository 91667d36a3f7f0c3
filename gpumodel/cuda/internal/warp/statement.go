package warp

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

func skip(*warp) {}

func (c *compiler) stmt(s *ir.Stmt) stmt {
	if s == nil {
		return skip
	}
	defer func(next int) { c.next = next }(c.next)
	if s.Kind != ir.Eval && s.Kind != ir.Return && s.Kind != ir.Block {
		clear(c.products)
		defer clear(c.products)
	}
	line := c.line(s.Pos)
	switch s.Kind {
	case ir.Eval:
		e := c.expr(s.Expr)
		return func(w *warp) { w.ran(line); e(w) }
	case ir.Block:
		return c.block(s)
	case ir.If:
		return c.ifStmt(s, line)
	case ir.Loop:
		return c.loop(s, line)
	case ir.Switch:
		return c.switchStmt(s, line)
	case ir.Break:
		return func(w *warp) { w.ran(line); w.broke, w.mask = w.broke|w.mask, 0 }
	case ir.Continue:
		return func(w *warp) { w.ran(line); w.continued, w.mask = w.continued|w.mask, 0 }
	case ir.Goto:
		reg := c.waiting[s.Target]
		return func(w *warp) { w.ran(line); w.turn(line); w.regs[reg].owners |= w.mask; w.mask = 0 }
	case ir.Return:
		if s.Expr == nil {
			return func(w *warp) { w.ran(line); w.mask = 0 }
		}
		e := c.expr(s.Expr)
		return func(w *warp) { w.ran(line); w.regs[resultReg].merge(e(w), w.mask); w.mask = 0 }
	}
	return skip
}

func (c *compiler) block(s *ir.Stmt) stmt {
	steps, labels := make([]stmt, len(s.List)), make([]int, len(s.List))
	for i, inner := range s.List {
		steps[i], labels[i] = c.stmt(inner), c.waiting[inner]
	}
	run := func(w *warp) {
		for _, step := range steps {
			if step(w); w.mask == 0 {
				return
			}
		}
	}
	if slices.ContainsFunc(labels, func(reg int) bool { return reg != 0 }) {
		run = labelled(steps, labels)
	} else if len(steps) == 1 {
		run = steps[0]
	}
	for _, e := range s.Cleanup {
		inner, cleanup := run, c.expr(e)
		run = func(w *warp) {
			entered := w.mask
			inner(w)
			if left := w.mask; entered != 0 {
				w.mask = entered
				cleanup(w)
				w.mask = left
			}
		}
	}
	return run
}

// labelled runs a block in which lanes join at labels. Those that jump back run
// first, so that all meet again after a loop made of goto.
func labelled(steps []stmt, labels []int) stmt {
	var positions []int
	for i, reg := range labels {
		if reg != 0 {
			positions = append(positions, i)
		}
	}
	return func(w *warp) {
		var parked []uint32 // by the step that they have finished
		for i := 0; i < len(steps); i++ {
			if reg := labels[i]; reg != 0 {
				w.mask, w.regs[reg].owners = w.mask|w.regs[reg].owners, 0
			} else if w.mask != 0 {
				steps[i](w)
			}
			if parked != nil {
				w.mask, parked[i] = w.mask|parked[i], 0
			}
			for _, back := range positions {
				if back < i && w.regs[labels[back]].owners != 0 {
					if parked == nil {
						parked = make([]uint32, len(steps))
					}
					parked[i], w.mask, i = w.mask, 0, back-1
				}
			}
		}
	}
}

func (c *compiler) ifStmt(s *ir.Stmt, line *Line) stmt {
	holds := c.test(s.Expr)
	yes := c.stmt(s.Body)
	clear(c.products)
	no, hasElse := c.stmt(s.Else), s.Else != nil
	// CUDA leaves the order open, and printf shows it. Cards mostly take the else
	// first, but not after a test such as "threadIdx.x == 0".
	elseFirst := hasElse && !testsForZero(s.Expr)
	if elseFirst {
		yes, no = no, yes
	}
	return func(w *warp) {
		w.ran(line)
		taken := holds(w)
		w.branched(line, taken)
		if elseFirst {
			taken = w.mask &^ taken
		}
		others := w.mask &^ taken
		if w.mask = taken; taken != 0 {
			yes(w)
		}
		if hasElse && others != 0 {
			w.mask, others = others, w.mask
			no(w)
		}
		w.mask |= others
	}
}

func testsForZero(e *ir.Expr) bool {
	return e.Op == ir.Eq && len(e.Args[0].Args) == 0 && e.Args[1].Op == ir.Const && e.Args[1].Value == 0
}

func (c *compiler) loop(s *ir.Stmt, line *Line) stmt {
	holds, step := test(func(w *warp) uint32 { return w.mask }), expr(nil)
	if s.Expr != nil {
		holds = c.test(s.Expr)
	}
	if s.Step != nil {
		step = c.expr(s.Step)
	}
	body := c.stmt(s.Body)
	return func(w *warp) {
		outerBroke, outerContinued, left := w.broke, w.continued, uint32(0)
		w.broke = 0
		for turn := 0; w.mask != 0; turn++ {
			if w.logging && line != nil {
				w.log(line, BeganTurn, turn)
			}
			if turn > 0 || !s.TestLast {
				w.ran(line)
				staying := holds(w)
				w.branched(line, staying)
				if left, w.mask = left|w.mask&^staying, staying; staying == 0 {
					break
				}
			}
			w.turn(line)
			w.continued = 0
			body(w)
			if w.mask |= w.continued; step != nil && w.mask != 0 {
				step(w)
			}
		}
		if w.logging && line != nil {
			w.log(line, LeftLoop, 0)
		}
		w.mask, w.broke, w.continued = left|w.broke, outerBroke, outerContinued
	}
}

func (c *compiler) switchStmt(s *ir.Stmt, line *Line) stmt {
	value, body := c.expr(s.Expr), c.stmt(s.Body)
	cases, otherwise := map[uint64]int{}, c.waiting[s.Default]
	for n, label := range s.Cases {
		cases[n] = c.waiting[label]
	}
	return func(w *warp) {
		w.ran(line)
		v, outerBroke := value(w), w.broke
		var unmatched, withFirst uint32
		for rest := w.mask; rest != 0; {
			n := v.lane(first(rest))
			group, reg := rest&v.equalTo(n), cases[n]
			if reg == 0 {
				reg = otherwise
			}
			way := &unmatched
			if reg != 0 {
				way = &w.regs[reg].owners
			}
			if *way, rest = *way|group, rest&^group; *way>>first(w.mask)&1 != 0 {
				withFirst = *way
			}
		}
		w.branched(line, withFirst)
		w.mask, w.broke = 0, 0
		body(w)
		w.mask, w.broke = w.mask|w.broke|unmatched, outerBroke
	}
}
