package pptx

import (
	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

var cellAlign = map[scene.Align]string{scene.Left: "l", scene.Center: "ctr", scene.Right: "r"}

// border returns the line on one side of a cell: "L", "R", "T" or "B". The zero rule draws none.
func border(side string, rule scene.Style) markup {
	return expand(`<a:ln${side} w="${width}">${fill}</a:ln${side}>`, values{
		"side":  side,
		"width": emu(rule.Width),
		"fill":  fill(rule.Stroke),
	})
}

func (w *slideWriter) addTable(box deck.Box) {
	var columns, rows []markup
	for _, width := range box.Table.Widths {
		columns = append(columns, expand(`<a:gridCol w="${width}"/>`, values{"width": emu(width)}))
	}
	var none, above scene.Style
	for i, row := range box.Table.Rows {
		// The cells on both sides of a rule must state it.
		below := deck.RuleUnder(i)
		borders := border("L", none) + border("R", none) + border("T", above) + border("B", below)
		above = below

		var cells []markup
		for column, cell := range row {
			cells = append(cells, w.tableCell(cell, box.Table.Align[column], box.Size, borders))
		}
		rows = append(rows, expand(`<a:tr h="${height}">${cells}</a:tr>`, values{
			"height": emu(box.Table.Heights[i]),
			"cells":  cells,
		}))
	}
	w.addFrame("Table", "", box.Rect, "table", expand(`
		<a:tbl>
			<a:tblPr firstRow="1"/>
			<a:tblGrid>${columns}</a:tblGrid>
			${rows}
		</a:tbl>`, values{"columns": columns, "rows": rows}))
}

func (w *slideWriter) tableCell(text []deck.Run, align scene.Align, size float64, borders markup) markup {
	return expand(`
		<a:tc>
			<a:txBody>
				<a:bodyPr/>
				<a:lstStyle/>
				<a:p>
					<a:pPr algn="${align}"/>
					${runs}
					<a:endParaRPr lang="en-US" sz="${size}"/>
				</a:p>
			</a:txBody>
			<a:tcPr marL="${paddingX}" marR="${paddingX}" marT="${paddingY}" marB="${paddingY}">
				${borders}
				<a:noFill/>
			</a:tcPr>
		</a:tc>`, values{
		"align":    cellAlign[align],
		"runs":     w.runs(text, size, noInheritedSize),
		"size":     hundredths(size),
		"paddingX": emu(deck.CellPaddingX),
		"paddingY": emu(deck.CellPaddingY),
		"borders":  borders,
	})
}
