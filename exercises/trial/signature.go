package trial

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// Type is a parameter's or a result's type, as Go spells it.
type Type string

// The types that an answer can take. It can give Int, Bool and Dim3.
const (
	Int          Type = "int"
	Bool         Type = "bool"
	Dim3         Type = "gpumodel.Dim3"
	Thread       Type = "gpumodel.Thread"
	Visit        Type = "func(int)"
	KernelThread Type = "*sim.Thread"
	Float32s     Type = "*sim.Float32s"
	Int32s       Type = "*sim.Int32s"
)

// Width returns how many numbers a value takes in Args or in a call's results.
func (t Type) Width() int {
	switch t {
	case Int, Bool:
		return 1
	case Dim3:
		return 3
	}
	return 0
}

// IsBuffer reports whether the type takes one of an input's Arrays.
func (t Type) IsBuffer() bool { return t == Float32s || t == Int32s }

func (t Type) reflected() reflect.Type {
	return map[Type]reflect.Type{
		Int: reflect.TypeFor[int](), Bool: reflect.TypeFor[bool](), Dim3: reflect.TypeFor[gpumodel.Dim3](),
		Thread: reflect.TypeFor[gpumodel.Thread](), Visit: reflect.TypeFor[func(int)](), KernelThread: reflect.TypeFor[*sim.Thread](),
		Float32s: reflect.TypeFor[*sim.Float32s](), Int32s: reflect.TypeFor[*sim.Int32s](),
	}[t]
}

// Field is a parameter or a result. A result may have no name.
type Field struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
}

// Signature is what a student declares: a function, or a question's variable.
type Signature struct {
	Name    string  `json:"name"`
	Text    string  `json:"text,omitempty"` // the function's heading in Go; empty for a variable
	Params  []Field `json:"params,omitempty"`
	Results []Field `json:"results,omitempty"`
}

// IsValue reports whether the answer is a number or a choice, not a function.
func (s Signature) IsValue() bool { return s.Text == "" }

// Takes reports whether a parameter has that type.
func (s Signature) Takes(t Type) bool {
	return slices.ContainsFunc(s.Params, func(f Field) bool { return f.Type == t })
}

// Width returns the numbers that fields take together.
func Width(fields []Field) (width int) {
	for _, f := range fields {
		width += f.Type.Width()
	}
	return width
}

// ParseSignature reads a function's heading, such as "func f(n int) int".
func ParseSignature(heading string) (Signature, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+heading, parser.SkipObjectResolution)
	var function *ast.FuncDecl
	if err == nil && len(file.Decls) == 1 {
		function, _ = file.Decls[0].(*ast.FuncDecl)
	}
	if function == nil || function.Recv != nil || function.Body != nil {
		return Signature{}, fmt.Errorf("%q is not a function's heading, such as func f(t gpumodel.Thread, n int) int", heading)
	}
	s := Signature{Name: function.Name.Name, Text: heading, Params: fields(function.Type.Params), Results: fields(function.Type.Results)}
	return s, s.validate()
}

func fields(list *ast.FieldList) (found []Field) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		t := Type(types.ExprString(field.Type))
		if f, ok := field.Type.(*ast.FuncType); ok && f.Results == nil {
			if params := fields(f.Params); len(params) == 1 && params[0].Type == Int {
				t = Visit
			}
		}
		if len(field.Names) == 0 {
			found = append(found, Field{Type: t})
		}
		for _, name := range field.Names {
			found = append(found, Field{name.Name, t})
		}
	}
	return found
}

func (s Signature) validate() error {
	kernel := s.Takes(KernelThread)
	for _, p := range s.Params {
		switch {
		case p.Type.reflected() == nil || p.Type == Bool:
			return fmt.Errorf("a parameter cannot be a %s; it can be a gpumodel.Thread, int, gpumodel.Dim3 or func(int), and in a kernel a *sim.Thread, *sim.Float32s or *sim.Int32s", p.Type)
		case p.Name == "":
			return errors.New("every parameter needs a name")
		case p.Type.IsBuffer() && !kernel, kernel && (p.Type == Thread || p.Type == Visit):
			return errors.New("a kernel takes a *sim.Thread, buffers and numbers; no other function takes buffers")
		}
	}
	if i := slices.IndexFunc(s.Results, func(f Field) bool { return f.Type.Width() == 0 }); i >= 0 {
		return fmt.Errorf("a result cannot be a %s; it can be an int, bool or gpumodel.Dim3", s.Results[i].Type)
	}
	if (len(s.Results) > 0) == (kernel || s.Takes(Visit)) {
		return errors.New("a kernel, or a function that takes a func(int), has no results; any other function needs one")
	}
	return nil
}

// goType returns the type that a Go answer must have.
func (s Signature) goType() reflect.Type {
	reflected := func(fields []Field) (list []reflect.Type) {
		for _, f := range fields {
			list = append(list, f.Type.reflected())
		}
		return list
	}
	return reflect.FuncOf(reflected(s.Params), reflected(s.Results), false)
}
