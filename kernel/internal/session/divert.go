package session

// An answer that is being checked runs for thousands of threads, and an explorer's function runs at every move. What
// they print is therefore held back, and only its first lines are shown.

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/kernel/internal/display"
)

// Limits of what is kept.
const (
	maxDivertedLines = 8
	maxDivertedBytes = 2000
	maxDivertedShown = 16
)

// A diversion takes the place of the notebook for some outputs.
type diversion struct {
	head       []byte // the start of the text
	lines      int    // in head
	otherLines int    // whose end is not in head
	isCut      bool
	endsLine   bool // the last byte did

	takesShown bool           // it also takes the values that are shown
	shown      []display.Data // the latest
}

func (d *diversion) add(text []byte) {
	for line := range bytes.Lines(text) {
		d.endsLine = line[len(line)-1] == '\n'
		room := maxDivertedBytes - len(d.head)
		if !d.isCut && d.lines < maxDivertedLines {
			d.head = append(d.head, line[:min(len(line), room)]...)
		}
		d.isCut = d.isCut || d.lines == maxDivertedLines || len(line) > room
		switch {
		case d.endsLine && d.isCut:
			d.otherLines++
		case d.endsLine:
			d.lines++
		}
	}
}

func (d *diversion) show(data display.Data) {
	d.shown = append(d.shown[max(len(d.shown)+1-maxDivertedShown, 0):], data)
}

// text returns the first lines, and says how many there were if that is not all.
func (d *diversion) text() string {
	text := strings.ToValidUTF8(string(d.head), "")
	if !d.isCut {
		return text
	}
	total := d.lines + d.otherLines
	if !d.endsLine {
		total++
	}
	text = strings.TrimSuffix(text, "\n")
	return fmt.Sprintf("%s\n[This is only the start of %s.]\n", text, prose.Count(total, "line"))
}

// divert sends what some work prints to d.
func (s *Session) divert(d *diversion, work func()) {
	s.flush()
	s.outbox.divert(d)
	defer func() {
		s.flush()
		s.outbox.undivert(d)
	}()
	work()
}

// printingFewLines does some work, and then prints the start of what that printed, even if it panics.
func (s *Session) printingFewLines(work func()) {
	d := &diversion{}
	defer func() { fmt.Fprint(s.capture.Stdout, d.text()) }()
	s.divert(d, work)
}
