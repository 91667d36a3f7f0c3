package flow

import (
	"cmp"
	"slices"

	"github.com/warpbook/warpbook/charts/internal/deck"
)

// addTable sets a table, repeating its header on each slide that it runs on to.
func (s *setter) addTable(t deck.Table) {
	const (
		smallestSize = 11
		leastRows    = 4 // that are worth leaving at the foot of a slide
	)
	size := s.inStepWithProse(deck.TableSize)
	for size > smallestSize && sum(columnWidths(t, size, wordWidth)) > deck.BodyArea.W {
		size--
	}
	t.Widths = shareWidth(deck.BodyArea.W, columnWidths(t, size, wordWidth), columnWidths(t, size, deck.Width))
	t.Rows, t.Heights = fitRows(t, size)
	s.makeRoom(sum(t.Heights), sum(t.Heights[:min(leastRows, len(t.Rows))]))

	next := 1 // the first row under the header that is not yet placed
	for {
		part := &deck.Table{Align: t.Align, Widths: t.Widths}
		addRow := func(i int) {
			part.Rows = append(part.Rows, t.Rows[i])
			part.Heights = append(part.Heights, t.Heights[i])
		}
		addRow(0)
		for next < len(t.Rows) && sum(part.Heights)+t.Heights[next] <= s.free.H+roundingSlack {
			addRow(next)
			next++
		}
		s.place(deck.Box{Size: size, Table: part}, sum(t.Widths), sum(part.Heights))
		if next == len(t.Rows) {
			return
		}
		s.nextSlide()
	}
}

// fitRows returns the table's rows and their heights. It cuts a cell short where need
// be, so that the header and any one row always fit on a slide together.
func fitRows(t deck.Table, size float64) (rows [][][]deck.Run, heights []float64) {
	const tallestRow = 0.45 // as a share of a slide
	mostLines := int(deck.BodyArea.H * tallestRow / deck.Leading(size))
	for _, row := range t.Rows {
		cells := slices.Clone(row)
		tallest := 1
		for column, cell := range row {
			lines := deck.Wrap(cell, size, t.Widths[column]-2*deck.CellPaddingX)
			if len(lines) > mostLines {
				lines = append(lines[:mostLines-1], []deck.Run{{Text: "…"}})
				cells[column] = slices.Concat(lines...)
			}
			tallest = max(tallest, len(lines))
		}
		rows = append(rows, cells)
		heights = append(heights, float64(tallest)*deck.Leading(size)+2*deck.CellPaddingY)
	}
	return rows, heights
}

// wordWidth returns the width that a cell needs to break no word of a usual length.
func wordWidth(cell []deck.Run, size float64) float64 {
	const longestWord = 14 // font sizes
	return min(deck.WidestWord(cell, size), longestWord*size)
}

// columnWidths returns the width that each column needs, by a measure of its cells.
func columnWidths(t deck.Table, size float64, measure func(cell []deck.Run, size float64) float64) []float64 {
	widths := make([]float64, len(t.Align))
	for _, row := range t.Rows {
		for column, cell := range row {
			textWidth := max(measure(cell, size), size)
			widths[column] = max(widths[column], textWidth/deck.Slack+2*deck.CellPaddingX+1)
		}
	}
	return widths
}

// shareWidth gives each column its least width, and then shares the rest of total.
// The columns that want least more are served first, so what they leave goes to the others.
func shareWidth(total float64, least, wanted []float64) []float64 {
	const mostAir = 16 // that a column gets beyond what it wants
	columns := len(least)
	spare := total - sum(least)
	if spare < 0 {
		return slices.Repeat([]float64{total / float64(columns)}, columns)
	}
	shortfall := func(column int) float64 { return wanted[column] - least[column] }
	order := make([]int, columns)
	for column := range order {
		order[column] = column
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(shortfall(a), shortfall(b)) })

	widths := slices.Clone(least)
	air := min(max(total-sum(wanted), 0)/float64(columns), mostAir)
	for served, column := range order {
		fairShare := spare / float64(columns-served)
		more := max(0, min(shortfall(column)+air, fairShare))
		widths[column] += more
		spare -= more
	}
	return widths
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}
