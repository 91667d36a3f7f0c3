package grade

// This file words what students get: the notebook, and the same text as a Markdown file.

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

const releaseImports = `import (
	"fmt"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)`

// loadChecks is what stands before the packed checks.
const loadChecks = "exercises.LoadChecks(`"

// cutChecks splits a cell around its call of LoadChecks.
func cutChecks(source string) (before, packed, after string, found bool) {
	before, rest, _ := strings.Cut(source, loadChecks)
	packed, after, found = strings.Cut(rest, "`)")
	return before, packed, after, found
}

const howToAnswer = "Run the next cell first. " +
	"Keep each answer's name: that is how it is found, and if you declare it twice, the last counts. " +
	"Grading uses more cases than your checks do. " +
	"Save, and hand in this file."

// releasedNotebook has the packed checks, if there are any, in its first code cell, which it then folds away.
func releasedNotebook(a *assignment.Assignment, packedChecks string) *ipynb.Notebook {
	setup := codeCell(releaseImports)
	if packedChecks != "" {
		setup.Source = "// Run this cell first. It holds the checks, so leave it as it is.\n" +
			releaseImports + "\n\n" + loadChecks + "\n" + packedChecks + "`)"
		setup.Metadata = map[string]any{"jupyter": map[string]any{"source_hidden": true}}
	}
	notebook := ipynb.New(markdownCell(introduction(a, howToAnswer)), setup)
	for i, task := range a.Tasks {
		prompt := promptOf(task, i+1)
		if task.SelfCheck != nil && len(task.Hints) > 0 {
			prompt += "\n\nUntil your answer is right, its check has hints under it."
		}
		notebook.Cells = append(notebook.Cells, markdownCell(prompt))
		notebook.Cells = append(notebook.Cells, answerCells(a, task)...)
	}
	return notebook
}

func introduction(a *assignment.Assignment, howTo string) string {
	terms := fmt.Sprintf("This is worth %s.", assignment.PointsInWords(a.MaxScore()))
	if due := a.Deadline.Due; !due.IsZero() {
		terms += " It is due on " + due.In(a.Deadline.Zone).Format("Monday 2 January 2006 at 15:04 MST") + "."
	}
	if a.PartialCredit > 0 {
		terms += fmt.Sprintf(" A function that is right on some cases earns up to %s of its points.",
			prose.Percent(a.PartialCredit))
	}
	if a.Variant != "" {
		terms += fmt.Sprintf(" This is your own variant, %s: its numbers differ from other students'.", a.Variant)
	}
	paragraphs := []string{
		"# " + prose.Escape(a.Title),
		strings.TrimSpace(a.Instructions + "\n\n" + terms),
		howTo,
	}
	return strings.Join(paragraphs, "\n\n")
}

func promptOf(task assignment.Task, number int) string {
	prompt := fmt.Sprintf("## %d. %s (%s)\n\n%s",
		number, prose.Escape(task.Title), assignment.PointsInWords(task.Points), strings.TrimSpace(task.FullPrompt()))
	if program, isProgram := task.Rules.(*judge.Program); isProgram && program.Judge == nil {
		prompt += "\n\n" + describeProgram(program)
	}
	return prompt
}

// describeProgram says how a program is built and judged.
func describeProgram(program *judge.Program) string {
	const mostListed = 6
	var harness, visible []string
	for _, file := range program.Harness {
		harness = append(harness, prose.CodeSpan(file.Name))
	}
	for _, c := range program.Cases {
		if c.Visible {
			visible = append(visible, program.Command(c))
		}
	}
	text := "Write the whole program, with its `main`."
	if harness != nil {
		text = fmt.Sprintf("Your code is compiled with %s, which has `main`.", prose.Join(harness, "and"))
	}
	text += fmt.Sprintf(" It is run on %s, and each is right if the program has no finding and prints what the "+
		"solution does. Print anything else to `stderr`.", prose.Count(len(program.Cases), "case"))
	if program.ShareWork {
		text += " An answer that leaves the work to the host, or to one thread, earns nothing."
	}
	if visible != nil {
		text += fmt.Sprintf(" Your check runs %s.", prose.JoinSome(visible, mostListed))
	}
	return text
}

