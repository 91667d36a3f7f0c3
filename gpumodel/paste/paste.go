// Package paste reads what CUDA's tools print: a card from deviceQuery, and a
// kernel's registers and shared memory from "nvcc -Xptxas -v". It forgives what
// forums, mail and Windows do to such text.
package paste

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/internal/usertext"
)

// MaxBytes is the longest text that is read.
const MaxBytes = 16 << 20

var (
	linePrefix = regexp.MustCompile(`(?m)^(?:[ \t]*(?:#|//|\d*>))+`)
	colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")
	lookalikes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "&quot;", `"`, "‘", "'", "’", "'", "`", "'", "&#39;", "'", "×", "x", "**", "")
)

// flatten returns text as one line with single spaces and plain quotes, so that
// no pattern depends on the layout. The end keeps a space if the text was whole.
func flatten(text string) (string, error) {
	if len(text) > MaxBytes {
		return "", fmt.Errorf("the text is over the limit of %d MiB; paste only the tool's output", MaxBytes>>20)
	}
	text = colourCode.ReplaceAllString(usertext.Decode([]byte(text)), "")
	text = linePrefix.ReplaceAllString(lookalikes.Replace(text), "")
	flat := strings.Join(strings.Fields(text), " ")
	if strings.HasSuffix(text, "\n") {
		flat += " "
	}
	return flat, nil
}

// records cuts text before each match of start. What precedes the first is kept.
func records(text string, start *regexp.Regexp) []string {
	var pieces []string
	from := 0
	for _, match := range start.FindAllStringIndex(text, -1) {
		pieces = append(pieces, text[from:match[0]])
		from = match[0]
	}
	return append(pieces, text[from:])
}

// number reads the digits that a pattern matched, as decimal even after zeros.
// The patterns match at most nine, and nothing for an absent part, which gives 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
