// Package flow sets a section on slides, measuring everything so that nothing
// runs off one.
//
// Items are placed from the top down. One that does not fit goes whole to the next slide if
// it would fit there, and is otherwise cut between lines or rows. A section that takes several
// slides is tried again in smaller type, in case that saves one.
package flow

import (
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/charts/slides/internal/outline"
)

// gap is the room between two boxes, in points.
const gap = 12

// roundingSlack keeps a sum of heights that just fits from being judged too tall.
const roundingSlack = 1e-9

// Slides returns the section at the largest size that takes the fewest slides.
func Slides(section outline.Section) []deck.Slide {
	best := set(section, deck.BodySize)
	for _, size := range []float64{20, 18} {
		if len(best) == 1 {
			break
		}
		if slides := set(section, size); len(slides) < len(best) {
			best = slides
		}
	}
	return best
}

// setter fills slides from top to bottom.
type setter struct {
	section outline.Section
	size    float64 // of prose
	slides  []deck.Slide
	free    scene.Rect // what is left of the last slide
	step    int        // the fragment that the current item belongs to
}

// set returns the section's slides with prose of the given size.
func set(section outline.Section, size float64) []deck.Slide {
	s := &setter{
		section: section,
		size:    size,
		slides:  []deck.Slide{{Title: section.Title, Cover: section.Cover}},
		free:    deck.BodyArea,
	}
	if section.Cover {
		s.free = deck.CoverBodyArea
	}
	for i, item := range section.Items {
		s.addItem(item, section.Items[i+1:])
	}
	return s.slides
}

func (s *setter) addItem(item outline.Item, following []outline.Item) {
	suitsCover := item.Paragraph != nil || item.Notes != ""
	if s.slide().Cover && !suitsCover {
		s.nextSlide()
	}
	s.step = item.Step
	switch {
	case item.Paragraph != nil:
		s.addParagraph(*item.Paragraph)
	case item.Code != nil:
		s.addCode(*item.Code)
	case item.Table != nil:
		s.addTable(*item.Table)
	case item.Page != "":
		s.addPage(item.Page, item.Figure)
	case item.Figure != nil:
		s.addFigure(item.Figure, s.captionHeight(following))
	case item.Picture != nil:
		s.addPicture(item.Picture, s.captionHeight(following))
	default:
		s.slide().Notes = strings.TrimPrefix(s.slide().Notes+"\n"+item.Notes, "\n")
	}
}

// slide returns the slide that is being filled.
func (s *setter) slide() *deck.Slide { return &s.slides[len(s.slides)-1] }

// isFresh reports whether that slide still has all the room that a new one would.
func (s *setter) isFresh() bool { return len(s.slide().Boxes) == 0 && !s.slide().Cover }

// nextSlide goes on to a new slide, unless that would gain nothing.
func (s *setter) nextSlide() {
	if s.isFresh() {
		return
	}
	s.slides = append(s.slides, deck.Slide{Title: s.section.Title})
	s.free = deck.BodyArea
}

// makeRoom goes on to a new slide if something of this height would fit only
// there, or if not even its least part fits here.
func (s *setter) makeRoom(height, least float64) {
	if height <= s.free.H {
		return
	}
	if height <= deck.BodyArea.H || least > s.free.H {
		s.nextSlide()
	}
}

// place puts a box at the top left of the free room, and returns it as the slide holds it.
func (s *setter) place(box deck.Box, width, height float64) *deck.Box {
	box.Rect = scene.Rect{X: s.free.X, Y: s.free.Y, W: width, H: height}
	box.Step = s.step
	s.slide().Boxes = append(s.slide().Boxes, box)
	s.free = s.free.Trim(0, height+gap, 0, 0)
	return s.lastBox()
}

// lastBox returns the lowest box of the slide, or nil.
func (s *setter) lastBox() *deck.Box {
	boxes := s.slide().Boxes
	if len(boxes) == 0 {
		return nil
	}
	return &boxes[len(boxes)-1]
}

// inStepWithProse makes a usual size smaller by half as much as the prose has been.
func (s *setter) inStepWithProse(usual float64) float64 { return usual - (deck.BodySize-s.size)/2 }
