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
	"github.com/warpbook/warpbook/internal/cudafunc"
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
	Float64s     Type = "*sim.Float64s"
	Bytes        Type = "*sim.Bytes"
	Float32      Type = "float32"
	Float64      Type = "float64"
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
func (t Type) IsBuffer() bool { return t == Float32s || t == Float64s || t == Int32s || t == Bytes }

// IsReal reports whether the type is a float, which takes one of an input's Reals, or a buffer of floats.
func (t Type) IsReal() bool { return t == Float32 || t == Float64 || t == Float32s || t == Float64s }

// goTypes has every Type, as reflection knows it.
var goTypes = map[Type]reflect.Type{
	Int:          reflect.TypeFor[int](),
	Bool:         reflect.TypeFor[bool](),
	Dim3:         reflect.TypeFor[gpumodel.Dim3](),
	Thread:       reflect.TypeFor[gpumodel.Thread](),
	Visit:        reflect.TypeFor[func(int)](),
	KernelThread: reflect.TypeFor[*sim.Thread](),
	Float32s:     reflect.TypeFor[*sim.Float32s](),
	Int32s:       reflect.TypeFor[*sim.Int32s](),
	Float64s:     reflect.TypeFor[*sim.Float64s](),
	Bytes:        reflect.TypeFor[*sim.Bytes](),
	Float32:      reflect.TypeFor[float32](),
	Float64:      reflect.TypeFor[float64](),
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
	// InCUDA is the heading in C, if the one in Go was made from it. Its constants are the first of the buffers.
	InCUDA *cudafunc.Heading `json:"in_cuda,omitempty"`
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
	function, ok := parseHeading(heading)
	if !ok {
		return Signature{}, fmt.Errorf("%q is not a function's heading, such as func f(t gpumodel.Thread, n int) int",
			heading)
	}
	s := Signature{
		Name:    function.Name.Name,
		Text:    heading,
		Params:  fieldsOf(function.Type.Params),
		Results: fieldsOf(function.Type.Results),
	}
	return s, s.validate()
}

// parseHeading parses one function that has neither a receiver nor a body.
func parseHeading(heading string) (*ast.FuncDecl, bool) {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+heading, parser.SkipObjectResolution)
	if err != nil || len(file.Decls) != 1 {
		return nil, false
	}
	function, ok := file.Decls[0].(*ast.FuncDecl)
	if !ok || function.Recv != nil || function.Body != nil {
		return nil, false
	}
	return function, true
}

// fieldsOf returns a Field for each parameter or result, so two for "a, b int".
func fieldsOf(list *ast.FieldList) []Field {
	if list == nil {
		return nil
	}
	var fields []Field
	for _, field := range list.List {
		t := typeOf(field.Type)
		if len(field.Names) == 0 {
			fields = append(fields, Field{Type: t})
		}
		for _, name := range field.Names {
			fields = append(fields, Field{Name: name.Name, Type: t})
		}
	}
	return fields
}

// typeOf spells a type as it was written, except that func(i int) is Visit too.
func typeOf(expr ast.Expr) Type {
	if function, ok := expr.(*ast.FuncType); ok && function.Results == nil {
		params := fieldsOf(function.Params)
		if len(params) == 1 && params[0].Type == Int {
			return Visit
		}
	}
	return Type(types.ExprString(expr))
}

// validate says why a trial cannot call such a function, if it cannot.
func (s Signature) validate() error {
	isKernel := s.Takes(KernelThread)
	for _, param := range s.Params {
		if err := validateParam(param, isKernel); err != nil {
			return err
		}
	}
	for _, result := range s.Results {
		if result.Type.Width() == 0 {
			return fmt.Errorf("a result cannot be a %s; it can be an int, bool or gpumodel.Dim3", result.Type)
		}
	}
	needsResults := !isKernel && !s.Takes(Visit)
	hasResults := len(s.Results) > 0
	if hasResults != needsResults {
		return errors.New("a kernel, or a function that takes a func(int), has no results; " +
			"any other function needs one")
	}
	return nil
}

func validateParam(param Field, inKernel bool) error {
	if goTypes[param.Type] == nil || param.Type == Bool {
		return fmt.Errorf("a parameter cannot be a %s; it can be a gpumodel.Thread, int, gpumodel.Dim3 or func(int), "+
			"and in a kernel a *sim.Thread, float32, float64, *sim.Float32s, *sim.Float64s, *sim.Int32s or *sim.Bytes",
			param.Type)
	}
	if param.Name == "" {
		return errors.New("every parameter needs a name")
	}
	misplaced := param.Type.IsBuffer() || param.Type.IsReal()
	if inKernel {
		misplaced = param.Type == Thread || param.Type == Visit
	}
	if misplaced {
		return errors.New("a kernel takes a *sim.Thread, buffers and numbers; " +
			"no other function takes buffers or floats")
	}
	return nil
}

// goType returns the type that a Go answer must have.
func (s Signature) goType() reflect.Type {
	return reflect.FuncOf(goTypesOf(s.Params), goTypesOf(s.Results), false)
}

func goTypesOf(fields []Field) []reflect.Type {
	list := make([]reflect.Type, len(fields))
	for i, f := range fields {
		list[i] = goTypes[f.Type]
	}
	return list
}
