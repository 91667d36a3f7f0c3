package trial

import (
	"errors"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudafunc"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/prose"
)

// runProgram is [RunCUDA] for a request that has a Program. A program that compiles has one output, even if it fails.
func runProgram(request Request, cell Cell) Result {
	job := *request.Program
	source := cudaSource(cell, request.Cells)
	source.Earlier = linkable(cell, request.Cells, job.Setting)
	isAllowed := func(kind sim.Kind) bool { return slices.Contains(job.AllowedFindings, string(kind)) }
	output := Output{Costs: new(cudalab.Costs)}
	ran, run, err := cuda.RunAnswer(source, job, output.Costs, func(launch *cuda.Launch) {
		addReport(output.Costs, launch.Report)
		addBranches(output.Costs, launch)
		if len(output.Unchecked) == 0 && !isAllowed(sim.Race) {
			output.Unchecked = launch.Report.Notes
		}
	})

	result := Result{Answer: &Answer{Cell: cell.Name, Line: 1, Source: cell.Source, CUDA: true}}
	if ran != nil {
		output.Run = &run
		findings := slices.DeleteFunc(ran.Findings, func(f sim.Finding) bool { return isAllowed(f.Kind) })
		output.Findings = findings[:min(len(findings), maxFindings)]
		result.Outputs = []Output{output}
	}
	if failure, failed := errors.AsType[*cudafunc.CallError](err); failed {
		result.Failure = newFailure(programFailure(failure.Cause, ran != nil), prose.Clip(failure.Message, maxMessage))
	}
	return withQuotedCosts(result, append([]Cell{cell}, request.Cells...))
}

func programFailure(cause cudafunc.Cause, compiled bool) FailureKind {
	switch {
	case cause == cudafunc.Endless:
		return Endless
	case cause == cudafunc.Refused:
		return Unsupported
	case compiled:
		return Panicked
	}
	return DoesNotCompile
}

// linkable returns the student's other source files, but for copies of the harness and programs of their own.
func linkable(answer Cell, cells []Cell, setting cudalab.Setting) (files []cudafunc.File) {
	for _, cell := range cells {
		isSource := cell.CUDA && dialect.IsSource(cell.SavedAs) && cell != answer && cell.Checks == ""
		if !isSource || setting.IsHarness(cell.SavedAs) || setting.IsStarter(cell.Source) {
			continue
		}
		if !slices.Contains(FunctionsIn(cell.Source), "main") {
			files = append(files, cudafunc.File{Name: cell.Name, Text: cell.Source})
		}
	}
	return files
}

// FunctionsIn returns the names of the functions to which CUDA C source gives a body that is not a starter's.
func FunctionsIn(source string) []string {
	_, names := cuda.AnswerIn(cudafunc.Source{File: cudafunc.File{Text: source}}, cudafunc.Heading{})
	return names
}
