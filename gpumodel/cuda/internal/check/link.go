package check

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file joins the source files of a program, as a linker does.
//
// Each source is checked in a global scope of its own, so a header's structs, constants and static variables exist once
// in each. The ir knows a struct only by its layout, and so the copies of a type need no joining. What is left is to
// point each use of a function or a variable that its source only declares at the definition in another, by name.

// linker keeps what the sources have declared for one another.
type linker struct {
	sources   int  // that have been begun
	keepsOwn  bool // of the latest
	functions []linkedFunction
	variables []linkedVariable
	offered   map[*ir.Var]bool // those in variables
	// hasStatics holds the functions with a static variable. The copies of an inline one must share that.
	hasStatics map[*symbol.Function]bool
	// refused has, by name, why definitions such as "int A::x = …" were left out.
	refused map[string]*token.Error
}

type linkedFunction struct {
	*symbol.Function
	name     string // with its namespaces and its parameters' types
	keepsOwn bool
}

type linkedVariable struct {
	symbol  *symbol.Symbol
	v       *ir.Var
	name    string // with its namespaces
	linkage symbol.Linkage

	keepsOwn bool
}

func (l *linker) addFunction(f *symbol.Function, name string) {
	l.functions = append(l.functions, linkedFunction{Function: f, name: name, keepsOwn: l.keepsOwn})
}

// BeginSource moves to the global scope of another source file, once the library's declarations have been read.
// One that keeps its own may define what an earlier one does.
func (c *Checker) BeginSource(isC, keepsOwn bool) {
	c.std = c.library.Names["std"].Namespace
	c.global = symbol.NewScope(c.library)
	c.Scope = c.global
	c.isC = isC
	c.lackingNamespace = nil
	c.linker.sources++
	c.linker.keepsOwn = keepsOwn
}

// keyPrefix keeps apart the keys of things that have one name in two sources.
func (c *Checker) keyPrefix() string { return strconv.Itoa(c.linker.sources) + " " }

// linkageOf returns how other sources see what is declared here with some words.
func (c *Checker) linkageOf(w Words) symbol.Linkage {
	switch {
	case c.InUnnamedNamespace || w.Has(Static) && c.Scope.Class == nil:
		return symbol.Internal
	case w.Has(Inline | Constexpr):
		return symbol.Inline
	}
	return symbol.External
}

// offerFunction notes a function that has been declared for the first time in its source.
func (c *Checker) offerFunction(f *symbol.Function, home *symbol.Scope) {
	if !f.Pos.InProgram() || home.Local {
		return
	}
	parameters := ir.Spell(f.Type.Params)
	if f.Template != nil { // The names of its parameters may differ from one declaration to another.
		parameters = "template " + strconv.Itoa(len(f.Type.Params))
	}
	if f.Is(symbol.Conversion) {
		parameters = f.Type.Result.String()
	}
	name := home.Path + f.Name + "(" + parameters + ") " + strconv.FormatBool(f.Const)
	c.linker.addFunction(f, name)
}

// offerInstance notes an instance of a function template that is specialized or has a static variable. Of any other,
// each source may as well have its own.
func (c *Checker) offerInstance(f *symbol.Function) {
	name := f.Origin.Scope.Path + f.Origin.Name + "<" + symbol.SpellArgs(f.Args) + ">(" + ir.Spell(f.Type.Params) + ")"
	for _, arg := range f.Args {
		if arg.Type == nil || arg.Type.Record == nil {
			continue
		}
		record := arg.Type.Record
		if record.Serial != 0 || c.classes[record].InUnnamedNamespace { // No other source can name this instance.
			return
		}
		name += " " + record.Path
	}
	c.linker.addFunction(f, name)
}

// offerVariable notes a declaration of a variable that is outside all functions, or static in one.
func (c *Checker) offerVariable(sym *symbol.Symbol, v *ir.Var, w Words) {
	if !v.Pos.InProgram() || v.Storage == ir.Local || v.Storage.IsShared() {
		return
	}
	if c.Scope.Local {
		if c.body.fn.Origin != nil {
			c.offerInstance(c.body.fn)
		}
		c.linker.hasStatics[c.body.fn] = true
		return
	}
	if c.linker.offered[v] {
		return
	}
	c.linker.offered[v] = true
	linkage := c.linkageOf(w)
	class := c.Scope.Class
	switch {
	case class != nil && (class.Template != nil || v.Type.Const):
		linkage = symbol.Inline
	case class == nil && v.Type.Innermost().Const && !w.Has(Extern) && !c.isC:
		linkage = symbol.Internal
	}
	c.linker.variables = append(c.linker.variables, linkedVariable{
		symbol:   sym,
		v:        v,
		name:     c.Scope.Path + v.Name,
		linkage:  linkage,
		keepsOwn: c.linker.keepsOwn,
	})
}

