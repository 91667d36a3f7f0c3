package flow

import (
	"cmp"
	"slices"

	"github.com/warpbook/warpbook/charts/internal/deck"
)

// table sets a table, repeating its header on each slide that it runs on to.
func (s *setter) table(t deck.Table) {
	const smallest, tallestRow = 11, 0.45 // as a share of a slide
	size := deck.TableSize - (deck.BodySize-s.size)/2
	for size > smallest && sum(columnWidths(t, size, true)) > deck.BodyArea.W {
		size--
	}
	t.Widths = share(columnWidths(t, size, true), columnWidths(t, size, false), deck.BodyArea.W)
	rows, mostLines := make([][][]deck.Run, len(t.Rows)), int((deck.BodyArea.H*tallestRow)/deck.Leading(size))
	for i, row := range t.Rows {
		tallest := 1
		for j, cell := range row {
			lines := deck.Wrap(cell, size, t.Widths[j]-2*deck.CellPaddingX)
			if len(lines) > mostLines {
				lines = append(lines[:mostLines-1], []deck.Run{{Text: "…"}})
				cell = slices.Concat(lines...)
			}
			rows[i], tallest = append(rows[i], cell), max(tallest, len(lines))
		}
		t.Heights = append(t.Heights, float64(tallest)*deck.Leading(size)+2*deck.CellPaddingY)
	}
	s.makeRoom(sum(t.Heights), sum(t.Heights[:min(4, len(rows))]))
	for next := 1; ; s.turn() {
		part := &deck.Table{Align: t.Align, Widths: t.Widths, Rows: [][][]deck.Run{rows[0]}, Heights: []float64{t.Heights[0]}}
		for ; next < len(rows) && sum(part.Heights)+t.Heights[next] <= s.free.H+1e-9; next++ {
			part.Rows, part.Heights = append(part.Rows, rows[next]), append(part.Heights, t.Heights[next])
		}
		if s.place(deck.Box{Size: size, Table: part}, sum(t.Widths), sum(part.Heights)); next == len(rows) {
			return
		}
	}
}

// columnWidths returns what each column needs to break no line or, if narrow,
// to break no word.
func columnWidths(t deck.Table, size float64, narrow bool) []float64 {
	const longestWord = 14 // font sizes
	widths := make([]float64, len(t.Align))
	for _, row := range t.Rows {
		for j, cell := range row {
			width := deck.Width(cell, size)
			if narrow {
				width = min(deck.WidestWord(cell, size), longestWord*size)
			}
			widths[j] = max(widths[j], max(width, size)/deck.Slack+2*deck.CellPaddingX+1)
		}
	}
	return widths
}

// share gives each column its least width, then the rest of total to those that
// want more, the modest first.
func share(least, wanted []float64, total float64) []float64 {
	spare, order := total-sum(least), make([]int, len(least))
	widths := slices.Clone(least)
	for j := range widths {
		order[j] = j
		if spare < 0 {
			widths[j] = total / float64(len(widths))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(wanted[a]-least[a], wanted[b]-least[b]) })
	air := min(max(total-sum(wanted), 0)/float64(len(order)), 16)
	for i, j := range order {
		more := max(0, min(wanted[j]-least[j]+air, spare/float64(len(order)-i)))
		widths[j], spare = widths[j]+more, spare-more
	}
	return widths
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}
