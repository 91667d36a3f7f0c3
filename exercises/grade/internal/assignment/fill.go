package assignment

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/internal/lazy"
)

// A variant is one value for each name that an exercise varies: an int64, a float64 or a string.
type variant map[string]any

func isPlainName(name string) bool { return token.IsIdentifier(name) && name != "_" }

// String returns "b = 2, n = 300", or "" if nothing varies.
func (v variant) String() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(v)) {
		parts = append(parts, fmt.Sprintf("%s = %v", name, v[name]))
	}
	return strings.Join(parts, ", ")
}

// declarations returns the values as constants of Go.
func (v variant) declarations() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(v)) {
		literal := fmt.Sprintf("%#v", v[name])
		if x, isFloat := v[name].(float64); isFloat {
			literal = strconv.FormatFloat(x, 'e', -1, 64) // 2.0 must not become a whole number.
		}
		fmt.Fprintf(&text, "const %s = %s\n", name, literal)
	}
	return text.String()
}

var placeholder = lazy.Pattern(`\{\{([^{}\n]+)\}\}`)

// fill puts its value in place of each {{expression}} of the variant's names. Anything else in double braces stays,
// since C and TeX have those too.
func (v variant) fill(text string) string {
	if len(v) == 0 {
		return text
	}
	return placeholder().ReplaceAllStringFunc(text, func(whole string) string {
		if value, ok := v.evaluate(whole[2 : len(whole)-2]); ok {
			return value
		}
		return whole
	})
}

// evaluate computes a constant expression of Go that has one of the variant's names.
func (v variant) evaluate(expression string) (value string, ok bool) {
	if !slices.ContainsFunc(word().FindAllString(expression, -1), func(name string) bool { return v[name] != nil }) {
		return "", false
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", "package p\n"+v.declarations(), 0)
	if err != nil {
		return "", false
	}
	names, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		return "", false
	}
	result, err := types.Eval(files, names, token.NoPos, expression)
	if err != nil || result.Value == nil {
		return "", false
	}
	switch result.Value.Kind() {
	case constant.String:
		return constant.StringVal(result.Value), true
	case constant.Float:
		x, _ := constant.Float64Val(result.Value)
		return strconv.FormatFloat(x, 'f', -1, 64), true
	}
	return result.Value.ExactString(), true
}

var word = lazy.Pattern(`[\pL_][\pL\d_]*`)

// fillEntry returns a copy of an entry with the variant in all its texts.
func (v variant) fillEntry(e entry) entry {
	for _, text := range []*string{&e.Title, &e.Prompt, &e.Starter, &e.Reference, &e.Solution, &e.Key, &e.Working} {
		*text = v.fill(*text)
	}
	e.Hints = fillEach(e.Hints, v.fill)
	e.Choices = fillEach(e.Choices, v.fill)
	e.Answer = v.fillValue(e.Answer)
	e.Cases = fillEach(e.Cases, v.fillCase)
	return e
}

func (v variant) fillCase(c testCase) testCase {
	for _, value := range []*any{&c.Grid, &c.Block, &c.Shared} {
		*value = v.fillValue(*value)
	}
	for _, list := range []*[]any{&c.Args, &c.Buffers, &c.Argv} {
		*list = fillEach(*list, v.fillValue)
	}
	c.Constants = v.fillTable(c.Constants)
	c.Stdin = v.fill(c.Stdin)
	c.StdinFile = v.fill(c.StdinFile)
	return c
}

func (v variant) fillValue(value any) any {
	switch value := value.(type) {
	case string:
		return v.fill(value)
	case []any:
		return fillEach(value, v.fillValue)
	case map[string]any:
		return v.fillTable(value)
	}
	return value
}

func (v variant) fillTable(table map[string]any) map[string]any {
	table = maps.Clone(table)
	for key, value := range table {
		table[key] = v.fillValue(value)
	}
	return table
}

func fillEach[T any](list []T, fill func(T) T) []T {
	list = slices.Clone(list)
	for i, item := range list {
		list[i] = fill(item)
	}
	return list
}
