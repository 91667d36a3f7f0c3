package tomlfile

// The decoder forgets where each value stood. So the text is also walked once
// with the library's low-level parser, to note the line of every key.

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// lineOf returns the line of key, or of the nearest table around it, or 1.
func (f *File) lineOf(key string) int {
	key = strings.ToLower(key)
	for f.lines[key] == 0 {
		lastDot := strings.LastIndex(key, ".")
		if lastDot < 0 {
			return 1
		}
		key = key[:lastDot]
	}
	return f.lines[key]
}

// keyLines returns the line of each key and heading, up to any syntax error. A key
// is its whole path in lower case, in which the entries of an array of tables are
// numbered from 0: "late.max_days", "exercise.2", "exercise.2.points".
func keyLines(text string) map[string]int {
	lines := map[string]int{}
	entries := map[string]int{} // how many each array of tables has so far
	counter := lineCounter{text: text}
	table := "" // the path of the last heading

	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		expression := parser.Expression()
		isHeading := expression.Kind != unstable.KeyValue
		key := table
		if isHeading {
			key = ""
		}

		line := 0
		for parts := expression.Key(); parts.Next(); {
			part := parts.Node()
			line = counter.lineAt(int(part.Raw.Offset))
			key = joinKey(key, strings.ToLower(string(part.Data)))
			if expression.Kind == unstable.ArrayTable && parts.IsLast() {
				entries[key]++
			}
			if count := entries[key]; count > 0 {
				key = joinKey(key, strconv.Itoa(count-1))
			}
		}

		lines[key] = line
		if isHeading {
			table = key
		}
	}
	return lines
}

func joinKey(table, name string) string {
	if table == "" {
		return name
	}
	return table + "." + name
}

// lineCounter turns rising offsets into lines, and reads the text only once.
type lineCounter struct {
	text     string
	offset   int // how far it has read
	newlines int // before that offset
}

func (c *lineCounter) lineAt(offset int) int {
	if offset > c.offset {
		c.newlines += strings.Count(c.text[c.offset:offset], "\n")
		c.offset = offset
	}
	return c.newlines + 1
}
