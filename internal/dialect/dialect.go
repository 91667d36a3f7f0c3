// Package dialect tells what a notebook's cell is written in, from its text alone. Besides Go and CUDA C, students
// bring cells from Colab, which hold shell commands or Python, and from GoNB. The kernel, the grader and the slides all
// ask here, so that they agree.
package dialect

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/lazy"
)

// A Language is what the code of a cell is written in.
type Language int

// The languages.
const (
	Go Language = iota
	CUDA
	Python
	Shell
	Text // of a file that is not code
)

// goFunction matches the heading of a function, which shows that a cell was meant as Go, whatever else got into it.
var goFunction = lazy.Pattern(`(?m)^func (?:\(.*\) )?\w+[(\[].*\{`)

// cType matches a type of C that needs no declaration.
const cType = `(?:void|bool|char|short|int|long|unsigned|float|double|auto|dim3|size_t|u?int\d+_t)\b`

// Each of these patterns matches only what cannot be Go.
var (
	directive = lazy.Pattern(`^[ \t]*#(?:[ \t]*include[ \t]*[<"]|[ \t]*define[ \t]+[A-Z_]|` +
		`(?:define|undef|pragma|if|ifdef|ifndef)\b)`)
	cOnly = lazy.Pattern(`(?m)^[ \t]*#[ \t]*include[ \t]*[<"]|^[ \t]*using namespace \w|` +
		`\b__(?:global|device|host|constant)__\s+\w|^[ \t]*(?:int|void)\s+main[ \t]*\(`)
	// cDeclaration matches the start of a template, a typedef, a struct, a constant, or a function with its body.
	cDeclaration = lazy.Pattern(`(?m)^(?:template\s*<|typedef \w|struct \w+\s*\{|const(?:expr)? ` + cType + `.*=|` +
		`(?:(?:static|inline|const|constexpr)\s+)*` + cType + `[\w\s*&]+\(\s*(?:\)|const |` + cType + `)[^;{}]*\{)`)
	pythonOnly = lazy.Pattern(`(?m)^[ \t]*(?:` +
		`import [\w.]+(?: as \w+)?(?:, *[\w.]+(?: as \w+)?)*[ \t]*(?:[#;].*)?$|` +
		`from [\w.]+ import |` +
		`def \w+\(|` +
		`@\w|` +
		`(?:for [\w, ()]+ in |while |with |if |class \w)[^{;\n]*:[ \t]*(?:#.*)?$|` +
		`print\((?:f["']|'[^'\\][^']+')` +
		`)|[=(] *[rf]?(?:"""|''')`)
)

// Of returns the language of code that no command introduces. It is Go unless the code plainly is not.
func Of(code string) Language {
	code = withoutGoProse(code)
	switch {
	case goFunction().MatchString(code):
		return Go
	case directive().MatchString(strings.TrimSpace(code)):
		return CUDA
	case pythonOnly().MatchString(code): // It comes first, since Python may hold CUDA C in a string.
		return Python
	case cOnly().MatchString(code):
		return CUDA
	}
	return Go
}

// IsPlainC reports whether code is declarations of C, which need have no word of CUDA's. [Of] does not look for those,
// because in a notebook of Go they are a learner's slip, for which the interpreter has a hint.
func IsPlainC(code string) bool {
	if !strings.Contains(code, ";") || Of(code) == Python {
		return false
	}
	code = withoutGoProse(code)
	return cDeclaration().MatchString(code) && !goFunction().MatchString(code) && !strings.Contains(code, ":=")
}

// OfNonGo is [Of] for code that cannot be Go, as in a notebook that is marked as Python.
func OfNonGo(code string) Language {
	if Of(code) == CUDA || IsPlainC(code) {
		return CUDA
	}
	return Python
}

// IsComment reports whether a line is a comment of Python or of the shell, and not a directive of C.
func IsComment(line string) bool {
	return strings.HasPrefix(strings.TrimSpace(line), "#") && !directive().MatchString(line)
}

// GoWords returns the tokens of Go code, without its comments. A semicolon that the end of a line stands for is "\n".
func GoWords(code string) (words []string) {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for {
		_, kind, text := tokens.Scan()
		switch {
		case kind == token.EOF:
			return words
		case text != "":
			words = append(words, text)
		default:
			words = append(words, kind.String())
		}
	}
}

// withoutGoProse puts spaces in place of comments and of the text of strings, in which Go may quote any other
// language. Every other byte keeps its offset.
func withoutGoProse(code string) string {
	file := token.NewFileSet().AddFile("", -1, len(code))
	// The scanner leaves carriage returns out of a token's text, which would then be too short.
	text := []byte(strings.ReplaceAll(code, "\r", " "))
	blanked := slices.Clone(text)
	var tokens scanner.Scanner
	tokens.Init(file, text, nil, scanner.ScanComments)
	for {
		position, kind, literal := tokens.Scan()
		if kind == token.EOF {
			return string(blanked)
		}
		start := file.Offset(position)
		end := start + len(literal)
		switch kind {
		case token.COMMENT:
			blank(blanked[start:end])
		case token.STRING:
			blank(blanked[start+1 : max(start+1, end-1)]) // Its quotes stay.
		}
	}
}

func blank(text []byte) {
	for i := range text {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}

var comment = lazy.Pattern(`(?s)//[^\n]*|/\*.*?\*/`)

// WithoutComments returns Go or C without what looks like a comment.
func WithoutComments(code string) string { return comment().ReplaceAllString(code, "") }

// Bare returns Go or C without its comments and its spaces, to compare it with other code.
func Bare(code string) string { return strings.Join(strings.Fields(WithoutComments(code)), "") }
