package flow

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/slides/internal/outline"
)

// wrap breaks a paragraph into lines as wide as the current slide's.
func (s *setter) wrap(p deck.Paragraph) [][]deck.Run {
	return deck.Wrap(p.Runs, s.size, s.free.W-p.Indent(s.size))
}

// introduces reports whether p is a heading or ends in a colon, and so should not end a slide.
func introduces(p deck.Paragraph) bool {
	isHeading := len(p.Runs) == 1 && p.Runs[0].Bold && p.Level == 0
	return isHeading || strings.HasSuffix(deck.Plain(p.Runs), ":")
}

func (s *setter) addParagraph(p deck.Paragraph) {
	const leastLines = 3 // that are worth leaving at the foot of a slide
	leading := deck.Leading(s.size)
	height := float64(len(s.wrap(p))) * leading
	if introduces(p) {
		height += 2 * leading
	}
	s.makeRoom(height, leastLines*leading)
	if s.slide().Cover && height > s.free.H {
		s.nextSlide() // a cover's lines are of another width, so a paragraph cannot run on from one
	}

	lines := s.wrap(p)
	for {
		fitting := min(max(int(s.free.H/leading), 1), len(lines))
		p.Runs = deck.Merge(slices.Concat(lines[:fitting]...))
		s.placeParagraph(p, float64(fitting)*leading)
		lines = lines[fitting:]
		if len(lines) == 0 {
			return
		}
		p = deck.Paragraph{Level: p.Level} // the rest has no bullet
		s.nextSlide()
	}
}

// placeParagraph extends the box above if that is prose too, and otherwise starts a box.
func (s *setter) placeParagraph(p deck.Paragraph, height float64) {
	above := s.lastBox()
	if above == nil || above.Text == nil || above.Step != s.step {
		s.place(deck.Box{Size: s.size, Text: []deck.Paragraph{p}}, s.free.W, height)
		return
	}
	height += deck.ParagraphGap * s.size
	above.Text = append(above.Text, p)
	above.H += height
	s.free = s.free.Trim(0, height, 0, 0)
}

// addCode sets code in the largest size that breaks no line, down to a limit.
func (s *setter) addCode(code deck.Code) {
	const (
		smallestSize = 14
		leastLines   = 6 // that are worth leaving at the foot of a slide
	)
	width := deck.BodyArea.W - 2*deck.CodePadding
	size := s.inStepWithProse(deck.CodeSize)
	for _, line := range code.Lines {
		for size > smallestSize && deck.Width(line, size) > width*deck.Slack {
			size--
		}
	}
	var lines [][]deck.Run
	for _, line := range code.Lines {
		lines = append(lines, deck.Wrap(line, size, width)...)
	}

	heightOf := func(lines int) float64 { return float64(lines)*deck.Leading(size) + 2*deck.CodePadding }
	s.makeRoom(heightOf(len(lines)), heightOf(leastLines))
	for {
		room := s.free.H - 2*deck.CodePadding
		fitting := min(int(room/deck.Leading(size)+roundingSlack), len(lines))
		part := &deck.Code{Lines: lines[:fitting], Output: code.Output}
		s.place(deck.Box{Size: size, Code: part}, s.free.W, heightOf(fitting))
		lines = lines[fitting:]
		if len(lines) == 0 {
			return
		}
		s.nextSlide()
	}
}

// captionHeight returns the room that the items after a picture need if they
// are only a few paragraphs, and otherwise 0.
func (s *setter) captionHeight(items []outline.Item) float64 {
	const spare = 0.01 // so that rounding cannot push the last line off
	height := 0.0
	for _, item := range items {
		if item.Notes != "" {
			continue
		}
		if item.Paragraph == nil || height > deck.BodyArea.H {
			return 0
		}
		height += float64(len(s.wrap(*item.Paragraph)))*deck.Leading(s.size) + gap + spare
	}
	return height
}
