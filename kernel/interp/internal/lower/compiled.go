package lower

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/kernel/internal/procedure"
	"github.com/warpbook/warpbook/kernel/interp/internal/linker"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// goroutineStarters are the compiled functions that run their argument on a new goroutine.
var goroutineStarters = []string{"time.AfterFunc", "context.AfterFunc", "(*sync.WaitGroup).Go"}

// boxKeepers are the packages that print a value, or only keep it and give it
// back, or only call its methods, or whose functions are replaced by ones that know of boxes.
var boxKeepers = []string{
	"container/heap", "container/list", "container/ring", "context", "display", "errors", "fmt", "log",
	"reflect", "sync", "sync/atomic", "gonum.org/v1/plot/plotutil",
}

// ifCompiled returns fn if it belongs to a compiled package, and otherwise nil.
func (p *Program) ifCompiled(fn *types.Func) *types.Func {
	if _, isCompiled := p.Linker.Value(fn); isCompiled {
		return fn
	}
	return nil
}

// compiledValue returns a compiled function as a function value of cells.
func (p *Program) compiledValue(fn *types.Func) machine.Value {
	if known, ok := p.compiled[fn]; ok {
		return known
	}
	p.compiled[fn] = p.Machine.Compiled(p.describeFunction(fn))
	return p.compiled[fn]
}

// describeFunction is for a compiled function or method that a cell names.
func (p *Program) describeFunction(fn *types.Func) machine.Compiled {
	function, _ := p.Linker.Value(fn)
	described := p.describe(fn.Pkg().Path(), fn.FullName(), function)
	described.IsMethod = fn.Signature().Recv() != nil
	return described
}

// describeMethod is for a compiled method that running code finds through an interface.
func (p *Program) describeMethod(receiver reflect.Type, method reflect.Method) machine.Compiled {
	star := ""
	if receiver.Kind() == reflect.Pointer {
		star = "*"
		receiver = receiver.Elem()
	}
	fullName := fmt.Sprintf("(%s%s.%s).%s", star, receiver.PkgPath(), receiver.Name(), method.Name)
	described := p.describe(receiver.PkgPath(), fullName, method.Func)
	described.IsMethod = true
	return described
}

// describe says how to call a function of a package, whose name is as from [types.Func.FullName].
func (p *Program) describe(path, fullName string, function reflect.Value) machine.Compiled {
	if replacement := p.Replaced[fullName]; replacement != nil {
		function = reflect.ValueOf(replacement)
	}
	scans := path == "fmt" && strings.Contains(strings.ToLower(fullName), "scan")
	return machine.Compiled{
		Func:            function,
		KeepsBoxes:      slices.Contains(boxKeepers, path) && !scans || procedure.KeepsBoxes(fullName),
		StartsGoroutine: slices.Contains(goroutineStarters, fullName),
	}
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
			p.refuse(p.refusalPos, "encoding/json cannot call the marshalling methods of a type declared in a cell; "+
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
