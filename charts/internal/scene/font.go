package scene

import (
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationmonobold"
	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is a size, in points, and style of Liberation. Its widths are those of
// Arial and Courier New, so text measured here also fits in a browser and in
// PowerPoint.
type Font struct {
	Size               float64
	Bold, Italic, Mono bool
}

// Em is the number of units that a Face's measures count to one font size.
const Em = 2048

// Face is one font file, parsed when first used.
type Face struct {
	Name string
	TTF  []byte
	*sfnt.Font
	latin [256]float64 // advances, as shares of the font size
}

func lazyFace(name string, ttf []byte) func() *Face {
	return sync.OnceValue(func() *Face {
		parsed, err := sfnt.Parse(ttf)
		if err != nil {
			panic("the embedded font is damaged: " + err.Error())
		}
		face := &Face{Name: name, TTF: ttf, Font: parsed}
		var buffer sfnt.Buffer
		for r := range face.latin {
			face.latin[r] = face.lookUp(&buffer, rune(r))
		}
		return face
	})
}

var (
	sans           = lazyFace("sans", liberationsansregular.TTF)
	sansBold       = lazyFace("sansbold", liberationsansbold.TTF)
	sansItalic     = lazyFace("sansitalic", liberationsansitalic.TTF)
	sansBoldItalic = lazyFace("sansbolditalic", liberationsansbolditalic.TTF)
	mono           = lazyFace("mono", liberationmonoregular.TTF)
	monoBold       = lazyFace("monobold", liberationmonobold.TTF)
)

// Face returns the file that draws f.
func (f Font) Face() *Face {
	switch {
	case f.Mono && f.Bold:
		return monoBold()
	case f.Mono:
		return mono()
	case f.Bold && f.Italic:
		return sansBoldItalic()
	case f.Bold:
		return sansBold()
	case f.Italic:
		return sansItalic()
	}
	return sans()
}

func (f *Face) lookUp(buffer *sfnt.Buffer, r rune) float64 {
	glyph, _ := f.GlyphIndex(buffer, r)
	if glyph == 0 {
		return 1 // the viewer's own font draws it, at most this wide
	}
	advance, _ := f.GlyphAdvance(buffer, glyph, fixed.I(Em), font.HintingNone)
	return float64(advance) / 64 / Em
}

// Advance returns the width of r as a share of the font size.
func (f *Face) Advance(r rune) float64 {
	if r >= 0 && int(r) < len(f.latin) {
		return f.latin[r]
	}
	return f.lookUp(nil, r)
}

// standIns are lookalikes for symbols that Liberation lacks.
var standIns = map[rune]rune{
	'✓': '√', '✔': '√', '✅': '√', '✗': '×', '✘': '×', '❌': '×', '⇒': '→', '⋅': '·', '⋯': '…', '‑': '-',
}

// Tofu is drawn in place of a character that the font lacks.
const Tofu = '□'

// Drawable returns text as the face can draw it, and the first character that
// had to become [Tofu], or 0.
func (f *Face) Drawable(text string) (drawable string, lacking rune) {
	drawable = strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII {
			return r
		}
		if glyph, _ := f.GlyphIndex(nil, r); glyph != 0 {
			return r
		}
		if standIn, ok := standIns[r]; ok {
			return standIn
		}
		if unicode.In(r, unicode.Variation_Selector, unicode.Cf) {
			return -1
		}
		if lacking == 0 {
			lacking = r
		}
		return Tofu
	}, text)
	return drawable, lacking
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
	face := f.Face()
	for i, r := range text {
		if width -= face.Advance(r) * f.Size; width < -1e-6 {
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
	return strings.TrimRight(text[:f.Prefix(text, width-f.Width("…"))], " ") + "…"
}

// Wrap breaks text into at most limit lines of the given width, at spaces
// where it can. The last line is clipped.
func (f Font) Wrap(text string, width float64, limit int) []string {
	var lines []string
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		if len(lines) >= limit-1 {
			return append(lines, f.Clip(strings.ReplaceAll(text, "\n", " "), width))
		}
		line, _, _ := strings.Cut(text, "\n")
		if end := f.Prefix(line, width); end < len(line) {
			if space := strings.LastIndexByte(line[:end+1], ' '); space > 0 {
				end = space
			}
			if end == 0 {
				return append(lines, "…")
			}
			line = line[:end]
		}
		lines, text = append(lines, line), text[len(line):]
	}
	return lines
}
