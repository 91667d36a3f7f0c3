package token

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Longest first. ">>" is absent: the parser joins two ">", which may also close
// two templates or a launch.
var punctuators = strings.Fields("<<< <<= >>= ... -> ++ -- << <= >= == != && || += -= *= /= %= &= |= ^= :: ##")

// Scan returns the tokens of a file, the last of which is an End.
func Scan(file *File) []Token {
	text := file.Text
	tokens := make([]Token, 0, len(text)/4+1)
	next := Token{Pos: Pos{File: file, Line: 1}, StartsLine: true}
	for at := 0; at < len(text); {
		next.Offset = int32(at)
		rest := text[at:]
		size := blank(rest, next.Pos)
		if size > 0 {
			next.AfterSpace, next.StartsLine = true, next.StartsLine || rest[0] == '\n'
		} else {
			next.Kind, size = measure(rest)
			next.Text = rest[:size]
			tokens = append(tokens, next)
			next.AfterSpace, next.StartsLine = false, false
		}
		next.Line += int32(strings.Count(rest[:size], "\n"))
		at += size
	}
	end := Token{Pos: Pos{File: file, Line: 1}, StartsLine: true}
	if n := len(tokens); n > 0 {
		end.Pos = tokens[n-1].Pos
	}
	return append(tokens, end)
}

// blank returns the length of the space, comment or line splice that starts s.
func blank(s string, at Pos) int {
	switch {
	case strings.HasPrefix(s, "//"):
		for i := range len(s) {
			if s[i] == '\n' && s[i-1] != '\\' {
				return i
			}
		}
		return len(s)
	case strings.HasPrefix(s, "/*"):
		end := strings.Index(s[2:], "*/")
		if end < 0 {
			Fail(at, "this comment is never closed with `*/`")
		}
		return end + 4
	case s[0] == '\\':
		if rest := strings.TrimLeft(s[1:], " \t\r"); strings.HasPrefix(rest, "\n") {
			return len(s) - len(rest) + 1
		}
	}
	// Text pasted from a web page brings no-break and zero-width spaces.
	if r, size := utf8.DecodeRuneInString(s); unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' {
		return size
	}
	return 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func wordLength(s string) int {
	for i, r := range s {
		if r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return i
		}
	}
	return len(s)
}

func measure(s string) (kind Kind, size int) {
	switch c := s[0]; {
	case isDigit(c) || c == '.' && len(s) > 1 && isDigit(s[1]):
		return Number, numberLength(s)
	case c == '"' || c == '\'':
		return quoted(s)
	case strings.HasPrefix(s, `R"(`):
		if end := strings.Index(s, `)"`); end > 0 {
			return String, end + 2
		}
		return Stray, len(s)
	}
	if size = wordLength(s); size > 0 {
		return Name, size
	}
	for _, p := range punctuators {
		if p[0] == s[0] && strings.HasPrefix(s, p) {
			return Punct, len(p)
		}
	}
	if strings.IndexByte("+-*/%&|^~!=<>?:;,.()[]{}#", s[0]) >= 0 {
		return Punct, 1
	}
	_, size = utf8.DecodeRuneInString(s)
	return Stray, size
}

func numberLength(s string) int {
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case isDigit(c) || c == '.' || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z':
		case (c == '+' || c == '-') && strings.IndexByte("eEpP", s[i-1]) >= 0:
		case c == '\'' && i+1 < len(s) && wordLength(s[i+1:i+2]) > 0:
		default:
			return i
		}
	}
	return len(s)
}

func quoted(s string) (kind Kind, size int) {
	for size = 1; size < len(s) && s[size] != '\n'; size++ {
		switch {
		case s[size] == '\\':
			size++
		case s[size] == s[0] && s[0] == '"':
			return String, size + 1
		case s[size] == s[0]:
			return Char, size + 1
		}
	}
	return Stray, min(size, len(s))
}

// Unquote returns the bytes that a String or Char stands for.
func (t Token) Unquote() []byte {
	if t.Text[0] == 'R' {
		return []byte(t.Text[3 : len(t.Text)-2])
	}
	var out []byte
	for s := t.Text[1 : len(t.Text)-1]; s != ""; {
		if s[0] != '\\' || len(s) == 1 {
			out, s = append(out, s[0]), s[1:]
			continue
		}
		c, value := s[1], uint64(0)
		switch simple := strings.IndexByte("abefnrtv", c); {
		case simple >= 0:
			out, s = append(out, "\a\b\x1b\f\n\r\t\v"[simple]), s[2:]
		case c == 'x':
			value, s = digits(s[2:], 16, 8)
			out = append(out, byte(value))
		case c == 'u' || c == 'U':
			value, s = digits(s[2:], 16, 4+4*strings.IndexByte("uU", c))
			out = utf8.AppendRune(out, rune(value))
		case '0' <= c && c <= '7':
			value, s = digits(s[1:], 8, 3)
			out = append(out, byte(value))
		case c == '\n':
			s = s[2:]
		default:
			out, s = append(out, c), s[2:]
		}
	}
	return out
}

func digits(s string, base, most int) (value uint64, rest string) {
	for ; most > 0 && s != ""; most, s = most-1, s[1:] {
		digit, err := strconv.ParseUint(s[:1], base, 8)
		if err != nil {
			break
		}
		value = value*uint64(base) + digit
	}
	return value, s
}

// Integer reads a Number as an integer, with its suffix in lower case.
func (t Token) Integer() (value uint64, suffix string, ok bool) {
	text := strings.ToLower(strings.ReplaceAll(t.Text, "'", ""))
	number := strings.TrimRight(text, "ul")
	value, err := strconv.ParseUint(number, 0, 64)
	return value, text[len(number):], err == nil && !strings.ContainsAny(number, "_o")
}
