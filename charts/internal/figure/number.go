package figure

import (
	"math"
	"strconv"
	"strings"
)

// Number writes v for a label: whole if it is, and never with noise digits.
func Number(v float64) string {
	showsNoFraction := v == math.Trunc(v) || math.Abs(v) >= 1000
	if showsNoFraction && math.Abs(v) < 1e15 {
		return Count(int(math.Round(v)))
	}
	if v < 0 {
		return "−" + Number(-v)
	}
	return strconv.FormatFloat(v, 'g', 4, 64)
}

// Count writes n, with commas from five digits on.
func Count(n int) string {
	digits, negative := strings.CutPrefix(strconv.Itoa(n), "-")
	if len(digits) > 4 {
		for i := len(digits) - 3; i > 0; i -= 3 {
			digits = digits[:i] + "," + digits[i:]
		}
	}
	if negative {
		return "−" + digits
	}
	return digits
}
