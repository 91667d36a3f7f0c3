package tomlfile

// The decoder forgets where each value stood. So the text is also walked once
// with the library's low-level parser, to note the line of every key.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// lineOf returns the line of key, or of the nearest table around it, or 1.
func (f *File) lineOf(key string) int {
	key = strings.ToLower(key)
	for f.lines[key] == 0 {
		if first := f.lines[key+".0"]; first > 0 { // of an array of tables
			return first
		}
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
// numbered from 0, as those of any list are: "late.max_days", "exercise.2", "exercise.2.cases.0.grid".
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
		} else {
			counter.addLinesWithin(lines, key, expression.Value())
		}
	}
	return lines
}

// addLinesWithin adds the lines of the tables and keys in a value.
func (c *lineCounter) addLinesWithin(lines map[string]int, key string, value *unstable.Node) {
	place := 0
	for children := value.Children(); children.Next(); place++ {
		child := children.Node()
		switch child.Kind {
		case unstable.InlineTable:
			entry := joinKey(key, strconv.Itoa(place))
			lines[entry] = c.lineAt(int(child.Raw.Offset))
			c.addLinesWithin(lines, entry, child)
		case unstable.KeyValue:
			inner := key
			for parts := child.Key(); parts.Next(); {
				inner = joinKey(inner, strings.ToLower(string(parts.Node().Data)))
				lines[inner] = c.lineAt(int(parts.Node().Raw.Offset))
			}
			c.addLinesWithin(lines, inner, child.Value())
		}
	}
}

// KeysOf returns the keys that a table has, in the order of their lines.
func (f *File) KeysOf(table string) []string {
	var keys []string
	for key := range f.lines {
		if rest, isWithin := strings.CutPrefix(key, table+"."); isWithin {
			name, _, _ := strings.Cut(rest, ".")
			keys = append(keys, name)
		}
	}
	slices.SortFunc(keys, func(a, b string) int {
		return cmp.Or(cmp.Compare(f.lineOf(joinKey(table, a)), f.lineOf(joinKey(table, b))), cmp.Compare(a, b))
	})
	return slices.Compact(keys)
}

// FirstLineOfText returns the line on which the text of a key's string begins.
func (f *File) FirstLineOfText(key string) int {
	line := f.lineOf(key)
	opening := strings.TrimSpace(strings.Split(f.Text, "\n")[line-1])
	_, value, _ := strings.Cut(opening, "=")
	if value = strings.TrimSpace(value); value == `"""` || value == "'''" {
		return line + 1
	}
	return line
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
