// A plot or a bar chart is written as a chart that PowerPoint draws itself, and that a
// lecturer can restyle. This file has what the two share; plot.go and bars.go have their series.

package pptx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

const chartNamespace markup = `xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"`

// The ids of a chart's two axes. In a bar chart the labels are on the x axis, whichever way it lies.
const (
	xAxisID = 1
	yAxisID = 2
)

// chartWriter collects the series of one chart, and the sheet of their data.
type chartWriter struct {
	figure   *figure.Figure
	fontSize float64
	sheet    sheet
	series   []markup
	unkeyed  []int // the series that stay out of the legend
}

// IsNative reports whether f becomes a chart, and not a picture.
func IsNative(f *figure.Figure) bool { return f.Plot != nil || f.Bars != nil }

// nativeChart returns the chart's XML, which expects its workbook at rId1.
func nativeChart(f *figure.Figure, area scene.Rect) (chart markup, workbook []byte) {
	w := &chartWriter{figure: f, fontSize: cmp.Or(f.FontSize, figure.DefaultFontSize) * 0.89}
	var plotArea markup
	if f.Plot != nil {
		plotArea = w.scatterChart(f.Plot, area)
	} else {
		roomForLabel := area.H * 0.55 / float64(len(f.Bars.Labels))
		w.fontSize = max(8, min(w.fontSize, roomForLabel))
		plotArea = w.barChart(f.Bars)
	}
	chart = expand(`
		<c:chartSpace ${namespaces}>
			<c:roundedCorners val="0"/>
			<c:chart>
				<c:autoTitleDeleted val="1"/>
				<c:plotArea><c:layout/>${plotArea}</c:plotArea>
				${legend}
				<c:plotVisOnly val="1"/>
				<c:dispBlanksAs val="gap"/>
			</c:chart>
			<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
			<c:txPr>
				<a:bodyPr/>
				<a:lstStyle/>
				<a:p>
					<a:pPr><a:defRPr sz="${size}">${ink}</a:defRPr></a:pPr>
					<a:endParaRPr lang="en-US"/>
				</a:p>
			</c:txPr>
			<c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData>
		</c:chartSpace>`, values{
		"namespaces": chartNamespace + " " + drawingNamespaces,
		"plotArea":   plotArea,
		"legend":     when(len(f.Legend) > 0, w.legend()),
		"size":       hundredths(w.fontSize),
		"ink":        fill(figure.Ink),
	})
	return chart, w.sheet.workbook()
}

// addSeries adds a series, whose body starts with its name.
func (w *chartWriter) addSeries(name string, body markup) {
	index := len(w.series)
	isKeyed := slices.ContainsFunc(w.figure.Legend, func(key figure.Key) bool { return key.Label == name })
	if !isKeyed {
		w.unkeyed = append(w.unkeyed, index)
	}
	w.series = append(w.series, expand(`
		<c:ser>
			<c:idx val="${index}"/>
			<c:order val="${index}"/>
			${body}
		</c:ser>`, values{"index": index, "body": body}))
}

// legend lists every series, as PowerPoint does, less those that the figure has no key for.
func (w *chartWriter) legend() markup {
	var deleted []markup
	for _, index := range w.unkeyed {
		deleted = append(deleted, expand(`
			<c:legendEntry>
				<c:idx val="${index}"/>
				<c:delete val="1"/>
			</c:legendEntry>`, values{"index": index}))
	}
	return expand(`
		<c:legend>
			<c:legendPos val="b"/>
			${deleted}
			<c:overlay val="0"/>
		</c:legend>`, values{"deleted": deleted})
}

// richText returns the text of a title or a label. With hasHeading, its first line is bold.
func (w *chartWriter) richText(text string, hasHeading bool) markup {
	var paragraphs []markup
	for i, line := range strings.Split(text, "\n") {
		paragraphs = append(paragraphs, expand(`
			<a:p>
				<a:r><a:rPr lang="en-US" sz="${size}" b="${bold}"/><a:t>${text}</a:t></a:r>
			</a:p>`, values{
			"size": hundredths(w.fontSize),
			"bold": hasHeading && i == 0,
			"text": line,
		}))
	}
	return expand(`
		<c:tx>
			<c:rich><a:bodyPr wrap="none"/><a:lstStyle/>${paragraphs}</c:rich>
		</c:tx>`, values{"paragraphs": paragraphs})
}

// labelContents says that a data label shows its value, or nothing at all.
func labelContents(showsValue bool) markup {
	return expand(`
		<c:showLegendKey val="0"/>
		<c:showVal val="${value}"/>
		<c:showCatName val="0"/>
		<c:showSerName val="0"/>
		<c:showPercent val="0"/>
		<c:showBubbleSize val="0"/>`, values{"value": showsValue})
}

// axisPlace says where a value axis lies in its chart.
type axisPlace struct {
	id, otherID  int
	side         string // "b" for the bottom, or "l" for the left
	hasGridLines bool
	crosses      string // the end of the other axis that it meets: "min" or "max"
	crossBetween string // "midCat" for a plot, or "between" to keep bars clear of the edge
}

func (w *chartWriter) valueAxis(a figure.Axis, place axisPlace) markup {
	gridLines := `<c:majorGridlines><c:spPr>` + outline(figure.Rule, 1, "") + `</c:spPr></c:majorGridlines>`
	title := `<c:title>` + w.richText(a.Label, false) + `<c:overlay val="0"/></c:title>`
	interval := expand(`<c:majorUnit val="${interval}"/>`, values{"interval": a.Interval()})
	format := "General"
	if a.Unit != "" {
		format = `0"` + strings.ReplaceAll(a.Unit, `"`, "") + `"`
	}
	return expand(`
		<c:valAx>
			<c:axId val="${id}"/>
			<c:scaling>
				${logBase}
				<c:orientation val="minMax"/>
				<c:max val="${max}"/>
				<c:min val="${min}"/>
			</c:scaling>
			<c:delete val="0"/>
			<c:axPos val="${side}"/>
			${gridLines}
			${title}
			<c:numFmt formatCode="${format}" sourceLinked="0"/>
			<c:majorTickMark val="out"/>
			<c:minorTickMark val="none"/>
			<c:tickLblPos val="nextTo"/>
			<c:spPr>${line}</c:spPr>
			<c:crossAx val="${otherID}"/>
			<c:crosses val="${crosses}"/>
			<c:crossBetween val="${crossBetween}"/>
			${interval}
		</c:valAx>`, values{
		"id":           place.id,
		"logBase":      when(a.Log, `<c:logBase val="10"/>`),
		"max":          a.Max,
		"min":          a.Min,
		"side":         place.side,
		"gridLines":    when(place.hasGridLines, gridLines),
		"title":        when(a.Label != "", title),
		"format":       format,
		"line":         outline(figure.Muted, 1, ""),
		"otherID":      place.otherID,
		"crosses":      place.crosses,
		"crossBetween": place.crossBetween,
		"interval":     when(!a.Log, interval),
	})
}
