package warp

import (
	"cmp"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/internal/replay"
)

// This file tells package replay what the warps of a recorded block do. If a device may record, each statement and each
// condition is compiled with a wrapper that opens a step before it, and closes the step after it. Other devices pay
// only for a test of blockState.recording.
//
// One step is open at a time. A statement that calls a function or waits is therefore closed early, with its variables
// as they were before it. What is left of it becomes a second step, which its first access opens, or else its end.

// An openStep is the step in progress.
type openStep struct {
	*replay.Step
	warp      *warp
	statement *recordedStatement // nil until it is known, for the rest of a statement
	regs      []register         // of the statement's function
	depth     int

	// These are of its latest access.
	access      *access
	accessLanes uint32 // so far
	blocks      *[warpSize]*memory.Block
}

// A recordedStatement is what a step needs to know of a statement, or of the header of a loop.
type recordedStatement struct {
	site *engine.Site
	// before and after are the variables that are in scope.
	before, after []shownVariable
	hasRest       bool // something may be left to do after a call in it
	returns       bool
}

// recorded returns nil unless the statement is the program's own, and the device may record.
func (c *compiler) recorded(s *ir.Stmt) *recordedStatement {
	if c.device.NewRecorder == nil || !s.Pos.InProgram() {
		return nil
	}
	pos := s.Pos
	if s.TestLast && s.Expr != nil && s.Expr.Pos.InProgram() {
		pos = s.Expr.Pos // The line of its "while", and not of its "do".
	}
	scope := c.scopeOf(s)
	return &recordedStatement{
		site:    &c.device.line(pos).Site,
		before:  c.shownVariables(scope.before),
		after:   c.shownVariables(scope.after),
		hasRest: s.Expr != nil && (s.Kind != ir.Eval || s.Expr.Op != ir.Call),
		returns: s.Kind == ir.Return,
	}
}

// recordedStmt makes a step of a statement that holds no others.
func (c *compiler) recordedStmt(s *ir.Stmt, run stmt) stmt {
	switch s.Kind {
	case ir.Eval, ir.Break, ir.Continue, ir.Goto, ir.Return:
	default:
		return run
	}
	statement := c.recorded(s)
	if statement == nil {
		return run
	}
	return func(w *warp) {
		w.beginStep(statement)
		run(w)
		w.finishStep(statement)
	}
}

// test makes a step of the condition of an if or a loop.
func (s *recordedStatement) test(holds condition) condition {
	if s == nil {
		return holds
	}
	return func(w *warp) uint32 {
		if w.open.statement != s { // The third part of a for may have opened it.
			w.beginStep(s)
		}
		lanes := holds(w)
		if w.resumeStep(s) {
			w.open.Action = replay.Tests
			w.open.Holds = lanes & w.mask
		}
		w.finishStep(s)
		return lanes
	}
}

// opening opens a step before the third part of a for, which the loop's test closes.
func (s *recordedStatement) opening(e expr) expr {
	if s == nil {
		return e
	}
	return func(w *warp) *register {
		w.beginStep(s)
		return e(w)
	}
}

// choice makes a step of the value of a switch.
func (s *recordedStatement) choice(e expr) expr {
	if s == nil {
		return e
	}
	return func(w *warp) *register {
		w.beginStep(s)
		value := e(w)
		w.finishStep(s)
		return value
	}
}

// isOnRecord reports whether what the warp does now belongs in a step.
func (w *warp) isOnRecord() bool { return w.recording && !w.seeking && w.mask&w.running != 0 }

func (w *warp) beginStep(s *recordedStatement) {
	if w.recording {
		w.statements[w.depth] = s
	}
	if w.isOnRecord() {
		w.openStepAt(s.site, replay.Runs)
		w.claimStep(s)
	}
}

func (w *warp) openStepAt(site *engine.Site, action replay.Action) {
	w.interruptStep()
	step := &replay.Step{Block: w.block, Warp: w.index, Lanes: w.mask & w.running, Site: site, Action: action}
	w.open = openStep{Step: step, warp: w, depth: w.depth}
}

func (w *warp) claimStep(s *recordedStatement) {
	w.open.statement = s
	w.open.Site = s.site
	w.open.regs = w.regs
	w.open.depth = w.depth
}

