package parse

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

const (
	maxFoldSteps = 200_000
	maxFoldDepth = 4000
)

func (p *parser) constantInt() int {
	e := p.folded(p.rvalue(p.conditional()))
	if e.Op != ir.Const && p.dependent {
		return 1
	}
	if e.Op != ir.Const || !e.Type.Kind.IsInteger() {
		p.fail(e.Pos, "this must be a whole number that is known when compiling")
	}
	return int(e.Value)
}

// folded returns e as a constant if calls of constexpr functions make it one.
func (p *parser) folded(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Const || !e.Type.Kind.IsScalar() {
		return e
	}
	f := folder{parser: p, values: map[*ir.Var]uint64{}}
	value := f.value(e)
	if p.spend(f.steps); f.failed {
		return e
	}
	return constant(e.Type, value, e.Pos)
}

// folder runs code that touches only its own scalars.
type folder struct {
	*parser
	values       map[*ir.Var]uint64
	result       uint64
	steps, depth int
	failed       bool
}

func (f *folder) value(e *ir.Expr) uint64 {
	f.depth++
	defer func() { f.depth-- }()
	if f.steps++; f.failed || f.steps > maxFoldSteps || f.depth > maxFoldDepth {
		f.failed = true
		return 0
	}
	switch e.Op {
	case ir.Const:
		return e.Value
	case ir.Variable:
		value, known := f.values[e.Var]
		if c := f.constants[e.Var]; c != nil {
			return c.Value
		}
		f.failed = !known
		return value
	case ir.Assign, ir.Declare:
		v := e.Args[0].Var
		_, known := f.values[v]
		f.failed = v == nil || !known && e.Op == ir.Assign
		f.values[v] = f.value(e.Args[1])
		return f.values[v]
	case ir.Convert:
		return arith.Convert(e.Args[0].Type.Kind, e.Type.Kind, true)(f.value(e.Args[0]))
	case ir.Negate:
		return arith.Negate(e.Type.Kind)(f.value(e.Args[0]))
	case ir.Conditional:
		return f.value(e.Args[2-f.value(e.Args[0])&1])
	case ir.AndAlso:
		return arith.Truth(f.value(e.Args[0]) != 0 && f.value(e.Args[1]) != 0)
	case ir.OrElse:
		return arith.Truth(f.value(e.Args[0]) != 0 || f.value(e.Args[1]) != 0)
	case ir.Sequence:
		var last uint64
		for _, step := range e.Args {
			last = f.value(step)
		}
		return last
	case ir.Call:
		return f.call(e)
	}
	if e.Op < ir.Add || e.Op > ir.Ge {
		f.failed = true
		return 0
	}
	a, b := f.value(e.Args[0]), f.value(e.Args[1])
	f.failed = f.failed || (e.Op == ir.Div || e.Op == ir.Rem) && b == 0
	return arith.Binary(e.Op, e.Args[0].Type.Kind)(a, b)
}

func (f *folder) call(e *ir.Expr) uint64 {
	callee, args := f.functions[e.Func.Number-1], make([]uint64, max(len(e.Args), 3))
	for i, arg := range e.Args {
		args[i] = f.value(arg)
	}
	if !f.failed && callee.bodyAt == 0 && !callee.Pos.InProgram() && len(callee.params) > 0 {
		if builtin := arith.Builtin(callee.Name, callee.params[0].typ.Kind); builtin != nil {
			return builtin(args[0], args[1], args[2])
		}
	}
	if f.failed = f.failed || !callee.constexpr; !f.failed {
		f.define(callee)
	}
	if f.failed = f.failed || callee.Body == nil; f.failed {
		return 0
	}
	outer := f.values
	f.values = map[*ir.Var]uint64{}
	for i, v := range callee.Params {
		f.values[v] = args[i]
	}
	f.failed = f.run(callee.Body) != ir.Return || f.failed
	f.values = outer
	return f.result
}

// run returns the kind of jump that left s, or Eval.
func (f *folder) run(s *ir.Stmt) ir.StmtKind {
	switch {
	case s == nil || f.failed:
	case s.Kind == ir.Eval:
		f.value(s.Expr)
	case s.Kind == ir.Block:
		for _, inner := range s.List {
			if jump := f.run(inner); jump != ir.Eval {
				return jump
			}
		}
	case s.Kind == ir.If && f.value(s.Expr) != 0:
		return f.run(s.Body)
	case s.Kind == ir.If:
		return f.run(s.Else)
	case s.Kind == ir.Loop && s.Expr != nil:
		for first := s.TestLast; first || f.value(s.Expr) != 0 && !f.failed; first = false {
			if jump := f.run(s.Body); jump == ir.Return {
				return jump
			} else if jump == ir.Break {
				break
			}
			if s.Step != nil {
				f.value(s.Step)
			}
		}
	case s.Kind == ir.Return && s.Expr != nil:
		f.result = f.value(s.Expr)
		return s.Kind
	case s.Kind == ir.Break || s.Kind == ir.Continue:
		return s.Kind
	default:
		f.failed = true
	}
	return ir.Eval
}
