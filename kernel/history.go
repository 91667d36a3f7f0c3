package kernel

import (
	"regexp"
	"slices"
	"strings"
)

// An entry is a cell that has run. History lasts as long as the kernel, as session 1.
type entry struct {
	line   int
	input  string
	output any
}

type historyQuery struct {
	Access               string `json:"hist_access_type"`
	Output, Unique       bool
	Session, Start, Stop int
	N                    int
	Pattern              string
}

func (q historyQuery) answer(history []entry) [][]any {
	glob := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(q.Pattern))
	pattern, err := regexp.Compile("(?s)^" + glob + "$")
	found, seen := [][]any{}, map[string]bool{}
	for _, e := range slices.Backward(history) {
		switch {
		case q.Access == "range" && (q.Session < 0 || q.Session > 1 || e.line < q.Start || q.Stop > 0 && e.line >= q.Stop):
		case q.Access == "search" && (err != nil || q.Pattern != "" && !pattern.MatchString(e.input) || q.Unique && seen[e.input]):
		case q.Access != "range" && q.N > 0 && len(found) == q.N:
		case q.Output:
			found, seen[e.input] = append(found, []any{1, e.line, []any{e.input, e.output}}), true
		default:
			found, seen[e.input] = append(found, []any{1, e.line, e.input}), true
		}
	}
	slices.Reverse(found)
	return found
}
