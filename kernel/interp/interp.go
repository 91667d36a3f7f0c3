// Package interp runs Go cells, with the results of compiled Go.
//
// A cell is parsed, checked by go/types, turned into closures, and run so that it
// can be interrupted and cannot end the process. Each of those phases has a package
// under internal: cell, linker, lower and machine. This one keeps the names that
// cells have declared, and words what goes wrong.
package interp

import (
	"cmp"
	"context"
	"go/token"
	"go/types"
	"io"
	"runtime/debug"
	"sync"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/cell"
	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
	"github.com/warpbook/warpbook/kernel/interp/internal/linker"
	"github.com/warpbook/warpbook/kernel/interp/internal/lower"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

// The limits that apply unless [Options] gives others.
const (
	DefaultMaxDepth  = 120_000
	DefaultMaxMemory = 4 << 30
)

// maxStack is Go's own limit on a stack, raised so that the limit on depth comes first.
const maxStack = 2_000_000_000

// Options configure an interpreter. The zero value has no packages and shows nothing.
type Options struct {
	// Packages are all that cells can import.
	Packages []link.Package
	// Allow, if set, is asked about each use of a package's symbol. The name of a
	// method is "Type.Method".
	Allow func(path, name string) bool
	// Direct holds faster ways to call compiled functions, by names such as
	// "strings.Repeat" and "(*bytes.Buffer).Reset".
	Direct map[string]Direct
	// Sequential refuses go statements.
	Sequential bool
	// Watched allows [Interp.Watch]. Variables that cells read are then never freed.
	Watched bool

	// Stdout receives fmt.Print. Stderr receives warnings, print and println.
	Stdout, Stderr io.Writer
	// Stdin, if it is set, is read in place of os.Stdin.
	Stdin io.Reader
	// Show receives the values of a cell's last expression, while the cell still runs.
	Show func(values ...any)
	// Unshown, if it is set, is asked about the type of each value that a cell makes and drops, by its full name. What
	// it returns, unless that is "", is the end of a warning that begins with the line.
	Unshown func(typeName string) string

	MaxDepth  int   // of nested calls
	MaxMemory int64 // bytes, for one allocation and for the process while a cell runs
}

// runHandle keeps [halt.Handle] out of the API of the type that embeds it.
type runHandle = halt.Handle //nolint:unused // package halt reaches it through its method

// An Interp holds the declarations of the cells run so far. Its methods must
// not be called at the same time.
type Interp struct {
	// If it belongs to a run, that counts the steps of its cells.
	runHandle //nolint:unused // as above

	options Options
	fset    *token.FileSet
	main    *types.Package // which all cells add to
	linker  *linker.Linker
	program *lower.Program

	names       map[string]*definition // what each top-level name means now
	definitions map[types.Object]*definition
	watched     []watchedVariable // see variables.go

	mutex   sync.Mutex // guards the rest, which goroutines of cells reach
	cells   map[*token.File]*cell.Cell
	crashes chan *machine.Panic // of the running cell
}

// New returns an interpreter with nothing declared.
func New(options Options) *Interp {
	options.MaxDepth = cmp.Or(options.MaxDepth, DefaultMaxDepth)
	options.MaxMemory = cmp.Or(options.MaxMemory, DefaultMaxMemory)
	options.Stdout = cmp.Or(options.Stdout, io.Discard)
	options.Stderr = cmp.Or(options.Stderr, io.Discard)
	debug.SetMaxStack(maxStack)

	in := &Interp{
		options:     options,
		fset:        token.NewFileSet(),
		main:        types.NewPackage("main", "main"),
		names:       map[string]*definition{},
		definitions: map[types.Object]*definition{},
		cells:       map[*token.File]*cell.Cell{},
	}
	in.linker = linker.New(in.fset, options.Packages, options.MaxMemory)
	in.program = lower.NewProgram(&machine.Machine{
		Limits:     machine.Limits{Depth: options.MaxDepth, Memory: options.MaxMemory},
		Sequential: options.Sequential,
		Crash:      in.crash,
		Locate:     in.locate,
	}, in.linker)
	in.program.Replaced = in.replacements()
	in.program.Direct = in.direct
	return in
}

// Eval runs a cell. Messages call it by name, such as "cell 3". The end of ctx
// interrupts it. An error is an [*Error], and changes no earlier declaration.
func (in *Interp) Eval(ctx context.Context, name, source string) error {
	c, syntax := in.parse(name, source)
	if syntax != nil {
		return syntaxError(c, syntax)
	}
	e := in.newEdit(c)
	defer e.forgetReplaced()
	statements, err := e.compile()
	if err != nil {
		e.revert()
		return err
	}
	if err := in.run(ctx, statements); err != nil {
		e.revertUnfinished()
		return err
	}
	return nil
}

func (in *Interp) parse(name, source string) (*cell.Cell, *cell.SyntaxError) {
	c, err := cell.Parse(in.fset, name, source)
	in.mutex.Lock()
	defer in.mutex.Unlock()
	for _, file := range c.Files() {
		in.cells[file] = c
	}
	return c, err
}

// Predeclare makes a symbol of a package usable by its bare name, or with an
// empty name the package usable without an import. It reports whether it exists.
func (in *Interp) Predeclare(path, name string) bool {
	pkg, err := in.linker.Import(path)
	if err != nil {
		return false
	}
	var object types.Object = types.NewPkgName(token.NoPos, in.main, pkg.Name(), pkg)
	if name != "" {
		object = in.linker.Lookup(pkg, name)
	}
	if object == nil {
		return false
	}
	in.names[object.Name()] = newDefinition(object.Name(), object)
	return true
}

// Declares reports whether cells have declared or imported a top-level name.
func (in *Interp) Declares(name string) bool { return in.names[name] != nil }

// Lookup returns the value of a top-level function or variable. Types declared
// in cells appear as their underlying types.
//
// A function may be called from any one goroutine at a time. If it fails it
// panics with an error that [Interp.Explain] describes, that has the method
// Place() (source string, line int), and that wraps the halt.Stop if there was one.
func (in *Interp) Lookup(name string) (any, bool) {
	d := in.names[name]
	if d == nil || in.program.Globals[d.object] == nil {
		return nil, false
	}
	value := in.program.Exported(d.object).Interface()
	if t := dynamic.TypeOf(value); t != nil && t.IsGoType { // a function in a variable of type any
		return dynamic.Unwrap(value), true
	}
	return value, true
}

// Method returns x's method of the given name if it has type F. Use it in place
// of a type assertion, which cannot see the methods of a type declared in a cell.
func Method[F any](x any, name string) (F, bool) { return dynamic.MethodAs[F](x, name) }

// Underlying returns a value of a type declared in a cell as its underlying
// type, and any other value as it is.
func Underlying(x any) any { return dynamic.Unwrap(x) }
