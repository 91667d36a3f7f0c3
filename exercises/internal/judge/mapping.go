package judge

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file is for answers that map threads to elements. A mapping is held as a
// list of elements for each thread.

// mappings returns the elements that each thread of an input takes: in the answer, and in the solution.
func (f Function) mappings(input trial.Input, output trial.Output) (yours, right [][]int) {
	for i, t := range input.Threads() {
		c := Call{Thread: t, Args: input.Args}
		yours = append(yours, f.Takes(c, output.Calls[i]))
		right = append(right, f.Takes(c, f.Right(c)))
	}
	return yours, right
}

// oneToOne reports whether the answer always takes the right elements, in another order.
// A sample of a launch's threads can disprove that, but only a whole launch can show it.
func (f Function) oneToOne(p *Paper, result trial.Result) bool {
	isReordered := false
	for i, input := range p.decidingInputs() {
		yours, right := f.mappings(input, result.Outputs[i])
		if len(input.Sample) > 0 {
			if !mayBeOneToOne(input.Sample, yours, f.Data(input).Count()) {
				return false
			}
			continue
		}
		if !slices.Equal(sortedElements(yours), sortedElements(right)) {
			return false
		}
		isReordered = isReordered || !slices.EqualFunc(yours, right, slices.Equal)
	}
	return isReordered
}

// mayBeOneToOne reports whether the sampled threads keep inside the data, and no two take one element.
func mayBeOneToOne(sample []int, mapping [][]int, size int) bool {
	takers := map[int]int{}
	for i, elements := range mapping {
		for _, element := range elements {
			taker, isTaken := takers[element]
			if element < 0 || element >= size || isTaken && taker != sample[i] {
				return false
			}
			takers[element] = sample[i]
		}
	}
	return true
}

func sortedElements(mapping [][]int) []int {
	elements := slices.Concat(mapping...)
	slices.Sort(elements)
	return elements
}

// picture draws a case that went wrong.
func (f Function) picture(input trial.Input, output trial.Output) *charts.Figure {
	yours, right := f.mappings(input, output)
	return mappingFigure(input.Launch, f.Data(input), yours, right)
}

// caseToDraw picks the smallest wrong case in which every thread was tried.
func caseToDraw(inputs []trial.Input, wrong []int) (chosen int, ok bool) {
	for _, i := range wrong {
		if len(inputs[i].Sample) == 0 {
			return i, true
		}
	}
	return 0, false
}

// mappingFigure draws the elements that each thread takes, the student's beside the right ones.
func mappingFigure(l gpumodel.Launch, data gpumodel.Dim3, yours, right [][]int) *charts.Figure {
	figure := charts.Beside(
		charts.ThreadMapOf(l, data, yours).Title("Yours"),
		charts.ThreadMapOf(l, data, right).Title("Right"),
	)
	if figure.Err() != nil {
		return nil
	}
	elements := prose.Agree(data.Count(), "element", "elements")
	return figure.Title(fmt.Sprintf("For example, %s over %s %s", l.CUDA(), data.Shape(), elements))
}
