// The fonts are embedded, so that text measures and draws the same on every computer.
// Each is parsed when it is first used, since most runs of the program draw nothing.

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
			face.latin[r] = face.lookUpAdvance(&buffer, rune(r))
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

// lookUpAdvance reads the width of r from the font, as a share of the font size.
func (f *Face) lookUpAdvance(buffer *sfnt.Buffer, r rune) float64 {
	glyph, _ := f.GlyphIndex(buffer, r)
	if glyph == 0 {
		return 1 // the viewer's own font draws it, at most this wide
	}
	advance, _ := f.GlyphAdvance(buffer, glyph, fixed.I(Em), font.HintingNone)
	return float64(advance) / 64 / Em // a fixed.Int26_6 counts in 64ths
}

// Advance returns the width of r as a share of the font size.
func (f *Face) Advance(r rune) float64 {
	if r >= 0 && int(r) < len(f.latin) {
		return f.latin[r]
	}
	return f.lookUpAdvance(nil, r)
}

// standIns are lookalikes for symbols that Liberation lacks.
var standIns = map[rune]rune{
	'✓': '√', '✔': '√', '✅': '√',
	'✗': '×', '✘': '×', '❌': '×',
	'⇒': '→',
	'⋅': '·',
	'⋯': '…',
	'‑': '-',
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
			return -1 // these have no shape of their own
		}
		if lacking == 0 {
			lacking = r
		}
		return Tofu
	}, text)
	return drawable, lacking
}
