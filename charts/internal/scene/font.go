package scene

import "strings"

// Font is a size, in points, and style of Liberation. Its widths are those of
// Arial and Courier New, so text measured here also fits in a browser and in
// PowerPoint.
type Font struct {
	Size               float64
	Bold, Italic, Mono bool
}

// Scaled returns f at factor times its size.
func (f Font) Scaled(factor float64) Font {
	f.Size *= factor
	return f
}

// Heavy returns f in bold.
func (f Font) Heavy() Font {
	f.Bold = true
	return f
}

// Leading is the distance from one line to the next.
func (f Font) Leading() float64 { return f.Size * 1.25 }

// Width returns the width of the widest of texts.
func (f Font) Width(texts ...string) float64 {
	face, widest := f.Face(), 0.0
	for _, text := range texts {
		width := 0.0
		for _, r := range text {
			width += face.Advance(r)
		}
		widest = max(widest, width)
	}
	return widest * f.Size
}

// Fit returns f, made smaller if need be for each of texts to fit in width.
func (f Font) Fit(width float64, texts ...string) Font {
	if widest := f.Width(texts...); widest > width {
		return f.Scaled(max(width, 0) / widest)
	}
	return f
}

// Prefix returns how many bytes of text fit in width.
func (f Font) Prefix(text string, width float64) int {
	const slack = 1e-6 // lets text fit in exactly its own width
	face := f.Face()
	for i, r := range text {
		width -= face.Advance(r) * f.Size
		if width < -slack {
			return i
		}
	}
	return len(text)
}

// Clip shortens text to width, ending it with an ellipsis.
func (f Font) Clip(text string, width float64) string {
	if f.Prefix(text, width) == len(text) {
		return text
	}
	kept := f.Prefix(text, width-f.Width("…"))
	return strings.TrimRight(text[:kept], " ") + "…"
}

// Wrap breaks text into at most limit lines of the given width, at spaces
// where it can. The last line is clipped.
func (f Font) Wrap(text string, width float64, limit int) []string {
	var lines []string
	text = strings.TrimSpace(text)
	for text != "" {
		if len(lines) >= limit-1 {
			return append(lines, f.Clip(strings.ReplaceAll(text, "\n", " "), width))
		}
		line := f.firstLine(text, width)
		if line == "" { // not even one character fits
			return append(lines, "…")
		}
		lines = append(lines, line)
		text = strings.TrimSpace(text[len(line):])
	}
	return lines
}

// firstLine returns as much of the start of text as one line holds.
func (f Font) firstLine(text string, width float64) string {
	line, _, _ := strings.Cut(text, "\n")
	end := f.Prefix(line, width)
	if end == len(line) {
		return line
	}
	if space := strings.LastIndexByte(line[:end+1], ' '); space > 0 {
		return line[:space]
	}
	return line[:end]
}
