package pptx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// chartWriter writes a plot or bars as a chart that PowerPoint can restyle.
// The order of elements throughout is the one that the schema demands.
type chartWriter struct {
	figure  *figure.Figure
	size    float64
	sheet   sheet
	series  strings.Builder
	count   int
	unkeyed []int // series that stay out of the legend
}

// IsNative reports whether f becomes a chart, and not a picture.
func IsNative(f *figure.Figure) bool { return f.Plot != nil || f.Bars != nil }

// nativeChart returns the chart's XML, which expects its workbook at rId1.
func nativeChart(f *figure.Figure, area scene.Rect) (chart string, workbook []byte) {
	w := &chartWriter{figure: f, size: cmp.Or(f.FontSize, figure.DefaultFontSize) * 0.89}
	var plot string
	if f.Plot != nil {
		plot = w.plot(f.Plot, area)
	} else {
		w.size = max(8, min(w.size, area.H*0.55/float64(len(f.Bars.Labels))))
		plot = w.bars(f.Bars)
	}
	legend := ""
	if len(f.Legend) > 0 {
		legend = `<c:legend><c:legendPos val="b"/>`
		for _, index := range w.unkeyed {
			legend += fmt.Sprintf(`<c:legendEntry><c:idx val="%d"/><c:delete val="1"/></c:legendEntry>`, index)
		}
		legend += `<c:overlay val="0"/></c:legend>`
	}
	return `<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" ` + drawingNamespaces + `>` +
		`<c:roundedCorners val="0"/><c:chart><c:autoTitleDeleted val="1"/><c:plotArea><c:layout/>` + plot + `</c:plotArea>` + legend +
		`<c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart><c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>` +
		fmt.Sprintf(`<c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="%d">%s</a:defRPr></a:pPr><a:endParaRPr lang="en-US"/></a:p></c:txPr>`,
			hundredths(w.size), fill(figure.Ink)) +
		`<c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData></c:chartSpace>`, w.sheet.workbook()
}

func (w *chartWriter) add(name, nameRef, body string) {
	if !slices.ContainsFunc(w.figure.Legend, func(key figure.Key) bool { return key.Label == name }) {
		w.unkeyed = append(w.unkeyed, w.count)
	}
	fmt.Fprintf(&w.series, `<c:ser><c:idx val="%d"/><c:order val="%d"/>%s%s</c:ser>`, w.count, w.count, nameRef, body)
	w.count++
}

// rich returns text for a title or a label. With heading, its first line is bold.
func (w *chartWriter) rich(text string, heading bool) string {
	out := `<c:tx><c:rich><a:bodyPr wrap="none"/><a:lstStyle/>`
	for i, line := range strings.Split(text, "\n") {
		out += fmt.Sprintf(`<a:p><a:r><a:rPr lang="en-US" sz="%d" b="%d"/><a:t>%s</a:t></a:r></a:p>`,
			hundredths(w.size), bit(heading && i == 0), escape(line))
	}
	return out + `</c:rich></c:tx>`
}

func shown(value bool) string {
	return fmt.Sprintf(`<c:showLegendKey val="0"/><c:showVal val="%d"/><c:showCatName val="0"/><c:showSerName val="0"/>`+
		`<c:showPercent val="0"/><c:showBubbleSize val="0"/>`, bit(value))
}

func (w *chartWriter) axis(a figure.Axis, id int, side string, grid bool) string {
	out := fmt.Sprintf(`<c:valAx><c:axId val="%d"/><c:scaling>`, id)
	if a.Log {
		out += `<c:logBase val="10"/>`
	}
	out += fmt.Sprintf(`<c:orientation val="minMax"/><c:max val="%g"/><c:min val="%g"/></c:scaling><c:delete val="0"/><c:axPos val="%s"/>`, a.Max, a.Min, side)
	if grid {
		out += `<c:majorGridlines><c:spPr>` + outline(figure.Rule, 1, "") + `</c:spPr></c:majorGridlines>`
	}
	if a.Label != "" {
		out += `<c:title>` + w.rich(a.Label, false) + `<c:overlay val="0"/></c:title>`
	}
	format, crosses, between := "General", "min", "midCat"
	if a.Unit != "" {
		format = `0"` + strings.ReplaceAll(a.Unit, `"`, "") + `"`
	}
	if b := w.figure.Bars; b != nil {
		if between = "between"; b.Across {
			crosses = "max" // the labels run downwards, so their end is the foot
		}
	}
	out += fmt.Sprintf(`<c:numFmt formatCode="%s" sourceLinked="0"/><c:majorTickMark val="out"/><c:minorTickMark val="none"/>`+
		`<c:tickLblPos val="nextTo"/><c:spPr>%s</c:spPr><c:crossAx val="%d"/><c:crosses val="%s"/><c:crossBetween val="%s"/>`,
		escape(format), outline(figure.Muted, 1, ""), 3-id, crosses, between)
	if !a.Log {
		out += fmt.Sprintf(`<c:majorUnit val="%g"/>`, a.Interval())
	}
	return out + `</c:valAx>`
}

const (
	noLine   = `<c:spPr><a:ln w="28575"><a:noFill/></a:ln></c:spPr>`
	noMarker = `<c:marker><c:symbol val="none"/></c:marker>`
	axisIDs  = `<c:axId val="1"/><c:axId val="2"/>`
)

func marker(look figure.Look, size int) string {
	return fmt.Sprintf(`<c:marker><c:symbol val="%s"/><c:size val="%d"/><c:spPr>%s%s</c:spPr></c:marker>`,
		look.Marker, size, fill(look.Line), outline(look.Line, 0.5, ""))
}

