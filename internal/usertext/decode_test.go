package usertext

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestDecode(t *testing.T) {
	for how, saved := range map[string]string{
		"UTF-8":                         "é1\n",
		"UTF-8 with a mark and CRLF":    "\ufeffé1\r\n",
		"UTF-8 with two marks":          "\ufeff\ufeffé1\n",
		"Windows-1252 with CR":          "\xe91\r",
		"UTF-16 with a mark":            "\xff\xfe\xe9\x001\x00\n\x00",
		"UTF-16 with two marks":         "\xff\xfe\xff\xfe\xe9\x001\x00\n\x00",
		"big-endian UTF-16 with none":   "\x00\xe9\x001\x00\n",
		"line endings converted twice":  "é1\r\r\n",
		"with DOS's end-of-file marker": "é1\r\n\x1a",
	} {
		if got := Decode([]byte(saved)); got != "é1\n" {
			t.Errorf("%s: Decode(%q) = %q", how, saved, got)
		}
	}
}

// The names are made up.
var (
	westernNames = []string{
		"Ada", "Zoë", "José Peña", "Renée Côté", "Müller", "Søren Ørsted", "João", "Åsa Öberg",
		"Strauß", "Þóra", "Šimon Žák", "O’Neil", "Çaela", "Œuvre €5",
	}
	otherNames = []string{"Łukasz", "Nguyễn", "Çağla", "Иван", "李明", "Bo 🙂"}
)

// filesWithOneName are the kinds of file on which a guess at the encoding goes wrong.
var filesWithOneName = map[string]string{
	"one short line":            "%s,login1\n",
	"no final newline":          "login\n%s",
	"the name first":            "%s\nAda Quill\nBo Fox\n",
	"a short roster":            "name,login\nAda Quill,aq\n%s,x1\nBo Fox,bf\n",
	"the name after 100 KB":     strings.Repeat("Ann Lee,4021,alee\n", 6000) + "%s,4022,x1\n",
	"the name across byte 1024": strings.Repeat("x", 1021) + "%s\n",
	"a program":                 "// by %s\n__global__ void k(int *a) { a[threadIdx.x] = ~0; }\n",
	"text that quotes HTML":     "// <meta charset=koi8-r> %s\n",
}

func TestEveryEncodingOpensEveryKindOfFile(t *testing.T) {
	allNames := slices.Concat(westernNames, otherNames)
	for _, c := range []struct {
		label    string
		encoding encoding.Encoding
		names    []string
	}{
		{"UTF-8", unicode.UTF8, allNames},
		{"UTF-8 with a mark", unicode.UTF8BOM, allNames},
		{"UTF-16LE with a mark", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), allNames},
		{"UTF-16BE with a mark", unicode.UTF16(unicode.BigEndian, unicode.UseBOM), allNames},
		{"UTF-16LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), allNames},
		{"UTF-16BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), allNames},
		{"Windows-1252", charmap.Windows1252, westernNames},
	} {
		for kind, format := range filesWithOneName {
			for _, name := range c.names {
				text := fmt.Sprintf(format, name)
				saved, err := c.encoding.NewEncoder().Bytes([]byte(text))
				if err != nil {
					t.Fatal(err)
				}
				if Decode(saved) != text {
					t.Errorf("%s, %s: %q is misread", c.label, kind, name)
				}
			}
		}
	}
}

func TestAMarkDecidesTheEncoding(t *testing.T) {
	for saved, want := range map[string]string{
		"\xff\xfe\x4e\x67\x0e\x66": "李明", // there is no zero byte to go by
		"\xfe\xff\x67\x4e\x66\x0e": "李明",
		"\ufeffé \xff":             "é \xff", // one damaged byte does not spoil the rest
	} {
		if got := Decode([]byte(saved)); got != want {
			t.Errorf("Decode(%q) = %q, want %q", saved, got, want)
		}
	}
}

// Callers tell a binary file by its zero bytes, so those must survive.
func TestWhatIsNotTextIsNotTakenForUTF16(t *testing.T) {
	for _, saved := range []string{"", "\x00", "a stray \x00 byte"} {
		if got := Decode([]byte(saved)); got != saved {
			t.Errorf("Decode(%q) = %q", saved, got)
		}
	}
}
