package format

import "strings"

const (
	maxWidth    = 1 << 16 // also of a precision, so that a format cannot ask for all of memory
	noPrecision = -1
)

// spec is one conversion, such as %-8.3f.
type spec struct {
	text      string // all of it, from the %
	flags     string
	width     int
	precision int  // or noPrecision
	bits      int  // of an integer argument, as the length says
	verb      byte // the last letter, or 0 if the format ends before it
}

func (s spec) has(flag byte) bool { return strings.IndexByte(s.flags, flag) >= 0 }

// parseSpec reads the conversion at the start of text.
//
//	conversion = "%" flag* number? ("." number?)? length* verb
func parseSpec(text string, args *Args) spec {
	s := spec{precision: noPrecision, bits: 32}
	rest := strings.TrimLeft(text[1:], "-+ #0'")
	s.flags = text[1 : len(text)-len(rest)]

	s.width, rest = parseNumber(rest, args)
	if s.width < 0 {
		s.width = -s.width
		s.flags += "-"
	}
	if afterPoint, found := strings.CutPrefix(rest, "."); found {
		s.precision, rest = parseNumber(afterPoint, args)
		s.precision = max(s.precision, noPrecision)
	}
	for rest != "" && strings.IndexByte("hlLzjtq", rest[0]) >= 0 {
		if rest[0] == 'h' {
			s.bits = max(s.bits/2, 8)
		} else {
			s.bits = 64
		}
		rest = rest[1:]
	}
	if rest != "" {
		s.verb = rest[0]
		rest = rest[1:]
	}
	s.text = text[:len(text)-len(rest)]
	return s
}

// parseNumber reads a width or a precision, which is 0 if there is none. A * takes it from the next argument.
//
//	number = "*" | digit+
func parseNumber(text string, args *Args) (n int, rest string) {
	if afterStar, found := strings.CutPrefix(text, "*"); found {
		n = int(int32(args.takeInteger("*")))
		return max(min(n, maxWidth), -maxWidth), afterStar
	}
	for text != "" && '0' <= text[0] && text[0] <= '9' {
		n = min(n*10+int(text[0]-'0'), maxWidth)
		text = text[1:]
	}
	return n, text
}
