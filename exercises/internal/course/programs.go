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
	// arrays is how many arrays of that many elements the kernels must go through, if that is more than one.
	arrays int
	// ifRace is for a harness that has the kernels, so that the answer needs none of its own.
	ifRace string
	// limit, if it has a metric, is the most that the last case may cost.
	limit cudalab.Entry
}

func addProgram(p program) {
	if p.files == "" {
		p.files = p.id
	}
	rules := &judge.Program{
		Setting: cudalab.Setting{
			ID:          p.id,
			StarterName: p.id + ".cu",
			Starter:     string(programFile(p.files + ".cu").Data),
			IsOnly:      true,
			Card:        "T4",
			Harness:     []cudalab.File{programFile(p.files + "-check.cu")},
		},
		Files:     []cudalab.File{programFile("check.h"), programFile("clock.h")},
		ShareWork: p.ifRace == "",
		Judge:     &judge.HarnessJudge{Calls: p.calls, IfRace: p.ifRace},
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
	return judge.ProgramCase{
		Number:       number,
		Args:         prose.Numbers(sizes),
		Visible:      true,
		Returned:     true,
		Work:         cudalab.Work{Statements: elements, Words: elements},
		NeedsThreads: true,
		LeastSectors: max(p.arrays, 1) * elements * floatSize / sim.SectorSize,
	}
}
