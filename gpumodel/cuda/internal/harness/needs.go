package harness

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// needs is what a function asks of the place where it runs, with all that it may call.
type needs struct {
	host      bool      // it uses something that only the host has
	device    bool      // it uses something that only a card has
	block     bool      // it works with other threads of its block
	variables []*ir.Var // those that are not local
}

// blockHeaders are the library's headers whose functions reach other threads.
var blockHeaders = map[string]bool{"device_sync.h": true, "device_warp.h": true}

type surveyor struct {
	needs
	code   *ir.Program
	seen   map[*ir.Func]bool
	listed map[*ir.Var]bool
}

func needsOf(code *ir.Program, f *ir.Func) needs {
	s := &surveyor{code: code, seen: map[*ir.Func]bool{}, listed: map[*ir.Var]bool{}}
	s.function(f)
	return s.needs
}

func (s *surveyor) function(f *ir.Func) {
	if s.seen[f] || isOurs(f.Pos) {
		return
	}
	s.seen[f] = true
	s.host = s.host || !f.Device
	if file := f.Pos.File; file != nil && file.Library {
		s.device = s.device || !f.Host
		s.block = s.block || blockHeaders[file.Name]
	}

	f.Body.Walk(s.expression)
}

func (s *surveyor) expression(e *ir.Expr) {
	if f := functionOf(s.code, e); f != nil {
		s.function(f)
	}
	s.device = s.device || e.Op == ir.BuiltinIndex
	v := e.Var
	if v == nil || v.Storage == ir.Local || s.listed[v] {
		return
	}
	s.listed[v] = true
	s.variables = append(s.variables, v)
	s.host = s.host || v.Storage == ir.Static
	s.device = s.device || v.Storage == ir.Device || v.Storage == ir.Constant || v.Storage.IsShared()
	s.block = s.block || v.Storage.IsShared()
}

// functionOf returns the function that an expression calls or points at, or nil.
func functionOf(code *ir.Program, e *ir.Expr) *ir.Func {
	switch {
	case e.Op == ir.Call:
		return e.Func
	case e.Op == ir.Const && e.Type.Kind == ir.Pointer && e.Type.Elem.Kind == ir.Function:
		return code.Func(e.Value)
	}
	return nil
}
