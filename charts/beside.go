package charts

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
)

// Beside shows up to four diagrams of one kind in one figure, each under its
// own title: thread maps, grids, warps, sectors or banks.
//
//	charts.Beside(mine.Title("Mine"), right.Title("Right"))
func Beside(figures ...*Figure) *Figure {
	const most = 4
	if len(figures) == 0 || len(figures) > most {
		return failf("Beside shows from 1 to %d figures, and %d were given", most, len(figures))
	}
	var spec figure.Figure
	var notes, alts []string
	for i, f := range figures {
		if err := f.Err(); err != nil {
			return failed(err)
		}
		first := figures[0].spec
		switch {
		case len(f.spec.Grids)+len(f.spec.Links) != 1 || f.verdict == "":
			return failf("Beside takes thread maps, grids, warps, sectors or banks, and %q is none of these; Compare puts occupancy plots together", f.spec.Title)
		case len(f.spec.Grids) != len(first.Grids) || !slices.Equal(f.spec.Data[0], first.Data[0]):
			return failf("%q and %q are drawn in different ways, so they cannot stand in one figure; give Beside figures of one kind and of like size", figures[0].name, f.name)
		case len(f.spec.Grids) == 1:
			grid := f.spec.Grids[0]
			grid.Title, grid.Caption = f.name, f.verdict
			spec.Grids = append(spec.Grids, grid)
		default:
			links := f.spec.Links[0]
			links.Title = f.name + ": " + f.verdict
			spec.Links = append(spec.Links, links)
		}
		if i == 0 {
			spec.Title, _, _ = strings.Cut(first.Alt, ".") // the usual title, whatever Title has set
			spec.Data = [][]string{append([]string{"panel"}, first.Data[0]...)}
		}
		for _, row := range f.spec.Data[1:] {
			spec.Data = append(spec.Data, append([]string{f.name}, row...))
		}
		for _, key := range f.spec.Legend {
			if !slices.Contains(spec.Legend, key) {
				spec.Legend = append(spec.Legend, key)
			}
		}
		if !slices.Contains(notes, f.spec.Note) {
			notes = append(notes, f.spec.Note)
		}
		alts = append(alts, f.name+": "+f.verdict)
	}
	spec.Note, spec.Alt = sentences(notes...), sentences(alts...)
	return newFigure(spec)
}