// isBuiltElsewhere reports whether v is an inline variable that gives way to its copy in an earlier source.
func (c *Checker) isBuiltElsewhere(v *ir.Var) bool {
	if c.linker.sources == 1 || v.Storage != ir.Static {
		return false
	}
	name := c.Scope.Path + v.Name
	return slices.ContainsFunc(c.linker.variables, func(old linkedVariable) bool {
		isCopy := old.v != v && old.v.Pos == v.Pos && old.name == name
		return isCopy && old.linkage == symbol.Inline && !old.symbol.Undefined
	})
}

// Link joins the sources, and returns the program.
func (c *Checker) Link() *ir.Program {
	c.linkMembers()
	definitions := c.definitions()
	builtIn := c.findInLibrary(definitions)
	c.linkTemplates(definitions)
	functions := c.linkFunctions(definitions, builtIn)
	variables := c.linkVariables()
	c.redirect(functions, variables)
	c.requireDefinitions(functions, variables)
	return c.program
}

// redirect points the uses of functions and variables at those that they give way to.
func (c *Checker) redirect(functions map[*ir.Func]*ir.Func, variables map[*ir.Var]*ir.Var) {
	if len(functions) == 0 && len(variables) == 0 {
		return
	}
	for declared, defined := range functions {
		c.program.Funcs[declared.Number-1] = defined // for the pointers to it
	}
	unnumbered := []*ir.Func{c.program.InitDevice, c.program.InitHost, c.program.DestroyHost}
	for _, f := range slices.Concat(c.program.Funcs, unnumbered) {
		f.Body.Walk(func(e *ir.Expr) {
			if defined := functions[e.Func]; defined != nil {
				e.Func = defined
			}
			if defined := variables[e.Var]; defined != nil {
				e.Var = defined
			}
		})
	}
}

// definitions returns, by name, the first definition of each function that other sources can see.
func (c *Checker) definitions() map[string]*symbol.Function {
	first := map[string]*symbol.Function{}
	for _, f := range c.linker.functions {
		if !f.HasDefinition() || f.Linkage == symbol.Internal {
			continue
		}
		old := first[f.name]
		if old == nil {
			first[f.name] = f.Function
			continue
		}
		if mustBeOnly(f.Function) && mustBeOnly(old) && !f.keepsOwn {
			definedTwice(f.Name, f.Pos, old.Pos, "`inline`")
		}
	}
	return first
}

// mustBeOnly reports whether a second definition of f is a mistake. nvcc keeps each source's device functions apart.
func mustBeOnly(f *symbol.Function) bool {
	isOfTemplate := f.Template != nil || f.Origin != nil || f.Class != nil && f.Class.Template != nil
	return f.Linkage == symbol.External && !isOfTemplate && (f.Host || f.Kernel)
}

func definedTwice(name string, at, earlier token.Pos, mark string) {
	if at == earlier {
		token.Fail(at, "`%s` is defined in a file that two sources include, so the program has it twice; "+
			"mark it %s, or define it in one source and only declare it here", name, mark)
	}
	token.Fail(at, "`%s` is already defined, on line %d of %s; mark one `static`, or leave one of the files out",
		name, earlier.Line, earlier.File.Name)
}

// findInLibrary returns the library's function for each that a source declares for itself, as old C programs do, and
// that none defines.
func (c *Checker) findInLibrary(definitions map[string]*symbol.Function) map[*ir.Func]*ir.Func {
	found := map[*ir.Func]*ir.Func{}
	for _, f := range c.linker.functions {
		sym := c.library.Names[f.Scope.Path+f.Name]
		if sym == nil || !f.Used || f.HasDefinition() || definitions[f.name] != nil || f.Type.Variadic {
			continue
		}
		for _, builtIn := range sym.Funcs {
			if builtIn.Template == nil && ir.Same(builtIn.Type, f.Type) {
				c.noteUse(builtIn, f.UsedAt)
				found[f.Func] = builtIn.Func
			}
		}
	}
	return found
}

