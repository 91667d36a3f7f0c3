package trial

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// A function in CUDA C is tried inside a program of ours, the harness. That calls
// it on the host, with the built-in variables as ordinary ones, so that it can
// pose as any thread of any launch without running all the others.
//
// The harness runs once for each input. It reads numbers from its command line:
//
//	blockDim gridDim  the input's Args  threadIdx blockIdx  threadIdx blockIdx ...
//
// For each thread there it calls the answer, and prints a line of what the answer
// visited or returned. The lines go to stderr, so the answer may use printf.
//
// A compile error on a line of the harness that names the answer is reported as a
// wrong heading, so whatever depends on the answer's type is on such a line.
const harnessTemplate = `// The answer is device code, and is called from the host.
#define __device__ __host__ __device__

__managed__ uint3 threadIdx, blockIdx;
__managed__ dim3 blockDim, gridDim;

char **__arguments;  // points at the argument that was read last

long __number() {
    __arguments++;
    return atol(*__arguments);
}

dim3 __dim3() {
    unsigned x = __number();
    unsigned y = __number();
    unsigned z = __number();
    return dim3(x, y, z);
}

__device__ void __put(long n) {
    fprintf(stderr, "%ld ", n);
}

void __put(dim3 d) {
    __put(d.x);
    __put(d.y);
    __put(d.z);
}

__device__ void __visit(int i) {
    static int visits;
    visits++;
    if (visits > {{.MaxVisits}}) exit({{.TooManyVisitsStatus}});
    __put(i);
}
{{range .Visits}}
__device__ void {{.}}(int i) { __visit(i); }
{{end}}
// The cell may have a main of its own, which is not run.
#define main __own_main
#include "{{.File}}"
#undef main

int main(int, char **argv) {
    __arguments = argv;
    blockDim = __dim3();
    gridDim = __dim3();
    {{- range .Inputs}}
    {{- if .IsDim3}}
    dim3 {{.Name}} = __dim3();
    {{- else}}
    long {{.Name}} = __number();
    {{- end}}
    {{- end}}

    while (__arguments[1]) {
        threadIdx = __dim3();
        blockIdx = __dim3();
        {{- if .ReturnsValue}}
        __put({{.Call}});
        {{- else}}
        {{- range .Outputs}}
        {{.Type}}{{.Name}}{};
        {{- end}}
        {{.Call}};
        {{- range .Outputs}}
        __put({{.Name}});
        {{- end}}
        {{- end}}
        fputs("\n", stderr);
    }
    {{- if .Outputs}}

    // A result that is taken by value would never come back, so the type must be exact.
    void (*exact)({{.Params}}) = {{.Name}};
    {{- end}}
}
`

var parsedHarness = sync.OnceValue(func() *template.Template {
	return template.Must(template.New(harnessName).Parse(harnessTemplate))
})

const (
	harnessName         = "the check" // its file's name in messages
	tooManyVisitsStatus = 77          // its exit status at maxVisits
)

// harnessFields fills in harnessTemplate.
type harnessFields struct {
	File   string // the answer's cell
	Name   string // of the answer's function
	Params string // that the function must have
	Call   string // the expression that calls it

	Visits       []string          // names of the functions that the check supplies
	Inputs       []harnessVariable // read from the command line
	Outputs      []harnessVariable // passed by reference, if there are several results
	ReturnsValue bool              // there is just one result

	MaxVisits           int
	TooManyVisitsStatus int
}

// A harnessVariable is a variable of main's that is passed to the answer.
type harnessVariable struct {
	Name   string
	Type   string // of an output, as cudaTypes spells it
	IsDim3 bool   // for an input; otherwise it is a number
}

// harness returns the source of the program that tries the function in a file.
func harness(s Signature, file string) string {
	fields := harnessFields{
		File:                file,
		Name:                s.Name,
		Params:              s.cudaParams(),
		ReturnsValue:        len(s.Results) == 1,
		MaxVisits:           maxVisits,
		TooManyVisitsStatus: tooManyVisitsStatus,
	}
	var arguments []string
	for i, param := range s.Params {
		switch param.Type {
		case Visit:
			fields.Visits = append(fields.Visits, param.Name)
		case Int, Dim3:
			name := fmt.Sprint("__in", i)
			fields.Inputs = append(fields.Inputs, harnessVariable{Name: name, IsDim3: param.Type == Dim3})
			arguments = append(arguments, name)
		}
	}
	if len(s.Results) > 1 {
		for i, result := range s.Results {
			name := fmt.Sprint("__out", i)
			fields.Outputs = append(fields.Outputs, harnessVariable{Name: name, Type: cudaTypes[result.Type]})
			arguments = append(arguments, name)
		}
	}
	fields.Call = fmt.Sprintf("%s(%s)", s.Name, strings.Join(arguments, ", "))

	var source strings.Builder
	if err := parsedHarness().Execute(&source, fields); err != nil {
		panic(err) // The template and its fields are both ours.
	}
	return source.String()
}

// harnessArgs returns the harness's command line for an input.
func harnessArgs(input Input) []string {
	var numbers []int
	addDim3 := func(d gpumodel.Dim3) { numbers = append(numbers, d.X, d.Y, d.Z) }
	addDim3(input.Launch.Block)
	addDim3(input.Launch.Grid)
	numbers = append(numbers, input.Args...)
	for _, t := range input.Threads() {
		addDim3(t.ThreadIdx)
		addDim3(t.BlockIdx)
	}
	return prose.Numbers(numbers)
}

// A callLog is the harness's stderr. Each write is one number, or the end of a call's line.
type callLog struct {
	calls     [][]int // that have ended
	current   []int   // what the call under way has given so far
	afterCall func()
}

func (l *callLog) Write(text []byte) (int, error) {
	if string(text) == "\n" {
		l.calls = append(l.calls, l.current)
		l.current = []int{}
		l.afterCall()
		return len(text), nil
	}
	// The answer can write here too, so other text is ignored and a line is kept short.
	n, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err == nil && len(l.current) <= maxVisits {
		l.current = append(l.current, n)
	}
	return len(text), nil
}
