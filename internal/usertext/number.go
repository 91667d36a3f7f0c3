package usertext

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// maxExactFloat is the largest number up to which a float64 holds every integer.
const maxExactFloat = 1 << 53

var (
	// numberAndUnit captures the digits, with their separators and exponent, and then the unit.
	numberAndUnit = regexp.MustCompile(`(?i)^([+-]?\d(?:[\d.,' _]*\d)?(?:e\+?\d+)?) ?(k|kb|kib|m|mb|mib|b|bytes?)?$`)
	// groupedByThousands matches 1,024,000 and its like in other countries.
	groupedByThousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[' _]\d{3})+)$`)
	// zeroDecimals matches the end of 256.0 or 256,00. Three zeros could be a thousand, so they stay.
	zeroDecimals = regexp.MustCompile(`[.,](?:0{1,2}|0{4,})$`)

	plainTypography  = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'", "−", "-")
	removeSeparators = strings.NewReplacer(",", "", ".", "", "'", "", " ", "", "_", "")
)

// WholeNumber reads a whole number as people and spreadsheets write one: 1024,
// 1,024, 1 024, 1024.0, 1e6, or 48K for 48 × 1024. It is always decimal.
func WholeNumber(text string) (int, error) {
	typed := strings.TrimSpace(plainTypography.Replace(text))
	typed = strings.TrimPrefix(typed, "'") // how a spreadsheet marks a number that it keeps as text
	match := numberAndUnit.FindStringSubmatch(typed)
	if match == nil {
		return 0, notWholeError(text)
	}
	digits := zeroDecimals.ReplaceAllString(match[1], "")
	unit := match[2]

	if groupedByThousands.MatchString(digits) {
		if couldBeDecimal(digits, unit) {
			return 0, fmt.Errorf("%q could be a decimal or have a thousands separator; "+
				"write it with digits alone", text)
		}
		digits = removeSeparators.Replace(digits)
	}

	scale := scaleOf(unit)
	n, err := strconv.Atoi(digits)
	if err == nil && math.MinInt/scale <= n && n <= math.MaxInt/scale {
		return n * scale, nil
	}

	// What is left has a fraction or an exponent, as 1.5K and 1e6 do, or is too large.
	value, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	value *= float64(scale)
	if errors.Is(err, strconv.ErrRange) || math.Abs(value) > maxExactFloat {
		return 0, fmt.Errorf("%.40q is too large; the most is %d", text, math.MaxInt)
	}
	if err != nil || value != math.Trunc(value) {
		return 0, notWholeError(text)
	}
	return int(value), nil
}

// couldBeDecimal reports whether digits that look grouped by thousands would also
// make a whole number if their point were a decimal one, as in 32.000 or 1.125K.
func couldBeDecimal(digits, unit string) bool {
	if len(digits) > len("999.999") {
		return false
	}
	isScaledFraction := strings.Contains(digits, ".") && unit != ""
	return strings.HasSuffix(digits, ".000") || isScaledFraction
}

func scaleOf(unit string) int {
	unit = strings.ToLower(unit)
	switch {
	case strings.HasPrefix(unit, "k"):
		return 1 << 10
	case strings.HasPrefix(unit, "m"):
		return 1 << 20
	default:
		return 1
	}
}

func notWholeError(text string) error {
	return fmt.Errorf("%.40q is not a whole number", text)
}
