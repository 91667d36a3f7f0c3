package judge

// A program's output is compared with the solution's a token at a time. A token is a number, or else any one character
// but a space. So spacing makes no difference, except that it keeps two numbers apart, and nor does the way in which a
// number is written.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/internal/prose"
)

var leadingNumber = lazy.Pattern(`^(?:[-+][ \t]*)?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?`)

// An outputReader goes through an output's tokens.
type outputReader struct {
	text       string
	start, end int // of the current token, which is empty at the end of the text
	isNumber   bool
}

func (r *outputReader) token() string { return r.text[r.start:r.end] }

func (r *outputReader) next() {
	rest := strings.TrimLeftFunc(r.text[r.end:], unicode.IsSpace)
	r.start = len(r.text) - len(rest)
	_, length := utf8.DecodeRuneInString(rest)
	number := ""
	if strings.ContainsAny(rest[:length], "+-.0123456789") {
		number = leadingNumber().FindString(rest)
	}
	r.isNumber = number != ""
	r.end = r.start + max(length, len(number))
}

// quote returns the part of the current line that is around the token.
func (r *outputReader) quote() string {
	const before, after = 40, 30
	lineStart := strings.LastIndexByte(r.text[:r.start], '\n') + 1
	lineEnd := r.end + strings.IndexByte(r.text[r.end:]+"\n", '\n')
	from, to := max(lineStart, r.start-before), min(lineEnd, r.start+after)
	quoted := strings.ToValidUTF8(r.text[from:to], "")
	if from > lineStart {
		quoted = "…" + quoted
	}
	if to < lineEnd {
		quoted += "…"
	}
	return prose.CodeSpan(prose.SourceLine(quoted))
}

func (r *outputReader) line() int { return strings.Count(r.text[:r.start], "\n") + 1 }

// An ExpectedOutput is what the solution printed on one case.
type ExpectedOutput struct {
	Text string `json:"text"`
	// Incidentals lists the tokens that are times or lines of the source, in order. Any number will do for those.
	Incidentals []int `json:"incidentals,omitempty"`
}

// Difference says where an output first differs, or returns "" if it matches.
func (e ExpectedOutput) Difference(output string, tolerance float64) string {
	if output == e.Text {
		return ""
	}
	got, want := &outputReader{text: output}, &outputReader{text: e.Text}
	for place := 0; ; place++ {
		got.next()
		want.next()
		_, isIncidental := slices.BinarySearch(e.Incidentals, place)
		areNumbers := got.isNumber && want.isNumber
		switch {
		case got.token() == "" && want.token() == "":
			return ""
		case got.token() == want.token():
		case areNumbers && (isIncidental || numbersMatch(got.token(), want.token(), tolerance)):
		default:
			return describeMismatchOf(got, want)
		}
	}
}

func numbersMatch(got, want string, tolerance float64) bool {
	got, want = strings.Join(strings.Fields(got), ""), strings.Join(strings.Fields(want), "")
	const longestExact = 15 // digits that a float64 holds
	if tolerance == 0 && len(want) > longestExact && !strings.ContainsAny(want, ".eE") {
		return got == want
	}
	x, errX := strconv.ParseFloat(got, 64)
	y, errY := strconv.ParseFloat(want, 64)
	return errX == nil && errY == nil && isWithin(tolerance, x, y)
}

// isWithin reports whether got is within a tolerance of want, absolutely or relatively.
func isWithin(tolerance, got, want float64) bool {
	const roundingError = 1e-9 // so that 0.31 is within 0.01 of 0.3
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))*(1+roundingError)
}

func describeMismatchOf(got, want *outputReader) string {
	const longestNumber = 40
	switch {
	case strings.TrimSpace(got.text) == "":
		return fmt.Sprintf("The program printed nothing, and its output should begin %s.", want.quote())
	case got.token() == "":
		return fmt.Sprintf("The output ends too soon: line %d of it should have %s.", want.line(), want.quote())
	case want.token() == "":
		return fmt.Sprintf("The output should have ended before %s, on its line %d. "+
			"What is printed to `stderr` is not compared.", got.quote(), got.line())
	case got.isNumber && want.isNumber:
		return fmt.Sprintf("Line %d of the output has %s where it should have %s. It reads %s, and should read %s.",
			got.line(), prose.Clip(got.token(), longestNumber), prose.Clip(want.token(), longestNumber),
			got.quote(), want.quote())
	}
	return fmt.Sprintf("Line %d of the output reads %s, and should read %s.", got.line(), got.quote(), want.quote())
}

// FindIncidentals takes what the solution printed with its clock and its lines changed. It reports false if more than
// numbers differ.
func (e *ExpectedOutput) FindIncidentals(again string) bool {
	usual, other := &outputReader{text: e.Text}, &outputReader{text: again}
	for place := 0; ; place++ {
		usual.next()
		other.next()
		switch {
		case usual.token() == "" && other.token() == "":
			return true
		case usual.token() == other.token():
		case usual.isNumber && other.isNumber:
			e.Incidentals = append(e.Incidentals, place)
		default:
			return false
		}
	}
}

// HasLongFraction reports whether a number that is compared has a fraction and so many digits that rounding shows.
func (e ExpectedOutput) HasLongFraction() bool {
	const digits = 5
	r := &outputReader{text: e.Text}
	for place := 0; ; place++ {
		r.next()
		if r.token() == "" {
			return false
		}
		mantissa, _, _ := strings.Cut(strings.ToLower(r.token()), "e")
		whole, fraction, _ := strings.Cut(mantissa, ".")
		fraction = strings.TrimRight(fraction, "0")
		_, isIncidental := slices.BinarySearch(e.Incidentals, place)
		if !isIncidental && fraction != "" && len(strings.TrimLeft(whole+fraction, "+-0")) >= digits {
			return true
		}
	}
}
