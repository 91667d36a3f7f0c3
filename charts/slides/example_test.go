package slides_test

import (
	"errors"
	"fmt"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/slides"
	"github.com/warpbook/warpbook/gpumodel"
)

func ExampleDeck() {
	gpu := gpumodel.MustDevice("T4")
	var deck slides.Deck
	err := errors.Join(
		deck.AddTitle("Occupancy", "Week 6"),
		deck.AddFigure(charts.Occupancy(gpu, 256, 72, 0)),
		deck.AddFigure(charts.SM(gpu, 256, 72, 0)))
	fmt.Println(deck.Len(), "slides,", err) // deck.Save("week6.pptx") writes them
	// Output: 3 slides, <nil>
}
