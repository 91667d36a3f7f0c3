// Package usertext reads text and tables as people really save them: with a
// byte-order mark, as UTF-16 or Windows-1252, with any line ending or separator.
package usertext

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/warpbook/warpbook/internal/oserror"
)

var lineEndings = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns data as UTF-8 with "\n" line endings and no byte-order mark.
func Decode(data []byte) string {
	if enc := encodingOf(data); enc != nil {
		if decoded, err := enc.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	text := strings.TrimLeft(string(data), "\ufeff")
	text = strings.TrimSuffix(text, "\x1a") // the end-of-file mark of DOS
	if strings.Contains(text, "\r") {
		text = lineEndings.Replace(text)
	}
	return text
}

// encodingOf returns nil for UTF-8.
func encodingOf(data []byte) encoding.Encoding {
	var zeros [2]int
	head := data[:min(len(data), 512)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), zeros[1] > len(head)/4:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[0] > len(head)/4 && len(head) > 1:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(data) && !bytes.HasPrefix(data, []byte("\ufeff")):
		return charmap.Windows1252
	}
	return nil
}

// ReadFile reads and decodes a file of at most limit bytes.
func ReadFile(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	return Decode(data), err
}

// ReadBytes reads a file of at most limit bytes, with errors fit for a user.
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, readError(path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, readError(path, err)
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is over the limit of %g MiB; check that it is the right file", path, float64(limit)/(1<<20))
	}
	return data, nil
}

func readError(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w", path, oserror.Cause(err))
}
