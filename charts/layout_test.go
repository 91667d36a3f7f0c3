package charts_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/gallery"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func everyFigure() map[string]*charts.Figure {
	all := extremes()
	for _, entry := range gallery.Entries() {
		all["gallery "+entry.Name] = entry.Make()
	}
	return all
}

// requireTidy fails unless the figure is drawn whole, inside its page, in a
// bounded number of shapes, with no label over another.
func requireTidy(t *testing.T, name string, f *charts.Figure) {
	t.Helper()
	drawn := layout.Whole(described(t, f))
	page := scene.Rect{W: drawn.Width, H: drawn.Height}
	if text := drawn.Clash(page); text != "" {
		t.Errorf("%s: %q is clipped or overlaps", name, text)
	}
	if lacking := drawn.Lacking(); lacking != 0 {
		t.Errorf("%s: the font lacks %q", name, lacking)
	}
	for _, shape := range drawn.Shapes {
		if !page.Holds(shape.Rect) || slices.ContainsFunc(shape.Points, func(p scene.Point) bool { return !page.Holds(scene.Rect{X: p.X, Y: p.Y}) }) {
			t.Fatalf("%s: a shape leaves the page: %+v", name, shape)
		}
		if shape.Kind == scene.Label && shape.Font.Size < 5 {
			t.Fatalf("%s: %q is only %.1f points", name, shape.Text, shape.Font.Size)
		}
	}
	if len(drawn.Shapes) > 6000 {
		t.Errorf("%s has %d shapes", name, len(drawn.Shapes))
	}
}

func TestNoLabelIsClippedOrCovered(t *testing.T) {
	for name, f := range everyFigure() {
		if f.Err() != nil {
			t.Fatalf("%s: %v", name, f.Err())
		}
		requireTidy(t, name, f)
		requireTidy(t, name+", large", f.FontSize(36))
		requireTidy(t, name+", square", f.Size(900, 900))
		requireTidy(t, name+", wide", f.Size(2100, 900))
		if strings.HasPrefix(name, "huge") && !strings.Contains(f.Alt(), "This is a summary") {
			t.Errorf("%s does not say that it is a summary: %s", name, f.Alt())
		}
	}
}

func TestAnyInputGivesATidyFigureOrAMessage(t *testing.T) {
	random, devices := rand.New(rand.NewPCG(6, 2)), append(gpumodel.Devices(), textbook, gpumodel.MadeUp(gpumodel.SM{Threads: 1 << 40}),
		gpumodel.MadeUp(gpumodel.SM{Threads: 8, Regs: 100, SharedMem: 64}).WithSMs(3))
	number := func(usual int) int {
		if odd := []int{0, 1, -1, 33, 1 << 31, math.MaxInt, math.MinInt}; random.IntN(12) == 0 {
			return odd[random.IntN(len(odd))]
		}
		return 1 + random.IntN(usual)
	}
	for range 60 {
		d, block, regs, bytes := devices[len(devices)-1-random.IntN([]int{4, len(devices)}[random.IntN(2)])], number(1024), number(80), number(20000)
		flat, plane, data := launch1D(number(40), number(200)), gpumodel.NewLaunch(dim(number(6), number(6)), dim(number(16), number(8))), dim(number(60), number(30))
		access, shift := sim.Strided(1<<random.IntN(5), number(50), number(40)), number(9)
		for _, f := range []*charts.Figure{
			charts.Occupancy(d, block, regs, bytes), charts.OccupancyByRegs(d, block, regs, bytes), charts.OccupancyBySharedMem(d, block, regs, bytes),
			charts.HeatMap(d, block, regs, bytes), charts.SM(d, block, regs, bytes), charts.Compare(d.Occupancy(block, regs, bytes), t4.Occupancy(0, 0, 0)),
			charts.Grid(flat, dim(number(3000))), charts.Grid(plane, data), charts.ThreadMap2D(plane, data.X, data.Y, pixel(shift)),
			charts.ThreadMap(launch1D(number(6), number(8)), number(40), func(t gpumodel.Thread) int { return globalIndex(t)*shift - 4 }),
			charts.Warps(plane, func(t gpumodel.Thread) bool { return t.ThreadIdx.X < shift }),
			charts.Waves(d, flat), charts.Waves(d.WithSMs(number(5)), flat, float64(shift), 2.5),
			charts.Latency(number(500), number(20), 0.5, number(40)), charts.LatencyCurve(number(500), number(20), 2),
			charts.Sectors(access), charts.Banks(access), charts.Roofline(float64(number(90000)), float64(number(3000)), float64(shift)/4, float64(regs)),
		} {
			if err := f.Err(); err != nil && strings.Contains(err.Error(), "cannot be drawn") {
				t.Errorf("a builder let bad input through to %q", err)
			}
			requireTidy(t, f.Alt(), f)
		}
	}
}

func luminance(c scene.Color) float64 {
	linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
	rgb := c.RGB()
	return 0.2126*linear(rgb.R) + 0.7152*linear(rgb.G) + 0.0722*linear(rgb.B)
}

func contrast(a, b scene.Color) float64 {
	return (max(luminance(a), luminance(b)) + 0.05) / (min(luminance(a), luminance(b)) + 0.05)
}

func TestThemeHoldsInGrey(t *testing.T) {
	for _, tone := range append(figure.Hues[:], figure.Solid, figure.Quiet, figure.Idle, figure.Waste, figure.Gap, figure.Fault, figure.Stray) {
		if look := tone.Look(); contrast(look.Text, look.Fill) < 4.5 {
			t.Errorf("text on tone %s has a contrast of %.1f", tone, contrast(look.Text, look.Fill))
		}
	}
	for i, hue := range figure.Hues {
		if c := contrast(hue.Look().Fill, figure.Hue(i+1).Look().Fill); c < 1.25 {
			t.Errorf("hue %s and the next have a contrast of %.2f", hue, c)
		}
		for _, other := range figure.Hues[:i] {
			if slices.Equal(hue.Look().Dash, other.Look().Dash) {
				t.Errorf("lines %s and %s differ by colour alone", hue, other)
			}
		}
	}
	for percent := 5.0; percent <= 100; percent += 5 {
		if luminance(figure.Shade(percent)) >= luminance(figure.Shade(percent-5)) {
			t.Errorf("the ramp does not darken at %g%%", percent)
		}
	}
}
