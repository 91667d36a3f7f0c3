package trial

import (
	"cmp"
	"fmt"
	"strings"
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

// CUDAStarter returns the CUDA C that a student begins from, or "" for a question.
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
	fmt.Fprintf(&starter, "%s {\n    // Your code goes here.\n", s.cudaHeading())
	if len(s.Results) == 1 {
		fmt.Fprintf(&starter, "    return %s;\n", cudaZeros[s.Results[0].Type])
	}
	return starter.String() + "}"
}

// cudaTypes spells each type that C declares, ready for a name to follow it. A
// thread is not among them, since it becomes the built-in variables, and nor is
// Visit, which becomes a function that the check supplies.
var cudaTypes = map[Type]string{
	Int:      "int ",
	Bool:     "bool ",
	Dim3:     "dim3 ",
	Float32s: "float *",
	Int32s:   "int *",
}

// cudaHeading returns the function's heading in CUDA C.
func (s Signature) cudaHeading() string {
	qualifiers := "__host__ __device__"
	switch {
	case s.Takes(KernelThread):
		qualifiers = "__global__"
	case s.Takes(Thread):
		qualifiers = "__device__"
	}
	result := "void "
	if len(s.Results) == 1 {
		result = cudaTypes[s.Results[0].Type]
	}
	return fmt.Sprintf("%s %s%s(%s)", qualifiers, result, s.Name, s.cudaParams())
}

// cudaParams returns the parameters in CUDA C. A C function has at most one
// result, so several become references at the end.
func (s Signature) cudaParams() string {
	var params []string
	for _, param := range s.Params {
		if cudaType, ok := cudaTypes[param.Type]; ok {
			params = append(params, cudaType+param.Name)
		}
	}
	if len(s.Results) > 1 {
		for i, result := range s.Results {
			name := cmp.Or(result.Name, fmt.Sprint("result", i+1))
			params = append(params, cudaTypes[result.Type]+"&"+name)
		}
	}
	return strings.Join(params, ", ")
}
