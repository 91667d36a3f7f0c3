package trial

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
)

var cudaTypes = map[Type]string{Int: "int ", Bool: "bool ", Dim3: "dim3 ", Float32s: "float *", Int32s: "int *"}

// cudaHeading returns the function as C declares it. The thread becomes the
// built-in variables, and several results become references.
func (s Signature) cudaHeading() string {
	var params []string
	for _, p := range s.Params {
		if spelt := cudaTypes[p.Type]; spelt != "" {
			params = append(params, spelt+p.Name)
		}
	}
	result := "void "
	for i, r := range s.Results {
		if len(s.Results) == 1 {
			result = cudaTypes[r.Type]
		} else if r.Name == "" {
			params = append(params, fmt.Sprint(cudaTypes[r.Type], "&result", i+1))
		} else {
			params = append(params, cudaTypes[r.Type]+"&"+r.Name)
		}
	}
	place := "__host__ __device__ "
	if s.Takes(KernelThread) {
		place = "__global__ "
	} else if s.Takes(Thread) {
		place = "__device__ "
	}
	return place + result + s.Name + "(" + strings.Join(params, ", ") + ")"
}

// CUDAStarter returns the CUDA C that a student begins from, or "" for a question.
func (s Signature) CUDAStarter() string {
	if s.IsValue() {
		return ""
	}
	before, body := "", "    // Your code goes here.\n"
	for _, p := range s.Params {
		if p.Type == Visit {
			before += "__device__ void " + p.Name + "(int i);  // the check supplies this\n\n"
		}
	}
	if len(s.Results) == 1 {
		body += "    return " + map[Type]string{Int: "0", Bool: "false", Dim3: "dim3(0, 0, 0)"}[s.Results[0].Type] + ";\n"
	}
	return before + s.cudaHeading() + " {\n" + body + "}"
}

var cComment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)

// DefinedIn reports whether CUDA C source has a body for the function.
func (s Signature) DefinedIn(source string) bool {
	definition := regexp.MustCompile(`\w[\s&*]+` + regexp.QuoteMeta(s.Name) + `\s*\([^;{}]*\{`)
	return !s.IsValue() && definition.MatchString(cComment.ReplaceAllString(source, " "))
}

// RunCUDA is [Run] for an answer in CUDA C. A main in the cell is not run.
func RunCUDA(request Request, cell Cell) (result Result) {
	s := request.Signature
	switch {
	case s.IsValue():
		return Fail(WrongSignature, fmt.Sprintf("`%s` is a question; answer it in a Go cell.", s.Name))
	case !s.DefinedIn(cell.Source):
		return Fail(Missing, fmt.Sprintf("Nothing here defines `%s`.", s.cudaHeading()))
	}
	program, failure := compileAnswer(s, cell)
	if failure != nil {
		return Result{Failure: failure}
	}
	r := cudaRunner{runner{signature: s, run: &halt.Run{}, call: -1}, program}
	defer func() {
		r.run.SetBudget(0)
		if reason := recover(); reason != nil {
			result.Failure = FailureOf(reason)
			result.Failure.Call = r.call
		}
	}()
	for _, input := range request.Inputs {
		try := r.callEach
		if s.Takes(KernelThread) {
			try = r.launch
		}
		output, failure := try(input)
		if failure != nil {
			result.Failure = failure
			break
		}
		if result.Outputs = append(result.Outputs, output); len(output.Findings) > 0 {
			break
		}
	}
	return result
}

const harnessName = "the check"

