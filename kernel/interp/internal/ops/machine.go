// Package ops extends gomacro with the operations that it lacks or gets wrong.
// Each is a builtin call in the lowered code, which an [Op] compiles. In the
// comment of an operation, the brackets after its name list its operands.
package ops

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/constant"
	"go/token"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cosmos72/gomacro/base/untyped"
	"github.com/cosmos72/gomacro/fast"
	xr "github.com/cosmos72/gomacro/xreflect"
)

// Env is a frame of interpreted code.
type Env = fast.Env

// An Op compiles one operation from its operands.
type Op func(c *operands) *fast.Expr

// Limits bound what running code may use.
type Limits struct {
	Depth  int   // of calls
	Memory int64 // bytes in one allocation
}

// A Machine is a gomacro interpreter that holds no variables of its own. It
// compiles function literals, one at a time.
type Machine struct {
	Limits
	// Crash receives the panic that ends a goroutine.
	Crash func(*Panic)
	// Locate names the cell and line of a position.
	Locate func(token.Pos) (source string, line int)

	comp      *fast.Comp
	env       *Env
	ops       map[*ast.CallExpr]Op
	types     map[reflect.Type]xr.Type
	constants int

	probe      func() *fast.Run
	runs       sync.Map // by goroutine
	goroutines atomic.Int64
	threaded   atomic.Bool // whether a goroutine was ever started
	mapMutex   sync.Mutex
}

// The builtins through which gomacro reaches an Op.
const (
	valueBuiltin     = "_op"
	statementBuiltin = "_do"
)

var startMutex sync.Mutex

// New starts a machine.
func New(limits Limits) *Machine {
	// gomacro cannot read a current toolchain's export data, and panics if it finds any.
	startMutex.Lock()
	root := build.Default.GOROOT
	build.Default.GOROOT = ""
	gomacro := fast.New()
	build.Default.GOROOT = root
	startMutex.Unlock()
	gomacro.Comp.Universe.Importer = &xr.Importer{}
	gomacro.Comp.Stdout, gomacro.Comp.Stderr = io.Discard, io.Discard

	m := &Machine{Limits: limits, comp: gomacro.Comp, env: gomacro.PrepareEnv(),
		ops: map[*ast.CallExpr]Op{}, types: map[reflect.Type]xr.Type{}}
	m.comp.Types = map[string]xr.Type{}
	// No goroutine may share the state of the one that happens to be here now.
	m.env.Run = &fast.Run{IrGlobals: m.env.Run.IrGlobals}
	gomacro.DeclBuiltin(valueBuiltin, fast.Builtin{Compile: m.compileValue, ArgMax: math.MaxUint16})
	gomacro.DeclBuiltin(statementBuiltin, fast.Builtin{Compile: m.compileStatement, ArgMin: 1, ArgMax: 1})
	m.makeProbe()
	return m
}

// Node returns the expression that applies op to args.
func (m *Machine) Node(op Op, args ...ast.Expr) ast.Expr {
	// gomacro would count the operands in 16 bits, so the Op keeps them.
	node := &ast.CallExpr{Fun: ast.NewIdent(valueBuiltin)}
	m.ops[node] = func(c *operands) *fast.Expr { return op(&operands{m, c.comp, args}) }
	return node
}

// Statement returns the statement that evaluates x, at the source position pos.
func Statement(pos token.Pos, x ast.Expr) ast.Stmt {
	return &ast.ExprStmt{X: &ast.CallExpr{Fun: &ast.Ident{NamePos: pos, Name: statementBuiltin}, Args: []ast.Expr{x}}}
}

// Constant returns a constant of a predeclared type, on which gomacro may specialise.
func (m *Machine) Constant(value any) ast.Expr {
	m.constants++
	name := constantPrefix + strconv.Itoa(m.constants)
	m.comp.Binds[name] = &fast.Bind{Lit: fast.Lit{Type: m.typeOf(reflect.TypeOf(value)), Value: value}, Desc: fast.ConstBindDescriptor, Name: name}
	return ast.NewIdent(name)
}

// IsConstant reports whether x came from [Machine.Constant].
func IsConstant(x ast.Expr) bool {
	name, ok := x.(*ast.Ident)
	return ok && strings.HasPrefix(name.Name, constantPrefix)
}

// constantPrefix cannot start a name of the source.
const constantPrefix = "·k"

// TypeName returns a name for t in lowered code.
func (m *Machine) TypeName(t reflect.Type) ast.Expr { return ast.NewIdent(m.typeOf(t).Name()) }

// typeOf shows gomacro basic types as they are and all others as opaque, so
// that none of its emulation of Go's types comes into play.
func (m *Machine) typeOf(t reflect.Type) xr.Type {
	universe := m.comp.Universe
	if IsPlain(t) {
		return universe.BasicTypes[t.Kind()]
	}
	known, ok := m.types[t]
	if !ok {
		known = universe.NamedOf("_t"+strconv.Itoa(len(m.types)), "main")
		if IsBasic(t) {
			known.SetUnderlying(universe.BasicTypes[t.Kind()])
		} else {
			known.SetUnderlying(universe.TypeOf(struct{}{}))
		}
		known.UnsafeForceReflectType(t)
		m.types[t], m.comp.Types[known.Name()] = known, known
	}
	return known
}

// Compile hands a lowered function to gomacro and returns it as a Go function.
func (m *Machine) Compile(function ast.Expr) (fn reflect.Value, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
	}()
	return (&operands{m, m.comp, nil}).compile(function).AsX1()(m.env).ReflectValue(), nil
}

// Forget drops the nodes and constants made so far, once they are compiled.
func (m *Machine) Forget() {
	clear(m.ops)
	for ; m.constants > 0; m.constants-- {
		delete(m.comp.Binds, constantPrefix+strconv.Itoa(m.constants))
	}
}

func (m *Machine) compileStatement(c *fast.Comp, _ fast.Symbol, node *ast.CallExpr) *fast.Call {
	c.Pos = node.Pos()
	if e := (&operands{m, c, node.Args}).expr(0); e != nil && !e.Const() {
		c.Append(e.AsStmt(c), node.Pos())
	}
	// gomacro emits nothing for a constant.
	nothing := untyped.MakeLit(untyped.Bool, constant.MakeBool(true), &c.Universe.BasicTypes)
	return &fast.Call{Fun: &fast.Expr{Lit: fast.Lit{Value: nothing}}, OutTypes: []xr.Type{c.TypeOfUntypedLit()}}
}

// compileValue serves an operation whose result gomacro itself uses. A builtin
// can only give it a call, so this is a call of the identity function.
func (m *Machine) compileValue(c *fast.Comp, _ fast.Symbol, node *ast.CallExpr) *fast.Call {
	e := m.ops[node](&operands{m, c, nil})
	call := &fast.Call{Args: []*fast.Expr{e}, OutTypes: []xr.Type{e.Type}}
	if basic := basics[e.Type.Kind()]; basic != nil {
		identity := xr.ValueOf(basic.identity())
		call.Fun = &fast.Expr{Lit: fast.Lit{Type: c.Universe.FromReflectType(identity.Type())}, Fun: func(*Env) xr.Value { return identity }}
	} else {
		call.Fun = &fast.Expr{Lit: fast.Lit{Value: func(v xr.Value) xr.Value { return v }}}
	}
	return call
}