// starterOf returns the code that students begin from. A question is always answered in Go.
func starterOf(task assignment.Task, language string) (starter string, inCUDA bool) {
	signature := task.Request.Signature
	switch {
	case task.Starter != "":
		return strings.TrimRight(task.Starter, "\n"), task.IsProgram() || !assignment.IsGo(task.Starter)
	case (language == assignment.CUDA || task.TaughtInCUDA) && !signature.IsValue():
		return signature.CUDAStarter(), true
	}
	return signature.Starter(), false
}

// markedStarter is [starterOf], with the variant's code where it will stay if only the answer is handed in.
func markedStarter(a *assignment.Assignment, task assignment.Task) (starter string, inCUDA bool) {
	starter, inCUDA = starterOf(task, a.Language)
	if task.Values != "" {
		starter = fmt.Sprintf("// Variant %s\n%s", a.Variant, starter)
	}
	return starter, inCUDA
}

// answerCells returns an exercise's starter and its check.
func answerCells(a *assignment.Assignment, task assignment.Task) []ipynb.Cell {
	if task.IsWritten() {
		return []ipynb.Cell{markdownCell(answerLabel(task))}
	}
	starter, inCUDA := markedStarter(a, task)
	check := fmt.Sprintf("exercises.Check(%q, %s)", task.ID, task.Request.Signature.Name)
	switch {
	case inCUDA:
		return []ipynb.Cell{codeCell("%%cuda --check " + task.ID + "\n" + starter)}
	case task.SelfCheck == nil:
		return []ipynb.Cell{codeCell(starter + "\n\n" + check)}
	}
	return []ipynb.Cell{codeCell(starter), codeCell("// Run this to check your answer.\n" + check)}
}

// releasedText is for a student who works in plain files. It says where each exercise's starter is.
func releasedText(a *assignment.Assignment, starterPaths map[string]string) string {
	howTo := fmt.Sprintf("Work either in `%s.ipynb` or in the files that are named below, and hand in the ones that "+
		"you change. Keep their names. Grading uses more cases than your checks do.", a.Name)
	parts := []string{introduction(a, howTo)}
	for i, task := range a.Tasks {
		parts = append(parts, promptOf(task, i+1))
		if task.IsWritten() {
			parts = append(parts, answerLabel(task))
			continue
		}
		path := starterPaths[task.ID]
		parts = append(parts, fmt.Sprintf("Write your answer in `%s`, and check it with:\n\n    warpbook check %s %s",
			path, task.ID, path))
		if command := howToRun(task, path); command != "" {
			parts = append(parts, "To see what it prints, and what each line costs:\n\n    "+command)
		}
		for number, hint := range task.Hints {
			const folded = "<details><summary>Hint %d</summary>\n\n%s\n\n</details>"
			parts = append(parts, fmt.Sprintf(folded, number+1, hint))
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// howToRun returns the command that runs a program on its first visible case, or "".
func howToRun(task assignment.Task, path string) string {
	program := studentsProgram(task)
	if program == nil || len(program.Cases) == 0 {
		return ""
	}
	words := []string{"warpbook cuda --profile"}
	for _, file := range program.Harness {
		words = append(words, file.Name)
	}
	if program.IncludedAs == "" {
		words = append(words, path)
	}
	first := program.Cases[0]
	if len(first.Args) > 0 {
		words = append(append(words, "--"), first.Args...)
	}
	if first.Stdin != "" {
		words = append(words, "<", inputName(task, first))
	}
	return strings.Join(words, " ")
}

// studentsProgram returns as much of a program's rules as students have, or nil for another kind of exercise.
func studentsProgram(task assignment.Task) *judge.Program {
	if task.SelfCheck != nil {
		return task.SelfCheck.Program
	}
	builtIn, _ := task.Rules.(*judge.Program)
	return builtIn
}

// inputName returns the name of the released file that has a visible case's standard input.
func inputName(task assignment.Task, c judge.ProgramCase) string {
	return fmt.Sprintf("%s-input-%d.txt", task.ID, c.Number)
}

// starterPath returns where a task's starter is among the plain files.
func starterPath(task assignment.Task, inCUDA bool) string {
	if program, isProgram := task.Rules.(*judge.Program); isProgram {
		return cmp.Or(program.IncludedAs, program.StarterName)
	}
	if inCUDA {
		return task.ID + ".cu"
	}
	return task.ID + ".go"
}

func markdownCell(source string) ipynb.Cell {
	return ipynb.Cell{Type: ipynb.Markdown, Source: source}
}

func codeCell(source string) ipynb.Cell {
	return ipynb.Cell{Type: ipynb.Code, Source: source}
}
