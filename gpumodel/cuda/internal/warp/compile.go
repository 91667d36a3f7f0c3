package warp

import (
	"maps"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/float16"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/unset"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/wholeblock"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A function's registers are numbered when it is compiled, and each call gets a frame of them:
//
//	result | parameters | local variables | labels | temporaries
//
// A scalar variable lives in its register. An array, a struct or a variable whose address is taken
// lives in local memory, and its register holds its address. A label's register holds no value, but
// its live lanes are those that wait to go on from that label. Every operation takes a temporary for
// its result, and the temporaries are used again once their statement is over.

// Limits of a function.
const (
	maxLocalBytes = 512 << 10 // of a variable, as on a card
	maxRegisters  = 1 << 15
)

const (
	resultReg = 0
	// noLabel is what labelRegs gives for a statement that is not a label. No label has that register.
	noLabel = resultReg
)

// A function is a compiled function.
type function struct {
	*ir.Func
	body        stmt
	heading     *Line   // the line of its name; nil in the library
	lines       []*Line // of its own code, some more than once
	counters    []*counter
	traits      traits
	uses        usage // of its own code
	callees     []*function
	whole       *wholeblock.Kernel // for the latest size of block, or nil
	secondTries int                // of its launches; see backwards.go

	frameSize    int   // in registers
	paramRegs    []int // by parameter
	allLabelRegs []int
	localObjects []localObject
}

// A localObject is a variable in local memory.
type localObject struct {
	*ir.Var
	origin  *unset.Origin
	reg     int  // holds its address
	isParam bool // it starts with the value that was passed in reg
}

// A compiler turns one function into closures.
type compiler struct {
	*function
	device       *Device
	variableRegs map[*ir.Var]int
	labelRegs    map[*ir.Stmt]int
	// products holds the variables whose factors a later sum may fuse; see fused.go.
	products map[*ir.Var]bool
	// float16Uses counts the places that name each local variable of a 16-bit float; see float16.go.
	float16Uses map[*ir.Var]int
	nextReg     int // the first register that holds nothing

	amidStops     bool              // the node being compiled holds a stop; see resume.go
	deciders      map[*ir.Expr]bool // of the waits so far; see wait.go
	jumpPoll      *wait             // that the function's gotos make, or nil
	innermostLoop *loopPlace
	dropped       *ir.Expr  // the expression of the statement being compiled, if its value is not used
	loads         []*access // so far, and not yet known to lead up to an atomicCAS

	scopes map[*ir.Stmt]scope // nil until a step needs them
}

// compile returns a function, which it compiles on first use.
func (d *Device) compile(source *ir.Func) *function {
	if f := d.compiled[source]; f != nil {
		return f
	}
	f := &function{Func: source, traits: d.survey.settle(source), uses: newUsage()}
	d.compiled[source] = f // A recursive call finds it here, before it has a body.
	c := &compiler{
		function:     f,
		device:       d,
		variableRegs: map[*ir.Var]int{},
		labelRegs:    map[*ir.Stmt]int{},
		products:     map[*ir.Var]bool{},
		float16Uses:  float16Uses(source),
		amidStops:    f.traits.has(stops),
		deciders:     map[*ir.Expr]bool{},
		jumpPoll:     d.survey.waits[source.Body],
	}
	d.reckoner.Read(source)
	f.heading = c.line(source.Pos)
	c.newRegister() // resultReg
	for _, v := range source.Params {
		f.paramRegs = append(f.paramRegs, c.declare(v, true))
	}
	for _, v := range source.Locals {
		c.declare(v, false)
	}
	c.declareLabels(source.Body)
	if c.jumpPoll != nil {
		maps.Copy(c.deciders, c.jumpPoll.deciders)
	}
	f.body = c.stmt(source.Body)
	return f
}

// declare gives a variable its register, and returns it.
func (c *compiler) declare(v *ir.Var, isParam bool) int {
	reg := c.newRegister()
	c.variableRegs[v] = reg
	if v.InRegister() {
		if mayKeepFactors(v) {
			c.nextReg += factorCount
		}
		return reg
	}
	if float16.Is(v.Type) {
		c.nextReg += factorCount
	}
	if v.Type.Size() > maxLocalBytes {
		token.Fail(v.Pos, "`%s` needs %d bytes in every thread, and a thread has at most %d; use global memory",
			v.Name, v.Type.Size(), maxLocalBytes)
	}
	origin := c.device.space.OriginOf(v)
	c.localObjects = append(c.localObjects, localObject{Var: v, origin: origin, reg: reg, isParam: isParam})
	return reg
}

// declareLabels gives a register to every label within s, so that a jump forward can find it.
func (c *compiler) declareLabels(s *ir.Stmt) {
	if s == nil {
		return
	}
	if s.Kind == ir.Label {
		reg := c.newRegister()
		c.labelRegs[s] = reg
		c.allLabelRegs = append(c.allLabelRegs, reg)
	}
	c.declareLabels(s.Body)
	c.declareLabels(s.Else)
	for _, inner := range s.List {
		c.declareLabels(inner)
	}
}

func (c *compiler) newRegister() int {
	reg := c.nextReg
	c.nextReg++
	c.frameSize = max(c.frameSize, c.nextReg)
	if c.frameSize > maxRegisters {
		token.Fail(c.Pos, "`%s` has more variables than the simulator takes; split it", c.Name)
	}
	return reg
}

// line returns the counts for a position's line, or nil for a position in the library.
func (c *compiler) line(pos token.Pos) *Line {
	line := c.device.line(pos)
	if last := len(c.lines) - 1; line != nil && (last < 0 || c.lines[last] != line) {
		c.lines = append(c.lines, line)
	}
	return line
}

func (d *Device) line(pos token.Pos) *Line {
	if !pos.InProgram() {
		return nil
	}
	site := engine.Site{Source: pos.File.Name, Line: int(pos.Line)}
	if d.lines[site] == nil {
		d.lines[site] = &Line{Site: site, at: pos}
	}
	return d.lines[site]
}

// A place is where an access, a barrier or a call is in the source. Both fields are nil in the library.
type place struct {
	line *Line
	site *engine.Site // its own, so that the engine tells it from the others on its line
}

func (c *compiler) place(pos token.Pos) place {
	line := c.line(pos)
	if line == nil {
		return place{}
	}
	site := line.Site
	if c.innermostLoop != nil {
		c.device.loopOf[&site] = c.innermostLoop
	}
	return place{line: line, site: &site}
}

// siteOf returns the site under which to report what happens at p.
func (w *warp) siteOf(p place) *engine.Site {
	if p.site == nil {
		return w.callerSite
	}
	return p.site
}
