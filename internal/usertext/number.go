package usertext

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	numberPattern  = regexp.MustCompile(`(?i)^([+-]?\d(?:[\d.,' _]*\d)?(?:e\+?\d+)?) ?(k|kb|kib|m|mb|mib|b|bytes?)?$`)
	groupedPattern = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[' _]\d{3})+)$`)
	zeroDecimals   = regexp.MustCompile(`[.,](?:0{1,2}|0{4,})$`)
	oddSpaces      = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'", "−", "-")
)

// WholeNumber reads a whole number as people and spreadsheets write one: 1024,
// 1,024, 1 024, 1024.0, 1e6, or 48K for 48 × 1024. It is always decimal.
func WholeNumber(text string) (int, error) {
	typed := strings.TrimSpace(oddSpaces.Replace(text))
	match := numberPattern.FindStringSubmatch(strings.TrimPrefix(typed, "'"))
	if match == nil {
		return 0, fmt.Errorf("%.40q is not a whole number", text)
	}
	digits := zeroDecimals.ReplaceAllString(match[1], "")
	if groupedPattern.MatchString(digits) {
		if len(digits) <= 7 && (strings.HasSuffix(digits, ".000") || strings.Contains(digits, ".") && match[2] != "") {
			return 0, fmt.Errorf("%q could be a decimal or have a thousands separator; write it with digits alone", text)
		}
		digits = strings.NewReplacer(",", "", ".", "", "'", "", " ", "", "_", "").Replace(digits)
	}
	scale := 1
	if unit := strings.ToLower(match[2]); strings.HasPrefix(unit, "k") {
		scale = 1 << 10
	} else if strings.HasPrefix(unit, "m") {
		scale = 1 << 20
	}
	n, err := strconv.Atoi(digits)
	if err == nil && n <= math.MaxInt/scale && n >= math.MinInt/scale {
		return n * scale, nil
	}
	f, floatErr := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	switch f *= float64(scale); {
	case errors.Is(floatErr, strconv.ErrRange) || math.Abs(f) > 1<<53:
		return 0, fmt.Errorf("%.40q is too large; the most is %d", text, math.MaxInt)
	case floatErr != nil || f != math.Trunc(f):
		return 0, fmt.Errorf("%.40q is not a whole number", text)
	}
	return int(f), nil
}
