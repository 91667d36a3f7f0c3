package charts_test

import (
	"math"
	"slices"
	"testing"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// luminance is how light a colour looks, from 0 to 1.
func luminance(c scene.Color) float64 {
	linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
	rgb := c.RGB()
	return 0.2126*linear(rgb.R) + 0.7152*linear(rgb.G) + 0.0722*linear(rgb.B)
}

// contrast is the ratio by which the accessibility guidelines for the web compare colours.
func contrast(a, b scene.Color) float64 {
	return (max(luminance(a), luminance(b)) + 0.05) / (min(luminance(a), luminance(b)) + 0.05)
}

func TestThemeHoldsInGrey(t *testing.T) {
	tones := append(figure.Hues[:],
		figure.Solid, figure.Quiet, figure.Idle, figure.Waste, figure.Gap, figure.Fault, figure.Stray)
	for _, tone := range tones {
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
