package host

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// A call is compiled in one of three ways. A function that only returns an expression is inlined. One without a body is
// a native. Any other goes through invoke. For the last two, the caller pushes the arguments on m.values.

const maxInlineDepth = 2

// argumentOrder is the order in which a call's arguments are evaluated.
type argumentOrder bool

const (
	leftToRight argumentOrder = true
	rightToLeft argumentOrder = false // what g++ does wherever C++ lets it choose
)

func orderOf(call *ir.Expr) argumentOrder {
	if call.InOrder {
		return leftToRight
	}
	return rightToLeft
}

func (c *compiler) call(e *ir.Expr) value {
	if e.Func.Body == nil {
		return c.callBuiltin(e)
	}
	if result := inlinableResult(e.Func); result != nil && c.inlineDepth < maxInlineDepth {
		return c.inline(e, result)
	}
	m := c.m
	f := m.function(e.Func)
	push := c.arguments(e.Args, orderOf(e), e.Pos)
	return func() uint64 { return m.invoke(f, push()) }
}

// arguments compiles a push of args on m.values, which returns where they start. It also notes the call's place.
func (c *compiler) arguments(args []*ir.Expr, order argumentOrder, at token.Pos) func() (base int) {
	m := c.m
	compiled := c.exprs(args)
	callSite := c.position(at)
	inProgram := callSite.InProgram()
	return func() int {
		base := len(m.values)
		m.values = slices.Grow(m.values, len(compiled))[:base+len(compiled)]
		for i := range compiled {
			if order == rightToLeft {
				i = len(compiled) - 1 - i
			}
			x := compiled[i]() // A call in here may move m.values, so it is indexed only afterwards.
			m.values[base+i] = x
		}
		if inProgram {
			m.callSite = callSite
		}
		return base
	}
}

// inlinableResult returns the expression of a function that does nothing but return it, such as a vector's []. It
// returns nil for any other.
func inlinableResult(f *ir.Func) *ir.Expr {
	s := f.Body
	for s.Kind == ir.Block && len(s.List) == 1 && s.Cleanup == nil {
		s = s.List[0]
	}
	onlyReturns := s.Kind == ir.Return && s.Expr != nil && s.Expr.Pure()
	paramNeedsMemory := slices.ContainsFunc(f.Params, func(v *ir.Var) bool { return v.AddressTaken })
	if !f.Host || !onlyReturns || len(f.Locals) > 0 || paramNeedsMemory {
		return nil
	}
	return s.Expr
}

// inline compiles a call as the callee's result, with the parameters in the caller's cells.
func (c *compiler) inline(call, result *ir.Expr) value {
	callee := &compiler{
		m:           c.m,
		function:    c.function,
		cells:       map[*ir.Var]*uint64{},
		inlinedAt:   c.position(call.Pos),
		inlineDepth: c.inlineDepth + 1,
	}
	// A parameter shares the cell of its argument, unless another argument might change that cell.
	hasSideEffects := slices.ContainsFunc(call.Args, func(arg *ir.Expr) bool { return !arg.Pure() })
	var steps []value
	for i, arg := range call.Args {
		cell := c.cellOf(arg)
		if cell == nil || hasSideEffects {
			cell = c.function.newCell()
			steps = append(steps, assignTo(cell, c.expr(arg)))
		}
		callee.cells[call.Func.Params[i]] = cell
	}
	if orderOf(call) == rightToLeft {
		slices.Reverse(steps)
	}
	return inSequence(append(steps, callee.expr(result)))
}

func (c *compiler) callPointer(e *ir.Expr) value {
	m := c.m
	pointer := c.expr(e.Args[0])
	pointedType := e.Args[0].Type.Elem
	args := e.Args[1:]
	push := c.arguments(args, rightToLeft, e.Pos)
	return func() uint64 {
		f := m.Host.Func(pointer())
		base := push()
		if f == nil || !callableAs(f, pointedType, len(args)) {
			m.report(sim.InvalidPointer, e.Pos,
				"Host code called through a pointer that is not to such a function.\n"+
					"A real program crashes.")
			m.exitWith(exitSegfault)
		}
		if run := nativeOf(f); run != nil && !f.Type.Variadic {
			return m.invokeNative(run, base)
		}
		return m.invoke(m.function(f), base)
	}
}

// callableAs reports whether f can be called through a pointer to a function of type t. C programs cast such pointers,
// as for qsort, so a function of the program's own needs only to take as many arguments.
func callableAs(f *ir.Func, t *ir.Type, argCount int) bool {
	return ir.Alike(f.Type, t) || (f.Body != nil && len(f.Params) == argCount)
}

// callBuiltin compiles a call of a library function that has no body.
func (c *compiler) callBuiltin(e *ir.Expr) value {
	// A call such as sqrt(x) has no need of the stack.
	if pure := pureBuiltin(e.Func); pure != nil && len(e.Args) == 1 {
		x := c.expr(e.Args[0])
		return func() uint64 { return pure(x(), 0, 0) }
	}
	m := c.m
	push := c.arguments(e.Args, rightToLeft, e.Pos)
	run := nativeOf(e.Func)
	if run == nil {
		return c.deviceOnly(e, "`"+e.Func.Name+"`")
	}
	if !e.Func.Type.Variadic {
		return func() uint64 { return m.invokeNative(run, push()) }
	}
	kinds := make([]ir.Kind, len(e.Args))
	for i, arg := range e.Args {
		kinds[i] = arg.Type.Kind
	}
	return func() uint64 {
		base := push()
		m.argKinds = kinds
		return m.invokeNative(run, base)
	}
}

func (c *compiler) launch(e *ir.Expr) value {
	m := c.m
	push := c.arguments(e.Args, leftToRight, e.Pos)
	return func() uint64 { return m.invokeNative((*Machine).launch, push()) }
}

// deviceOnly compiles something that only device code has. It fails only if it is reached, because a
// __host__ __device__ function may have it on a path that the host never takes.
func (c *compiler) deviceOnly(e *ir.Expr, what string) value {
	return func() uint64 {
		token.Fail(c.m.blame(e.Pos),
			"%s exists only in device code, and the host reached it; guard it with `#ifdef __CUDA_ARCH__`", what)
		return 0
	}
}
