// Lines are filled greedily, a word at a time. A word is the text up to and including a
// space or a line break, and it may span several runs, as in "**bold**,".

package deck

import (
	"strings"
	"unicode/utf8"
)

// wordEnds are the characters that end a word, and that may hang over the end of a line.
const wordEnds = " \n"

// Wrap breaks runs into lines. A line keeps its trailing space or "\n", so
// that joining the lines gives the runs back.
func Wrap(runs []Run, size, width float64) [][]Run {
	w := wrapper{size: size, width: width * Slack}
	for _, run := range runs {
		w.addRun(run)
	}
	w.endWord()
	if len(w.line) > 0 || len(w.lines) == 0 {
		w.endLine()
	}
	return w.lines
}

type wrapper struct {
	size, width float64

	lines [][]Run // those that are finished
	line  []Run   // the one being filled
	used  float64 // the width of line
	word  []Run   // the parts of the word being read, not yet on a line
}

func (w *wrapper) addRun(run Run) {
	for run.Text != "" {
		end := strings.IndexAny(run.Text, wordEnds)
		if end < 0 {
			w.word = append(w.word, run)
			return
		}
		endsLine := run.Text[end] == '\n'
		var part Run
		part, run = run.split(end + 1)
		w.word = append(w.word, part)
		w.endWord()
		if endsLine {
			w.endLine()
		}
	}
}

// split cuts a run in two after so many bytes.
func (r Run) split(length int) (head, tail Run) {
	head, tail = r, r
	head.Text, tail.Text = r.Text[:length], r.Text[length:]
	return head, tail
}

// endWord puts the word on the current line if it fits, and otherwise on the next.
func (w *wrapper) endWord() {
	length := w.wordWidth()
	if w.used > 0 && w.used+length > w.width {
		w.endLine()
	}
	for _, part := range w.word {
		if length > w.width {
			part = w.breakAnywhere(part)
		}
		w.line = append(w.line, part)
		w.used += part.Font(w.size).Width(part.Text)
	}
	w.word = w.word[:0]
}

// wordWidth returns the width of the word without the space after it.
func (w *wrapper) wordWidth() float64 {
	if len(w.word) == 0 {
		return 0
	}
	last := w.word[len(w.word)-1]
	space := last.Text[len(strings.TrimRight(last.Text, wordEnds)):]
	return Width(w.word, w.size) - last.Font(w.size).Width(space)
}

// breakAnywhere fills lines with part of a word that is longer than a line, and returns the rest.
func (w *wrapper) breakAnywhere(part Run) Run {
	font := part.Font(w.size)
	for {
		fitting := font.Prefix(part.Text, w.width-w.used)
		if fitting == 0 && w.used == 0 {
			_, fitting = utf8.DecodeRuneInString(part.Text) // every line takes one character, however narrow
		}
		if fitting >= len(strings.TrimRight(part.Text, wordEnds)) {
			return part
		}
		var head Run
		head, part = part.split(fitting)
		w.line = append(w.line, head)
		w.endLine()
	}
}

func (w *wrapper) endLine() {
	w.lines = append(w.lines, Merge(w.line))
	w.line = nil
	w.used = 0
}
