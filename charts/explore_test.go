package charts_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/explore"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestAnExplorerThatCannotWorkSaysWhy(t *testing.T) {
	double := func(n int) int { return 2 * n }
	slider := charts.Slider("n", 0, 300, 10)
	for want, explorer := range map[string]*charts.Explorer{
		"must be a function":                  charts.Explore(double(1), slider),
		"needs from 1 to 12 controls":         charts.Explore(double),
		"there are 2 controls":                charts.Explore(double, slider, slider),
		"cannot go from 5 to 1":               charts.Explore(double, charts.Slider("n", 5, 1, 1)),
		"in steps of 0":                       charts.Explore(double, charts.Slider("n", 1, 5, 0)),
		"cannot go from NaN":                  charts.Explore(double, charts.FloatSlider("n", math.NaN(), 1, 1)),
		"give it a longer step":               charts.Explore(double, charts.FloatSlider("n", 0, math.Inf(1), 1)),
		"needs from 1 to 1000 options":        charts.Explore(double, charts.Choice("n")),
		"gives the float64 0":                 charts.Explore(double, charts.FloatSlider("n", 0, 2, 1)),
		"gives the float64 2.5":               charts.Explore(double, charts.Choice("n", 1, 2.5)),
		"gives the bool false":                charts.Explore(double, charts.CheckBox("n")),
		"gives the int 300":                   charts.Explore(func(uint8) {}, slider),
		"gives the int 0":                     charts.Explore(func(string) {}, slider),
		"a control is empty":                  charts.Explore(double, charts.Control{}),
		`no control "m"; it has "n"`:          charts.Explore(double, slider).At("m", 10),
		"cannot start at 15: it goes from 0":  charts.Explore(double, slider).At("n", 15),
		"cannot start at 310: it goes from 0": charts.Explore(double, slider).At("n", 310),
		`no option "3"; it has 1 and 2`:       charts.Explore(double, charts.Choice("n", 1, 2)).At("n", 3),
		"the explorer is empty":               nil,
	} {
		testenv.Says(t, fmt.Sprint(explorer.Err()), want)
		testenv.Says(t, strings.ToLower(explorer.String()), strings.ToLower(want))
	}
}

func TestWithNoWidgetsAnExplorerIsItsFirstPicture(t *testing.T) {
	t4 := gpumodel.MustDevice("T4")
	got := charts.ExploreOccupancy(t4).At("registers", 80).At("Shared KiB", 8).SimpleRender()
	want := charts.Occupancy(t4, 256, 80, 8192).SimpleRender()
	if got["image/svg+xml"] != want["image/svg+xml"] {
		t.Errorf("it shows %q, and not %q", got["text/plain"], want["text/plain"])
	}
}

func TestAChoiceListsCardsFunctionsAndSlicesReadably(t *testing.T) {
	for want, choice := range map[string]charts.Control{
		"[Tesla T4]":              charts.Choice("c", gpumodel.MustDevice("T4")),
		"[function 1 function 2]": charts.Choice("c", math.Sin, math.Cos),
		"[a b]":                   charts.Choice("c", []string{"a", "b\nmore"}),
	} {
		if got := fmt.Sprint(explore.Of(charts.Explore(func(any) {}, choice)).Controls[0].Texts()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestReadyMadeExplorersDrawOnEveryCardAndAtAnyPosition(t *testing.T) {
	t4 := gpumodel.MustDevice("T4")
	for _, card := range append(gpumodel.Devices(), t4.WithSMs(3)) {
		for _, explorer := range []*charts.Explorer{charts.ExploreOccupancy(card), charts.ExploreWaves(card)} {
			if text := explorer.String(); !strings.Contains(text, card.Name) {
				t.Errorf("on the %s, an explorer starts with %q", card.Name, text)
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	all := []*charts.Explorer{
		charts.ExploreOccupancy(t4),
		charts.ExploreWaves(t4),
		charts.ExploreGrid(),
		charts.ExploreStrides(),
	}
	for _, explorer := range all {
		model := explore.Of(explorer)
		drawn := 0
		for range 100 {
			var positions []int
			for _, control := range model.Controls {
				positions = append(positions, random.IntN(control.Count))
			}
			if _, err := model.Call(positions)[0].(*charts.Figure).Bytes("svg"); err == nil {
				drawn++
			}
		}
		if drawn < 60 { // The rest say what the card would refuse.
			t.Errorf("only %d of 100 positions of %q give a picture", drawn, explorer)
		}
	}
}
