package figure

import (
	"math"
	"strconv"
	"strings"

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
	Line, Fill, Text scene.Color
	Marker           Marker
	Dash             []float64
	Hatched, Dotted  bool // of a box: struck through, or with a broken outline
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
	blend := func(x, y uint8) int64 { return int64(math.Round(float64(x) + (float64(y)-float64(x))*share)) }
	digits := strconv.FormatInt(1<<24|blend(from.R, to.R)<<16|blend(from.G, to.G)<<8|blend(from.B, to.B), 16)
	return scene.Color("#" + digits[1:])
}

// Number writes v for a label: whole if it is, and never with noise digits.
func Number(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1e15 {
		return Count(int(v))
	}
	if math.Abs(v) >= 1000 && math.Abs(v) < 1e15 {
		return Count(int(math.Round(v)))
	}
	if v < 0 {
		return "−" + Number(-v)
	}
	return strconv.FormatFloat(v, 'g', 4, 64)
}

// Count writes n, with commas from five digits on.
func Count(n int) string {
	digits, negative := strings.CutPrefix(strconv.Itoa(n), "-")
	if len(digits) > 4 {
		for i := len(digits) - 3; i > 0; i -= 3 {
			digits = digits[:i] + "," + digits[i:]
		}
	}
	if negative {
		return "−" + digits
	}
	return digits
}

// Interval returns the distance between a linear axis's ticks.
func (a Axis) Interval() float64 {
	span := a.Max - a.Min
	if a.Step > 0 && span/a.Step <= 40 {
		return a.Step
	}
	return RoundStep(span / 8)
}

// RoundStep returns the least of 1, 2 or 5 times a power of ten that reaches v.
func RoundStep(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v {
			return factor * power
		}
	}
	return 10 * power
}

// Ticks returns the values at which the axis is labelled.
func (a Axis) Ticks() []float64 {
	const slack = 1e-9
	var ticks []float64
	if a.Bare {
		return nil
	}
	if a.Log {
		for e := math.Ceil(math.Log10(a.Min) - slack); e <= math.Log10(a.Max)+slack; e++ {
			ticks = append(ticks, math.Pow(10, e))
		}
		return ticks
	}
	step := a.Interval()
	first := math.Ceil(a.Min/step - slack)
	for i := 0.0; i <= 40 && (first+i)*step <= a.Max+step*slack; i++ {
		ticks = append(ticks, (first+i)*step)
	}
	return ticks
}

// At is the inverse of Share.
func (a Axis) At(share float64) float64 {
	if a.Log {
		return a.Min * math.Pow(a.Max/a.Min, share)
	}
	return a.Min + (a.Max-a.Min)*share
}

// Share returns how far along the axis v lies, from 0 to 1.
func (a Axis) Share(v float64) float64 {
	v = min(max(v, a.Min), a.Max)
	if a.Log {
		return (math.Log(v) - math.Log(a.Min)) / (math.Log(a.Max) - math.Log(a.Min))
	}
	return (v - a.Min) / (a.Max - a.Min)
}