func compileAnswer(s Signature, cell Cell) (*cuda.Program, *Failure) {
	name := strings.NewReplacer(`"`, "", "/", " ", `\`, " ", "\n", " ").Replace(cell.Name)
	source := "#include \"" + name + "\"\n"
	if !s.Takes(KernelThread) {
		source = harness(s, source)
	}
	program, err := cuda.CompileWith(harnessName, source, fstest.MapFS{name: {Data: []byte(cell.Source)}})
	switch {
	case err == nil:
		return program, nil
	case strings.HasPrefix(err.Error(), harnessName+":") && strings.Contains(err.Error(), s.Name):
		return nil, wrongHeading(s)
	}
	return nil, Fail(DoesNotCompile, prose.Clip(err.Error(), maxMessage)).Failure
}

func wrongHeading(s Signature) *Failure {
	return Fail(WrongSignature, fmt.Sprintf("`%s` must be declared as `%s`.", s.Name, s.cudaHeading())).Failure
}

// harness returns a main that calls the answer on the host, so that it can pose as
// any thread of any launch. Its arguments are the block and the grid, the input's
// numbers, and each thread's indices. It prints a line for each call.
func harness(s Signature, answer string) string {
	var before, setUp, args, report string
	for i, p := range s.Params {
		switch name := fmt.Sprint("__in", i); p.Type {
		case Visit:
			before += fmt.Sprintf("__device__ void %s(int i) { __visit(i); }\n", p.Name)
		case Int:
			setUp, args = setUp+"long "+name+" = __number();\n", args+", "+name
		case Dim3:
			setUp, args = setUp+"dim3 "+name+" = __dim3();\n", args+", "+name
		}
	}
	results, call := "", s.Name+"(%s);"
	for i, r := range s.Results {
		name := fmt.Sprint("__out", i)
		results += cudaTypes[r.Type] + name + "{};"
		if report += "__put(" + name + ");"; len(s.Results) > 1 {
			args += ", " + name
		} else {
			results, call = "", "auto "+name+" = "+call
		}
	}
	call = fmt.Sprintf(call, strings.TrimPrefix(args, ", "))
	if len(s.Results) > 1 { // a result that is passed by value would never come back
		call += "{ void (*exact)(" + strings.SplitN(s.cudaHeading(), "(", 2)[1] + " = " + s.Name + "; }"
	}
	return fmt.Sprintf(`#define __device__ __host__ __device__
__managed__ uint3 threadIdx, blockIdx;
__managed__ dim3 blockDim, gridDim;
char **__arguments;
long __number() { return atol(*++__arguments); }
dim3 __dim3() { unsigned x = __number(), y = __number(); return dim3(x, y, __number()); }
__device__ void __put(long n) { fprintf(stderr, "%%ld ", n); }
void __put(dim3 d) { __put(d.x), __put(d.y), __put(d.z); }
__device__ void __visit(int i) { static int visits; if (++visits > %d) exit(%d); __put(i); }
%s#define main __own_main
%s#undef main
int main(int, char **argv) {
__arguments = argv, blockDim = __dim3(), gridDim = __dim3();
%swhile (__arguments[1]) {
threadIdx = __dim3(), blockIdx = __dim3();
%s %s %s fputs("\n", stderr);
}}`, maxVisits, tooManyVisits, before, answer, setUp, results, call, report)
}

const tooManyVisits = 77 // the harness's exit status

type cudaRunner struct {
	runner
	program *cuda.Program
}

// callLog takes the harness's lines, and gives each call a budget of its own.
type callLog struct {
	*cudaRunner
	steps   int64
	calls   [][]int
	pending []int
}

func (l *callLog) Write(text []byte) (int, error) {
	if string(text) == "\n" {
		l.calls, l.pending = append(l.calls, l.pending), []int{}
		l.call++
		l.allow(l.steps)
	} else if n, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil && len(l.pending) <= maxVisits {
		l.pending = append(l.pending, n)
	}
	return len(text), nil
}

func (r *cudaRunner) callEach(input Input) (Output, *Failure) {
	b, g := input.Launch.Block, input.Launch.Grid
	numbers := append([]int{b.X, b.Y, b.Z, g.X, g.Y, g.Z}, input.Args...)
	for _, t := range input.Threads() {
		numbers = append(numbers, t.ThreadIdx.X, t.ThreadIdx.Y, t.ThreadIdx.Z, t.BlockIdx.X, t.BlockIdx.Y, t.BlockIdx.Z)
	}
	log := &callLog{cudaRunner: r, steps: input.Steps(), pending: []int{}}
	r.call = 0
	r.allow(log.steps)
	gpu := sim.New(gpumodel.MustDevice("H100"))
	halt.Attach(gpu, r.run)
	result, err := r.program.Run(cuda.Options{GPU: gpu, Args: prose.Numbers(numbers), Stdout: &head{}, Stderr: log})
	failure := &Failure{Kind: Panicked, Call: r.call}
	switch {
	case err != nil:
		failure.Message = prose.Clip(err.Error(), maxMessage)
	case len(result.Findings) > 0:
		failure.Message = strings.Replace(result.Findings[0].Message, "Host code", "it", 1)
	case result.ExitStatus == tooManyVisits:
		panic(errTooManyVisits)
	case len(log.calls) != len(input.Threads()):
		failure.Message = "it ended the program"
	default:
		return Output{Calls: log.calls}, nil
	}
	return Output{}, failure
}

func (r *cudaRunner) launch(input Input) (output Output, failure *Failure) {
	output = Launch(r.signature, input, func(gpu *sim.GPU, buffers []sim.Buffer) *sim.Report {
		var args []any
		numbers := input.Args
		for _, p := range r.signature.Params {
			switch {
			case p.Type.IsBuffer():
				args, buffers = append(args, buffers[0]), buffers[1:]
			case p.Type == Int:
				args = append(args, numbers[0])
			case p.Type == Dim3:
				args = append(args, gpumodel.Dim(numbers[0], numbers[1], numbers[2]))
			}
			numbers = numbers[p.Type.Width():]
		}
		halt.Attach(gpu, r.run)
		r.allow(input.Steps() + blockSteps)
		launch, err := r.program.Launch(gpu, r.signature.Name, input.Launch, args...)
		if err == nil {
			return launch.Report
		}
		failure = wrongHeading(r.signature)
		failure.Message += "\n" + prose.Clip(err.Error(), maxMessage)
		return &sim.Report{}
	})
	return output, failure
}
