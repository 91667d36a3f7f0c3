package usertext

import (
	"math"
	"testing"
)

func TestWholeNumber(t *testing.T) {
	for text, want := range map[string]int{
		"040":                 40,
		" 1,024 ":             1024,
		"49.152":              49152,
		"1\u00a0024":          1024,
		"256.0":               256,
		"256,00":              256,
		"1,024.00":            1024,
		"48K":                 49152,
		"1.5 KiB":             1536,
		"1e6":                 1000000,
		"2.56E+02":            256,
		"-3":                  -3,
		"9223372036854775807": math.MaxInt64,
	} {
		if got, err := WholeNumber(text); got != want || err != nil {
			t.Errorf("WholeNumber(%q) = %d, %v; want %d", text, got, err, want)
		}
	}

	refused := []string{"", "2.5", "32.000", "0x10", "1,2,3", "9223372036854775808", "9223372036854775807K", "NaN"}
	for _, text := range refused {
		if got, err := WholeNumber(text); err == nil {
			t.Errorf("WholeNumber(%q) = %d, want an error", text, got)
		}
	}
}
