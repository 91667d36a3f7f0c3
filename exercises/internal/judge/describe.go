package judge

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// values prints numbers as the values of fields, named where they have names.
func values(fields []trial.Field, numbers []int) []string {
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
		printed, numbers = append(printed, value), numbers[f.Type.Width():]
	}
	return printed
}

// describeInput returns "`<<<2, 4>>>` with n = 5", or "n = 5" where there is no launch.
func (p *Paper) describeInput(in trial.Input) string {
	arguments := prose.Join(values(p.Request.Signature.Params, in.Args), "and")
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
	if s.Takes(trial.Visit) {
		return fmt.Sprintf("%s visited %s, and should visit %s.", p.describeCall(in, t), listIndices(got), listIndices(want))
	}
	return fmt.Sprintf("%s gave %s, and should give %s.", p.describeCall(in, t), describeResults(s, got), describeResults(s, want))
}

func describeResults(s trial.Signature, numbers []int) string {
	if hasOK(s) && numbers[len(numbers)-1] == 0 {
		return "ok = false"
	}
	return strings.Join(values(s.Results, numbers), ", ")
}

// hasOK reports whether the last result says if the others count.
func hasOK(s trial.Signature) bool {
	return len(s.Results) > 1 && s.Results[len(s.Results)-1] == trial.Field{Name: "ok", Type: trial.Bool}
}

func listIndices(indices []int) string {
	const shown = 8
	switch {
	case len(indices) == 0:
		return "nothing"
	case len(indices) > shown:
		return fmt.Sprintf("%s and %d more", strings.Join(prose.Numbers(indices[:shown]), ", "), len(indices)-shown)
	}
	return prose.Join(prose.Numbers(indices), "and")
}

// mappingFigure draws the elements that each thread takes, the student's beside the right ones.
func mappingFigure(l gpumodel.Launch, data gpumodel.Dim3, yours, right [][]int) *charts.Figure {
	figure := charts.Beside(charts.ThreadMapOf(l, data, yours).Title("Yours"), charts.ThreadMapOf(l, data, right).Title("Right"))
	if figure.Err() != nil {
		return nil
	}
	return figure.Title(fmt.Sprintf("For example, %s over %s %s", l.CUDA(), data.Shape(), prose.Agree(data.Count(), "element", "elements")))
}
