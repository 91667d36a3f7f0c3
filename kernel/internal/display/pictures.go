package display

// This file shows the pictures and plots of other libraries, which have no
// display methods. A failure panics, and so fails the cell that showed the value.

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// imageData shows an image as a PNG.
func imageData(picture image.Image) Data {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		panic(err)
	}
	size := picture.Bounds().Size()
	return makeDataWithText(mimePNG, fmt.Sprintf("image of %d × %d pixels", size.X, size.Y), encoded.Bytes())
}

func addPlot(forms MIMEMap, p *plot.Plot) {
	forms[mimeText] = strings.TrimSpace("plot " + p.Title.Text)
	forms[mimePNG] = drawPlot(p, "png")
	forms[mimeSVG] = drawPlot(p, "svg")
}

func drawPlot(p *plot.Plot, format string) []byte {
	canvas := must(p.WriterTo(16*vg.Centimeter, 10*vg.Centimeter, format))
	var picture bytes.Buffer
	if _, err := canvas.WriteTo(&picture); err != nil {
		panic(err)
	}
	return picture.Bytes()
}
