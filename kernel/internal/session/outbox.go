package session

// A front end slows to a halt if a cell sends it a message for every line, or
// megabytes of text. So printed text waits a moment in the outbox for more to
// join it, and once a cell passes a limit, the rest of its output is dropped
// after one notice. The cell itself runs on.

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/warpbook/warpbook/kernel/internal/display"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// Limits of one cell's output.
const (
	maxPrinted  = 1 << 20 // bytes of each stream, and of the text of a value
	maxDisplays = 1000
	maxShown    = 64 << 20 // bytes of all displays
)

// batchDelay is how long printed text waits for more.
const batchDelay = 50 * time.Millisecond

// An outbox batches and caps the outputs of the latest cell. Any goroutine may use it.
type outbox struct {
	mutex sync.Mutex
	emit  func(ipynb.Output) // nil before the first cell
	count int                // the cell's number

	stdout, stderr stream
	timer          *time.Timer // sends the pending text; nil if it is not running

	displays   int // how many values the cell has shown, or tried to
	shownBytes int // and their size

	// diversions are those in force, of which the latest takes the outputs. Goroutines may end them in any order.
	diversions []*diversion
}

// A stream is the cell's standard output or standard error.
type stream struct {
	pending []byte // printed, and not yet sent
	printed int    // bytes in this cell, which stops growing once it passes the limit
}

// startCell directs outputs to emit, with the limits counted afresh.
func (o *outbox) startCell(count int, emit func(ipynb.Output)) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.emit = emit
	o.count = count
	o.stdout.printed = 0
	o.stderr.printed = 0
	o.displays = 0
	o.shownBytes = 0
	o.diversions = nil // of an earlier cell that was left behind
}

func (o *outbox) divert(d *diversion) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.diversions = append(o.diversions, d)
}

// undivert ends a diversion, or all of them if d is nil.
func (o *outbox) undivert(d *diversion) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.diversions = slices.DeleteFunc(o.diversions, func(other *diversion) bool { return d == nil || other == d })
}

// shownDiversion returns the diversion that takes what is shown, or nil.
func (o *outbox) shownDiversion() *diversion {
	for _, d := range slices.Backward(o.diversions) {
		if d.takesShown {
			return d
		}
	}
	return nil
}

// isDiverted reports whether what is shown does not reach the notebook.
func (o *outbox) isDiverted() bool {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.shownDiversion() != nil
}

func (o *outbox) stdoutWriter() io.Writer { return streamWriter{o, &o.stdout} }
func (o *outbox) stderrWriter() io.Writer { return streamWriter{o, &o.stderr} }

type streamWriter struct {
	outbox *outbox
	stream *stream
}

func (w streamWriter) Write(text []byte) (int, error) {
	w.outbox.print(w.stream, text)
	return len(text), nil
}

func (o *outbox) print(to *stream, text []byte) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if last := len(o.diversions) - 1; last >= 0 {
		o.diversions[last].add(text)
		return
	}
	room := maxPrinted - to.printed
	alreadyCutOff := room < 0
	if alreadyCutOff || len(text) == 0 {
		return
	}
	to.pending = append(to.pending, text[:min(room, len(text))]...)
	to.printed += len(text)
	if len(text) > room {
		o.stderr.pending = fmt.Appendf(o.stderr.pending,
			"\n[The output is cut off at the limit of %d MiB. The cell runs on; interrupt it if it will not end.]\n",
			maxPrinted>>20)
	}
	if o.timer == nil {
		o.timer = time.AfterFunc(batchDelay, o.flush)
	}
}

// flush sends the pending text, but for the start of a character whose end is still to come.
func (o *outbox) flush() {
	o.send(wholeCharacters)
}

// endCell sends all of the pending text.
func (o *outbox) endCell() {
	o.send(func(text []byte) int { return len(text) })
}

// send emits as many bytes of each stream's pending text as ready says.
func (o *outbox) send(ready func(pending []byte) int) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	o.emitText("stdout", o.stdout.take(ready(o.stdout.pending)))
	o.emitText("stderr", o.stderr.take(ready(o.stderr.pending)))
}

// take removes the first n bytes of the pending text, and returns them as valid UTF-8.
func (s *stream) take(n int) string {
	text := strings.ToValidUTF8(string(s.pending[:n]), "\ufffd")
	s.pending = append(s.pending[:0], s.pending[n:]...)
	return text
}

// wholeCharacters returns the length of text without an unfinished character at its end.
func wholeCharacters(text []byte) int {
	for start := max(0, len(text)-utf8.UTFMax+1); start < len(text); start++ {
		if !utf8.FullRune(text[start:]) {
			return start
		}
	}
	return len(text)
}

func (o *outbox) emitText(streamName, text string) {
	if text != "" && o.emit != nil {
		o.emit(ipynb.Output{Type: ipynb.Stream, Name: streamName, Text: text})
	}
}

// show emits a value at once.
func (o *outbox) show(outputType string, data display.Data) {
	bundle, size := bundleOf(data.Data)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if d := o.shownDiversion(); d != nil {
		d.show(data)
		return
	}
	if o.tooMuchShown() {
		return
	}
	o.displays++
	o.shownBytes += size
	if o.tooMuchShown() {
		const notice = "[The output is cut off at the limit of %d displays or %d MiB.]\n"
		o.emitText("stderr", fmt.Sprintf(notice, maxDisplays, maxShown>>20))
		return
	}
	o.emit(ipynb.Output{Type: outputType, Data: bundle, Metadata: data.Metadata, ExecutionCount: o.count})
}

// isFull reports whether the cell has shown all that it may.
func (o *outbox) isFull() bool {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.tooMuchShown()
}

func (o *outbox) tooMuchShown() bool {
	return o.displays > maxDisplays || o.shownBytes > maxShown
}
