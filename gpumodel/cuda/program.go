// Package cuda runs CUDA C with no GPU and no compiler. It takes the C and C++ of a
// first GPU course, host code included, prints what a real card would, and checks
// and measures every kernel on the memory of package sim.
//
// [Run] takes a whole program. [Compile] gives a [Program], which can also launch
// one kernel on buffers made in Go. What is not supported is refused by name and
// line. A program reaches no network, and only the [Files] that it is given. On the
// same input, it runs the same way every time.
package cuda

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/harness"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/library"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/parse"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/preprocess"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
)

// MaxSourceBytes is the size of the largest source file or header.
const MaxSourceBytes = 4 << 20

// archMacro is defined only in device code, as the card's compute capability.
const archMacro = "__CUDA_ARCH__"

// Program is CUDA C that has compiled. It can be run any number of times.
type Program struct {
	// A run that is given no GPU shows its progress where this one does.
	runHandle

	sources     []*token.File // the first gives the program its name
	tree        *sourceTree
	definitions map[*token.File]string // the lines of #define that each source starts with
	code        *ir.Program            // as the host sees it
	// answer is set if the program is from [ProgramOf], and code is then the card's view already.
	answer *harness.Answer
	loaded *loadedProgram // of an answer, on the GPU of its latest launch

	// These are for a program from [RunAnswer].
	isSubmitted bool
	instructors []*token.File // those of sources that are the instructor's
	audit       *audit
}

// runHandle keeps [halt.Handle] out of the API of the type that embeds it.
type runHandle = halt.Handle

// Compile checks source. Errors and findings call it by name, such as "add.cu". The
// error for a mistake shows its line, with a caret under it.
func Compile(name, source string) (*Program, error) { return CompileWith(name, source, nil) }

// CompileWith is [Compile] for a program whose own headers lie in a folder.
func CompileWith(name, source string, headers fs.FS) (*Program, error) {
	if len(source) > MaxSourceBytes {
		return nil, tooLarge(name)
	}
	p := &Program{tree: newSourceTree(headers, ".")}
	p.sources = []*token.File{p.tree.add(name, []byte(source))}
	return p.finish()
}

// finish compiles a program whose sources have been read.
func (p *Program) finish() (*Program, error) {
	code, err := p.compile("")
	if err != nil {
		return nil, err
	}
	p.code = code
	return p, nil
}

// isGraded reports whether the program is a student's, in the grader. That has a core for each student, and limits of
// its own.
func (p *Program) isGraded() bool { return p.answer != nil || p.isSubmitted }

func (p *Program) name() string { return p.sources[0].Name }

// compile takes the sources through the front end. Each that is CUDA starts with some more lines of #define.
func (p *Program) compile(deviceDefinitions string) (code *ir.Program, err error) {
	defer func() {
		// The parser checks what it can, and a notebook must outlive what it misses.
		if reason := recover(); reason != nil {
			err = fmt.Errorf("the simulator's compiler failed on %s, through a fault of its own: %v",
				p.name(), reason)
		}
	}()
	failure := token.Catch(func() {
		var units []parse.Unit
		var all []token.Token
		for _, source := range p.sources {
			unit := p.preprocess(source, deviceDefinitions)
			units = append(units, unit)
			all = append(all, unit.Tokens...)
			preprocess.RequireFew(all)
		}
		code = parse.Program(library.For(all), units...)
	})
	if failure != nil {
		return nil, failure
	}
	return code, nil
}

// preprocess gives a source the macros of the compiler that nvcc would hand it to.
func (p *Program) preprocess(source *token.File, deviceDefinitions string) parse.Unit {
	const forHostCompiler = "#undef __CUDACC__\n#undef __NVCC__\n"
	var unit parse.Unit
	var opening string
	switch {
	case isCUDA(source):
		opening = deviceDefinitions
	case path.Ext(source.Name) == ".c":
		opening = forHostCompiler + library.CMacros
		unit.IsC = true
	default:
		opening = forHostCompiler
	}
	commandLine := &token.File{Name: "the command line", Text: p.definitions[source] + opening, Library: true}
	_, macros := preprocess.Run(commandLine, library.Macros(), nil)
	unit.Tokens, _ = preprocess.Run(source, macros, p.tree.include)
	if len(p.instructors) > 0 {
		unit.Tokens = p.withoutOwnMain(unit.Tokens)
		unit.KeepsOwn = !slices.Contains(p.instructors, source)
	}
	return unit
}

// isCUDA is true of any source but a host compiler's. One of those that has kernels was meant for "nvcc -x cu".
func isCUDA(source *token.File) bool {
	hostEndings := []string{".c", ".cc", ".cpp", ".cxx"}
	if !slices.Contains(hostEndings, path.Ext(source.Name)) {
		return true
	}
	return strings.Contains(source.Text, "__global__") || strings.Contains(source.Text, "<<<")
}

// deviceCode returns the program as a card sees it, which differs from the host's view only if it asks which card that
// is.
func (p *Program) deviceCode(device gpumodel.Device) (*ir.Program, error) {
	if p.answer != nil {
		return p.code, nil
	}
	for _, file := range p.tree.files {
		if strings.Contains(file.Text, archMacro) {
			arch := strings.ReplaceAll(device.CC, ".", "") + "0" // 8.6 is 860
			return p.compile("#define " + archMacro + " " + arch + "\n")
		}
	}
	return p.code, nil
}

// quote gives each finding the text of its lines.
func (p *Program) quote(findings []sim.Finding) {
	for i := range findings {
		finding := &findings[i]
		file := p.tree.files[finding.Source]
		if file == nil {
			continue
		}
		finding.SourceLines = nil
		for _, line := range finding.Lines {
			finding.SourceLines = append(finding.SourceLines, prose.SourceLine(file.Line(line)))
		}
	}
}

// HasMain reports whether the program can be run, and not only launched from Go.
func (p *Program) HasMain() bool { return p.code.Main != nil && p.code.Main.Body != nil }

// Kernels returns the names of the program's kernels. A template's instance is
// named like "scale<float>", and is there once the program uses it.
func (p *Program) Kernels() []string {
	names := map[string]bool{}
	for _, f := range p.code.Funcs {
		if isDefinedKernel(f) {
			names[f.Name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func isDefinedKernel(f *ir.Func) bool { return f.Kernel && f.Body != nil && f.Pos.InProgram() }

func (p *Program) String() string {
	text := p.name() + " compiled; it has no kernel"
	if kernels := p.Kernels(); kernels != nil {
		text = p.name() + " compiled; its kernels: " + strings.Join(kernels, ", ")
	}
	if p.code.Refusal != nil {
		text += "\nThis would stop a run that reached it:\n" + p.code.Refusal.Error()
	}
	return text
}
