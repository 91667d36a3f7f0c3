package figure

import (
	"fmt"
	"math"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

// The theme's neutral colours. Figures bring their own white paper, so that
// they read the same on a dark page.
const (
	Paper scene.Color = "#ffffff"
	Ink   scene.Color = "#1b2430"
	Muted scene.Color = "#55606e"
	Rule  scene.Color = "#dde2e8"
	Panel scene.Color = "#f3f5f8"
	Alarm scene.Color = "#a8200d"
)

// Tone is what a colour means. The empty Tone draws no box.
type Tone string

// Six tones tell things of one kind apart, and the rest have a meaning.
const (
	Blue   Tone = "1"
	Orange Tone = "2"
	Green  Tone = "3"
	Pink   Tone = "4"
	Violet Tone = "5"
	Olive  Tone = "6"

	Solid Tone = "solid" // the thing itself: a bar, an instruction issued
	Dark  Tone = "dark"  // a line that is not one of several
	Quiet Tone = "quiet" // free, or of no interest
	Idle  Tone = "idle"  // there, but doing nothing
	Waste Tone = "waste" // taken, but not used
	Gap   Tone = "gap"   // missed
	Fault Tone = "fault" // wrong
	Stray Tone = "stray" // outside the data
)

// Hues lists the tones that tell things apart.
var Hues = [...]Tone{Blue, Orange, Green, Pink, Violet, Olive}

// Hue returns the tone of the i-th thing.
func Hue(i int) Tone { return Hues[(i%len(Hues)+len(Hues))%len(Hues)] }

// Marker is the shape of a line's points.
type Marker string

// The markers, by the names that ECharts and PowerPoint come nearest to.
const (
	Circle   Marker = "circle"
	Triangle Marker = "triangle"
	Square   Marker = "square"
	Diamond  Marker = "diamond"
)

// Look is how a tone is drawn. No two tones differ by hue alone: lines have
// their own marker and dash, and boxes their own lightness or pattern.
type Look struct {
	Line    scene.Color // of a line, a marker or a box's pattern
	Fill    scene.Color // of a box
	Text    scene.Color // on that fill
	Marker  Marker
	Dash    []float64 // lengths drawn and skipped in turn; nil for a solid line
	Hatched bool      // a box is struck through
	Dotted  bool      // a box has a broken outline
}

// Look returns how t is drawn. The first four hues are Okabe and Ito's.
func (t Tone) Look() Look {
	switch t {
	case Blue:
		return Look{Line: "#0072b2", Fill: "#a6d0ec", Text: Ink, Marker: Circle}
	case Orange:
		return Look{Line: "#d98c00", Fill: "#fde7b8", Text: Ink, Marker: Triangle, Dash: []float64{9, 4}}
	case Green:
		return Look{Line: "#009e73", Fill: "#86cfb6", Text: Ink, Marker: Square, Dash: []float64{2.5, 3}}
	case Pink:
		return Look{Line: "#c2609a", Fill: "#f6dfeb", Text: Ink, Marker: Diamond, Dash: []float64{10, 3, 2.5, 3}}
	case Violet:
		return Look{Line: "#4b3c96", Fill: "#b9b1e3", Text: Ink, Marker: Triangle, Dash: []float64{16, 5}}
	case Olive:
		return Look{Line: "#6f6a1f", Fill: "#eeeebb", Text: Ink, Marker: Circle, Dash: []float64{5, 5}}
	case Solid:
		return Look{Line: "#0072b2", Fill: "#0072b2", Text: Paper, Marker: Circle}
	case Dark:
		return Look{Line: Ink, Fill: Ink, Text: Paper, Marker: Circle}
	case Quiet:
		return Look{Line: "#9aa4b1", Fill: "#e9edf1", Text: Muted, Marker: Circle}
	case Idle:
		return Look{Line: "#a3adba", Fill: Panel, Text: Muted, Marker: Circle, Hatched: true}
	case Waste:
		return Look{Line: "#d98c00", Fill: "#f8cd78", Text: Ink, Marker: Circle, Hatched: true}
	case Gap:
		return Look{Line: Alarm, Fill: Paper, Text: Alarm, Marker: Circle, Dotted: true}
	case Fault:
		return Look{Line: Alarm, Fill: Alarm, Text: Paper, Marker: Circle}
	case Stray:
		return Look{Line: Ink, Fill: "#2b2f36", Text: Paper, Marker: Circle}
	}
	return Look{Line: Muted, Text: Muted, Marker: Circle}
}

// Ramp runs from 0 to 100%, darkening all the way, so that it holds in grey.
var Ramp = [...]scene.Color{"#fbf8d4", "#c5e6b4", "#6cc3b9", "#2b93bd", "#22559f", "#10235c"}

// Shade returns the colour of a percentage on the Ramp.
func Shade(percent float64) scene.Color {
	at := min(max(percent/100, 0), 1) * float64(len(Ramp)-1)
	low := min(int(at), len(Ramp)-2)
	return Mix(Ramp[low], Ramp[low+1], at-float64(low))
}

// Mix returns the colour that is share of the way from a to b.
func Mix(a, b scene.Color, share float64) scene.Color {
	from, to := a.RGB(), b.RGB()
	blend := func(x, y uint8) int {
		return int(math.Round(float64(x) + (float64(y)-float64(x))*share))
	}
	return scene.Color(fmt.Sprintf("#%02x%02x%02x", blend(from.R, to.R), blend(from.G, to.G), blend(from.B, to.B)))
}
