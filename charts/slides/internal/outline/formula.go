// A slide cannot typeset mathematics, so simple TeX between dollar signs is spelled out
// as text: $\frac{a + b}{2} \times 3$ becomes (a + b) / 2 × 3.

package outline

import "strings"

var (
	formula     = lazyPattern(`\$\$[^$]+\$\$|\$[^$\s](?:[^$]*[^$\s])?\$`)
	texFraction = lazyPattern(`\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}`)
	texFont     = lazyPattern(`\\(?:text\w*|math\w+|operatorname)\{([^{}]*)\}`)
	texCommand  = lazyPattern(`\\[a-zA-Z]+`)
)

// texSymbols gives the text for each command that has one.
var texSymbols = map[string]string{
	`\times`:  "×",
	`\cdot`:   "·",
	`\div`:    "÷",
	`\le`:     "≤",
	`\leq`:    "≤",
	`\ge`:     "≥",
	`\geq`:    "≥",
	`\ne`:     "≠",
	`\neq`:    "≠",
	`\approx`: "≈",
	`\to`:     "→",
	`\dots`:   "…",
	`\ldots`:  "…",
	`\min`:    "min",
	`\max`:    "max",
	`\bmod`:   "mod",
	`\left`:   "",
	`\right`:  "",
	`\lceil`:  "ceil(",
	`\rceil`:  ")",
	`\lfloor`: "floor(",
	`\rfloor`: ")",
}

// spellFormulas returns text with each of its simple formulas spelled out.
func spellFormulas(text string) string {
	return formula().ReplaceAllStringFunc(text, spellFormula)
}

// spellFormula returns a formula as text, or as it was typed if it is not simple.
func spellFormula(tex string) string {
	text := texFont().ReplaceAllString(strings.Trim(tex, "$ "), "$1")
	text = texFraction().ReplaceAllStringFunc(text, spellFraction)
	text = texCommand().ReplaceAllStringFunc(text, spellCommand)

	hasUnknownCommand := strings.Contains(text, `\`)
	isTwoPrices := strings.HasSuffix(text, "-") || strings.HasSuffix(text, "/") // as in "$5-$6"
	if hasUnknownCommand || isTwoPrices {
		return tex
	}
	return strings.NewReplacer("( ", "(", " )", ")").Replace(text)
}

func spellFraction(fraction string) string {
	parts := texFraction().FindStringSubmatch(fraction)[1:]
	for i, part := range parts {
		if strings.ContainsAny(part, ` +-/*\`) {
			parts[i] = "(" + part + ")"
		}
	}
	return strings.Join(parts, " / ")
}

func spellCommand(name string) string {
	if symbol, ok := texSymbols[name]; ok {
		return symbol
	}
	return name
}
