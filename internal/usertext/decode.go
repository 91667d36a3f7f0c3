// Package usertext reads text, numbers and tables as people really save them:
// with a byte-order mark, as UTF-16 or Windows-1252, and with any line ending or
// separator.
package usertext

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark = "\ufeff"
	dosEndOfFile  = "\x1a"
)

var lineEndings = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns data as UTF-8 with "\n" line endings and no byte-order mark.
func Decode(data []byte) string {
	// There is no error to handle, since these decoders replace what they cannot read.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unmarkedEncoding(data).NewDecoder()), data)

	text := strings.TrimLeft(string(decoded), byteOrderMark) // some programs add a second mark
	text = strings.TrimSuffix(text, dosEndOfFile)
	if strings.Contains(text, "\r") {
		text = lineEndings.Replace(text)
	}
	return text
}

// unmarkedEncoding returns the encoding of text that has no byte-order mark.
//
// This is a fixed rule, and it should not grow into a detector. The libraries that
// detect a character set go by the start of a file or by statistics, so they
// misread UTF-8 whose first accent comes late, and short lists of names.
func unmarkedEncoding(data []byte) encoding.Encoding {
	switch {
	case mostlyZeros(data, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case mostlyZeros(data, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return encoding.Nop
	default:
		return charmap.Windows1252
	}
}

// mostlyZeros reports whether, near the start of data, most pairs of bytes have a
// zero at offset 0 or 1. UTF-16 writes each ASCII character as such a pair.
func mostlyZeros(data []byte, offset int) bool {
	start := data[:min(len(data), 512)]
	zeros := 0
	for i := offset; i < len(start); i += 2 {
		if start[i] == 0 {
			zeros++
		}
	}
	pairs := len(start) / 2
	return pairs > 0 && zeros > pairs/2
}
