// Package format is printf, as glibc has it.
package format

import (
	"math"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

const maxWidth = 1 << 16

// MismatchAdvice follows the report of a mismatch.
const MismatchAdvice = "A real program prints garbage there.\nUse `%d` for an int, `%f` for a float or double, and `%s` for text, each with its own argument."

// Args are the values after the format.
type Args struct {
	Values []uint64
	Kinds  []ir.Kind
	// Text reads a string of at most limit bytes, or any length if that is negative.
	Text func(address uint64, limit int) string
	// Mismatch, if it is not empty afterwards, is a conversion that had no argument
	// of its kind. A real program prints garbage there.
	Mismatch string
}

func (a *Args) take(isFloat bool, spelt string) uint64 {
	if len(a.Values) == 0 {
		a.Mismatch = spelt
		return 0
	}
	value, kind := a.Values[0], a.Kinds[0]
	if a.Values, a.Kinds = a.Values[1:], a.Kinds[1:]; kind.IsFloat() != isFloat {
		a.Mismatch = spelt
		return 0
	}
	if kind == ir.Int {
		return uint64(uint32(value)) // all that %ld finds of it
	}
	return value
}

// spec is one conversion, such as %-8.3f.
type spec struct {
	flags            string
	width, precision int // the precision is -1 if not given
	bits             int
	verb             byte
}

func (s spec) has(flag byte) bool { return strings.IndexByte(s.flags, flag) >= 0 }

// Append adds the formatted text to out.
func Append(out []byte, format string, args *Args) []byte {
	for {
		plain, rest, found := strings.Cut(format, "%")
		if out = append(out, plain...); !found {
			return out
		}
		var s spec
		s, format = parse(rest, args)
		out = s.convert(out, "%"+rest[:len(rest)-len(format)], args)
	}
}

func parse(text string, args *Args) (s spec, rest string) {
	rest = strings.TrimLeft(text, "-+ #0'")
	s = spec{flags: text[:len(text)-len(rest)], precision: -1, bits: 32}
	number := func() (n int) {
		if strings.HasPrefix(rest, "*") {
			rest = rest[1:]
			return max(min(int(int32(args.take(false, "*"))), maxWidth), -maxWidth)
		}
		for ; rest != "" && '0' <= rest[0] && rest[0] <= '9'; rest = rest[1:] {
			n = min(n*10+int(rest[0]-'0'), maxWidth)
		}
		return n
	}
	if s.width = number(); s.width < 0 {
		s.width, s.flags = -s.width, s.flags+"-"
	}
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		s.precision = max(number(), -1)
	}
	for ; rest != "" && strings.IndexByte("hlLzjtq", rest[0]) >= 0; rest = rest[1:] {
		if rest[0] == 'h' {
			s.bits = max(s.bits/2, 8)
		} else {
			s.bits = 64
		}
	}
	if rest != "" {
		s.verb, rest = rest[0], rest[1:]
	}
	return s, rest
}

func (s spec) convert(out []byte, spelt string, args *Args) []byte {
	switch s.verb {
	case '%':
		return append(out, '%')
	case 'c':
		return s.pad(out, "", string([]byte{byte(args.take(false, spelt))}), false)
	case 's':
		if address := args.take(false, spelt); address != 0 {
			return s.pad(out, "", args.Text(address, s.precision), false)
		}
		return s.pad(out, "", "(null)", false)
	case 'p':
		if address := args.take(false, spelt); address != 0 {
			return s.pad(out, "0x", strconv.FormatUint(address, 16), false)
		}
		return s.pad(out, "", "(nil)", false)
	case 'd', 'i', 'u', 'o', 'x', 'X', 'b':
		return s.integer(out, args.take(false, spelt))
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		return s.float(out, math.Float64frombits(args.take(true, spelt)))
	}
	return append(out, spelt...)
}

func (s spec) pad(out []byte, prefix, body string, zeros bool) []byte {
	switch spare := max(s.width-len(prefix)-len(body), 0); {
	case s.has('-'):
		body += strings.Repeat(" ", spare)
	case zeros && s.has('0'):
		prefix += strings.Repeat("0", spare)
	default:
		prefix = strings.Repeat(" ", spare) + prefix
	}
	return append(append(out, prefix...), body...)
}

func (s spec) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case s.has('+'):
		return "+"
	case s.has(' '):
		return " "
	}
	return ""
}

func (s spec) integer(out []byte, value uint64) []byte {
	prefix, base, spare := "", 10, 64-s.bits
	signed := int64(value<<spare) >> spare
	switch value = value << spare >> spare; s.verb {
	case 'd', 'i':
		if prefix, value = s.sign(signed < 0), uint64(signed); signed < 0 {
			value = -value
		}
	case 'o':
		base = 8
	case 'b':
		base = 2
	case 'x', 'X':
		if base = 16; s.has('#') && value != 0 {
			prefix = "0" + string(s.verb)
		}
	}
	digits := strconv.FormatUint(value, base)
	if value == 0 && s.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(s.precision-len(digits), 0)) + digits
	if base == 8 && s.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	if s.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return s.pad(out, prefix, digits, s.precision < 0)
}

func (s spec) float(out []byte, value float64) []byte {
	body := "nan"
	if math.IsInf(value, 0) {
		body = "inf"
	} else if !math.IsNaN(value) {
		body = s.digits(math.Abs(value))
	}
	finite := body[0] <= '9'
	if s.verb < 'a' {
		body = strings.ToUpper(body)
	}
	return s.pad(out, s.sign(math.Signbit(value)), body, finite)
}

func (s spec) digits(value float64) string {
	verb, places := s.verb|0x20, s.precision
	if verb == 'a' {
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'x', places, 64), "p")
		if exponent[1] == '0' {
			exponent = exponent[:1] + exponent[2:]
		}
		return mantissa + "p" + exponent
	}
	if places < 0 {
		places = 6
	}
	trim := verb == 'g' && !s.has('#')
	if verb == 'g' {
		verb, places = 'e', max(places, 1)-1
		_, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', places, 64), "e")
		if power, _ := strconv.Atoi(exponent); power >= -4 && power <= places {
			verb, places = 'f', places-power
		}
	}
	text := strconv.FormatFloat(value, verb, places, 64)
	mantissa, _, _ := strings.Cut(text, "e")
	exponent := text[len(mantissa):]
	if trim && places > 0 {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	} else if s.has('#') && places == 0 {
		mantissa += "."
	}
	return mantissa + exponent
}
