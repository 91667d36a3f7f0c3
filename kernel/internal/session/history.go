package session

import (
	"regexp"
	"slices"
	"strings"
)

// historySession is the number by which the protocol knows this session.
// History is not saved, so there are no earlier ones.
const historySession = 1

// A historyEntry is a cell that has run.
type historyEntry struct {
	count  int // the cell's number, which the protocol calls its line
	source string
	result any // the plain text of the cell's value, or nil
}

// A historyRequest chooses cells in one of three ways, each with fields of its own.
type historyRequest struct {
	Access string `json:"hist_access_type"` // "range", "search" or "tail"
	Output bool   // whether to give each cell's result with its source

	// A range has the cells numbered from Start up to, but not including, Stop.
	// Session 0 means this one, and Stop 0 means no end.
	Session, Start, Stop int

	// A search has the cells that match Pattern, in which * and ? are wildcards.
	// Unique keeps only the latest of those that have the same source.
	Pattern string
	Unique  bool

	// A search or a tail has only the last N cells, or all if N is 0.
	N int
}

func (s *Session) answerHistory(request Request) Content {
	var query historyRequest
	request.decode(&query)
	rows := [][]any{}
	for _, entry := range query.choose(s.history) {
		var text any = entry.source
		if query.Output {
			text = []any{entry.source, entry.result}
		}
		rows = append(rows, []any{historySession, entry.count, text})
	}
	return Content{"history": rows}
}

func (q historyRequest) choose(history []historyEntry) []historyEntry {
	switch q.Access {
	case "range":
		return q.inRange(history)
	case "search":
		return q.tail(q.search(history))
	}
	return q.tail(history)
}

func (q historyRequest) inRange(history []historyEntry) []historyEntry {
	if q.Session != 0 && q.Session != historySession {
		return nil
	}
	var found []historyEntry
	for _, entry := range history {
		beforeStop := q.Stop <= 0 || entry.count < q.Stop
		if entry.count >= q.Start && beforeStop {
			found = append(found, entry)
		}
	}
	return found
}

func (q historyRequest) search(history []historyEntry) []historyEntry {
	wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".")
	pattern, err := regexp.Compile("(?s)^" + wildcards.Replace(regexp.QuoteMeta(q.Pattern)) + "$")
	if err != nil {
		return nil
	}
	var found []historyEntry
	seen := map[string]bool{}
	for _, entry := range slices.Backward(history) {
		matches := q.Pattern == "" || pattern.MatchString(entry.source)
		repeated := q.Unique && seen[entry.source]
		if matches && !repeated {
			found = append(found, entry)
			seen[entry.source] = true
		}
	}
	slices.Reverse(found)
	return found
}

func (q historyRequest) tail(history []historyEntry) []historyEntry {
	if q.N > 0 && q.N < len(history) {
		return history[len(history)-q.N:]
	}
	return history
}
