package flow

import (
	"cmp"
	"math"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// addPicture gives p the rest of the slide, less the height of its caption if
// that leaves it enough.
func (s *setter) addPicture(p *deck.Picture, captionHeight float64) {
	const (
		mostEnlarged = 1.5 // points for each pixel
		enoughHeight = 200
	)
	scale := min(mostEnlarged, deck.BodyArea.W/float64(p.Size.X))
	height := min(deck.BodyArea.H, float64(p.Size.Y)*scale)
	least := min(height, enoughHeight)
	s.makeRoom(least, least)

	height = min(height, s.free.H)
	if aboveCaption := s.free.H - captionHeight; aboveCaption >= least {
		height = min(height, aboveCaption)
	}
	width := height * float64(p.Size.X) / float64(p.Size.Y)
	box := s.place(deck.Box{Picture: p}, width, height)
	box.X += (s.free.W - width) / 2
}

// addFigure shares a slide with the text around f while it stays legible, and
// otherwise gives it one of its own.
func (s *setter) addFigure(f *figure.Figure, captionHeight float64) {
	shared := underText(f, s.section.Title)
	if !s.isFresh() && !s.isLegible(shared, s.free.H) {
		s.nextSlide()
	}
	titleIsFree := len(s.slides) > 1 || s.section.Title == "" // the section's has been shown, if it has one
	switch {
	case s.isFresh() && f.Title != "" && titleIsFree:
		alone := deck.ForFigure(f)
		s.slide().Title = alone.Title
		f = alone.Boxes[0].Figure
	case !s.isFresh() || f.Title == s.section.Title:
		f = shared
	}
	height := s.free.H
	if captionHeight > 0 && s.isLegible(f, height-captionHeight) {
		height -= captionHeight
	}
	s.place(deck.Box{Figure: f}, s.free.W, height)
}

// addPage gives an interactive page a slide of its own, since its controls take room that its figure would not.
func (s *setter) addPage(page string, still *figure.Figure) {
	s.nextSlide()
	s.place(deck.Box{Figure: still, Page: page}, s.free.W, s.free.H)
}

// underText returns f as it stands under a slide's text: a little smaller, with
// its title run into its subtitle.
func underText(f *figure.Figure, slideTitle string) *figure.Figure {
	const fontSize = 16
	small := *f
	small.Title = ""
	small.FontSize = cmp.Or(f.FontSize, fontSize)
	if f.Title != "" && f.Title != slideTitle {
		small.Subtitle = strings.TrimSuffix(f.Title+" · "+f.Subtitle, " · ")
	}
	return &small
}

// isLegible reports whether f loses little by having only this height: it keeps
// nine in ten of the labels that a whole slide would show, at a size that can be read.
func (s *setter) isLegible(f *figure.Figure, height float64) bool {
	const (
		leastHeight       = 275
		leastPlotHeight   = 325
		leastChosenHeight = 250 // where the author wants the figure and the text together
		readableSize      = 12
	)
	if s.section.Chosen {
		return height >= leastChosenHeight
	}
	if height < leastHeight || f.Plot != nil && height < leastPlotHeight {
		return false
	}
	labels, smallest := measureLabels(f, height)
	labelsAtBest, smallestAtBest := measureLabels(f, deck.BodyArea.H)
	return labels >= labelsAtBest*0.9 && smallest >= min(readableSize, smallestAtBest)
}

// measureLabels returns how many labels f shows at this height, and the size of the smallest.
func measureLabels(f *figure.Figure, height float64) (count, smallest float64) {
	smallest = math.Inf(1)
	for _, shape := range layout.Inside(f, deck.BodyArea.W, height).Shapes {
		if shape.Kind == scene.Label {
			count++
			smallest = min(smallest, shape.Font.Size)
		}
	}
	return count, smallest
}