// ensureStep opens a step for the rest of a statement, unless one is open.
func (w *warp) ensureStep(site *engine.Site) {
	if w.open.Step != nil {
		return
	}
	w.openStepAt(site, replay.Resumes)
	if s := w.statements[w.depth]; s != nil {
		w.claimStep(s)
	}
}

// resumeStep makes sure that the open step is that of a statement which is about to end, and reports whether one is.
func (w *warp) resumeStep(s *recordedStatement) bool {
	if w.open.Step == nil && s.hasRest && w.isOnRecord() {
		w.openStepAt(s.site, replay.Resumes)
	}
	if w.open.Step != nil && w.open.statement == nil {
		w.claimStep(s)
	}
	return w.open.statement == s
}

func (w *warp) finishStep(s *recordedStatement) {
	if !w.resumeStep(s) {
		return
	}
	lanes := w.open.Lanes
	w.closeStep(s.after)
	if s.returns && w.depth == 1 {
		w.Recorder.End(w.block, w.index, lanes)
	}
}

// interruptStep closes the open step, if there is one, before its statement has ended.
func (l *launch) interruptStep() {
	switch {
	case l.open.statement != nil:
		l.closeStep(l.open.statement.before)
	case l.open.Step != nil:
		l.closeStep(nil)
	}
}

func (l *launch) closeStep(variables []shownVariable) {
	open := l.open
	l.open = openStep{}
	if variables != nil {
		open.Variables = open.warp.readVariables(variables, open.regs, open.Lanes)
	}
	l.Recorder.Add(open.Step)
}

// recordParking is for some lanes that are about to be parked.
func (w *warp) recordParking(site *engine.Site, lanes uint32, state pathState) {
	if state == atBarrier {
		if w.open.Step == nil {
			w.openStepAt(site, replay.Waits)
		}
		w.open.Action = replay.Waits
	}
	w.interruptStep()
	if state == atBarrier {
		w.Recorder.Wait(w.block, w.index, lanes, site)
	}
}

// recordAccess adds the access of a group that has just been resolved. Its values may be nil. Local memory is left out,
// since it shows as variables.
func (w *warp) recordAccess(a *access, pointers *register, group, valid uint32, values *replay.Values) {
	b := w.blockOf(pointers, group)
	checked := cmp.Or(b.Checked, w.heap.blocks[b].checked)
	if checked == nil || pointers.unset&group != 0 {
		return
	}
	w.ensureStep(w.siteOf(a.place))
	// The groups of one access share a column.
	if w.open.access != a || w.open.accessLanes&group != 0 {
		w.addAccess(a)
	}
	w.open.accessLanes |= group
	recorded := w.open.LatestAccess()
	if recorded == nil {
		return
	}
	recorded.Lanes |= group
	recorded.Outside |= group &^ valid
	for rest := group; rest != 0; rest &= rest - 1 {
		lane := lowestLane(rest)
		w.open.blocks[lane] = b
		recorded.Memory[lane] = checked
		recorded.Offsets[lane] = w.offsets[lane]
		if values != nil {
			recorded.Values.Bits[lane] = values.Bits[lane]
		}
	}
	if values == nil {
		return
	}
	recorded.Values.Lanes |= valid
	recorded.Values.Unset |= values.Unset & valid
	recorded.Values.Notation = values.Notation
	if t := typeOf(b); t != nil && is16BitFloat(t.Innermost()) && a.Size == 2 {
		recorded.Values.Notation = w.notationOf(t.Innermost())
	}
}

// addAccess adds an access that has no lanes yet to the open step.
func (w *warp) addAccess(a *access) {
	recorded := &replay.Access{Op: a.Op, Site: w.siteOf(a.place), Size: a.Size}
	blocks := new([warpSize]*memory.Block)
	names := w.names
	recorded.Element = func(lane int) string {
		return names.access(blocks[lane], recorded.Memory[lane], recorded.Offsets[lane], a.Size)
	}
	w.open.AddAccess(recorded)
	w.open.access = a
	w.open.blocks = blocks
	w.open.accessLanes = 0
}
