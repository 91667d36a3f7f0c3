package lower

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/kernel/interp/internal/linker"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// goroutineStarters are the compiled functions that run their argument on a new goroutine.
var goroutineStarters = []string{"time.AfterFunc", "context.AfterFunc", "(*sync.WaitGroup).Go"}

// boxKeepers are the packages that print a value, or only keep it and give it
// back, or whose functions are replaced by ones that know of boxes.
var boxKeepers = []string{
	"container/heap", "container/list", "container/ring", "context", "display", "errors", "fmt", "log",
	"reflect", "sync", "sync/atomic",
}

// ifCompiled returns fn if it belongs to a compiled package, and otherwise nil.
func (p *Program) ifCompiled(fn *types.Func) *types.Func {
	if _, isCompiled := p.Linker.Value(fn); isCompiled {
		return fn
	}
	return nil
}

// goValue returns the Go function that a call of a compiled function reaches.
func (p *Program) goValue(fn *types.Func) reflect.Value {
	if replacement := p.Replaced[fn.FullName()]; replacement != nil {
		return goFunction(replacement)
	}
	value, _ := p.Linker.Value(fn)
	return value
}

// compiledValue returns a compiled function as a function value of cells.
func (p *Program) compiledValue(fn *types.Func) machine.Value {
	if known, ok := p.compiled[fn]; ok {
		return known
	}
	path := fn.Pkg().Path()
	scans := path == "fmt" && strings.Contains(strings.ToLower(fn.Name()), "scan")
	p.compiled[fn] = p.Machine.Compiled(machine.Compiled{
		Func:            p.goValue(fn),
		IsMethod:        fn.Signature().Recv() != nil,
		KeepsBoxes:      slices.Contains(boxKeepers, path) && !scans,
		StartsGoroutine: slices.Contains(goroutineStarters, fn.FullName()),
	})
	return p.compiled[fn]
}

// jsonMethods are those that encoding/json would call.
var jsonMethods = []string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText"}

// checkForJSON refuses to give encoding/json a value whose methods it should
// call. It sees only the layout, and would pass over them in silence.
func (p *Program) checkForJSON(fn *types.Func, args []operand) {
	if fn == nil || fn.Pkg().Path() != "encoding/json" {
		return
	}
	seen := map[types.Type]bool{}
	for _, arg := range args {
		if p.hasJSONMethod(arg.typ, jsonMethods, seen) {
			p.refuse(p.pos, "encoding/json cannot call the marshalling methods of a type declared in a cell; "+
				"call the method yourself")
		}
	}
}

// hasJSONMethod reports whether t, or a part of it that encoding/json visits, is a
// cell's type with one of the named methods.
func (p *Program) hasJSONMethod(t types.Type, names []string, seen map[types.Type]bool) bool {
	t = types.Unalias(t)
	if !p.Linker.Boxed(t) || types.IsInterface(t) {
		return false
	}
	for _, name := range names {
		member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if _, isMethod := member.(*types.Func); isMethod {
			return true
		}
	}
	if seen[t] {
		return false
	}
	seen[t] = true
	fields, isStruct := t.(*types.Struct)
	for i, part := range linker.Parts(t) {
		called := jsonMethods
		if isStruct {
			field, tag := fields.Field(i), reflect.StructTag(fields.Tag(i)).Get("json")
			if tag == "-" || !field.Exported() && !field.Embedded() {
				continue
			}
			if strings.Contains(tag, ",omitzero") {
				called = append([]string{"IsZero"}, jsonMethods...)
			}
		}
		if p.hasJSONMethod(part, called, seen) {
			return true
		}
	}
	return false
}
