package charts_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/charts"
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
	isOffPage := func(p scene.Point) bool { return !page.Holds(scene.Rect{X: p.X, Y: p.Y}) }
	for _, shape := range drawn.Shapes {
		if !page.Holds(shape.Rect) || slices.ContainsFunc(shape.Points, isOffPage) {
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
	random := randomInput{rand.New(rand.NewPCG(6, 2))}
	for range 60 {
		for _, f := range random.figures() {
			if err := f.Err(); err != nil && strings.Contains(err.Error(), "cannot be drawn") {
				t.Errorf("a builder let bad input through to %q", err)
			}
			requireTidy(t, f.Alt(), f)
		}
	}
}

type randomInput struct{ *rand.Rand }

// number is from 1 to usual, but for one time in twelve, when it is awkward.
func (r randomInput) number(usual int) int {
	awkward := []int{0, 1, -1, 33, 1 << 31, math.MaxInt, math.MinInt}
	if r.IntN(12) == 0 {
		return awkward[r.IntN(len(awkward))]
	}
	return 1 + r.IntN(usual)
}

// device favours the last four of its list, of which three are made up.
func (r randomInput) device() gpumodel.Device {
	devices := append(gpumodel.Devices(),
		textbook,
		gpumodel.MadeUp(gpumodel.SM{Threads: 1 << 40}),
		gpumodel.MadeUp(gpumodel.SM{Threads: 8, Regs: 100, SharedMem: 64}).WithSMs(3))
	choices := len(devices)
	if r.IntN(2) == 0 {
		choices = 4
	}
	return devices[len(devices)-1-r.IntN(choices)]
}

// figures returns one of each kind that is made from numbers.
func (r randomInput) figures() []*charts.Figure {
	d := r.device()
	block := r.number(1024)
	regs := r.number(80)
	bytes := r.number(20000)
	flat := launch1D(r.number(40), r.number(200))
	plane := gpumodel.NewLaunch(dim(r.number(6), r.number(6)), dim(r.number(16), r.number(8)))
	data := dim(r.number(60), r.number(30))
	access := sim.Strided(1<<r.IntN(5), r.number(50), r.number(40))
	shift := r.number(9)
	strided := func(t gpumodel.Thread) int { return globalIndex(t)*shift - 4 }
	return []*charts.Figure{
		charts.Occupancy(d, block, regs, bytes),
		charts.OccupancyByRegs(d, block, regs, bytes),
		charts.OccupancyBySharedMem(d, block, regs, bytes),
		charts.HeatMap(d, block, regs, bytes),
		charts.SM(d, block, regs, bytes),
		charts.Compare(d.Occupancy(block, regs, bytes), t4.Occupancy(0, 0, 0)),
		charts.Grid(flat, dim(r.number(3000))),
		charts.Grid(plane, data),
		charts.ThreadMap2D(plane, data.X, data.Y, pixel(shift)),
		charts.ThreadMap(launch1D(r.number(6), r.number(8)), r.number(40), strided),
		charts.Warps(plane, func(t gpumodel.Thread) bool { return t.ThreadIdx.X < shift }),
		charts.Waves(d, flat),
		charts.Waves(d.WithSMs(r.number(5)), flat, float64(shift), 2.5),
		charts.Latency(r.number(500), r.number(20), 0.5, r.number(40)),
		charts.LatencyCurve(r.number(500), r.number(20), 2),
		charts.Sectors(access),
		charts.Banks(access),
		charts.Roofline(float64(r.number(90000)), float64(r.number(3000)), float64(shift)/4, float64(regs)),
	}
}
