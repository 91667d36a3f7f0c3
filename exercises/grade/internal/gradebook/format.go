package gradebook

import (
	"encoding/csv"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/internal/usertext"
)

// Points prints a score to at most two decimals.
func Points(score float64) string {
	return strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64)
}

// points captures the whole part of a number, with any separators of thousands, and its decimals.
var points = regexp.MustCompile(`^(\d+|\d{1,3}(?:[., '\pZ]\d{3})+)(?:[.,](\d+))?$`)

// parsePoints reads a number with a decimal point or comma. A lone point or comma
// is always the decimal one, since an LMS groups thousands only before decimals.
func parsePoints(text string) (value float64, ok bool) {
	match := points.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	value, err := strconv.ParseFloat(usertext.Key(match[1])+"."+match[2]+"0", 64)
	return value, err == nil
}

// CSV writes rows so that Excel opens them as UTF-8, and runs no cell as a formula.
func CSV(rows [][]string) []byte { return CSVWith(',', rows) }

// CSVWith is [CSV] with any separator.
func CSVWith(separator rune, rows [][]string) []byte {
	const byteOrderMark = "\ufeff"
	inert := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			inert[i] = append(inert[i], usertext.Inert(cell))
		}
	}
	return []byte(byteOrderMark + joinRows(inert, separator, true))
}

func joinRows(rows [][]string, separator rune, useCRLF bool) string {
	var out strings.Builder
	writer := csv.NewWriter(&out)
	writer.Comma = separator
	writer.UseCRLF = useCRLF
	_ = writer.WriteAll(rows) // a builder cannot fail
	return out.String()
}
