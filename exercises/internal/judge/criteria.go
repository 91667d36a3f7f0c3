package judge

// A criterion gives points for efficiency. It compares one count, summed over the cases, with the same count of the
// instructor's solution. Only an answer that is right on every case can earn it.

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/prose"
)

// Inefficient is the mistake of an answer that is right, and misses a criterion.
const Inefficient = "inefficient"

// Criterion is a target for one metric.
type Criterion struct {
	Metric cudalab.Metric `json:"metric"`
	AtMost float64        `json:"at_most"` // times the solution's
	Share  float64        `json:"share"`   // of the exercise's points
}

var metricNames = map[cudalab.Metric]string{
	cudalab.GlobalSectors:     "Sectors of global memory",
	cudalab.SharedWavefronts:  "Wavefronts of shared memory",
	cudalab.DivergentBranches: "Divergent branches",
	cudalab.GlobalAtomics:     "Atomics on global memory",
	cudalab.SharedAtomics:     "Atomics on shared memory",
	cudalab.Launches:          "Launches",
	cudalab.BytesCopied:       "Bytes copied between host and device",
	cudalab.Estimate:          "Estimated time of the kernels",
}

var metricAdvice = map[cudalab.Metric]string{
	cudalab.GlobalSectors: "A warp takes few sectors when neighbouring threads use neighbouring elements. " +
		"What several threads need can be read once, into shared memory.",
	cudalab.SharedWavefronts: "A request takes another wavefront for each further address that falls in one bank. " +
		"Padding a tile's rows spreads a column over the banks.",
	cudalab.DivergentBranches: "A branch diverges when the lanes of one warp go different ways. " +
		"Give the work to neighbouring threads, so that whole warps go one way.",
	cudalab.GlobalAtomics: "Let each block gather its own result first, and add that once.",
	cudalab.SharedAtomics: "Let each thread or warp gather its own result first, and add that once.",
	cudalab.Launches:      "Steps that need only one block's data can share a launch, with barriers between them.",
	cudalab.BytesCopied: "Copy each input in once and each result out once, " +
		"and keep what lies between on the device.",
	cudalab.Estimate: "`--profile`, on `warpbook cuda` or `%%cuda`, shows what bounds each kernel's time.",
}

// Name returns what the criterion counts, to open a sentence.
func (c Criterion) Name() string { return metricNames[c.Metric] }

func (e *Exercise) shareOfCases() float64 {
	share := 1.0
	for _, criterion := range e.Criteria {
		share -= criterion.Share
	}
	return max(share, 0)
}

// SolutionCosts returns the solution's on all the cases of an instructor's kernel or program.
func (e *Exercise) SolutionCosts() *cudalab.Costs {
	all := new(cudalab.Costs)
	switch rules := e.Rules.(type) {
	case Examples:
		for _, example := range rules {
			all.Merge(example.Costs)
		}
	case *Program:
		for _, c := range rules.Cases {
			all.Merge(c.Costs)
		}
	}
	return all
}

// addCriteria adds a part for each criterion to a marking that has its verdict on the cases.
func (m *Marking) addCriteria(p *Paper, outputs []trial.Output) {
	isRight := m.Passed
	answer := new(cudalab.Costs)
	for _, output := range outputs {
		answer.Merge(output.Costs)
	}
	solution := p.SolutionCosts()
	for _, criterion := range p.Criteria {
		part := Part{Name: string(criterion.Metric), Share: criterion.Share}
		if isRight {
			part.Earned, part.Outcome = criterion.judge(p, solution, answer)
			m.Message += "\n" + part.Outcome
		} else {
			part.Outcome = criterion.Name() + ": this counts only once every case is right."
		}
		if isRight && !part.Earned {
			m.Passed = false
			m.Mistake = Inefficient
		}
		m.Parts = append(m.Parts, part)
	}
	if !isRight && len(p.Criteria) > 0 && m.Answer != nil && m.Mistake != Unanswered {
		m.Message += "\nThe points for efficiency count only once every case is right."
	}
	m.addUp()
}

func (c Criterion) judge(p *Paper, solution, answer *cudalab.Costs) (isMet bool, outcome string) {
	// Nothing counts a Go kernel's branches or its arithmetic, and a count that was not made earns no mark.
	dependsOnLanguage := c.Metric == cudalab.DivergentBranches || c.Metric == cudalab.Estimate
	if dependsOnLanguage && answer.InGo != solution.InGo {
		language := "CUDA C"
		if solution.InGo {
			language = "Go"
		}
		return false, fmt.Sprintf("✗ %s: this can be compared only for an answer in %s.", c.Name(), language)
	}

	const roundingError = 1e-9
	figure := answer.Total(c.Metric)
	target := c.AtMost * solution.Total(c.Metric) * (1 + roundingError)
	if c.Metric != cudalab.Estimate {
		target = math.Floor(target)
	}
	figures := fmt.Sprintf("%s: %s, and the target is at most %s.", c.Name(), c.spell(p, figure), c.spell(p, target))
	if figure <= target {
		return true, "✓ " + figures
	}
	return false, "✗ " + figures + c.describeDearest(p, answer.Dearest(c.Metric)) + " " + metricAdvice[c.Metric]
}

// describeDearest returns a sentence with a space before it, or "" if there are no lines.
func (c Criterion) describeDearest(p *Paper, lines []cudalab.Entry) string {
	const mostListed = 6
	if len(lines) == 0 {
		return ""
	}
	first := lines[0]
	source, amount := prose.Clip(first.Source, maxSourceName), c.spell(p, first.Amount)
	if len(lines) > 1 {
		var numbers []int
		for _, line := range lines {
			numbers = append(numbers, line.Number)
		}
		return fmt.Sprintf(" Lines %s of %s cost most, with %s each.",
			prose.JoinSome(prose.Numbers(numbers), mostListed), source, amount)
	}
	if first.Text != "" {
		amount += ": " + prose.CodeSpan(prose.SourceLine(first.Text))
	}
	return fmt.Sprintf(" Line %d of %s costs most, with %s.", first.Number, source, amount)
}

// spell prints an amount of the criterion's metric. A kernel exercise's card has no known rates, so its times are
// relative.
func (c Criterion) spell(p *Paper, amount float64) string {
	if c.Metric != cudalab.Estimate {
		return strconv.FormatFloat(amount, 'f', 0, 64)
	}
	number := strings.TrimSuffix(strconv.FormatFloat(amount, 'f', 1, 64), ".0")
	if p.IsProgram() {
		return number + " µs"
	}
	return number + " times an empty launch's"
}
