package trial

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/internal/cudafunc"
)

// A starter gives these, in each language, until the student changes it.
var (
	goZeros   = map[Type]string{Int: "0", Bool: "false", Dim3: "gpumodel.Dim3{}"}
	cudaZeros = map[Type]string{Int: "0", Bool: "false", Dim3: "dim3(0, 0, 0)"}
)

// Starter returns the Go that a student begins from. A function's gives zeros,
// and a question's is the empty string.
func (s Signature) Starter() string {
	if s.IsValue() {
		return fmt.Sprintf("var %s = \"\" // put your answer between the quotes", s.Name)
	}
	var zeros []string
	for _, result := range s.Results {
		zeros = append(zeros, goZeros[result.Type])
	}
	body := "\t// Your code goes here.\n"
	if len(zeros) > 0 {
		body += "\treturn " + strings.Join(zeros, ", ") + "\n"
	}
	return s.Text + " {\n" + body + "}"
}

// CUDAStarter returns the CUDA C that a student begins from, or "" for a question, which has [Signature.CUDAQuestion].
func (s Signature) CUDAStarter() string {
	if s.IsValue() {
		return ""
	}
	var starter strings.Builder
	for _, param := range s.Params {
		if param.Type == Visit {
			fmt.Fprintf(&starter, "__device__ void %s(int i);  // the check supplies this\n\n", param.Name)
		}
	}
	for _, constant := range s.inCUDA().Constants {
		fmt.Fprintf(&starter, "%s  // the check fills this\n\n", constant)
	}
	fmt.Fprintf(&starter, "%s {\n    // Your code goes here.\n", s.cudaHeading())
	if s.inCUDA().Result != cudafunc.Void {
		fmt.Fprintf(&starter, "    return %s;\n", cudaZeros[s.Results[0].Type])
	}
	return starter.String() + "}"
}

// cudaTypes has each type that C declares. A thread is not among them, since it becomes
// the built-in variables, and nor is Visit, which becomes a function that the check supplies.
var cudaTypes = map[Type]cudafunc.Type{
	Int:      cudafunc.Int,
	Bool:     cudafunc.Bool,
	Dim3:     cudafunc.Dim3,
	Float32s: cudafunc.Floats,
	Int32s:   cudafunc.Ints,
	Float64s: cudafunc.Doubles,
	Bytes:    cudafunc.Bytes,
	Float32:  cudafunc.Float,
	Float64:  cudafunc.Double,
}

// inCUDA returns the function as C declares it. A C function has at most one result,
// so several become references at the end.
func (s Signature) inCUDA() cudafunc.Heading {
	if s.InCUDA != nil {
		return *s.InCUDA
	}
	h := cudafunc.Heading{Name: s.Name, Result: cudafunc.Void}
	for _, param := range s.Params {
		switch param.Type {
		case KernelThread:
			h.Side = cudafunc.Kernel
		case Thread:
			h.Side = cudafunc.Device
		case Visit:
			h.Visits = append(h.Visits, param.Name)
		default:
			h.Params = append(h.Params, cudafunc.Param{Name: param.Name, Type: cudaTypes[param.Type]})
		}
	}
	if len(s.Results) == 1 {
		h.Result = cudaTypes[s.Results[0].Type]
		return h
	}
	for i, result := range s.Results {
		h.Params = append(h.Params, cudafunc.Param{Name: s.resultName(i), Type: cudaTypes[result.Type], IsResult: true})
	}
	return h
}

func (s Signature) resultName(i int) string {
	return cmp.Or(s.Results[i].Name, fmt.Sprint("result", i+1))
}

var cudaQualifiers = map[cudafunc.Side]string{
	cudafunc.Either: "__host__ __device__",
	cudafunc.Device: "__device__",
	cudafunc.Kernel: "__global__",
}

// cudaHeading returns the function's heading in CUDA C.
func (s Signature) cudaHeading() string {
	h := s.inCUDA()
	var params []string
	for _, param := range h.Params {
		spelling := cmp.Or(param.Spelling, string(param.Type))
		switch {
		case param.IsResult:
			params = append(params, fmt.Sprintf("%s &%s", param.Type, param.Name))
		case strings.HasSuffix(spelling, "*"):
			params = append(params, spelling+param.Name)
		default:
			params = append(params, spelling+" "+param.Name)
		}
	}
	return fmt.Sprintf("%s %s %s(%s)", cudaQualifiers[h.Side], h.Result, h.Name, strings.Join(params, ", "))
}
