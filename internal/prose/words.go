package prose

import (
	"fmt"
	"math"
	"strings"
	"unicode"
)

// Count returns "1 warp" or "3 warps".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if strings.HasSuffix(noun, "s") || strings.HasSuffix(noun, "ch") {
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Agree returns the wording that goes with a count of n.
func Agree[N int | int64](n N, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Join returns "a", "a and b" or "a, b and c", with the given last word.
func Join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + last + " " + items[len(items)-1]
}

// JoinSome is [Join] with "and" for at most so many items. It counts the rest, as in "a, b and 3 more".
func JoinSome(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprint(len(items)-most, " more"))
	}
	return Join(items, "and")
}

// Percent prints a share of 0 to 1. Only none and all print as 0% and 100%.
func Percent(share float64) string {
	rounded := math.Round(share * 100)
	switch {
	case share > 0 && rounded == 0:
		return "under 1%"
	case share < 1 && rounded == 100:
		return "over 99%"
	case math.Mod(share*100, 1) == 0.5:
		return fmt.Sprintf("%.1f%%", share*100)
	default:
		return fmt.Sprintf("%.0f%%", rounded)
	}
}

// Bytes returns "100 bytes" or, for a round size, "49152 bytes (48 KiB)".
func Bytes(n int) string {
	switch {
	case n >= 1<<20 && n%(1<<20) == 0:
		return fmt.Sprintf("%d bytes (%d MiB)", n, n>>20)
	case n >= 1024 && n%1024 == 0:
		return fmt.Sprintf("%d bytes (%d KiB)", n, n>>10)
	}
	return Count(n, "byte")
}

// Capital starts s with a capital letter.
func Capital(s string) string {
	if s == "" || s[0] < 'a' || s[0] > 'z' {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

// Row prints each value as a table's cell.
func Row(values ...any) []string {
	row := make([]string, len(values))
	for i, v := range values {
		row[i] = fmt.Sprint(v)
	}
	return row
}

// Clip shortens a user's text to at most limit characters.
func Clip(s string, limit int) string {
	count := 0
	for i := range s {
		if count >= limit {
			return s[:i] + "…"
		}
		count++
	}
	return s
}

// CodeSpan returns text between backticks. Any of its own, which would end the span, become quotes.
func CodeSpan(text string) string { return "`" + strings.ReplaceAll(text, "`", "'") + "`" }

// SourceLine makes a line of a user's program fit to quote: it drops the indentation, cuts a long line
// short, and turns what a terminal would obey, such as an escape, into a space.
func SourceLine(line string) string {
	const limit = 200
	inert := func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}
	return strings.TrimSpace(strings.Map(inert, Clip(strings.TrimSpace(line), limit)))
}

// Numbers prints each number.
func Numbers(numbers []int) []string {
	printed := make([]string, len(numbers))
	for i, n := range numbers {
		printed[i] = fmt.Sprint(n)
	}
	return printed
}

// Span returns "3" or "3–7".
func Span(from, to int) string {
	if from == to {
		return fmt.Sprint(from)
	}
	return fmt.Sprintf("%d–%d", from, to)
}
