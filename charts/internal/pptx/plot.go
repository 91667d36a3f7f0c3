// A plot is a scatter chart. Each of its lines is a series, and so are the points of
// each tone on that line, each mark's label, and the marks together.

package pptx

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

const (
	noLine   markup = `<c:spPr><a:ln w="28575"><a:noFill/></a:ln></c:spPr>`
	noMarker markup = `<c:marker><c:symbol val="none"/></c:marker>`
)

// dashes gives the preset that is nearest to each tone's dash.
var dashes = map[figure.Tone]string{
	figure.Orange: "dash",
	figure.Green:  "sysDot",
	figure.Pink:   "dashDot",
	figure.Violet: "lgDash",
	figure.Olive:  "sysDash",
}

func marker(look figure.Look, size int) markup {
	return expand(`
		<c:marker>
			<c:symbol val="${symbol}"/>
			<c:size val="${size}"/>
			<c:spPr>${fill}${outline}</c:spPr>
		</c:marker>`, values{
		"symbol":  look.Marker,
		"size":    size,
		"fill":    fill(look.Line),
		"outline": outline(look.Line, 0.5, ""),
	})
}

func (w *chartWriter) scatterChart(plot *figure.Plot, area scene.Rect) markup {
	for i, series := range plot.Series {
		path := series.Path(plot.X.Min)
		if i == 0 {
			path = padToLongest(path, plot)
		}
		w.addLine(series, path)
	}
	w.addMarks(plot.Marks, area)

	x := axisPlace{
		id:           xAxisID,
		otherID:      yAxisID,
		side:         "b",
		hasGridLines: plot.X.Log,
		crosses:      "min",
		crossBetween: "midCat",
	}
	y := axisPlace{
		id:           yAxisID,
		otherID:      xAxisID,
		side:         "l",
		hasGridLines: true,
		crosses:      "min",
		crossBetween: "midCat",
	}
	return expand(`
		<c:scatterChart>
			<c:scatterStyle val="lineMarker"/>
			<c:varyColors val="0"/>
			${series}
			<c:axId val="${xID}"/>
			<c:axId val="${yID}"/>
		</c:scatterChart>
		${xAxis}
		${yAxis}`, values{
		"series": w.series,
		"xID":    xAxisID,
		"yID":    yAxisID,
		"xAxis":  w.valueAxis(plot.X, x),
		"yAxis":  w.valueAxis(plot.Y, y),
	})
}

// padToLongest repeats the end of the first line until no series of the chart has
// more points. LibreOffice loses the series before one that is longer.
func padToLongest(path []figure.Point, plot *figure.Plot) []figure.Point {
	longest := max(2, len(plot.Marks))
	for _, series := range plot.Series {
		longest = max(longest, len(series.Path(0)))
	}
	return slices.Concat(path, slices.Repeat(path[len(path)-1:], longest-len(path)))
}

// addLine adds a line along path, and markers for those of its points that have a tone of their own.
func (w *chartWriter) addLine(series figure.Series, path []figure.Point) {
	look := series.Tone.Look()
	markers := marker(look, 8)
	if series.Plain || series.Steps {
		markers = noMarker
	}
	w.addPoints(series.Name, `<c:spPr>`+outline(look.Line, 2.5, dashes[series.Tone])+`</c:spPr>`+markers, path)
	for _, key := range w.figure.Legend {
		w.addPoints(key.Label, noLine+marker(key.Tone.Look(), 10), series.PointsOf(key.Tone))
	}
}

// addMarks draws each mark as a short line from its point to its label. A data
// label alone could only lie right beside the point, on top of the curve.
func (w *chartWriter) addMarks(marks []figure.Mark, area scene.Rect) {
	var points []figure.Point
	for i, labelAt := range layout.Callouts(w.figure, area.W, area.H) {
		mark := marks[i]
		point := figure.Point{X: mark.X, Y: mark.Y}
		points = append(points, point)
		heading, _, _ := strings.Cut(mark.Label, "\n")
		w.addPoints("Label of "+heading, w.calloutStyle(mark.Label), []figure.Point{point, labelAt})
	}
	w.addPoints("Marked", noLine+marker(figure.Dark.Look(), 15), points)
}

// calloutStyle returns the style of a thin line with a boxed label on its second point.
func (w *chartWriter) calloutStyle(label string) markup {
	padded := " " + strings.ReplaceAll(label, "\n", " \n ") + " "
	return expand(`
		<c:spPr>${line}</c:spPr>
		${noMarker}
		<c:dLbls>
			<c:dLbl>
				<c:idx val="1"/>
				${text}
				<c:spPr>${paper}${line}</c:spPr>
				<c:dLblPos val="ctr"/>
				${shown}
			</c:dLbl>
			${hidden}
		</c:dLbls>`, values{
		"line":     outline(figure.Ink, 1, ""),
		"noMarker": noMarker,
		"text":     w.richText(padded, true),
		"paper":    fill(figure.Paper),
		"shown":    labelContents(true),
		"hidden":   labelContents(false),
	})
}

// addPoints adds a series of points, if there are any.
func (w *chartWriter) addPoints(name string, style markup, points []figure.Point) {
	if len(points) == 0 {
		return
	}
	var xs, ys []float64
	for _, point := range points {
		xs = append(xs, point.X)
		ys = append(ys, point.Y)
	}
	x := w.sheet.addNumbers(w.figure.Plot.X.Label, xs)
	y := w.sheet.addNumbers(name, ys)
	w.addSeries(name, expand(`
		${name}
		${style}
		<c:xVal>${x}</c:xVal>
		<c:yVal>${y}</c:yVal>
		<c:smooth val="0"/>`, values{
		"name":  y.name,
		"style": style,
		"x":     x.values,
		"y":     y.values,
	}))
}
