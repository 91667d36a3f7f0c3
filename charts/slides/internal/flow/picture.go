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

// picture gives p the rest of the slide, less the height of a closing text if
// that leaves it enough.
func (s *setter) picture(p *deck.Picture, closing float64) {
	const mostEnlarged, enough = 1.5, 200
	height := min(deck.BodyArea.H, float64(p.Size.Y)*min(mostEnlarged, deck.BodyArea.W/float64(p.Size.X)))
	least := min(height, enough)
	s.makeRoom(least, least)
	if height = min(height, s.free.H); s.free.H-closing >= least {
		height = min(height, s.free.H-closing)
	}
	width := height * float64(p.Size.X) / float64(p.Size.Y)
	s.place(deck.Box{Picture: p}, width, height)
	s.slide().Boxes[len(s.slide().Boxes)-1].X += (s.free.W - width) / 2
}

// figure shares a slide with the text around f while it stays legible, and
// otherwise gives it one of its own.
func (s *setter) figure(f *figure.Figure, closing float64) {
	shared := modest(f, s.section.Title)
	if !s.isFresh() && !s.isLegible(shared, s.free.H) {
		s.turn()
	}
	switch {
	case s.isFresh() && f.Title != "" && (len(s.slides) > 1 || s.section.Title == ""):
		alone := deck.ForFigure(f) // its own title heads the slide
		s.slide().Title, f = alone.Title, alone.Boxes[0].Figure
	case !s.isFresh() || f.Title == s.section.Title:
		f = shared
	}
	height := s.free.H
	if closing > 0 && s.isLegible(f, height-closing) {
		height -= closing
	}
	s.place(deck.Box{Figure: f}, s.free.W, height)
}

// modest returns f as it stands under a slide's text: a little smaller, with
// its title run into its subtitle.
func modest(f *figure.Figure, slideTitle string) *figure.Figure {
	small := *f
	small.Title, small.FontSize = "", cmp.Or(f.FontSize, 16)
	if f.Title != "" && f.Title != slideTitle {
		small.Subtitle = strings.TrimSuffix(f.Title+" · "+f.Subtitle, " · ")
	}
	return &small
}

// isLegible reports whether f loses little by having only this height.
func (s *setter) isLegible(f *figure.Figure, height float64) bool {
	const least, leastForAxes, leastIfChosen, readable = 275, 325, 250, 12
	if s.section.Chosen { // the author wants them together
		return height >= leastIfChosen
	}
	if height < least || f.Plot != nil && height < leastForAxes {
		return false
	}
	labels, smallest := measureLabels(f, height)
	allLabels, smallestAtBest := measureLabels(f, deck.BodyArea.H)
	return labels >= allLabels*0.9 && smallest >= min(readable, smallestAtBest)
}

func measureLabels(f *figure.Figure, height float64) (count, smallest float64) {
	smallest = math.Inf(1)
	for _, shape := range layout.Inside(f, deck.BodyArea.W, height).Shapes {
		if shape.Kind == scene.Label {
			count, smallest = count+1, min(smallest, shape.Font.Size)
		}
	}
	return count, smallest
}
