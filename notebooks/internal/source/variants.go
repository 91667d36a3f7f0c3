package source

import (
	"errors"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/internal/language"
)

// linesFor returns the lines of a lesson that one language has. "@go" or "@cuda" opens a part for that language alone,
// which lasts until the other or "@end".
func linesFor(text string, lang language.Language) (kept []string, err error) {
	var part language.Language // "" is for both
	for number, line := range strings.Split(text, "\n") {
		switch line {
		case "@go", "@cuda":
			if part == language.Language(line[1:]) {
				return nil, fmt.Errorf("line %d: the %s before this one has no @end", number+1, line)
			}
			part = language.Language(line[1:])
		case "@end":
			if part == "" {
				return nil, fmt.Errorf("line %d: @end follows no @go or @cuda", number+1)
			}
			part = ""
		default:
			if part == "" || part == lang {
				kept = append(kept, line)
			}
		}
	}
	if part != "" {
		return nil, errors.New("the last @go or @cuda has no @end")
	}
	return kept, nil
}
