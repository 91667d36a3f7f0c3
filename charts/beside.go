package charts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
)

// Beside shows up to four diagrams of one kind in one figure, each under its
// own title: thread maps, grids, warps, sectors or banks.
//
//	charts.Beside(mine.Title("Mine"), right.Title("Right"))
func Beside(figures ...*Figure) *Figure {
	if err := checkPanels(figures); err != nil {
		return failed(err)
	}
	first := figures[0].spec
	usualTitle, _, _ := strings.Cut(first.Alt, ".") // whatever Title has set
	spec := figure.Figure{
		Title: usualTitle,
		Data:  [][]string{append([]string{"panel"}, first.Data[0]...)},
	}
	var notes, summaries []string
	for _, f := range figures {
		summary := f.name + ": " + f.verdict
		summaries = append(summaries, summary)
		notes = appendNew(notes, f.spec.Note)
		spec.Legend = appendNew(spec.Legend, f.spec.Legend...)
		for _, grid := range f.spec.Grids {
			grid.Title = f.name
			grid.Caption = f.verdict
			spec.Grids = append(spec.Grids, grid)
		}
		for _, links := range f.spec.Links {
			links.Title = summary
			spec.Links = append(spec.Links, links)
		}
		for _, row := range f.spec.Data[1:] {
			spec.Data = append(spec.Data, append([]string{f.name}, row...))
		}
	}
	spec.Note = sentences(notes...)
	spec.Alt = sentences(summaries...)
	return newFigure(spec)
}

// checkPanels says why figures cannot stand in one, if they cannot.
func checkPanels(figures []*Figure) error {
	const most = 4
	if len(figures) == 0 || len(figures) > most {
		return fmt.Errorf("Beside shows from 1 to %d figures, and %d were given", most, len(figures))
	}
	first := figures[0]
	for _, f := range figures {
		if err := f.Err(); err != nil {
			return err
		}
		isPanel := len(f.spec.Grids)+len(f.spec.Links) == 1 && f.verdict != ""
		if !isPanel {
			return fmt.Errorf("Beside takes thread maps, grids, warps, sectors or banks, and %q is none of these; "+
				"Compare puts occupancy plots together", f.spec.Title)
		}
		hasSameBody := len(f.spec.Grids) == len(first.spec.Grids)
		hasSameColumns := slices.Equal(f.spec.Data[0], first.spec.Data[0])
		if !hasSameBody || !hasSameColumns {
			return fmt.Errorf("%q and %q are drawn in different ways, so they cannot stand in one figure; "+
				"give Beside figures of one kind and of like size", first.name, f.name)
		}
	}
	return nil
}

// appendNew appends the items that list does not hold yet.
func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
