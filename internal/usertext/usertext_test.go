package usertext

import "testing"

func TestDecode(t *testing.T) {
	for _, saved := range []string{"é1\n", "\ufeffé1\r\n", "\xe91\r", "\xff\xfe\xe9\x001\x00\n\x00", "\x00\xe9\x001\x00\n"} {
		if got := Decode([]byte(saved)); got != "é1\n" {
			t.Errorf("Decode(%q) = %q", saved, got)
		}
	}
}

func TestWholeNumber(t *testing.T) {
	for text, want := range map[string]int{
		"040": 40, " 1,024 ": 1024, "49.152": 49152, "1\u00a0024": 1024, "256.0": 256, "256,00": 256, "1,024.00": 1024, "48K": 49152,
		"1.5 KiB": 1536, "1e6": 1000000, "2.56E+02": 256, "-3": -3, "9223372036854775807": 1<<63 - 1,
	} {
		if got, err := WholeNumber(text); got != want || err != nil {
			t.Errorf("WholeNumber(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "2.5", "32.000", "0x10", "1,2,3", "9223372036854775808", "9223372036854775807K", "NaN"} {
		if got, err := WholeNumber(text); err == nil {
			t.Errorf("WholeNumber(%q) = %d, want an error", text, got)
		}
	}
}
