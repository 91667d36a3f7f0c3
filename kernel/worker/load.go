package worker

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/near"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

// loadSteps bounds the declarations that an answer needs, such as a table's.
const loadSteps = 10_000_000

// maxDepth lets a recursive answer go down one call for each block of any case.
const maxDepth = 20_000

// ours can be used with no import, as far as the request allows.
var ours = []string{"github.com/warpbook/warpbook/gpumodel", "github.com/warpbook/warpbook/gpumodel/sim"}

func try(request trial.Request) (result trial.Result) {
	defer func() {
		if reason := recover(); reason != nil {
			result = trial.Result{Failure: trial.FailureOf(reason)}
		}
	}()
	name, parts := request.Signature.Name, splitCells(request.Cells)
	declarations := parts.declaring(name)
	if cell, found := lastInCUDA(request, declarations); found {
		if result = trial.RunCUDA(request, cell); len(declarations) > 0 {
			result.Note = fmt.Sprintf("`%s` is declared in Go and in CUDA C, and the last counts: %s.", name, cell.Name)
		}
		return result
	}
	if len(declarations) == 0 {
		declarations = parts.brokenMentions(name)
	}
	if len(declarations) == 0 {
		return trial.Fail(trial.Missing, describeMissing(name, parts.names()))
	}
	answer := declarations[len(declarations)-1]
	value, failure := load(request, parts.neededBy(answer, name, true))
	if failure != nil && failure.Kind != trial.Endless {
		// A variable of some other cell may have taken a name such as max or math.
		if retried, again := load(request, parts.neededBy(answer, name, false)); again == nil {
			value, failure = retried, nil
		}
	}
	if result.Failure = failure; failure == nil {
		result = trial.Run(request, value)
	}
	if len(declarations) > 1 {
		result.Note = fmt.Sprintf("`%s` is declared %d times, and the last counts: %s, line %d.", name, len(declarations), answer.cell, answer.Line)
	}
	return result
}

// lastInCUDA returns the cell with the last answer, if that one is in CUDA C.
func lastInCUDA(request trial.Request, inGo []*part) (trial.Cell, bool) {
	for _, cell := range slices.Backward(request.Cells) {
		if cell.CUDA && request.Signature.DefinedIn(cell.Source) {
			return cell, true
		}
		if len(inGo) > 0 && inGo[len(inGo)-1].cell == cell.Name {
			break
		}
	}
	return trial.Cell{}, false
}

func describeMissing(name string, declared []string) string {
	message := fmt.Sprintf("Nothing here declares `%s`, the name that the answer must have.", name)
	if similar := near.Names(name, declared, 1); len(similar) > 0 {
		message += fmt.Sprintf(" If `%s` is your answer, rename it.", similar[0])
	}
	return message
}

// load evaluates groups of parts in a fresh interpreter, and returns the answer.
func load(request trial.Request, groups []group) (any, *trial.Failure) {
	var refused []string
	in := interp.New(interp.Options{
		Packages: importable(), Direct: bindings.Direct(), Sequential: true, MaxMemory: maxAllocation, MaxDepth: maxDepth,
		Allow: func(pkg, symbol string) bool {
			allowed := allows(request, pkg, symbol)
			if !allowed {
				refused = append(refused, path.Base(pkg)+"."+symbol)
			}
			return allowed
		},
	})
	for _, pkg := range ours {
		if slices.ContainsFunc(groups, func(g group) bool { return g.uses(path.Base(pkg)) }) {
			in.Predeclare(pkg, "")
		}
	}
	halt.SetBudget(loadSteps)
	defer halt.SetBudget(0)
	for _, g := range groups {
		if pkg := g[0].importPath(); pkg != "" && !slices.Contains(ours, pkg) && !slices.Contains(trial.Packages(), pkg) {
			return nil, notAllowed(request, "the package "+prose.Clip(pkg, 80))
		}
		err := in.Eval(context.Background(), g[0].cell, g.source())
		var failed *interp.Error
		switch {
		case len(refused) > 0:
			return nil, notAllowed(request, "`"+slices.Min(refused)+"`")
		case errors.As(err, &failed) && (failed.Kind == interp.SyntaxError || failed.Kind == interp.CompileError):
			return nil, trial.Fail(trial.DoesNotCompile, err.Error()).Failure
		case err != nil:
			return nil, trial.FailureOf(err)
		}
	}
	value, found := in.Lookup(request.Signature.Name)
	if !found && request.Signature.IsValue() { // a constant has no storage to look up
		_ = in.Eval(context.Background(), "", "var constant_ = "+request.Signature.Name)
		value, _ = in.Lookup("constant_")
	}
	return value, nil
}

// importable returns the packages that exist at all for an answer.
func importable() []link.Package {
	return slices.DeleteFunc(bindings.Packages(), func(p link.Package) bool {
		return !slices.Contains(ours, p.Path) && !slices.Contains(trial.Packages(), p.Path) && p.Path != "iter" // slices needs iter
	})
}

func allows(request trial.Request, pkg, symbol string) bool {
	switch {
	case strings.Contains(symbol, "."):
		return true // a method: only an allowed name can give a value to call it on
	case slices.Contains(ours, pkg):
		return slices.Contains(request.Allowed, path.Base(pkg)+"."+symbol)
	}
	return pkg != "fmt" || !strings.HasPrefix(symbol, "Scan") // standard input carries the requests
}

func notAllowed(request trial.Request, what string) *trial.Failure {
	return trial.Fail(trial.NotAllowed, fmt.Sprintf("The answer uses %s, which this exercise does not allow. It may use the packages %s, and `%s`.",
		what, prose.Join(trial.Packages(), "and"), strings.Join(request.Allowed, "`, `"))).Failure
}
