package answer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

// loadSteps bounds the declarations that an answer needs, such as a table's.
const loadSteps = 10_000_000

// maxAllocation is the most memory that an answer may take at once.
const maxAllocation = 128 << 20

// maxDepth lets a recursive answer go down one call for each block of any case.
const maxDepth = 20_000

// ourPackages can be used with no import, as far as the request allows.
var ourPackages = []string{"github.com/warpbook/warpbook/gpumodel", "github.com/warpbook/warpbook/gpumodel/sim"}

// A loader evaluates the parts of a submission in an interpreter of their own.
type loader struct {
	request trial.Request
	interp  *interp.Interp
	refused []string // the names that they used and may not
}

// A loading is what came of evaluating groups of parts.
type loading struct {
	groups   []group
	value    any // the answer that they declare, as [trial.Run] takes it
	failure  *trial.Failure
	failedAt group
}

func load(request trial.Request, groups []group, stdout io.Writer) loading {
	l := &loader{request: request}
	l.interp = interp.New(interp.Options{
		Packages:   importable(),
		Direct:     bindings.Direct(),
		Allow:      l.allow,
		Sequential: true,
		Watched:    true,
		Stdout:     stdout,
		MaxMemory:  maxAllocation,
		MaxDepth:   maxDepth,
	})
	for _, pkg := range ourPackages {
		if slices.ContainsFunc(groups, func(g group) bool { return g.uses(path.Base(pkg)) }) {
			l.interp.Predeclare(pkg, "")
		}
	}

	// An answer can start no goroutine and set no timer, so nothing could end a wait.
	run := &halt.Run{Alone: true}
	run.SetBudget(loadSteps)
	halt.Attach(l.interp, run)
	for _, g := range groups {
		if failure := l.evaluate(g); failure != nil {
			return loading{groups: groups, failure: failure, failedAt: g}
		}
	}
	watched := trial.Watched{Answer: l.answer()}
	watched.Changed, watched.Cost = l.interp.Watch()
	return loading{groups: groups, value: watched}
}

func (l *loader) evaluate(g group) *trial.Failure {
	if pkg := g[0].importPath(); pkg != "" && !mayImport(pkg) {
		return refuseImport(pkg)
	}
	err := l.interp.Eval(context.Background(), g[0].cell, g.source())
	var failed *interp.Error
	switch {
	case len(l.refused) > 0:
		return l.refuseName(slices.Min(l.refused))
	case errors.As(err, &failed) && (failed.Kind == interp.SyntaxError || failed.Kind == interp.CompileError):
		return trial.Fail(trial.DoesNotCompile, err.Error()).Failure
	case err != nil:
		return trial.FailureOf(err)
	}
	return nil
}

func (l *loader) answer() any {
	signature := l.request.Signature
	value, found := l.interp.Lookup(signature.Name)
	if !found && signature.IsValue() { // a constant has no storage to look up
		_ = l.interp.Eval(context.Background(), "", "var constant_ = "+signature.Name)
		value, _ = l.interp.Lookup("constant_")
	}
	return value
}

func mayImport(pkg string) bool {
	return slices.Contains(ourPackages, pkg) || slices.Contains(trial.Packages(), pkg)
}

// importable returns the packages that exist at all for an answer.
func importable() []link.Package {
	return slices.DeleteFunc(bindings.Packages(), func(p link.Package) bool {
		return !mayImport(p.Path) && p.Path != "iter" // slices needs iter
	})
}

// allow reports whether the answer may use a symbol, and notes it if not.
func (l *loader) allow(pkg, symbol string) bool {
	name := path.Base(pkg) + "." + symbol
	allowed := true
	switch {
	case symbol == "Stepper.Save": // which writes a file
		allowed = false
	case strings.Contains(symbol, "."): // a method: only an allowed name can give a value to call it on
	case slices.Contains(ourPackages, pkg):
		allowed = slices.Contains(l.request.Allowed, name) || slices.Contains(l.request.Allowed, path.Base(pkg)+".*")
	case strings.HasPrefix(name, "fmt.Scan"): // standard input carries the requests
		allowed = false
	}
	if !allowed {
		l.refused = append(l.refused, name)
	}
	return allowed
}

func refuseImport(pkg string) *trial.Failure {
	message := fmt.Sprintf("The answer uses the package %s, which a graded answer may not. It may use the packages %s.",
		prose.Clip(pkg, 80), prose.Join(trial.Packages(), "and"))
	if pkg == "sync" || pkg == "sync/atomic" {
		message += " A card's threads cannot use Go's locks: they have a buffer's `AtomicAdd`, and `t.SyncThreads()`."
	}
	return trial.Fail(trial.NotAllowed, message).Failure
}

func (l *loader) refuseName(name string) *trial.Failure {
	message := fmt.Sprintf("The answer uses `%s`, which this exercise does not allow: the answer is to work the "+
		"result out itself. It may use the packages %s, and from warpbook only `%s`.",
		name, prose.Join(trial.Packages(), "and"), strings.Join(l.request.Allowed, "`, `"))
	return trial.Fail(trial.NotAllowed, message).Failure
}
