package paste

import (
	"regexp"
	"strings"
)

var (
	nameLength      = regexp.MustCompile(`^\d{1,4}`)
	literalArgument = regexp.MustCompile(`^L([a-z])(n?)(\d+)E`)
	builtinTypes    = map[byte]string{
		'b': "bool", 'c': "char", 'h': "unsigned char", 's': "short", 'i': "int", 'j': "unsigned",
		'l': "long", 'm': "unsigned long", 'x': "long long", 'f': "float", 'd': "double",
	}
)

// demangle returns the source's name for a symbol of the Itanium C++ ABI, with
// its namespaces and any simple template arguments. Other symbols come back as
// they are.
func demangle(symbol string) string {
	rest, mangled := strings.CutPrefix(symbol, "_Z")
	if !mangled {
		return symbol
	}
	rest, nested := strings.CutPrefix(rest, "N")
	var scopes []string
	for len(scopes) == 0 || nested {
		name, after := cutName(strings.TrimPrefix(rest, "L"))
		if name == "" {
			break
		}
		scopes, rest = append(scopes, name), after
	}
	if len(scopes) == 0 {
		return symbol
	}
	name := strings.Join(scopes, "::")
	if arguments, isTemplate := strings.CutPrefix(rest, "I"); isTemplate {
		return name + "<" + templateArguments(arguments) + ">"
	}
	return name
}

// cutName takes a name, which its length precedes, off the front of text.
func cutName(text string) (name, rest string) {
	digits := nameLength.FindString(text)
	end := len(digits) + number(digits)
	if end > len(text) {
		return "", text
	}
	return text[len(digits):end], text[end:]
}

func templateArguments(text string) string {
	var arguments []string
	for text != "" && text[0] != 'E' {
		argument, rest := cutName(text)
		if literal := literalArgument.FindStringSubmatch(text); literal != nil {
			argument, rest = strings.ReplaceAll(literal[2], "n", "-")+literal[3], text[len(literal[0]):]
			if literal[1] == "b" {
				argument = map[string]string{"0": "false", "1": "true"}[literal[3]]
			}
		} else if builtin, ok := builtinTypes[text[0]]; ok {
			argument, rest = builtin, text[1:]
		}
		if argument == "" {
			return strings.Join(append(arguments, "…"), ",")
		}
		arguments, text = append(arguments, argument), rest
	}
	return strings.Join(arguments, ",")
}
