package course

// The answer to one of these exercises is a function of host code, with the kernels that it needs. The folder programs
// has each one's starter, and a harness whose main calls the function and tests what it did. So the judge needs no
// solution to compare with. A starter may have a main of its own, for the student to experiment with.

import (
	"embed"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/prose"
)

//go:embed programs
var programFiles embed.FS

// A program is an exercise in host code.
type program struct {
	id, title, prompt string
	hints             []string
	calls             string // the function that the harness calls
	// files starts the names of the starter and the harness, NAME.cu and NAME-check.cu. Without it, the id does.
	files string
	// cases are the harness's arguments. They are sizes, whose product is the number of elements.
	cases [][]int
	sizes []string // their names, if there is more than n
	// arrays is how many arrays of that many elements the kernels must go through, if that is more than one.
	arrays int
	// copied, if it is set, gives the least and the most bytes that a case may copy, with the harness's. 0 is no limit.
	copied func(sizes []int) (least, most int)
	// suppliesKernels says that the harness has the kernels, so the answer needs none of its own.
	suppliesKernels bool
	// ifFound takes the place of a finding whose advice would mislead, by its kind.
	ifFound map[string]string
	// limit, if it has a metric, is the most that the last case may cost.
	limit cudalab.Entry
}

func addProgram(p program) {
	if p.files == "" {
		p.files = p.id
	}
	if p.sizes == nil {
		p.sizes = []string{"n"}
	}
	rules := &judge.Program{
		Setting: cudalab.Setting{
			ID:          p.id,
			StarterName: p.id + ".cu",
			Starter:     string(programFile(p.files + ".cu").Data),
			Entries:     []string{p.calls},
			Card:        "T4",
			Harness:     []cudalab.File{programFile(p.files + "-check.cu")},
		},
		Files:     []cudalab.File{programFile("check.h"), programFile("clock.h")},
		ShareWork: !p.suppliesKernels,
		Judge:     &judge.HarnessJudge{Calls: p.calls, Sizes: p.sizes, IfFound: p.ifFound},
	}
	for i, sizes := range p.cases {
		rules.Cases = append(rules.Cases, p.caseOf(i+1, sizes))
	}
	exercise := judge.Exercise{
		ID:       p.id,
		Title:    p.title,
		Prompt:   p.prompt,
		Declares: p.id,
		Hints:    p.hints,
		Starter:  rules.Starter,
		Rules:    rules,
	}
	// Such a starter is right already, so all the points are for the limit.
	if p.limit.Metric != "" {
		rules.Cases[len(p.cases)-1].Costs = &cudalab.Costs{Entries: []cudalab.Entry{p.limit}}
		exercise.Criteria = []judge.Criterion{{Metric: p.limit.Metric, AtMost: 1, Share: 1}}
	}
	add(exercise)
}

func programFile(name string) cudalab.File {
	return cudalab.File{Name: name, Data: must(programFiles.ReadFile("programs/" + name))}
}

// caseOf describes the least that any solution does: its threads go through the elements once.
func (p program) caseOf(number int, sizes []int) judge.ProgramCase {
	elements := 1
	for _, size := range sizes {
		elements *= size
	}
	c := judge.ProgramCase{
		Number:       number,
		Args:         prose.Numbers(sizes),
		Visible:      true,
		Returned:     true,
		Work:         cudalab.Work{Statements: elements, Words: elements},
		NeedsThreads: true,
		LeastSectors: max(p.arrays, 1) * elements * floatSize / sim.SectorSize,
	}
	if p.copied != nil {
		c.LeastCopied, c.MostCopied = p.copied(sizes)
	}
	return c
}
