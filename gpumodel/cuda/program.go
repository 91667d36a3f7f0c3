// Package cuda runs CUDA C with no GPU and no compiler. It takes the C and C++ of a
// first GPU course, host code included, prints what a real card would, and checks
// and measures every kernel on the memory of package sim.
//
// [Run] takes a whole program. [Compile] gives a [Program], which can also launch
// one kernel on buffers made in Go. What is not supported is refused by name and
// line. A program has no access to files or the network, and runs the same way
// every time.
package cuda

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/library"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/parse"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/preprocess"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/usertext"
)

// MaxSourceBytes is the size of the largest source file or header.
const MaxSourceBytes = 4 << 20

const archMacro = "__CUDA_ARCH__"

// Program is CUDA C that has compiled. It can be run any number of times.
type Program struct {
	// A run that is given no GPU shows its progress where this one does.
	runHandle

	main    *token.File
	headers fs.FS
	files   map[string]*token.File // all that were read, by name
	code    *ir.Program
}

// Compile checks source. Errors and findings call it by name, such as "add.cu". The
// error for a mistake shows its line, with a caret under it.
func Compile(name, source string) (*Program, error) { return CompileWith(name, source, nil) }

// CompileWith is [Compile] for a program whose own headers lie in a folder.
func CompileWith(name, source string, headers fs.FS) (*Program, error) {
	if len(source) > MaxSourceBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB, the most that the simulator compiles", name, MaxSourceBytes>>20)
	}
	p := &Program{main: &token.File{Name: name, Text: usertext.Decode([]byte(source))}, headers: headers}
	p.files = map[string]*token.File{name: p.main}
	var err error
	if p.code, err = p.compile(""); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Program) compile(definitions string) (code *ir.Program, err error) {
	defer func() {
		// The parser checks what it can, and a notebook must outlive what it misses.
		if reason := recover(); reason != nil {
			code, err = nil, fmt.Errorf("the simulator's compiler failed on %s, through a fault of its own: %v", p.main.Name, reason)
		}
	}()
	tokens, macros := library.Load()
	if failure := token.Catch(func() {
		_, macros = preprocess.Run(&token.File{Text: definitions, Library: true}, macros, nil)
		own, _ := preprocess.Run(p.main, macros, p.include)
		code = parse.Program(tokens, own)
	}); failure != nil {
		return nil, failure
	}
	return code, nil
}

// deviceCode returns the program as a card sees it, which differs from the host's
// view only if it asks which card that is.
func (p *Program) deviceCode(device gpumodel.Device) (*ir.Program, error) {
	for _, file := range p.files {
		if strings.Contains(file.Text, archMacro) {
			arch := strings.ReplaceAll(device.CC, ".", "")
			return p.compile("#define " + archMacro + " " + arch + "0")
		}
	}
	return p.code, nil
}

func (p *Program) include(name string, quoted bool) (*token.File, error) {
	local := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if file := p.files[local]; file != nil {
		return file, nil
	}
	if p.headers != nil && (quoted || !library.Has(name)) {
		if info, err := fs.Stat(p.headers, local); err == nil && info.Mode().IsRegular() {
			if info.Size() > MaxSourceBytes {
				return nil, fmt.Errorf("`%s` is larger than %d MiB", name, MaxSourceBytes>>20)
			}
			data, err := fs.ReadFile(p.headers, local)
			if err != nil {
				return nil, err
			}
			p.files[local] = &token.File{Name: local, Text: usertext.Decode(data)}
			return p.files[local], nil
		}
	}
	switch {
	case library.Has(name):
		return nil, nil
	case !quoted:
		return nil, fmt.Errorf("the header <%s> is not supported by the simulator", name)
	case p.headers == nil:
		return nil, fmt.Errorf("the header \"%s\" cannot be read from here; paste what it declares above its use", name)
	}
	return nil, errors.New("the header \"" + name + "\" is not in the program's folder; put a copy there, and include it by that name")
}

// HasMain reports whether the program can be run, and not only launched from Go.
func (p *Program) HasMain() bool { return p.code.Main != nil && p.code.Main.Body != nil }

// Kernels returns the names of the program's kernels. A template's instance is
// named like "scale<float>", and is there once the program uses it.
func (p *Program) Kernels() []string {
	names := map[string]bool{}
	for _, f := range p.code.Funcs {
		if f.Kernel && f.Body != nil {
			names[f.Name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func (p *Program) String() string {
	if kernels := p.Kernels(); kernels != nil {
		return p.main.Name + " compiled; its kernels: " + strings.Join(kernels, ", ")
	}
	return p.main.Name + " compiled; it has no kernel"
}

// runHandle keeps [halt.Handle] out of the API of the type that embeds it.
type runHandle = halt.Handle
