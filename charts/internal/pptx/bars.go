package pptx

import (
	"slices"

	"github.com/warpbook/warpbook/charts/internal/figure"
)

func (w *chartWriter) barChart(b *figure.Bars) markup {
	isStacked := len(b.Layers) > 1
	grouping := "clustered"
	labels := slices.Clone(b.Labels)
	if isStacked {
		grouping = "stacked"
		// A stack has no label at its end, so the notes join the names.
		for i, note := range b.Notes {
			labels[i] += "\n" + note
		}
	}
	labelColumn := w.sheet.addTexts("", labels)
	for _, layer := range b.Layers {
		w.addLayer(layer, labelColumn, !isStacked)
	}

	direction := "col"
	labelAxis := categoryAxis("b", "minMax")
	place := axisPlace{
		id:           yAxisID,
		otherID:      xAxisID,
		side:         "l",
		hasGridLines: true,
		crosses:      "min",
		crossBetween: "between",
	}
	if b.Across {
		direction = "bar"
		labelAxis = categoryAxis("l", "maxMin")
		place.side = "b"
		place.crosses = "max" // the labels run downwards, so their end is the foot
	}
	return expand(`
		<c:barChart>
			<c:barDir val="${direction}"/>
			<c:grouping val="${grouping}"/>
			<c:varyColors val="0"/>
			${series}
			<c:gapWidth val="50"/>
			<c:overlap val="100"/>
			<c:axId val="${xID}"/>
			<c:axId val="${yID}"/>
		</c:barChart>
		${labelAxis}
		${valueAxis}`, values{
		"direction": direction,
		"grouping":  grouping,
		"series":    w.series,
		"xID":       xAxisID,
		"yID":       yAxisID,
		"labelAxis": labelAxis,
		"valueAxis": w.valueAxis(b.Value, place),
	})
}

func (w *chartWriter) addLayer(layer figure.Layer, labels column, showsValues bool) {
	numbers := w.sheet.addNumbers(layer.Name, layer.Values)
	valueLabels := `<c:dLbls><c:dLblPos val="outEnd"/>` + labelContents(true) + `</c:dLbls>`
	w.addSeries(layer.Name, expand(`
		${name}
		<c:spPr>${fill}</c:spPr>
		<c:invertIfNegative val="0"/>
		${valueLabels}
		<c:cat>${labels}</c:cat>
		<c:val>${numbers}</c:val>`, values{
		"name":        numbers.name,
		"fill":        barFill(layer.Tone.Look()),
		"valueLabels": when(showsValues, valueLabels),
		"labels":      labels.values,
		"numbers":     numbers.values,
	}))
}

func barFill(look figure.Look) markup {
	if !look.Hatched {
		return fill(look.Fill)
	}
	return expand(`
		<a:pattFill prst="ltUpDiag">
			<a:fgClr>${lines}</a:fgClr>
			<a:bgClr>${background}</a:bgClr>
		</a:pattFill>`, values{"lines": color(look.Line), "background": color(look.Fill)})
}

// categoryAxis returns the axis of the bars' labels, which skips none of them.
func categoryAxis(side, orientation string) markup {
	return expand(`
		<c:catAx>
			<c:axId val="${id}"/>
			<c:scaling><c:orientation val="${orientation}"/></c:scaling>
			<c:delete val="0"/>
			<c:axPos val="${side}"/>
			<c:majorTickMark val="none"/>
			<c:minorTickMark val="none"/>
			<c:tickLblPos val="low"/>
			<c:spPr>${line}</c:spPr>
			<c:crossAx val="${otherID}"/>
			<c:crosses val="autoZero"/>
			<c:tickLblSkip val="1"/>
		</c:catAx>`, values{
		"id":          xAxisID,
		"orientation": orientation,
		"side":        side,
		"line":        outline(figure.Muted, 1, ""),
		"otherID":     yAxisID,
	})
}
