package deck

import (
	"strings"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

// Slack is the share of a box's width that text is measured against. The
// viewer breaks the lines itself, perhaps in a slightly wider font.
const Slack = 0.97

// Run is text in one style. A "\n" in it breaks the line.
type Run struct {
	Text               string
	Bold, Italic, Mono bool
	Color              scene.Color // "" is the theme's ink
	Link               string      // a web address, or ""
}

// InlineCode is the size of code amid prose, as a share of the prose's.
const InlineCode = 0.92

// Font returns the run's font amid prose of the given size.
func (r Run) Font(size float64) scene.Font {
	if r.Mono {
		size *= InlineCode
	}
	return scene.Font{Size: size, Bold: r.Bold, Italic: r.Italic, Mono: r.Mono}
}

// Paragraph is prose, or an item of a list.
type Paragraph struct {
	Runs   []Run
	Level  int  // 0 outside a list, 1 for its items, and so on
	Bullet bool // false for an item's later paragraphs
	Number int  // of an item in a numbered list, from 1
}

// Indentation of a list, and the gap above a paragraph, in font sizes.
const (
	IndentStep   = 1.4
	ParagraphGap = 0.45
)

// Indent returns how far the paragraph's text is set in.
func (p Paragraph) Indent(size float64) float64 { return float64(p.Level) * IndentStep * size }

// Leading returns the distance between lines of the given size.
func Leading(size float64) float64 { return size * 1.2 }

// Plain returns the text of runs.
func Plain(runs []Run) string {
	var text strings.Builder
	for _, run := range runs {
		text.WriteString(run.Text)
	}
	return text.String()
}

// Width returns the width of runs set on one line.
func Width(runs []Run, size float64) float64 {
	width := 0.0
	for _, run := range runs {
		width += run.Font(size).Width(run.Text)
	}
	return width
}

// Merge returns runs with neighbours that look alike made one.
func Merge(runs []Run) []Run {
	var merged []Run
	for from := 0; from < len(runs); {
		to := from + 1
		for to < len(runs) && looksAlike(runs[from], runs[to]) {
			to++
		}
		run := runs[from]
		run.Text = Plain(runs[from:to])
		if run.Text != "" {
			merged = append(merged, run)
		}
		from = to
	}
	return merged
}

func looksAlike(a, b Run) bool {
	a.Text = b.Text
	return a == b
}

// WidestWord returns the width of the longest word in runs.
func WidestWord(runs []Run, size float64) float64 {
	var widest, word float64
	for _, run := range runs {
		for i, part := range strings.Split(strings.ReplaceAll(run.Text, "\n", " "), " ") {
			if i > 0 {
				word = 0
			}
			word += run.Font(size).Width(part)
			widest = max(widest, word)
		}
	}
	return widest
}
