package charts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/internal/prose"
)

// Names returns a figure from [Compare] or [Roofline] with its kernels named, in order.
func (f *Figure) Names(names ...string) *Figure {
	var problem error
	if f.Err() == nil && (f.nameable == 0 || f.nameable != len(names)) {
		problem = fmt.Errorf("Names takes a name for each kernel of a figure from Compare or Roofline; "+
			"this figure has %d, and was given %s", f.nameable, count(len(names), "name"))
	}
	return f.styled(problem, func(g *Figure) {
		var labels []string
		for _, name := range names {
			labels = append(labels, label(name))
		}
		plot := *g.spec.Plot // the original figure still has its own
		g.spec.Plot = &plot
		var oldNames []string
		if len(plot.Marks) > 0 {
			oldNames = renameMarks(&g.spec, labels)
		} else {
			oldNames = renameLines(&g.spec, labels)
		}
		g.spec.Alt = renameSentences(g.spec.Alt, oldNames, labels)
	})
}

// renameMarks names the kernels of a roofline, which are its marks and the last rows of its data.
func renameMarks(spec *figure.Figure, names []string) (oldNames []string) {
	spec.Plot.Marks = slices.Clone(spec.Plot.Marks)
	spec.Data = slices.Clone(spec.Data)
	rows := spec.Data[len(spec.Data)-len(names):]
	for i, name := range names {
		mark := &spec.Plot.Marks[i]
		old := firstLine(mark.Label)
		oldNames = append(oldNames, old)
		mark.Label = name + strings.TrimPrefix(mark.Label, old)
		rows[i] = append([]string{name}, rows[i][1:]...)
	}
	return oldNames
}

// renameLines names the kernels of a comparison, which are its lines and its keys.
func renameLines(spec *figure.Figure, names []string) (oldNames []string) {
	spec.Plot.Series = slices.Clone(spec.Plot.Series)
	spec.Legend = slices.Clone(spec.Legend)
	for i, name := range names {
		series := &spec.Plot.Series[i]
		oldNames = append(oldNames, series.Name)
		series.Points = slices.Clone(series.Points)
		for j, point := range series.Points {
			series.Points[j].Tip = name + strings.TrimPrefix(point.Tip, series.Name)
		}
		series.Name = name
		spec.Legend[i].Label = name
	}
	return oldNames
}

// renameSentences changes alt text in which each kernel, in order, has a sentence that opens with its name.
func renameSentences(alt string, oldNames, names []string) string {
	done := ""
	for i, name := range names {
		if before, after, found := strings.Cut(alt, ". "+prose.Capital(oldNames[i])); found {
			done += before + ". " + prose.Capital(name)
			alt = after
		}
	}
	return done + alt
}
