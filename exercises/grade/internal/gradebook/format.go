package gradebook

import (
	"bytes"
	"encoding/csv"
	"math"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/internal/usertext"
)

// Points prints a score to at most two decimals.
func Points(score float64) string {
	return strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64)
}

// parsePoints reads a number with a decimal point or comma. Anything else gives 0.
func parsePoints(text string) float64 {
	text = strings.Replace(strings.TrimSpace(text), ",", ".", 1)
	points, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(points) || math.IsInf(points, 0) {
		return 0
	}
	return points
}

// CSV writes rows so that Excel opens them as UTF-8, and runs no cell as a formula.
func CSV(rows [][]string, separator rune) []byte {
	const byteOrderMark = "\ufeff"
	out := bytes.NewBufferString(byteOrderMark)
	writer := csv.NewWriter(out)
	writer.Comma = separator
	writer.UseCRLF = true
	for _, row := range rows {
		inert := make([]string, len(row))
		for i, cell := range row {
			inert[i] = usertext.Inert(cell)
		}
		_ = writer.Write(inert) // a buffer cannot fail
	}
	writer.Flush()
	return out.Bytes()
}
