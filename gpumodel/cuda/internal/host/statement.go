package host

import "github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"

// flow is how a statement ended.
type flow uint8

const (
	onward flow = iota
	broke
	continued
	returned
	jumped // to m.target
)

type stmt func() flow

func ends(how flow) stmt { return func() flow { return how } }

func (c *compiler) stmt(s *ir.Stmt) stmt {
	if s == nil {
		return ends(onward)
	}
	m, f := c.m, c.function
	switch s.Kind {
	case ir.Eval:
		e := c.expr(s.Expr)
		return func() flow { e(); return onward }
	case ir.Block:
		return c.block(s, false)
	case ir.If:
		holds, yes, no := c.expr(s.Expr), c.stmt(s.Body), c.stmt(s.Else)
		return func() flow {
			if holds() != 0 {
				return yes()
			}
			return no()
		}
	case ir.Loop:
		return c.loop(s)
	case ir.Switch:
		return c.switchStmt(s)
	case ir.Break:
		return ends(broke)
	case ir.Continue:
		return ends(continued)
	case ir.Goto:
		return func() flow { m.step(&s.Pos); m.target = s.Target; return jumped }
	case ir.Return:
		if s.Expr == nil {
			return ends(returned)
		}
		e := c.expr(s.Expr)
		return func() flow { f.result = e(); return returned }
	}
	return ends(onward)
}

// block compiles a block, which for a switch starts at the label m.target.
func (c *compiler) block(s *ir.Stmt, startsAtTarget bool) stmt {
	m, steps, labels := c.m, make([]stmt, len(s.List)), map[*ir.Stmt]int{}
	for i, inner := range s.List {
		if steps[i] = c.stmt(inner); inner.Kind == ir.Label {
			labels[inner] = i
		}
	}
	run := func() flow {
		i := 0
		if startsAtTarget {
			i = labels[m.target]
		}
		for ; i < len(steps); i++ {
			if how := steps[i](); how != onward {
				here := false
				if how == jumped {
					i, here = labels[m.target]
				}
				if !here {
					return how
				}
			}
		}
		return onward
	}
	if len(steps) == 1 && !startsAtTarget {
		run = steps[0]
	}
	if s.Cleanup == nil {
		return run
	}
	f, cleanup := c.function, inSequence(c.exprs(s.Cleanup))
	return func() flow {
		how := run()
		result, target := f.result, m.target
		cleanup()
		f.result, m.target = result, target
		return how
	}
}

// effects returns the expressions of a statement that is nothing else.
func effects(s *ir.Stmt) (all []*ir.Expr, ok bool) {
	if s.Kind == ir.Eval {
		return []*ir.Expr{s.Expr}, true
	}
	for _, inner := range s.List {
		more, ok := effects(inner)
		if !ok {
			return nil, false
		}
		all = append(all, more...)
	}
	return all, s.Kind == ir.Block && s.Cleanup == nil
}

func (c *compiler) loop(s *ir.Stmt) stmt {
	m, holds, step := c.m, value(func() uint64 { return 1 }), value(func() uint64 { return 0 })
	if s.Expr != nil {
		holds = c.expr(s.Expr)
	}
	if s.Step != nil {
		step = c.expr(s.Step)
	}
	if straight, ok := effects(s.Body); ok && !s.TestLast {
		steps := append(c.exprs(straight), step)
		return func() flow {
			for holds() != 0 {
				for _, each := range steps {
					each()
				}
				m.step(&s.Pos)
			}
			return onward
		}
	}
	body := c.stmt(s.Body)
	return func() flow {
		for first := s.TestLast; first || holds() != 0; first = false {
			if how := body(); how == broke {
				break
			} else if how > continued {
				return how
			}
			step()
			m.step(&s.Pos)
		}
		return onward
	}
}

func (c *compiler) switchStmt(s *ir.Stmt) stmt {
	m, selector, body := c.m, c.expr(s.Expr), c.block(s.Body, true)
	return func() flow {
		target := s.Cases[selector()]
		if target == nil {
			target = s.Default
		}
		if m.target = target; target != nil {
			if how := body(); how != broke {
				return how
			}
		}
		return onward
	}
}
