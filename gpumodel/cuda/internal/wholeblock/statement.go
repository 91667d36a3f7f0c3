package wholeblock

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// Control flow changes which threads are active, as it changes a warp's mask in package warp.

// maxWaitTurns is after how many turns a loop that might be a wait is left to package warp, which can tell a hang.
const maxWaitTurns = 1 << 16

func doNothing(*block) {}

// stmt compiles a statement, which may be nil.
func (c *compiler) stmt(s *ir.Stmt) stmt {
	if s == nil {
		return doNothing
	}
	inUse := c.inUse
	defer func() { c.inUse = inUse }()

	switch line := c.line(s.Pos); {
	case s.Kind == ir.Eval:
		evaluate := c.expr(s.Expr)
		runs := c.counter(s)
		return func(b *block) {
			b.countRun(runs)
			evaluate(b)
		}
	case s.Kind == ir.Block && s.Cleanup == nil:
		return c.statements(s.List)
	case s.Kind == ir.If:
		return c.ifStmt(s, line)
	case s.Kind == ir.Loop:
		return c.loopStmt(s, line).run
	case s.Kind == ir.Break:
		return leaveFor(&c.loop.left, c.counter(s))
	case s.Kind == ir.Continue:
		c.loop.hasContinue = true
		return leaveFor(&c.loop.continued, c.counter(s))
	case s.Kind == ir.Return:
		return c.returnStmt(s)
	}
	return func(*block) { giveUp() }
}

func (c *compiler) statements(list []*ir.Stmt) stmt {
	steps := make([]stmt, len(list))
	for i, s := range list {
		if s.Kind == ir.Loop && i == len(list)-1 {
			steps[i] = c.lastLoop(s, list[:i])
		} else {
			steps[i] = c.stmt(s)
		}
	}
	if len(steps) == 1 {
		return steps[0]
	}
	return func(b *block) {
		for _, step := range steps {
			step(b)
			if b.active.threads == 0 {
				return
			}
		}
	}
}

// leaveFor returns a statement after which the active threads wait in a set.
func leaveFor(waiting *threadSet, runs *counter) stmt {
	return func(b *block) {
		b.countRun(runs)
		b.add(waiting, &b.active.set)
		b.active = group{}
	}
}

func (c *compiler) returnStmt(s *ir.Stmt) stmt {
	runs := c.counter(s)
	f := c.function
	var result expr
	if s.Expr != nil {
		result = c.expr(s.Expr)
	}
	return func(b *block) {
		b.countRun(runs)
		if result != nil {
			f.result.write(b, result(b))
		}
		if f.depth == 0 {
			b.remove(&b.alive, &b.active.set)
		}
		b.active = group{}
	}
}

func (c *compiler) ifStmt(s *ir.Stmt, line *line) stmt {
	test := c.condition(s.Expr)
	then := c.stmt(s.Body)
	otherwise := c.stmt(s.Else)
	runs := c.counter(s)
	elseFirst := c.plan.ElseFirst(s)
	return func(b *block) {
		b.countRun(runs)
		holds := test(b)
		b.countBranch(line, holds)
		switch {
		case holds.forAll:
			then(b)
		case holds.forSome == nil:
			otherwise(b)
		case s.Else == nil:
			b.only(holds.forSome, then)
		case elseFirst:
			b.part(b.activeWithout(holds.forSome), otherwise, then)
		default:
			b.part(*holds.forSome, then, otherwise)
		}
	}
}

// only is part with no second statement.
func (b *block) only(some *threadSet, body stmt) {
	entered := b.active
	b.activate(some)
	threads := b.active.threads
	body(b)
	if b.active.threads == threads {
		b.active = entered
		return
	}
	b.remove(&entered.set, some)
	b.add(&entered.set, &b.active.set)
	b.activate(&entered.set)
}

// part runs one statement in some of the active threads and another in the rest, and joins those that go on.
func (b *block) part(some threadSet, first, second stmt) {
	rest := b.activeWithout(&some)
	b.activate(&some)
	first(b)
	goingOn := b.active.set
	b.activate(&rest)
	second(b)
	b.add(&goingOn, &b.active.set)
	b.activate(&goingOn)
}

// A loop is a compiled while, for or do. Since calls are inlined, it never runs within itself.
type loop struct {
	line        *line
	runs        *counter
	test        condition
	testLast    bool
	body        stmt
	step        expr // or nil
	hasContinue bool
	mayWait     bool
	// own are the variables whose scope ends with it. The threads that have left give theirs up, so that a counter
	// stays the same for all the others.
	own []*variable

	left      threadSet // by a break, or by failing the test
	continued threadSet
}

// lastLoop compiles a loop that ends a list of statements, as a for ends that of its declarations.
func (c *compiler) lastLoop(s *ir.Stmt, before []*ir.Stmt) stmt {
	inUse := c.inUse
	l := c.loopStmt(s, c.line(s.Pos))
	c.inUse = inUse
	for _, earlier := range before {
		if e := earlier.Expr; earlier.Kind == ir.Eval && e.Op == ir.Declare && e.Args[0].IsRegister() {
			l.own = append(l.own, c.variable(e.Args[0].Var))
		}
	}
	return l.run
}

func (c *compiler) loopStmt(s *ir.Stmt, line *line) *loop {
	l := &loop{line: line, runs: c.counter(s), testLast: s.TestLast, mayWait: c.plan.MayWait(s)}
	l.test = func(*block) verdict { return verdict{forAll: true} }
	if s.Expr != nil {
		l.test = c.condition(s.Expr)
	}
	outer := c.loop
	c.loop = l
	l.body = c.stmt(s.Body)
	c.loop = outer
	if s.Step != nil {
		l.step = c.expr(s.Step)
	}
	return l
}

func (l *loop) run(b *block) {
	l.left = noThreads
	for turn := 0; b.active.threads > 0; turn++ {
		if (turn > 0 || !l.testLast) && !l.keepsAny(b) {
			break
		}
		if l.mayWait && turn == maxWaitTurns {
			giveUp()
		}
		b.countTurns(1)
		l.runBody(b)
		if l.step != nil && b.active.threads > 0 {
			l.takeStep(b)
		}
	}
	b.activate(&l.left)
}

func (l *loop) takeStep(b *block) {
	if !b.active.isEveryone {
		for _, v := range l.own {
			v.forgetOthers(b)
		}
	}
	l.step(b)
}

// keepsAny makes the loop's test, and leaves active the threads that pass it, unless none does.
func (l *loop) keepsAny(b *block) bool {
	b.countRun(l.runs)
	holds := l.test(b)
	b.countBranch(l.line, holds)
	switch {
	case holds.forAll:
		return true
	case holds.forSome == nil:
		b.add(&l.left, &b.active.set)
		return false
	}
	failed := b.activeWithout(holds.forSome)
	b.add(&l.left, &failed)
	b.activate(holds.forSome)
	return true
}

func (l *loop) runBody(b *block) {
	if !l.hasContinue {
		l.body(b)
		return
	}
	l.continued = noThreads
	l.body(b)
	b.add(&l.continued, &b.active.set)
	b.activate(&l.continued)
}