// linkMembers reads the members of class templates that one source uses and only another can define.
func (c *Checker) linkMembers() {
	for settled := false; !settled; { // Reading one member may use more.
		wanted := map[string]bool{}
		for _, f := range c.linker.functions {
			if f.Used && !f.HasDefinition() && f.Scope.Class != nil && f.Scope.Class.Template != nil {
				wanted[f.name] = true
			}
		}
		used := len(c.used)
		for _, f := range c.linker.functions {
			if !wanted[f.name] || f.Used {
				continue
			}
			c.templates.FindDefinition(f.Function)
			if f.HasDefinition() {
				c.noteUse(f.Function, f.Pos)
			}
		}
		c.EndSource()
		settled = len(c.used) == used
	}
}

// linkTemplates gives a function template that its source only declares the definition from another.
func (c *Checker) linkTemplates(definitions map[string]*symbol.Function) {
	for _, f := range c.linker.functions {
		if defined := definitions[f.name]; f.Template != nil && !f.HasDefinition() && defined != nil {
			c.templates.Adopt(f.Function, defined)
		}
	}
	c.EndSource()
}

// linkFunctions returns the function that each must give way to, if it must.
func (c *Checker) linkFunctions(
	definitions map[string]*symbol.Function, builtIn map[*ir.Func]*ir.Func,
) map[*ir.Func]*ir.Func {
	// C's linker sees no types, so its programs get away with a "const" that only one side has.
	withoutConst := strings.NewReplacer("const ", "", " const", "", "const", "").Replace
	lenient := map[string]*symbol.Function{}
	for _, f := range c.linker.functions {
		if definitions[f.name] == f.Function {
			lenient[withoutConst(f.name)] = f.Function
		}
	}
	replaced := maps.Clone(builtIn)
	for _, f := range c.linker.functions {
		defined := definitions[f.name]
		if defined == nil {
			defined = lenient[withoutConst(f.name)]
		}
		if defined == nil || defined.Body == nil || defined == f.Function || f.Linkage == symbol.Internal {
			continue
		}
		sharesStatics := c.linker.hasStatics[f.Function] && f.Pos == defined.Pos && !f.Device
		if !f.HasDefinition() || sharesStatics {
			replaced[f.Func] = defined.Func
		}
	}
	return replaced
}

// linkVariables returns the variable that each must give way to, if it must. That is nil if no source defines it.
func (c *Checker) linkVariables() map[*ir.Var]*ir.Var {
	replaced := map[*ir.Var]*ir.Var{}
	first := map[string]linkedVariable{}
	for _, v := range c.linker.variables {
		old, isRepeated := first[v.name]
		switch {
		case v.symbol.Undefined || v.linkage == symbol.Internal:
		case !isRepeated:
			first[v.name] = v
		case v.v.Storage != ir.Static: // Each source has its own constants and device variables.
		case v.linkage == symbol.Inline && v.v.Pos == old.v.Pos:
			replaced[v.v] = old.v
		case v.linkage == symbol.External && !v.keepsOwn:
			definedTwice(v.v.Name, v.v.Pos, old.v.Pos, "`static`")
		}
	}
	for _, v := range c.linker.variables {
		if !v.symbol.Undefined {
			continue
		}
		defined := first[v.name].v
		if builtIn := c.library.Names[v.name]; defined == nil && builtIn != nil && builtIn.Value != nil {
			defined = builtIn.Value.Var // as for "extern char *optarg;"
		}
		if defined != nil && !isSameVariable(v.v, defined) {
			token.Fail(v.v.Pos, "`%s` is declared here as `%v`, but line %d of %s defines it as `%v`",
				v.v.Name, v.v.Type, defined.Pos.Line, defined.Pos.File.Name, defined.Type)
		}
		replaced[v.v] = defined
	}
	return replaced
}

// isSameVariable reports whether a declaration may stand for a definition. It need not give an array's length.
func isSameVariable(declared, defined *ir.Var) bool {
	a := declared.Type
	b := defined.Type
	if isUnsized(a) && b.Kind == ir.Array {
		a = a.Elem
		b = b.Elem
	}
	sameSide := declared.Storage.IsDeviceGlobal() == defined.Storage.IsDeviceGlobal()
	return sameSide && a.Kind == b.Kind && a.Size() == b.Size()
}
