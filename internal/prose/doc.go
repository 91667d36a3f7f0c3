// Package prose builds an explanation once and prints it as plain text or as
// Markdown. Everything put into it stays text, except that `backticks` mark code.
package prose

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Doc is a sequence of blocks. The zero value is an empty one.
type Doc struct {
	text, markdown []string
}

func (d *Doc) add(text, markdown string) {
	d.text = append(d.text, text)
	d.markdown = append(d.markdown, markdown)
}

// Lead adds a paragraph that stands out: the answer, or a section's name.
func (d *Doc) Lead(format string, args ...any) {
	s := fmt.Sprintf(format, args...)
	d.add(s, "**"+Escape(strings.TrimSpace(s))+"**")
}

// Say adds a paragraph.
func (d *Doc) Say(format string, args ...any) {
	d.Lines(fmt.Sprintf(format, args...))
}

// Lines adds one paragraph, which plain text prints a sentence to a line.
func (d *Doc) Lines(sentences ...string) {
	var kept []string
	for _, s := range sentences {
		if s != "" {
			kept = append(kept, s)
		}
	}
	if len(kept) > 0 {
		d.add(strings.Join(kept, "\n"), Escape(strings.Join(kept, " ")))
	}
}

// List adds a bulleted list, if there are any items.
func (d *Doc) List(items ...string) {
	if len(items) == 0 {
		return
	}
	var text, markdown []string
	for _, item := range items {
		text = append(text, "- "+strings.ReplaceAll(item, "\n", "\n  "))
		markdown = append(markdown, "- "+Escape(item))
	}
	d.add(strings.Join(text, "\n"), strings.Join(markdown, "\n"))
}

// Code adds lines that keep their layout.
func (d *Doc) Code(code string) {
	code = strings.TrimRight(code, "\n")
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	d.add("    "+strings.ReplaceAll(code, "\n", "\n    "), fence+"\n"+code+"\n"+fence)
}

// Table adds rows of equal length; the first is the header.
func (d *Doc) Table(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var text, markdown []string
	for r, row := range rows {
		padded, escaped := make([]string, len(row)), make([]string, len(row))
		for i, cell := range row {
			padded[i] = fmt.Sprintf("%-*s", widths[i], cell)
			escaped[i] = Escape(cell)
		}
		text = append(text, strings.TrimRight("  "+strings.Join(padded, "  "), " "))
		markdown = append(markdown, "| "+strings.Join(escaped, " | ")+" |")
		if r == 0 {
			markdown = append(markdown, strings.Repeat("|:--", len(row))+"|")
		}
	}
	d.add(strings.Join(text, "\n"), strings.Join(markdown, "\n"))
}

// Append adds the blocks of other.
func (d *Doc) Append(other *Doc) {
	d.text = append(d.text, other.text...)
	d.markdown = append(d.markdown, other.markdown...)
}

func (d *Doc) String() string { return strings.Join(d.text, "\n\n") }

// Markdown prints the document for a notebook.
func (d *Doc) Markdown() string { return strings.Join(d.markdown, "\n\n") }

var (
	codeSpan = regexp.MustCompile("`[^`\n|]+`")
	// Jupyter finds mathematics before it reads backslashes, so $ gets a tag of its own.
	escaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;", "|", `\|`, "#", `\#`, "~", `\~`, "$", "<span>$</span>", "\n", " ")
)

// Escape turns s into Markdown that shows s, with `code` spans kept as code.
func Escape(s string) string {
	var out strings.Builder
	at := 0
	for _, span := range codeSpan.FindAllStringIndex(s, -1) {
		if span[0] > 0 && s[span[0]-1] == '`' {
			continue // a run of backticks would pair up differently in Markdown
		}
		out.WriteString(escaper.Replace(s[at:span[0]]))
		out.WriteString(s[span[0]:span[1]])
		at = span[1]
	}
	out.WriteString(escaper.Replace(s[at:]))
	return out.String()
}
