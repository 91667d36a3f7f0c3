package session

import (
	"io/fs"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/probe"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

// packages returns the packages that cells import. The GPUs and the CUDA programs
// that cells make with them show their progress, and checks read the session's cells.
func (s *Session) packages() []link.Package {
	progress := s.progress.report
	attach := func(program *cuda.Program, err error) (*cuda.Program, error) {
		if err == nil {
			halt.Attach(program, &halt.Run{Sink: progress})
		}
		return program, err
	}
	compile := func(name, source string) (*cuda.Program, error) {
		return attach(cuda.Compile(name, source))
	}
	compileWith := func(name, source string, headers fs.FS) (*cuda.Program, error) {
		return attach(cuda.CompileWith(name, source, headers))
	}
	run := func(source string) (*cuda.Result, error) {
		program, err := compile("program.cu", source)
		if err != nil {
			return nil, err
		}
		return program.Run(cuda.Options{})
	}

	packages := bindings.Packages()
	for i, pkg := range packages {
		switch pkg.Path {
		case "github.com/warpbook/warpbook/exercises":
			packages[i] = withFunctions(pkg, s.checkingFunctions())
		case "github.com/warpbook/warpbook/gpumodel/sim":
			packages[i] = withFunctions(pkg, map[string]any{"New": s.newGPU})
		case "github.com/warpbook/warpbook/gpumodel/cuda":
			packages[i] = withFunctions(pkg, map[string]any{
				"Compile":     compile,
				"CompileWith": compileWith,
				"Run":         run,
			})
		}
	}
	return packages
}

// newGPU returns a GPU that shows its progress and its late findings in the notebook, and can list the cells.
func (s *Session) newGPU(device gpumodel.Device) *sim.GPU {
	gpu := sim.New(device)
	halt.RunOf(gpu).Sink = s.progress.report
	probes := probe.Of(gpu)
	probes.Source = s.notebook.Source
	probes.Show = s.showAside
	return gpu
}

// withFunctions returns pkg with some of its functions replaced.
func withFunctions(pkg link.Package, functions map[string]any) link.Package {
	original := pkg.Symbols
	pkg.Symbols = func() map[string]link.Symbol {
		symbols := original()
		for name, function := range functions {
			symbols[name] = link.Symbol{Func: function, Doc: symbols[name].Doc}
		}
		return symbols
	}
	return pkg
}