var dashes = map[figure.Tone]string{
	figure.Orange: "dash", figure.Green: "sysDot", figure.Pink: "dashDot", figure.Violet: "lgDash", figure.Olive: "sysDash",
}

func (w *chartWriter) points(name, style string, points []figure.Point) {
	if len(points) == 0 {
		return
	}
	var xs, ys []float64
	for _, p := range points {
		xs, ys = append(xs, p.X), append(ys, p.Y)
	}
	_, xRef := w.sheet.numbers(w.figure.Plot.X.Label, xs)
	nameRef, yRef := w.sheet.numbers(name, ys)
	w.add(name, nameRef, style+`<c:xVal>`+xRef+`</c:xVal><c:yVal>`+yRef+`</c:yVal><c:smooth val="0"/>`)
}

func (w *chartWriter) plot(plot *figure.Plot, area scene.Rect) string {
	longest := max(2, len(plot.Marks))
	for _, series := range plot.Series {
		longest = max(longest, len(series.Path(0)))
	}
	for i, series := range plot.Series {
		look, path := series.Tone.Look(), series.Path(plot.X.Min)
		if i == 0 && len(path) < longest { // LibreOffice loses the lines before one that is longer
			path = slices.Concat(path, slices.Repeat(path[len(path)-1:], longest-len(path)))
		}
		style := `<c:spPr>` + outline(look.Line, 2.5, dashes[series.Tone]) + `</c:spPr>`
		if series.Plain || series.Steps {
			style += noMarker
		} else {
			style += marker(look, 8)
		}
		w.points(series.Name, style, path)
		for _, key := range w.figure.Legend {
			toned := slices.DeleteFunc(slices.Clone(series.Points), func(p figure.Point) bool { return p.Tone != key.Tone })
			w.points(key.Label, noLine+marker(key.Tone.Look(), 10), toned)
		}
	}
	// A mark is a short line from its point to its label. A data label alone
	// could only lie right beside the point, on top of the curve.
	for i, place := range layout.Callouts(w.figure, area.W, area.H) {
		mark := plot.Marks[i]
		name, _, _ := strings.Cut(mark.Label, "\n")
		w.points("Label of "+name, `<c:spPr>`+outline(figure.Ink, 1, "")+`</c:spPr>`+noMarker+
			`<c:dLbls><c:dLbl><c:idx val="1"/>`+w.rich(" "+strings.ReplaceAll(mark.Label, "\n", " \n ")+" ", true)+
			`<c:spPr>`+fill(figure.Paper)+outline(figure.Ink, 1, "")+`</c:spPr><c:dLblPos val="ctr"/>`+shown(true)+`</c:dLbl>`+shown(false)+`</c:dLbls>`,
			[]figure.Point{{X: mark.X, Y: mark.Y}, place})
	}
	var marked []figure.Point
	for _, mark := range plot.Marks {
		marked = append(marked, figure.Point{X: mark.X, Y: mark.Y})
	}
	w.points("Marked", noLine+marker(figure.Dark.Look(), 15), marked)
	return `<c:scatterChart><c:scatterStyle val="lineMarker"/><c:varyColors val="0"/>` + w.series.String() + axisIDs + `</c:scatterChart>` +
		w.axis(plot.X, 1, "b", plot.X.Log) + w.axis(plot.Y, 2, "l", true)
}

func (w *chartWriter) bars(b *figure.Bars) string {
	labels, grouping, values := b.Labels, "clustered", `<c:dLbls><c:dLblPos val="outEnd"/>`+shown(true)+`</c:dLbls>`
	if len(b.Layers) > 1 { // a stack has no label at its end, so the notes join the names
		labels, grouping, values = nil, "stacked", ""
		for i, label := range b.Labels {
			labels = append(labels, label+"\n"+b.Notes[i])
		}
	}
	labelsRef := w.sheet.texts("", labels)
	for _, layer := range b.Layers {
		look := layer.Tone.Look()
		paint := fill(look.Fill)
		if look.Hatched {
			paint = `<a:pattFill prst="ltUpDiag"><a:fgClr>` + color(look.Line) + `</a:fgClr><a:bgClr>` + color(look.Fill) + `</a:bgClr></a:pattFill>`
		}
		nameRef, valuesRef := w.sheet.numbers(layer.Name, layer.Values)
		w.add(layer.Name, nameRef, `<c:spPr>`+paint+`</c:spPr><c:invertIfNegative val="0"/>`+values+
			`<c:cat>`+labelsRef+`</c:cat><c:val>`+valuesRef+`</c:val>`)
	}
	direction, order, labelSide, valueSide := "col", "minMax", "b", "l"
	if b.Across {
		direction, order, labelSide, valueSide = "bar", "maxMin", "l", "b"
	}
	return fmt.Sprintf(`<c:barChart><c:barDir val="%s"/><c:grouping val="%s"/><c:varyColors val="0"/>%s<c:gapWidth val="50"/><c:overlap val="100"/>%s</c:barChart>`+
		`<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="%s"/></c:scaling><c:delete val="0"/><c:axPos val="%s"/>`+
		`<c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="low"/><c:spPr>%s</c:spPr>`+
		`<c:crossAx val="2"/><c:crosses val="autoZero"/><c:tickLblSkip val="1"/></c:catAx>`,
		direction, grouping, w.series.String(), axisIDs, order, labelSide, outline(figure.Muted, 1, "")) + w.axis(b.Value, 2, valueSide, true)
}
