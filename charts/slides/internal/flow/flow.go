// Package flow sets a section on slides, measuring everything so that nothing
// runs off one.
package flow

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/charts/slides/internal/outline"
)

// gap parts two boxes.
const gap = 12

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
	step    int
}

func set(section outline.Section, size float64) []deck.Slide {
	s := &setter{section: section, size: size, free: deck.BodyArea}
	if s.slides = []deck.Slide{{Title: section.Title, Cover: section.Cover}}; section.Cover {
		s.free = deck.CoverBodyArea
	}
	for i, item := range section.Items {
		if s.slide().Cover && item.Paragraph == nil && item.Notes == "" {
			s.turn()
		}
		s.step = item.Step
		switch {
		case item.Paragraph != nil:
			s.paragraph(*item.Paragraph)
		case item.Code != nil:
			s.code(*item.Code)
		case item.Table != nil:
			s.table(*item.Table)
		case item.Figure != nil:
			s.figure(item.Figure, s.proseHeight(section.Items[i+1:]))
		case item.Picture != nil:
			s.picture(item.Picture, s.proseHeight(section.Items[i+1:]))
		default:
			s.slide().Notes = strings.TrimPrefix(s.slide().Notes+"\n"+item.Notes, "\n")
		}
	}
	return s.slides
}

func (s *setter) slide() *deck.Slide { return &s.slides[len(s.slides)-1] }

func (s *setter) isFresh() bool { return len(s.slide().Boxes) == 0 && !s.slide().Cover }

// turn goes on to a new slide.
func (s *setter) turn() {
	if s.isFresh() {
		return
	}
	s.slides, s.free = append(s.slides, deck.Slide{Title: s.section.Title}), deck.BodyArea
}

// makeRoom turns the page if something of this height would fit only on a new
// one, or if not even its least part fits here.
func (s *setter) makeRoom(height, least float64) {
	if height > s.free.H && (height <= deck.BodyArea.H || least > s.free.H) {
		s.turn()
	}
}

func (s *setter) place(box deck.Box, width, height float64) {
	box.Rect, box.Step = scene.Rect{X: s.free.X, Y: s.free.Y, W: width, H: height}, s.step
	s.slide().Boxes = append(s.slide().Boxes, box)
	s.free = s.free.Trim(0, height+gap, 0, 0)
}

func (s *setter) paragraph(p deck.Paragraph) {
	leading := deck.Leading(s.size)
	wrap := func() [][]deck.Run { return deck.Wrap(p.Runs, s.size, s.free.W-p.Indent(s.size)) }
	height := float64(len(wrap())) * leading
	if isHeading := len(p.Runs) == 1 && p.Runs[0].Bold && p.Level == 0; isHeading || strings.HasSuffix(deck.Plain(p.Runs), ":") {
		height += 2 * leading // it should not end a slide
	}
	s.makeRoom(height, 3*leading)
	if s.slide().Cover && height > s.free.H { // its lines are of another width
		s.turn()
	}
	for lines := wrap(); ; s.turn() {
		room := min(max(int(s.free.H/leading), 1), len(lines))
		p.Runs = deck.Merge(slices.Concat(lines[:room]...))
		s.addParagraph(p, float64(room)*leading)
		if lines, p = lines[room:], (deck.Paragraph{Level: p.Level}); len(lines) == 0 {
			return
		}
	}
}

// addParagraph extends the box above if that is prose too.
func (s *setter) addParagraph(p deck.Paragraph, height float64) {
	boxes := s.slide().Boxes
	if last := len(boxes) - 1; last >= 0 && boxes[last].Text != nil && boxes[last].Step == s.step {
		height += deck.ParagraphGap * s.size
		boxes[last].Text, boxes[last].H = append(boxes[last].Text, p), boxes[last].H+height
		s.free = s.free.Trim(0, height, 0, 0)
		return
	}
	s.place(deck.Box{Size: s.size, Text: []deck.Paragraph{p}}, s.free.W, height)
}

func (s *setter) code(code deck.Code) {
	const smallest = 14
	width := deck.BodyArea.W - 2*deck.CodePadding
	size := deck.CodeSize - (deck.BodySize-s.size)/2
	for _, line := range code.Lines {
		for size > smallest && deck.Width(line, size) > width*deck.Slack {
			size--
		}
	}
	var lines [][]deck.Run
	for _, line := range code.Lines {
		lines = append(lines, deck.Wrap(line, size, width)...)
	}
	height := func(lines int) float64 { return float64(lines)*deck.Leading(size) + 2*deck.CodePadding }
	s.makeRoom(height(len(lines)), height(6))
	for {
		room := min(int((s.free.H-height(0))/deck.Leading(size)+1e-9), len(lines))
		s.place(deck.Box{Size: size, Code: &deck.Code{Lines: lines[:room], Output: code.Output}}, s.free.W, height(room))
		if lines = lines[room:]; len(lines) == 0 {
			return
		}
		s.turn()
	}
}

// proseHeight returns the room that items need if they are a few paragraphs,
// and otherwise 0.
func (s *setter) proseHeight(items []outline.Item) float64 {
	height := 0.0
	for _, item := range items {
		if item.Notes != "" {
			continue
		}
		if item.Paragraph == nil || height > deck.BodyArea.H {
			return 0
		}
		lines := deck.Wrap(item.Paragraph.Runs, s.size, s.free.W-item.Paragraph.Indent(s.size))
		height += float64(len(lines))*deck.Leading(s.size) + gap + 0.01
	}
	return height
}
