package judge

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// describeValues prints numbers as the values of fields, named where they have names.
func describeValues(fields []trial.Field, numbers []int) []string {
	var printed []string
	for _, f := range fields {
		var value string
		switch f.Type {
		case trial.Int:
			value = fmt.Sprint(numbers[0])
		case trial.Bool:
			value = fmt.Sprint(numbers[0] != 0)
		case trial.Dim3:
			value = gpumodel.Dim(numbers[0], numbers[1], numbers[2]).String()
		default:
			continue
		}
		if f.Name != "" {
			value = f.Name + " = " + value
		}
		printed = append(printed, value)
		numbers = numbers[f.Type.Width():]
	}
	return printed
}

// describeInput returns "`<<<2, 4>>>` with n = 5", or "n = 5" where there is no launch.
func (p *Paper) describeInput(in trial.Input) string {
	values := describeValues(p.Request.Signature.Params, in.Args)
	for i, param := range realParams(p.Request.Signature) {
		values = append(values, fmt.Sprintf("%s = %s", param.Name, describeNumber(in.Reals[i])))
	}
	arguments := prose.Join(values, "and")
	switch {
	case in.Launch.Threads() == 0:
		return arguments
	case arguments == "":
		return "`" + in.Launch.CUDA() + "`"
	}
	return "`" + in.Launch.CUDA() + "` with " + arguments
}

// describeCall returns the start of a sentence about one call.
func (p *Paper) describeCall(in trial.Input, t gpumodel.Thread) string {
	if in.Launch.Threads() == 0 {
		return fmt.Sprintf("For %s, your function", p.describeInput(in))
	}
	return fmt.Sprintf("In %s, %v", p.describeInput(in), t)
}

// describeDifference says what a call gave and what it should give.
func (p *Paper) describeDifference(in trial.Input, t gpumodel.Thread, got, want []int) string {
	s := p.Request.Signature
	call := p.describeCall(in, t)
	if s.Takes(trial.Visit) {
		return fmt.Sprintf("%s visited %s, and should visit %s.", call, listIndices(got), listIndices(want))
	}
	return fmt.Sprintf("%s gave %s, and should give %s.", call, describeResults(s, got), describeResults(s, want))
}

func describeResults(s trial.Signature, numbers []int) string {
	if isNotOK(s, numbers) {
		return "ok = false"
	}
	return strings.Join(describeValues(s.Results, numbers), ", ")
}

func listIndices(indices []int) string {
	const shown = 8
	if len(indices) == 0 {
		return "nothing"
	}
	return prose.JoinSome(prose.Numbers(indices), shown)
}
