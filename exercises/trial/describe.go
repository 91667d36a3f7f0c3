package trial

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/internal/cudafunc"
	"github.com/warpbook/warpbook/internal/prefer"
	"github.com/warpbook/warpbook/internal/prose"
)

// SignatureOfCUDA returns the signature of a function in CUDA C source, with a heading in Go that stands for it. With
// no name, the source must have one kernel, or else one function.
func SignatureOfCUDA(cell Cell, name string) (Signature, error) {
	source := cudaSource(cell, nil)
	if name == "" {
		isKernel := func(name string) bool {
			answer, _ := cuda.AnswerIn(source, cudafunc.Heading{Name: name})
			return answer != nil && answer.Says("__global__")
		}
		names := slices.DeleteFunc(FunctionsIn(cell.Source), func(name string) bool { return name == "main" })
		names = prefer.Those(names, isKernel)
		if len(names) != 1 {
			return Signature{}, fmt.Errorf(`it has %s; say which students write, as in declares = "add"`,
				prose.Count(len(names), "function"))
		}
		name = names[0]
	}
	answer, _ := cuda.AnswerIn(source, cudafunc.Heading{Name: name})
	if answer == nil {
		return Signature{}, fmt.Errorf("it does not define `%s`", name)
	}
	heading, err := answer.Describe()
	if err != nil {
		return Signature{}, err
	}
	if heading.Side != cudafunc.Kernel && len(heading.Constants) > 0 {
		return Signature{}, errors.New("only a kernel can be given constant memory")
	}
	s, err := ParseSignature(goHeading(heading))
	s.InCUDA = &heading
	return s, err
}

// goHeading returns the Go that stands for a heading in C. What that has in constant memory comes first among the
// buffers.
func goHeading(h cudafunc.Heading) string {
	var params, results []string
	thread := "t"
	add := func(list *[]string, name string, t cudafunc.Type) {
		if token.IsKeyword(name) {
			name += "_"
		}
		if name == thread {
			thread = "thread_"
		}
		for goType, inC := range cudaTypes {
			if inC == t {
				*list = append(*list, name+" "+string(goType))
			}
		}
	}
	for _, constant := range h.Constants {
		add(&params, constant.Name, constant.Type)
	}
	for _, param := range h.Params {
		if param.IsResult {
			add(&results, param.Name, param.Type)
		} else {
			add(&params, param.Name, param.Type)
		}
	}
	if len(results) == 0 {
		add(&results, "", h.Result)
	}

	switch h.Side {
	case cudafunc.Kernel:
		params = slices.Insert(params, 0, thread+" "+string(KernelThread))
	case cudafunc.Device:
		params = slices.Insert(params, 0, thread+" "+string(Thread))
	}
	heading := fmt.Sprintf("func %s(%s)", h.Name, strings.Join(params, ", "))
	switch {
	case len(results) == 0:
		return heading
	case h.Result != cudafunc.Void:
		return heading + results[0]
	}
	return heading + " (" + strings.Join(results, ", ") + ")"
}
